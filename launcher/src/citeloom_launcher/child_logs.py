"""Keeps each child's output in a log file, and shows the part that matters on the terminal."""

import json
import logging
import re
from collections import deque
from contextlib import suppress
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from citeloom_common.errors import CannotStart
from citeloom_common.process.terminal import announce

LOG_BYTES = 10 * 1024 * 1024
OLD_LOGS = 2
LAST_LINES = 12
# Java's stack frames, and the progress that Neo4j reports even after its database has failed to start. They would push
# the cause out of the last lines.
JAVA_NOISE = re.compile(r"\t+(at|\.\.\.) |\S+ INFO +\[")
SHOWN_LEVELS = ("warning", "error", "critical")


class _LogFile(RotatingFileHandler):
    """Drops a line that the disk has no room for. The base class would print a traceback for each."""

    def handleError(self, record: logging.LogRecord) -> None:  # noqa: N802
        self.close_quietly()

    def close_quietly(self) -> None:
        """The next line opens the file again."""
        with suppress(OSError):
            self.close()


class ChildLog:
    def __init__(self, name: str, folder: Path) -> None:
        self.path = folder / f"{name}.log"
        self._name = name
        self._file = _LogFile(self.path, maxBytes=LOG_BYTES, backupCount=OLD_LOGS, encoding="utf-8", delay=True)
        self._last: deque[str] = deque(maxlen=LAST_LINES)
        self._awaited = ""

    def __call__(self, line: str) -> None:
        self._file.handle(logging.makeLogRecord({"msg": line}))
        record = _as_record(line)
        if record is None:
            if not JAVA_NOISE.match(line):
                self._last.append(line)
        elif record["event"] == "store.awaited":
            self._awaited = f" {record['cause']}"
        elif summary := _summary(record):
            announce(f"{self._name:<11} {summary}")

    def still_waiting(self) -> str:
        """Names the store that the child last waited for. Such waits are normal, so they are not shown earlier."""
        return f"Still waiting for {self._name}.{self._awaited} Its log is {self.path}"

    def failed_start(self) -> CannotStart:
        """With the latest lines that were not log records: an error message, or a traceback."""
        return CannotStart("\n".join([f"{self._name} stopped while starting. Its log is {self.path}", *self._last]))

    def close(self) -> None:
        self._file.close_quietly()


def _as_record(line: str) -> dict[str, Any] | None:
    try:
        record = json.loads(line)
    except ValueError:
        return None
    return record if isinstance(record, dict) and "event" in record else None


def _summary(record: dict[str, Any]) -> str | None:
    source = f"{record.get('workspace')}/{record['source_id']} " if "source_id" in record else ""
    if record["event"] == "stage.finished":
        ending = "" if record["status"] == "processing" else f": {record['status']}"
        return f"{source}finished in {record['seconds']:.1f} s{ending}"
    if record.get("level") in SHOWN_LEVELS:
        cause = record.get("cause") or str(record.get("exception", "")).rpartition("\n")[2]
        return f"{source}{record['event']}: {cause}"
    return None
