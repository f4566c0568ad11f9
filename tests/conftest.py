import gc
import os
import uuid
from contextlib import aclosing

import pytest
from hypothesis import settings

from citeloom_launcher.plan import CHILD_ENVIRONMENT
from citeloom_parser import service as parser
from tests.support.embedder import ScriptedEmbedder
from tests.support.folders import store_folder
from tests.support.readers import Readers
from tests.support.scheduling import group_of, needs_only_a_workspace, order_of
from tests.support.servers import real_servers
from tests.support.system import System
from tests.support.tokens import make_tokens

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A developer's own settings must not point a test at their data. The cache is shared, to fetch only once.
for variable in [name for name in os.environ if name.startswith("CITELOOM_") and name != "CITELOOM_CACHE_DIR"]:
    del os.environ[variable]
os.environ["CITELOOM_CONFIG"] = os.devnull
os.environ.update(CHILD_ENVIRONMENT)
# Many container images set this, and each process of a new install would then compile all that it imports.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)

# This process holds every service and library at once, which makes each pass of the collector dear.
gc.set_threshold(50_000, 20, 20)

NEXT_TEST = pytest.StashKey()


def pytest_addoption(parser):
    parser.addoption(
        "--installed", action="store_true", help="Serve from a wheel and a git URL in tests/system/launcher."
    )


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group_of(item)))
    items.sort(key=order_of)
    gc.freeze()


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_teardown(item, nextitem):
    item.stash[NEXT_TEST] = nextitem


@pytest.fixture(scope="session")
async def servers(tmp_path_factory):
    """One Neo4j and one NATS for the whole run, since Neo4j takes long to start and to plan each statement."""
    with store_folder(tmp_path_factory.mktemp("servers")) as folder, real_servers(folder) as settings:
        await make_tokens(settings)
        yield settings


@pytest.fixture(scope="session")
async def readers():
    async with aclosing(Readers()) as readers:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(parser, "Sandbox", readers.sandbox)
            yield


@pytest.fixture(scope="session")
async def handed_on(servers, readers):
    """The system that one test has left running for the next, if it has."""
    systems = []
    yield systems
    for system in systems:
        await system.aclose()


@pytest.fixture
async def system(request, servers, handed_on, tmp_path):
    """The stores, with no service started yet."""
    test = request.node
    if handed_on:
        system = handed_on.pop()
    else:
        marks = {name: bool(test.get_closest_marker(name)) for name in ("outage", "swept")}
        system = await System(servers, tmp_path, **marks).open()
    yield system
    if needs_only_a_workspace(test) and needs_only_a_workspace(test.stash.get(NEXT_TEST, None)) and system.is_running:
        handed_on.append(system)
    else:
        await system.aclose()


@pytest.fixture
async def library(system):
    """A new workspace on a system in which every service runs."""
    if not system.is_running:
        await system.start()
    return await system.workspace(f"lab-{uuid.uuid4().hex[:6]}")


@pytest.fixture
def embedder():
    with ScriptedEmbedder() as embedder:
        yield embedder
