import pytest

from citeloom_query_api.memory import unit_of_work
from tests.support.waiting import LIMIT_SECONDS


@pytest.fixture(autouse=True)
def edits_are_waited_for(monkeypatch):
    """Or a slow machine would answer 202, before the edit shows."""
    monkeypatch.setattr(unit_of_work, "ERASURE_WAIT_SECONDS", LIMIT_SECONDS / 2)
