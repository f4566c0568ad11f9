"""An installed Citeloom serves from outside the checkout. Slow, so only `make test-install` runs it."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.papers import QUILLNET
from tests.support.server import Server

ROOT = Path.cwd()
UV = os.environ.get("UV", "uv")
LOCK = ROOT / "requirements.lock"


def run(*command):
    subprocess.run(command, check=True)


def from_wheel(venv):
    run(UV, "build", "--quiet", "--wheel", "--out-dir", venv / "dist", ROOT)
    run(UV, "pip", "install", "--quiet", "--python", venv, "-c", LOCK, *(venv / "dist").glob("*.whl"))


def from_git(venv):
    """What is committed, installed by pip. uv brings the dependencies first, which saves minutes."""
    run(UV, "pip", "install", "--quiet", "--python", venv, "-c", LOCK, "-r", ROOT / "pyproject.toml", "pip")
    run(venv / "bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}")


@pytest.mark.parametrize("install", [from_wheel, from_git])
def test_an_install_serves_and_searches(install, tmp_path):
    venv = tmp_path / "venv"
    run(UV, "venv", "--quiet", "--no-project", "--python", sys.executable, venv)
    install(venv)
    (tmp_path / "paper.pdf").write_bytes(QUILLNET)

    with Server(tmp_path, venv / "bin/citeloom") as server:
        server.start("paper.pdf", until="Citeloom is at")
        assert server.json("status")["documents"] == {"done": 1}
        assert "bittern" in server.json("search", "bittern")["items"][0]["text"]
        server.stop()

    assert server.process.returncode == 0
