"""citeloom doctor."""

import asyncio

import typer

from citeloom_cli.options import AsJson, DataDir
from citeloom_cli.output import say_json, say_table


def doctor(data_dir: DataDir = None, as_json: AsJson = False) -> None:
    """Check the settings, this machine, the stores and the models. Exits with 1 if a check finds a fault."""
    from citeloom_tools.diagnosis import diagnose

    results = asyncio.run(diagnose(data_dir))
    healthy = all(result.state != "fault" for result in results)
    if as_json:
        say_json({"ok": healthy, "checks": [result._asdict() for result in results]})
    else:
        say_table((result.state, result.name, result.detail) for result in results)
    if not healthy:
        raise typer.Exit(1)
