"""Builds the web app, or checks that what is committed is what its source gives. Usage: web.py build|check."""

import filecmp
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import Any, cast

from filelock import FileLock

from citeloom_common.resources.cache import fetch_once
from citeloom_common.resources.conda import install_program
from citeloom_common.settings import Settings
from citeloom_query_api.base.context import Context
from citeloom_query_api.http.app import create_app

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "services/query-api/web"
BUILD = ROOT / "services/query-api/src/citeloom_query_api/web_build"
TYPES = SOURCE / "src/api/schema.ts"
# What Vite runs on: 20.19 or later in that line, and otherwise 22.12 or later.
OLDEST_NODES = ((20, 19), (22, 12))
NODE_PACKAGE = "nodejs=22"


@cache
def node_folder() -> Path:
    """That of the installed Node if it will do, and else of one that is fetched."""
    if (node := shutil.which("node")) and shutil.which("npm"):
        printed = subprocess.run([node, "--version"], capture_output=True, text=True).stdout
        version = tuple(map(int, re.findall(r"\d+", printed)))
        if OLDEST_NODES[0] <= version < (21,) or version >= OLDEST_NODES[1]:
            return Path(node).parent
    folder = Settings().cache_dir / "node"
    advice = "Or put Node 22 on PATH."
    return fetch_once(folder, lambda into: install_program(NODE_PACKAGE, into), what="Node", advice=advice) / "bin"


def npm(*arguments: str | Path, given: str = "") -> None:
    environment = os.environ | {"PATH": f"{node_folder()}{os.pathsep}{os.environ['PATH']}"}
    if subprocess.run(["npm", *arguments], cwd=SOURCE, env=environment, input=given, text=True).returncode:
        sys.exit(1)


def install() -> Path:
    """The folder of the pinned packages."""
    packages, lock = SOURCE / "node_modules", SOURCE / "package-lock.json"
    installed = packages / ".installed-lock.json"
    with FileLock(SOURCE / ".installing"):
        if not (installed.exists() and filecmp.cmp(lock, installed, shallow=False)):
            npm("ci", "--ignore-scripts", "--loglevel=error")
            shutil.copy(lock, installed)
    return packages


def write_types(path: Path) -> None:
    # No route is called, so none needs its stores.
    nothing = cast(Any, None)
    npm("run", "--silent", "types", path, given=json.dumps(create_app(Context(Settings(), nothing, nothing)).openapi()))


def write_build(folder: Path) -> None:
    npm("run", "--silent", "build", "--", "--outDir", folder, "--logLevel", "warn")


def files_in(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def build() -> None:
    write_types(TYPES)
    npm("run", "--silent", "format")
    write_build(BUILD)


def check() -> None:
    npm("run", "--silent", "lint")
    with tempfile.TemporaryDirectory() as scratch:
        write_types(types := Path(scratch, "schema.ts"))
        write_build(fresh := Path(scratch, "build"))
        stale = {path for path, _ in files_in(fresh).items() ^ files_in(BUILD).items()}
        stale |= set() if filecmp.cmp(types, TYPES, shallow=False) else {TYPES.relative_to(SOURCE)}
    if stale:
        sys.exit(f"Run `make web`, and commit the result. These are out of date: {', '.join(map(str, sorted(stale)))}")


if __name__ == "__main__":
    command = {"build": build, "check": check}.get(" ".join(sys.argv[1:])) or sys.exit(__doc__)
    install()
    command()
