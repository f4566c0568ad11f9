"""Every shell and Python example of the guides, in order, as a reader would run it."""

import asyncio
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.support.folders import ROOT

RUNNERS = {"sh": ("bash", "-euo", "pipefail", "-c"), "python": (sys.executable, "-c")}


async def test_the_examples_of_each_guide_run(system, model, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = (
        os.environ | system.settings(url=system.url).as_environment() | {"PATH": path, "NO_PROXY": "127.0.0.1"}
    )
    printed = {}

    for guide in (ROOT / "docs/guides").glob("*.md"):
        for language, code in re.findall(r"(?ms)^```(sh|python)\n(.*?)^```", guide.read_text()):
            command = [*RUNNERS[language], code.replace("http://127.0.0.1:8000", system.url)]
            ran = await asyncio.to_thread(
                subprocess.run, command, cwd=tmp_path, env=environment, capture_output=True, text=True
            )
            assert ran.returncode == 0, code + ran.stdout + ran.stderr
            printed[guide.stem] = printed.get(guide.stem, "") + ran.stdout

    assert printed.keys() == {"researcher", "agents", "operator"}
    assert "outperforms ReedRank" in printed["researcher"]
    assert r"\cite{aldermoor_quillnet_2021}" in (tmp_path / "results.tex").read_text()
    assert "[^1]: " in (tmp_path / "notes.md").read_text()
    assert "Saltmarsh Labs" in printed["agents"]
    assert (await system.http.get("/v1/workspaces/lab-copy/status")).json()["documents"] == {"done": 1}
