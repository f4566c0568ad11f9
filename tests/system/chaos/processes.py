"""Real processes that the suite starts, and so may kill, stall and start again."""

import json
import os
import signal
import subprocess
from contextlib import suppress

import psutil

from citeloom_launcher.children import Reaper


class Processes:
    """None outlives the suite, however that ends. Each has a log in `logs`, which goes on over its restarts."""

    def __init__(self, logs):
        self.logs = logs
        self._reaper = Reaper()
        self._commands = {}
        self._running = {}
        self._log_starts = {}

    def __enter__(self):
        self.logs.mkdir(parents=True, exist_ok=True)
        return self

    def __exit__(self, *_):
        self._reaper.close()
        for process in self._running.values():
            process.wait()

    def add(self, command):
        self._commands[command.name] = command
        self.start(command.name)

    def start(self, name):
        command = self._commands[name]
        command.prepare()
        self._log_starts[name] = self._log(name).stat().st_size if self._log(name).exists() else 0
        with self._log(name).open("a") as log:
            self._running[name] = subprocess.Popen(
                command.arguments,
                env=os.environ | command.environment,
                cwd=command.folder,
                stdout=log,
                stderr=log,
                process_group=self._reaper.group,
            )

    def send(self, name, number):
        self._running[name].send_signal(number)

    def end(self, *names, number=signal.SIGKILL):
        self.require_alive()
        ending = [self._running.pop(name) for name in names]
        for process in ending:
            process.send_signal(number)
        for process in ending:
            process.wait()

    def require_alive(self):
        """A fault must take down nothing but its victim."""
        for name, process in self._running.items():
            assert process.poll() is None, f"{name} has ended:\n{self._log(name).read_text()[-3000:]}"

    def restart_the_halted(self):
        """As the launcher, or a container's supervisor, does. Returns their names."""
        halted = [name for name in self._running if self._running[name].poll() is not None or self._has_halted(name)]
        for name in halted:
            self._running[name].kill()
            self._running[name].wait()
            self.start(name)
        return halted

    def _has_halted(self, name):
        output = self._log(name).read_bytes()[self._log_starts[name] :].decode(errors="replace")
        return any(sign in output for sign in self._commands[name].halt_signs)

    def _log(self, name):
        return self.logs / f"{name}.log"

    def own_ports(self, name):
        """Its ends of its connections."""
        return {each.laddr.port for each in psutil.Process(self._running[name].pid).net_connections() if each.raddr}

    def records(self, name):
        """The JSON lines of its log."""
        for line in self._log(name).read_text().splitlines():
            with suppress(ValueError):
                yield json.loads(line)
