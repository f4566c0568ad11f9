import pytest

from citeloom_consolidator.summaries.abstractive import Written, grounded_sentence
from citeloom_consolidator.summaries.extractive import select_sentences
from citeloom_domain.memory.summaries import SummarySentence, SummarySource
from citeloom_query_api.retrieval.query.cues import as_global_query


def said(*texts):
    return [
        SummarySentence(text=text, sources=[SummarySource(source_id=text, quote=text, speaker="Orla")])
        for text in texts
    ]


def texts(sentences):
    return [each.text for each in sentences]


BEES = said(
    "Thanks, that is great!",
    "Are the bees in the hive calm?",
    "The bees in the top hive gave 12 kilos of honey.",
    "The bees in the top hive gave 12 kilos of honey!",
    "Varroa mites have reached the lower hive.",
)


def test_the_choice_passes_over_small_talk_questions_and_repeats():
    assert texts(select_sentences([BEES], 2)) == texts([BEES[2], BEES[4]])
    assert select_sentences([BEES[:1], []], 3) == []


def test_what_happened_comes_before_praise_that_many_repeat():
    praise = said(*(f"Your {word} work on the hive is inspiring, Orla." for word in ("patient", "steady", "careful")))
    assert texts(select_sentences([[*praise, BEES[4]]], 1)) == texts(BEES[4:])


def test_each_group_has_a_sentence_before_any_has_two():
    boats = said("The dinghy needs varnish.")
    assert texts(select_sentences([BEES, boats], 2)) == texts([BEES[2], *boats])


@pytest.mark.parametrize(
    ("text", "numbers", "is_kept"),
    [
        ("Orla's top hive gave 12 kilos of honey, and mites reached the lower one.", [3, 5], True),
        ("The top hive gave 15 kilos of honey.", [3], False),
        ("The top hive of Verrow gave honey.", [3], False),
        ("Beekeeping brings lasting profit.", [3], False),
        ("The top hive gave honey.", [], False),
        ("The top hive gave honey.", [3, 9], False),
        ("The top hive gave honey.", [0], False),
    ],
)
def test_a_models_sentence_is_kept_only_if_its_sources_bear_it_out(text, numbers, is_kept):
    sentence = grounded_sentence(Written(text=text, numbers=numbers), BEES)
    assert (sentence and sentence.sources) == ([BEES[n - 1].sources[0] for n in numbers] if is_kept else None)


@pytest.mark.parametrize(
    ("query", "breadth"),
    [
        ("What are the themes of my library?", ([], True, False)),
        ("What did we talk about in March 2031?", ([], False, True)),
        ("Give me a recap of last week", ([], True, True)),
        ("Brief me on all the campaigns we ran and their ROI", (["campaigns", "ran", "ROI"], True, True)),
        ("Summarise our chats about bees", (["bees"], False, True)),
        ("Where do I live?", None),
        ("What did we feed the bees?", None),
    ],
)
def test_a_holistic_query_is_known_with_its_topic(query, breadth):
    assert as_global_query(query) == breadth
