"""The parser's child processes, kept from one test for the next. Starting one costs more than most tests' own work."""

from citeloom_common.settings import Settings
from citeloom_parser.sandbox import Sandbox

CAPS = ("parse_timeout", "parse_memory_mb")


class Readers:
    def __init__(self):
        self._owner = Sandbox(Settings())

    def sandbox(self, settings):
        """A test that sets a cap gets readers of its own, since a warm one could finish before it is looked at."""
        is_usual = all(getattr(settings, name) == Settings.model_fields[name].default for name in CAPS)
        return _Borrower(settings, self._owner) if is_usual else Sandbox(settings)

    async def aclose(self):
        await self._owner.aclose()


class _Borrower(Sandbox):
    def __init__(self, settings, owner):
        super().__init__(settings)
        self._idle = owner._idle

    async def aclose(self):
        """They are the owner's to end."""
