import pytest

from tests.support.ageing import ageing_system


@pytest.fixture
async def ageing(system):
    async with ageing_system(system) as ageing:
        yield ageing
