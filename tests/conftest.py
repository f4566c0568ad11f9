import os
import uuid

import pytest
from hypothesis import settings

from tests.support.embedder import ScriptedEmbedder
from tests.support.servers import real_servers
from tests.support.system import System

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# A developer's own settings must not point a test at their data. The cache is shared, to fetch only once.
for variable in [name for name in os.environ if name.startswith("CITELOOM_") and name != "CITELOOM_CACHE_DIR"]:
    del os.environ[variable]
os.environ["CITELOOM_CONFIG"] = os.devnull

# Planning a statement is most of a server test's time, so tests that run the same ones share a process.
PLANNED_TOGETHER = {"research", "ask", "memory", "evaluation", "test_workspaces_apart.py"}
# The slow groups start first, so that the quick ones fill the time in which one process would wait for the other.
SLOW_GROUPS = ("routes", "launcher", "pipeline", "llm", "api", "common")


def group_of(path):
    return ("routes",) if {path.parent.name, path.name} & PLANNED_TOGETHER else (path.parent.name, path.stem)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        item.add_marker(pytest.mark.xdist_group("-".join(group_of(item.path))))
    items.sort(key=lambda item: (*SLOW_GROUPS, group_of(item.path)[0]).index(group_of(item.path)[0]))


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    """One Neo4j and one NATS for the whole run, since Neo4j takes long to start and to plan each statement."""
    with real_servers(tmp_path_factory.mktemp("servers")) as settings:
        yield settings


@pytest.fixture
async def system(servers, tmp_path):
    """The stores, with no service started yet."""
    async with System(servers, tmp_path) as system:
        yield system


@pytest.fixture
async def library(system):
    """A new workspace on a system in which every service runs."""
    await system.start()
    return await system.workspace(f"lab-{uuid.uuid4().hex[:6]}")


@pytest.fixture
def embedder():
    with ScriptedEmbedder() as embedder:
        yield embedder
