"""Replays the Dockerfile's stages in folders, with no container engine."""

import compileall
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from string import Template

from docker.utils.build import exclude_paths

from tests.support.folders import ROOT
from tests.support.installs import UV

PREFIX = "/opt/citeloom"
# These would change this machine. Its own uv and tesseract stand in.
SYSTEM_STEPS = ("apt-get ", "useradd ", "pip install --no-cache-dir uv==")
# Without these, uv links packages from its cache in about a second.
COSTLY = ("UV_LINK_MODE", "UV_COMPILE_BYTECODE")


@cache
def stages():
    """Each stage's instructions, after those of the stages that it is built on."""
    text = re.sub(r"^#.*\n", "", (ROOT / "Dockerfile").read_text(), flags=re.MULTILINE).replace("\\\n", "")
    found = {}
    for line in filter(None, text.splitlines()):
        word, rest = line.split(" ", 1)
        if word == "FROM":
            parent, _, name = rest.split()
            steps = found[name] = list(found.get(parent, [(word, parent)]))
        else:
            assert word in ("ARG", "CMD", "COPY", "ENTRYPOINT", "ENV", "EXPOSE", "RUN", "USER", "WORKDIR"), line
            steps.append((word, rest))
    return found


def arguments_of(stage, word):
    return [rest for each, rest in stages()[stage] if each == word]


def variables_of(stage, path=""):
    variables, arguments = {"PATH": path}, {}
    for word, rest in stages()[stage]:
        if word in ("ARG", "ENV"):
            pairs = shlex.split(Template(rest).substitute(arguments | variables))
            (arguments if word == "ARG" else variables).update(pair.split("=", 1) for pair in pairs)
    return variables


@dataclass
class Image:
    name: str
    folder: Path

    def variables(self, scratch):
        """Its own and no others. `scratch` is its /tmp."""
        variables = variables_of(self.name, os.defpath) | {"TMPDIR": "/tmp"}
        return {
            name: str(scratch) if value == "/tmp" else value.replace(PREFIX, str(self.folder))
            for name, value in variables.items()
        }

    def command(self, *arguments):
        entry = json.loads(arguments_of(self.name, "ENTRYPOINT")[-1])
        assert entry[:2] == ["tini", "--"]
        return [*entry[2:], *(arguments or json.loads(arguments_of(self.name, "CMD")[-1]))]

    def files(self):
        """As text, since there are tens of thousands."""
        return {f"{folder}/{name}" for folder, _, names in os.walk(self.folder) for name in names}

    def has(self, package):
        return (self.packages / package).exists()

    @cached_property
    def packages(self):
        return next(self.folder.glob("lib/python*/site-packages"))


def share_bytecode(images):
    """Spares each image from compiling all that it imports. Python checks what it borrows against the source."""
    first = images[0].packages
    for package in first.glob("citeloom*"):
        compileall.compile_dir(package, quiet=1)
    for image in images:
        for folder, _, _ in list(os.walk(image.packages)):
            within = folder.removeprefix(f"{image.packages}/")
            lender = first if within.startswith("citeloom") else sysconfig.get_path("purelib")
            compiled, link = Path(lender, within, "__pycache__"), Path(folder, "__pycache__")
            if compiled.is_dir() and not link.exists():
                link.symlink_to(compiled)


@dataclass
class Builder:
    folder: Path
    # Steps that stages share run once, as their layers would.
    done: set = field(default_factory=set)

    def build(self, target):
        (copy,) = arguments_of(target, "COPY")
        stage = re.fullmatch(rf"--from=(\S+) {PREFIX} {PREFIX}", copy)[1]
        assert all(step.startswith(SYSTEM_STEPS) for step in arguments_of(target, "RUN"))
        image = Image(target, self.folder / target)
        for word, rest in stages()[stage]:
            if (word, rest) not in self.done:
                if word == "COPY":
                    self._copy(*rest.split())
                elif word == "RUN":
                    self._run(stage, re.sub(r"^--mount=type=cache\S+ ", "", rest).replace(PREFIX, str(image.folder)))
                self.done.add((word, rest))
        return image

    def _copy(self, *paths):
        *sources, destination = paths
        for source in map(Path, sources):
            files = [path for path in context() if path.is_relative_to(source)]
            assert files, f".dockerignore keeps {source} from the build."
            for path in files:
                copy = self.folder / "src" / destination / (path.name if path == source else path.relative_to(source))
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / path, copy)

    def _run(self, stage, command):
        if command.startswith(SYSTEM_STEPS):
            return
        uv = Path(shutil.which(UV) or ROOT / ".tools/bin/uv")
        variables = variables_of(stage, f"{uv.parent}{os.pathsep}{os.environ['PATH']}")
        variables = os.environ | {name: value for name, value in variables.items() if name not in COSTLY}
        variables |= {"UV_PYTHON": sys.executable, "PYTHONDONTWRITEBYTECODE": "1"}
        subprocess.run(command, shell=True, check=True, cwd=self.folder / "src", env=variables)


@cache
def context():
    """The files that a build is sent."""
    patterns = [line for line in (ROOT / ".dockerignore").read_text().splitlines() if not line.startswith("#")]
    return [Path(path) for path in exclude_paths(str(ROOT), patterns) if (ROOT / path).is_file()]
