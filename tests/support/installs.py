"""Citeloom installed outside the checkout, as a user would get it."""

import os
import subprocess
import sys

from tests.support.folders import ROOT

UV = os.environ.get("UV", "uv")
LOCK = ROOT / "requirements.lock"
MODULES = ("cli.main", "common.embedding.local", "extractor.service", "parser.service", "query_api.service")


def run(*command):
    subprocess.run(command, check=True)


def import_services(python=sys.executable):
    """Writes their bytecode, which uv does not. A server's processes would otherwise all compile the same at once."""
    run(python, "-I", "-c", "; ".join(f"import citeloom_{name}" for name in MODULES))


def make_venv(venv):
    run(UV, "venv", "--quiet", "--no-project", "--python", sys.executable, venv)


def from_wheel(venv):
    run(UV, "build", "--quiet", "--wheel", "--out-dir", venv / "dist", ROOT)
    run(UV, "pip", "install", "--quiet", "--python", venv, "-c", LOCK, *(venv / "dist").glob("*.whl"))


def from_git(venv):
    """What is committed, installed by pip. uv brings the dependencies first, which saves minutes."""
    run(UV, "pip", "install", "--quiet", "--python", venv, "-c", LOCK, "-r", ROOT / "pyproject.toml", "pip")
    run(venv / "bin/pip", "install", "--quiet", f"git+{ROOT.as_uri()}")


def replace_citeloom(venv, install):
    """Return the command. The dependencies of an earlier install stay, with their bytecode."""
    run(UV, "pip", "uninstall", "--quiet", "--python", venv, "citeloom")
    command = venv / "bin/citeloom"
    assert not command.exists()
    install(venv)
    import_services(venv / "bin/python")
    return command
