import pytest

from citeloom_critic.spans import ChunkLink, EvidenceSpan, why_unsupported
from citeloom_domain.parsed import Line, ParsedDocument

BOX = (0, 0, 1, 1)
SOURCE = ParsedDocument(reader="test", text="We use FenBench here.", lines=[Line(0, 6, 1, BOX), Line(7, 21, 2, BOX)])
SOUND = EvidenceSpan("FenBench", 2, 7, 15, ["Fen-Bench"], [ChunkLink(7, 15, 7, 21)])


def test_an_item_that_the_source_bears_out_passes():
    assert why_unsupported(SOUND, SOURCE) is None


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"end": 99}, "outside the source"),
        ({"quote": "MarshQA!"}, "other words"),
        ({"page": 1}, "on page 2, not page 1"),
        ({"places": [ChunkLink(7, 15, 0, 6)]}, "chunk that does not hold it"),
        ({"places": [ChunkLink(16, 20, 7, 21)]}, "do not spell its name"),
        ({"names": ["Captain Verrow"]}, "do not spell its name"),
    ],
)
def test_each_way_of_being_unsupported_is_named(change, reason):
    assert reason in why_unsupported(SOUND._replace(**change), SOURCE)
