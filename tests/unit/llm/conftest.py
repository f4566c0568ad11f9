import pytest

from tests.support.llm import ScriptedModel
from tests.support.prompts import PEAT


@pytest.fixture
def model():
    with ScriptedModel(lambda name, data: PEAT) as model:
        yield model
