import gc
import os
import uuid

import pytest
from hypothesis import settings

from citeloom_launcher.plan import CHILD_ENVIRONMENT
from tests.support.embedder import ScriptedEmbedder
from tests.support.folders import store_folder
from tests.support.reuse import reusing_readers_and_routes
from tests.support.scheduling import OWN_SYSTEM_MARKS, group_of, order_of, shares_a_system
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
    """One Neo4j and one NATS for a whole lane, since Neo4j takes long to start and to plan each statement."""
    with store_folder(tmp_path_factory.mktemp("servers")) as folder, real_servers(folder) as settings:
        await make_tokens(settings)
        yield settings


@pytest.fixture(scope="session")
async def readers():
    async with reusing_readers_and_routes():
        yield


@pytest.fixture(scope="session")
async def _left_running(servers, readers):
    """The shared system, between one test and the next."""
    systems = []
    yield systems
    for system in systems:
        await system.aclose()


@pytest.fixture
async def _system(request, servers, _left_running, tmp_path):
    test = request.node
    if _left_running:
        system = _left_running.pop()
    else:
        marks = {name: bool(test.get_closest_marker(name)) for name in OWN_SYSTEM_MARKS}
        system = await System(servers, tmp_path, **marks).open()
    yield system
    if shares_a_system(test) and shares_a_system(test.stash.get(NEXT_TEST, None)) and system.is_whole:
        _left_running.append(system)
    else:
        await system.aclose()


@pytest.fixture
def system(_system):
    """Empty stores with no service started yet, or the shared system if the test is marked `shared`."""
    return _system


@pytest.fixture
async def library(_system):
    """A new workspace on a system in which the pipeline runs: the shared one, unless the test asks for `system`."""
    if not _system.is_running:
        await _system.start()
    return await _system.workspace(f"lab-{uuid.uuid4().hex[:6]}")


@pytest.fixture
def embedder():
    with ScriptedEmbedder() as embedder:
        yield embedder
