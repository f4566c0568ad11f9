"""promtool, which conda-forge's Prometheus lacks. Debian's is unpacked into the cache, and nothing is installed."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from citeloom_common.resources.cache import fetch_once
from citeloom_common.settings import Settings

ADVICE = "Only the tests need it. One on PATH is used instead."


def promtool():
    if found := shutil.which("promtool"):
        return Path(found)
    if not shutil.which("apt-get"):
        pytest.skip("Put promtool on PATH. It is fetched only where there is apt.")
    return fetch_once(Settings().cache_dir / "check-promtool", _unpack, what="promtool", advice=ADVICE) / "promtool"


def _unpack(folder):
    with tempfile.TemporaryDirectory(dir=folder) as name:
        scratch = Path(name)
        (scratch / "lists/partial").mkdir(parents=True)
        # Lists of its own need no root, and exist where a container's have been deleted.
        options = (f"Dir::State::Lists={scratch}/lists", f"Dir::Cache={scratch}", "Acquire::Languages=none")
        apt = ["apt-get", *(f"-o{option}" for option in options)]
        # One source that is out of reach fails this, and the download then says whether that mattered.
        subprocess.run([*apt, "update"], capture_output=True, check=False)
        # Later releases have it in a package of its own.
        for package in ("promtool", "prometheus"):
            download = subprocess.run([*apt, "download", package], cwd=scratch, capture_output=True, text=True)
            if download.returncode == 0:
                subprocess.run(["dpkg-deb", "-x", next(scratch.glob("*.deb")), scratch / "files"], check=True)
                (scratch / "files/usr/bin/promtool").rename(folder / "promtool")
                return
        raise OSError(download.stderr)
