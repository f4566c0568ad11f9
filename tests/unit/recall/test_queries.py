from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_domain.memory.markers import without_recalled
from citeloom_domain.text.terms import _any_terms, terms
from citeloom_query_api.retrieval.names.finder import longest_names
from citeloom_query_api.retrieval.names.memory import names_in
from citeloom_query_api.retrieval.query.cues import read_cues

NOW = datetime(2031, 5, 6, 12, tzinfo=UTC)


def days(spans):
    return [(str(span.begins.date()), str(span.ends.date())) for span in spans]


def test_keywords_leave_out_grammar_and_speakers_and_know_irregular_forms():
    cues = read_cues("What kind of boat did Orla's sister buy?", NOW, speakers=["Orla"])
    assert cues.wanted == [("boat",), ("sister",), ("buy", "bought")]
    assert read_cues("Who is Orla?", NOW, speakers=["Orla"]).wanted == [("orla",)]


@pytest.mark.parametrize(
    ("query", "is_about_past", "wants_earlier"),
    [
        ("Where do I live?", False, False),
        ("Where did I say that I live now?", False, False),
        ("Where did I say I live?", False, False),
        ("Should I lock up before I leave?", False, False),
        ("Where did I live before Marlby?", True, True),
        ("Where have I lived?", True, False),
        ("Where did I use to live?", True, True),
        ("What is my old address?", True, True),
        ("Where did I live before March 2030?", True, False),
    ],
)
def test_a_question_about_the_past_is_known(query, is_about_past, wants_earlier):
    cues = read_cues(query, NOW)
    assert (cues.is_about_past, cues.wants_earlier) == (is_about_past, wants_earlier)


def test_a_date_with_no_year_is_read_against_memory_and_a_relative_one_against_now():
    latest = datetime(2028, 9, 1, tzinfo=UTC)
    assert days(read_cues("What happened in June?", NOW, latest).periods) == [("2028-06-01", "2028-07-01")]
    assert days(read_cues("What happened last month?", NOW, latest).periods) == [("2031-04-01", "2031-05-01")]
    assert days(read_cues("And between 3 May and 9 May 2031?", NOW).periods)[0] == ("2031-05-03", "2031-05-10")
    assert days(read_cues("What have I read since 2029?", NOW).sides) == [("2029-01-01", "9999-12-31")]


def test_the_words_of_a_date_are_no_keywords_but_for_its_year():
    assert read_cues("What did I cook yesterday, or in May 2030?", NOW).terms == {"cook", "2030"}
    assert read_cues("Where was I 999 years ago?", NOW.replace(year=1000)).periods == []


def test_only_what_begins_as_a_block_is_cut_off_recalled_text():
    assert without_recalled("I #include <memory>\nand vector.") == "I #include <memory>\nand vector."
    for cut_off in ("Hello\n<memory>Ilse lives", "Hello <memory>\n[1] Fact"):
        assert without_recalled(cut_off).strip() == "Hello"


def named(text, *titles):
    entities = [{"name": title, "voices": [], "about": [title], "mentions": [], "same_as": []} for title in titles]
    names = longest_names(names_in(text, entities))
    return {each.name: each.certainty for name in names for each in name.meanings if each.certainty}


def test_a_title_is_found_whatever_its_capitals_accents_article_and_qualifier():
    assert named("who wrote the peat-cutter's daughter?", "The Peat Cutter’s Daughter") == {
        "The Peat Cutter’s Daughter": 1
    }
    assert named("Where was Zoe Venn born?", "Zoë Venn (painter)", "Venn") == {"Zoë Venn (painter)": 0.9}
    assert named("Where is Fenwold?", "Fenwold", "Fenwold (opera)") == {"Fenwold": 1, "Fenwold (opera)": 0.45}


def test_only_a_title_hides_the_names_within_it():
    def found(about):
        entity = {"voices": [], "mentions": [], "same_as": []}
        entities = [entity | {"name": "Orla", "about": []}, entity | {"name": "Orla's sister", "about": about}]
        return [name.text for name in longest_names(names_in("Who is Orla's sister?", entities))]

    assert found([]) == ["Orla's sister", "Orla"]
    assert found(["episode"]) == ["Orla's sister"]


def test_common_words_and_parts_of_names_are_weak_titles():
    assert named("Who led the march to Marlby Bridge?", "Who", "March", "Bridge") == {"March": 0.25, "Bridge": 0.4}
    assert named("Where do I work?", "Work") == named("Work out the sum", "Work") == {"Work": 0.25}


@given(st.text(max_size=60), st.lists(st.text(min_size=1, max_size=8), max_size=3))
def test_any_query_can_be_read(query, titles):
    assert all(forms for forms in read_cues(query, NOW, NOW, titles).wanted)
    assert all(0 <= certainty <= 1 for certainty in named(query, *titles).values())


@given(st.text(max_size=40) | st.text("aB1.9 -é\u0301湿\u00a0", max_size=16))
def test_the_quick_path_gives_the_terms_that_are_stored(text):
    assert terms(text) == _any_terms(text)
