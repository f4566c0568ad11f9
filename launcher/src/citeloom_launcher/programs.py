"""Finding Java and nats-server: the installed one if it will do, else one fetched into the cache."""

import os
import re
import shutil
import subprocess
from pathlib import Path

from citeloom_common.process.terminal import announce
from citeloom_common.resources.cache import fetch_once, is_fetched

# The versions that Neo4j 5.26 is known to run on.
JAVA_VERSIONS = (17, 21, 25)
JAVA_PACKAGE = "openjdk=21"
OLDEST_NATS = (2, 10)
NATS_MODULE = "github.com/nats-io/nats-server/v2@v2.15.3"
VERSION_SECONDS = 30


def find_java(cache: Path) -> Path | None:
    home = os.environ.get("JAVA_HOME")
    for java in filter(None, (home and shutil.which(f"{home}/bin/java"), shutil.which("java"))):
        if _version(java, "-version", r'version "(\d+)')[:1] in [(version,) for version in JAVA_VERSIONS]:
            return Path(java)
    return cache / "java/lib/jvm/bin/java" if is_fetched(cache / "java") else None


def ensure_java(cache: Path) -> Path:
    if java := find_java(cache):
        return java
    announce("Fetching Java")
    advice = "Or install Java 17, 21 or 25, or set CITELOOM_NEO4J_URL to a Neo4j of your own."
    fetch_once(cache / "java", lambda folder: _from_conda(JAVA_PACKAGE, folder), what="Java", advice=advice)
    return cache / "java/lib/jvm/bin/java"


def find_nats(cache: Path) -> Path | None:
    installed = shutil.which("nats-server")
    if installed and _version(installed, "--version", r"v(\d+)\.(\d+)") >= OLDEST_NATS:
        return Path(installed)
    return cache / "nats/bin/nats-server" if is_fetched(cache / "nats") else None


def ensure_nats(cache: Path) -> Path:
    if nats := find_nats(cache):
        return nats
    announce("Fetching nats-server")
    advice = "Or put nats-server 2.10 or later on PATH, or set CITELOOM_NATS_URL to a NATS of your own."
    return fetch_once(cache / "nats", _fetch_nats, what="nats-server", advice=advice) / "bin/nats-server"


def _fetch_nats(folder: Path) -> None:
    try:
        _from_conda("nats-server>={}.{}".format(*OLDEST_NATS), folder)
    except Exception:
        announce("conda-forge has no nats-server here, so it is built from source. This takes about a minute.")
        _build_nats(folder)


def _build_nats(folder: Path) -> None:
    installed = shutil.which("go")
    if installed and _go_install(Path(installed), folder).returncode == 0:
        return
    # There is no Go, or it is too old.
    _from_conda("go-nocgo", folder / "go")
    result = _go_install(folder / "go/bin/go", folder)
    if result.returncode:
        raise RuntimeError(result.stderr[-300:])
    shutil.rmtree(folder / "go")


def _go_install(go: Path, folder: Path) -> subprocess.CompletedProcess[str]:
    work = folder / "build"
    environment = {name: value for name, value in os.environ.items() if name != "GOROOT"} | {
        "GOBIN": str(folder / "bin"),
        "GOPATH": str(work),
        "GOMODCACHE": str(work / "modules"),
        "GOCACHE": str(work / "cache"),
        "GOFLAGS": "-modcacherw",
        "CGO_ENABLED": "0",
    }
    try:
        return subprocess.run([go, "install", NATS_MODULE], env=environment, cwd=folder, capture_output=True, text=True)
    finally:
        shutil.rmtree(work, ignore_errors=True)


def _from_conda(spec: str, folder: Path) -> None:
    from citeloom_common.resources.conda import install_program

    install_program(spec, folder)


def _version(program: str, flag: str, pattern: str) -> tuple[int, ...]:
    try:
        result = subprocess.run([program, flag], capture_output=True, text=True, timeout=VERSION_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return ()
    match = re.search(pattern, result.stdout + result.stderr)
    return tuple(map(int, match.groups())) if match else ()
