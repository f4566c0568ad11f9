"""citeloom doctor."""

import asyncio

import typer

from citeloom_cli.options import AsJson, DataDir
from citeloom_cli.output import say_json, say_table


def doctor(data_dir: DataDir = None, as_json: AsJson = False) -> None:
    """Check the settings, this machine, the stores and the models. Exits with 1 if something needs mending."""
    from citeloom_tools.diagnosis import diagnose

    findings = asyncio.run(diagnose(data_dir))
    healthy = all(finding.state != "fault" for finding in findings)
    if as_json:
        say_json({"ok": healthy, "checks": [finding._asdict() for finding in findings]})
    else:
        say_table((finding.state, finding.name, finding.detail) for finding in findings)
    if not healthy:
        raise typer.Exit(1)
