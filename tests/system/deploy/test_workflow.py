"""The GitHub Actions workflow, and the scripts that it and the Dockerfile call."""

import subprocess

import pytest

from tests.support.folders import ROOT
from tests.support.programs import program

WORKFLOW = (ROOT / ".github/workflows/ci.yml").read_text()


def actionlint(text):
    command = [program("actionlint"), "-shellcheck", program("shellcheck"), "-"]
    result = subprocess.run(command, input=text, capture_output=True, text=True)
    return result.returncode, result.stdout + result.stderr


def test_actionlint_passes_the_workflow():
    assert actionlint(WORKFLOW) == (0, "")


@pytest.mark.parametrize(
    ("right", "wrong", "fault"),
    [("github.ref", "github.branch", "not defined"), ("docker compose build", "docker compose build $1", "SC2086")],
)
def test_actionlint_finds_a_mistake(right, wrong, fault):
    assert fault in actionlint(WORKFLOW.replace(right, wrong))[1]


def test_shellcheck_passes_the_scripts():
    result = subprocess.run([program("shellcheck"), *ROOT.glob("deploy/**/*.sh")], capture_output=True, text=True)
    assert (result.returncode, result.stdout) == (0, "")
