import pytest

from tests.support.llm import ScriptedModel, in_turn


@pytest.fixture
async def model(system):
    """Only the API has it, so that the pipeline asks it nothing."""
    with ScriptedModel(in_turn("Noted.")) as model:
        await system.start(without=["query-api"])
        system.configure(**model.settings())
        await system.start("query-api")
        yield model
