"""The data folder: its lock, its generated passwords, and the record of what runs in it."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

import psutil
from filelock import FileLock, Timeout
from pydantic import BaseModel, Field, SecretStr, ValidationError

from citeloom_common.errors import CannotStart
from citeloom_common.process.disk import VECTORS_FOLDER, make_private
from citeloom_common.settings import Settings

PASSWORD_BYTES = 16
# A process's start time is computed from the boot time, which moves a little when the clock is set.
START_TIME_SLACK_SECONDS = 2.0


class Passwords(BaseModel):
    neo4j: str = Field(default_factory=lambda: secrets.token_hex(PASSWORD_BYTES))
    nats: str = Field(default_factory=lambda: secrets.token_hex(PASSWORD_BYTES))


class ProcessRecord(BaseModel):
    pid: int
    started: float

    @classmethod
    def of(cls, pid: int) -> Self:
        return cls(pid=pid, started=psutil.Process(pid).create_time())

    def find(self) -> psutil.Process | None:
        """The process, if it still runs. The start time guards against a reused pid."""
        with suppress(psutil.Error):
            process = psutil.Process(self.pid)
            same = abs(process.create_time() - self.started) < START_TIME_SLACK_SECONDS
            if same and process.status() != psutil.STATUS_ZOMBIE:
                return process
        return None


class Runtime(BaseModel):
    """What the last `serve` started. Its ports are tried first by the next, so that saved connections go on working."""

    supervisor: ProcessRecord | None = None
    url: str | None = None
    ports: dict[str, int] = {}
    processes: dict[str, ProcessRecord] = {}

    @property
    def is_running(self) -> bool:
        return self.supervisor is not None and self.supervisor.find() is not None


class DataFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.logs = path / "logs"
        self.scratch = path / "tmp"
        self.neo4j, self.nats, self.vectors = path / "neo4j", path / "nats", path / VECTORS_FOLDER
        self._passwords = path / "passwords.json"
        self._runtime = path / "runtime.json"

    @property
    def is_new(self) -> bool:
        return not self._passwords.exists()

    @contextmanager
    def claim(self) -> Iterator[None]:
        """Hold the folder. The system frees the lock when its process dies, however that happens."""
        lock = FileLock(self.path / "serve.lock", blocking=False)
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            lock.acquire()
        except Timeout:
            runtime = self.runtime()
            holder = f" by process {runtime.supervisor.pid}, at {runtime.url}" if runtime.supervisor else ""
            message = f"The data folder {self.path} is in use{holder}. Stop that server, or choose another --data-dir."
            raise CannotStart(message, code="folder_in_use") from None
        except OSError as error:
            raise CannotStart(f"Cannot use {self.path} as the data folder: {error.strerror}.") from None
        try:
            yield
        finally:
            lock.release()

    def prepare(self) -> None:
        """Make the folders, and clear the copies of uploads that a killed server left in its scratch folder."""
        if not self.is_new:
            shutil.rmtree(self.scratch, ignore_errors=True)
        elif self.scratch.exists() and any(self.scratch.iterdir()):
            raise CannotStart(f"{self.scratch} holds files that are not Citeloom's. Choose an empty --data-dir.")
        else:
            write_private(self._passwords, Passwords().model_dump_json())
        for folder in (self.logs, self.scratch, *filter(Path.exists, (self.neo4j, self.nats, self.vectors))):
            make_private(folder)

    def twin_in(self, path: Path) -> "DataFolder":
        """An empty data folder whose stores will have the same passwords."""
        twin = DataFolder(path)
        make_private(path)
        write_private(twin._passwords, self.passwords().model_dump_json())
        return twin

    def passwords(self) -> Passwords:
        try:
            return Passwords.model_validate_json(self._passwords.read_bytes())
        except (OSError, ValidationError) as error:
            raise CannotStart(f"Cannot read {self._passwords}. Restore it from a backup.") from error

    def runtime(self) -> Runtime:
        try:
            return Runtime.model_validate_json(self._runtime.read_bytes())
        except (OSError, ValidationError):
            return Runtime()

    def save_runtime(self, runtime: Runtime) -> None:
        """A full disk must not stop the supervisor. The old record then stays, and names no process that runs."""
        with suppress(OSError):
            write_private(self._runtime, runtime.model_dump_json(indent=2))

    def with_local_stores(self, settings: Settings, ports: dict[str, int]) -> Settings:
        """The settings, with this folder's stores in place of any that they do not name."""
        local: dict[str, object] = {}
        if settings.neo4j_url is None and "neo4j" in ports:
            local["neo4j_url"] = f"bolt://127.0.0.1:{ports['neo4j']}"
            local["neo4j_user"] = "neo4j"
            local["neo4j_password"] = SecretStr(self.passwords().neo4j)
        if settings.nats_url is None and "nats" in ports:
            local["nats_url"] = SecretStr(f"nats://citeloom:{self.passwords().nats}@127.0.0.1:{ports['nats']}")
        return settings.model_copy(update=local)


def join_local_server(settings: Settings) -> Settings:
    """Lets a command use the stores of the server that runs in the data folder, with no set-up."""
    folder = DataFolder(settings.data_dir)
    runtime = folder.runtime()
    if not runtime.is_running:
        return settings
    return folder.with_local_stores(
        settings, {name: runtime.ports[name] for name in runtime.processes.keys() & runtime.ports}
    )


def write_private(path: Path, text: str) -> None:
    """Write a file that only its owner can read, whole or not at all."""
    draft = path.with_name(f"{path.name}.draft")
    with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    draft.replace(path)


def describe_local_server(settings: Settings) -> dict[str, Any] | None:
    """The processes and Neo4j address of the data folder's server. None if it is stopped or not the one meant."""
    folder = DataFolder(settings.data_dir)
    runtime = folder.runtime()
    if not runtime.is_running or (settings.url or runtime.url) != runtime.url:
        return None
    processes = [
        {"name": name, "pid": record.pid, "running": record.find() is not None, "port": runtime.ports.get(name)}
        for name, record in runtime.processes.items()
    ]
    neo4j = None
    if "neo4j" in runtime.processes:
        address = f"bolt://127.0.0.1:{runtime.ports['neo4j']}"
        neo4j = {"url": address, "user": "neo4j", "password": folder.passwords().neo4j}
    return {"data_dir": folder.path, "logs": folder.logs, "processes": processes, "neo4j": neo4j}
