"""The citeloom command, run in this process, which spares it the seconds that it takes to start."""

import asyncio
import json

from structlog.testing import capture_logs
from typer.testing import CliRunner

from citeloom_cli.main import app


async def invoke(*arguments, typed=None):
    # The services of this process log to standard output, which the runner would take for the command's.
    with capture_logs():
        return await asyncio.to_thread(CliRunner().invoke, app, list(map(str, arguments)), typed, prog_name="citeloom")


async def citeloom(*arguments, exit_code=0, typed=None):
    ran = await invoke(*arguments, typed=typed)
    assert ran.exit_code == exit_code, (arguments, ran.output, ran.exception)
    return ran.stdout


class Shell:
    """Commands on one workspace."""

    def __init__(self, library):
        self._where = ("--url", library.url, "-w", library.name)

    async def text(self, *arguments, **options):
        return await citeloom(*arguments, *self._where, **options)

    async def json(self, *arguments, **options):
        return json.loads(await self.text(*arguments, "--json", **options))

    async def items(self, *arguments):
        return (await self.json(*arguments))["items"]

    async def error(self, *arguments):
        """What `main` would print as a message."""
        return (await invoke(*arguments, *self._where)).exception
