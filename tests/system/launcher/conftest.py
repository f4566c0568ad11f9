import pytest

from tests.support.installs import make_venv, replace_citeloom
from tests.support.server import COMMAND


@pytest.fixture(scope="session")
def command_of(request, tmp_path_factory):
    """The `citeloom` command: with `--installed` that of a new install, and otherwise the checkout's."""
    if not request.config.getoption("installed"):
        return lambda install: COMMAND
    venv = tmp_path_factory.mktemp("venv")
    make_venv(venv)
    return lambda install: replace_citeloom(venv, install)
