from contextlib import AsyncExitStack

import pytest

from citeloom_common.llm.models import open_models
from tests.support.llm import ScriptedModel
from tests.support.prompts import PEAT


@pytest.fixture
def model():
    with ScriptedModel(lambda name, data: PEAT) as model:
        yield model


@pytest.fixture
async def connect(system, model):
    """Opens the models as one more process would."""
    async with AsyncExitStack() as stack:

        async def connect(clock=None, **options):
            settings = system.settings(**model.settings() | options)
            return await stack.enter_async_context(open_models(settings, system.stores, clock=clock))

        yield connect


@pytest.fixture
def workspace(system):
    """Makes a workspace with these sources, as the API would."""

    async def workspace(name="lab-2", sources=("doc_a", "doc_b")):
        await system.cypher(
            """
            CREATE (:Workspace {name: $name, erasing: false, generation: 0})
            FOREACH (id IN $sources | CREATE (:Item:Document {workspace: $name, id: id}))
            """,
            name=name,
            sources=list(sources),
        )
        return system.stores.workspace(name)

    return workspace
