import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_critic.spans import ChunkLink, EvidenceSpan, why_unsupported
from citeloom_domain.parsed import Block, ParsedDocument, Passage
from citeloom_extractor.mentions.abbreviations import defined_abbreviations
from citeloom_extractor.mentions.extractor import find_mentions


def parsed(text):
    whole = ("paragraph", 0, len(text))
    return ParsedDocument(reader="test", text=text, blocks=[Block(*whole)], passages=[Passage(*whole, None)])


def quotes(text):
    mentions = find_mentions(parsed(text)).values()
    return {m.candidate.name: [text[place.start : place.end] for place in m.occurrences] for m in mentions}


@pytest.mark.parametrize(
    ("sentence", "defined"),
    [
        ("We work at the Kestrel Valley Research Institute (KVRI).", {"KVRI": "Kestrel Valley Research Institute"}),
        ("We use sparse reed codes (SRCs; Aldous, 2019) here.", {"SRC": "sparse reed codes"}),
        ("We report EM (exact match) only.", {"EM": "exact match"}),
        ("We collect a large new dataset (CC-NEWS) too.", {}),
        ("The gain is small (Table 2).", {}),
    ],
)
def test_abbreviations(sentence, defined):
    assert {found.name: found.expansion for found in defined_abbreviations(sentence)} == defined


def test_a_long_form_counts_as_a_use_of_its_abbreviation():
    found = quotes("We use sparse reed codes (SRC). An SRC is short. Sparse reed codes are cheap, and SRCs are fast.")

    assert found["SRC"] == ["sparse reed codes", "SRC", "SRC", "Sparse reed codes", "SRCs"]
    assert "sparse reed codes" not in found


def test_sizes_stay_apart_and_a_common_word_is_not_its_acronym():
    found = quotes("On RACE we race Quillnet-7B against Quillnet-70B, a FenBench-style test.")

    assert {name: found[name] for name in ("RACE", "Quillnet-7B", "Quillnet-70B", "FenBench")} == {
        name: [name] for name in ("RACE", "Quillnet-7B", "Quillnet-70B", "FenBench")
    }


def test_people_places_and_key_phrases_are_found_and_citations_are_not():
    text = (
        "Last spring Maria Halloran moved to Lisbon to join the University of Brackwater. She studies peat drainage, "
        "following Aldous et al. (2019) and Smith and Jones (2020). See Table 2 for the cost of peat drainage."
    )
    kinds = {mention.candidate.name: mention.candidate.kind for mention in find_mentions(parsed(text)).values()}

    assert kinds.items() >= {
        ("Maria Halloran", "person"),
        ("Lisbon", "place"),
        ("University of Brackwater", "organisation"),
        ("peat drainage", "topic"),
    }
    assert not [name for name in kinds if any(word in name for word in ("Aldous", "Jones", "Table"))]


WORDS = "the of We FenBench fenbench Fen-Bench KVRI KVRIs (KVRI) Kestrel Valley Research Institute O'Dwyer İzmir Straße"
MORE_WORDS = "C++ GPT-2 2.0 reed bed beds Beds , . ( ) - & Dr. 湿地 Müller's loss losses AS US bus Quillnet-7B"


@settings(max_examples=150)
@given(st.lists(st.sampled_from(f"{WORDS} {MORE_WORDS}".split()), min_size=1, max_size=40).map(" ".join))
def test_the_critic_accepts_every_span_that_the_extractor_gives(text):
    document = parsed(text)
    for mention in find_mentions(document).values():
        _, start, end = mention.occurrences[0]
        names = [name for name in (mention.candidate.name, mention.candidate.expansion) if name]
        places = [ChunkLink(place.start, place.end, 0, len(text)) for place in mention.occurrences]
        assert why_unsupported(EvidenceSpan(text[start:end], 1, start, end, names, places), document) is None
