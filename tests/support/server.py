"""A whole `citeloom serve`, driven from outside as a user would."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil

from tests.support.ports import free_port
from tests.support.waiting import LIMIT_SECONDS

COMMAND = Path(sys.executable).with_name("citeloom")
# The first start also fetches the servers.
START_SECONDS = 400


class Server:
    def __init__(self, folder, command=COMMAND, data_in=None):
        self.folder = folder
        self.data_dir = (data_in or folder) / "données de test"
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.process = None
        self._command = command
        # An install must run on its own files.
        self._environment = {} if command == COMMAND else {"PYTHONPATH": ""}
        self._log = folder / "serve.log"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        if self.process and self.process.poll() is None:
            self.process.kill()
            self.process.wait()

    @property
    def output(self):
        return self._log.read_text()

    def start(self, *arguments, environment=None, until="is ready at"):
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                [self._command, "serve", "--port", str(self.port), "--data-dir", self.data_dir, *arguments],
                env=os.environ | self._environment | (environment or {}),
                cwd=self.folder,
                stdout=log,
                stderr=log,
            )
        self.wait_for(until)

    def wait_for(self, words):
        deadline = time.monotonic() + START_SECONDS
        while words not in self.output:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.1)

    def stop(self, number=signal.SIGTERM):
        """Signal the launcher alone, and return every process that it had."""
        family = self.family()
        self.process.send_signal(number)
        self.process.wait(LIMIT_SECONDS)
        return family

    def family(self):
        return psutil.Process(self.process.pid).children(recursive=True)

    def run(self, *arguments, environment=None):
        environment = os.environ | {"CITELOOM_DATA_DIR": str(self.data_dir)} | (environment or {})
        return subprocess.run(
            [self._command, *arguments],
            env=environment | self._environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
        )

    def json(self, *arguments, status=0, **options):
        result = self.run(*arguments, "--json", **options)
        assert result.returncode == status, result.stdout + result.stderr
        return json.loads(result.stdout)

    def pids(self):
        runtime = json.loads((self.data_dir / "runtime.json").read_text())
        return {name: record["pid"] for name, record in runtime["processes"].items()}


def alive(processes):
    def is_alive(process):
        try:
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    return list(filter(is_alive, processes))
