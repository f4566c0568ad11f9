import pytest

from citeloom_common.resources.english import make_english_importable
from citeloom_common.settings import Settings


@pytest.fixture(autouse=True, scope="session")
def english():
    make_english_importable(Settings())
