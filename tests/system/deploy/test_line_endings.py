import subprocess

import pytest

from tests.support.folders import ROOT


@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="It needs the repository.")
def test_a_checkout_with_the_defaults_of_git_for_windows_changes_no_file(tmp_path):
    def checkout(autocrlf):
        folder = tmp_path / autocrlf
        command = ["git", "-c", f"core.autocrlf={autocrlf}", "checkout-index", "--all", f"--prefix={folder}/"]
        subprocess.run(command, cwd=ROOT, check=True)
        return {str(path.relative_to(folder)): path.stat().st_size for path in folder.rglob("*") if path.is_file()}

    windows, unix = checkout("true"), checkout("false")

    assert "deploy/install.sh" in windows
    assert [name for name, size in windows.items() if size != unix[name]] == []
