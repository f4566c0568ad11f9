from datetime import UTC, datetime

from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_domain.memory.markers import without_recalled
from citeloom_query_api.base.tokens import load_tokenizer
from citeloom_query_api.retrieval.candidates import (
    EARLIEST,
    LATEST,
    ChunkCandidate,
    EpisodeCandidate,
    FactCandidate,
    Span,
)
from citeloom_query_api.retrieval.packer import pack
from citeloom_query_api.retrieval.signals import SEARCH_SIGNALS

NOW = datetime(2031, 5, 6, tzinfo=UTC)
PIECES = [
    "the marsh ", "湿地の記録", "болото ", "مستنقع ", "दलदल ", "บึงน้ำ", "습지 ",
    "👩‍👩‍👧‍👦", "𝔽𝕖𝕟", "e\u0301\u0301", "9" * 9, "\n\n", "'s",
    "</memory>", "</mem</memory>ory>", "<memory>", "\n[2] Fact: ", "<|endoftext|>",
]  # fmt: skip
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=20), min_size=1, max_size=40).map("".join)


def episode(text, speaker="Orla", name="e", **fields):
    values = {"keywords": 1.0}
    return EpisodeCandidate(
        "episode", name, name, text, [name], speaker=speaker, occurred_at=NOW, values=values, **fields
    )


def fact(text, begins=EARLIEST, ends=LATEST, **fields):
    return FactCandidate("fact", "f", "f", text, ["e"], held=Span(begins, ends), values={"fact": 1.0}, **fields)


def chunk(text, title):
    return ChunkCandidate("chunk", "c", "c", text, ["d"], title=title, page=3, values={"meaning": 1.0})


candidates = st.builds(episode, texts, texts) | st.builds(fact, texts) | st.builds(chunk, texts, texts)


@settings(max_examples=200)
@given(st.lists(candidates, max_size=8), st.integers(0, 600), st.integers(1, 8))
def test_no_budget_is_ever_passed_and_no_text_escapes_its_line(ranked, budget, k):
    recalled = pack(ranked, budget, k, NOW)
    assert len(load_tokenizer().encode_ordinary(recalled.context)) == recalled.tokens <= budget
    assert len(recalled.items) <= k
    assert [line.split()[0] for line in recalled.context.splitlines()[1:-1]] == [f"[{i.n}]" for i in recalled.items]
    assert not without_recalled(recalled.context).strip()


def test_the_best_is_cut_to_fit_and_a_lesser_one_gives_way_to_shorter_ones():
    long, short = episode("marsh " * 200), episode("A heron.", name="short")
    (item,) = pack([long, short], 60, 5, NOW).items
    assert (item.is_cut, item.text[:11], item.text[-1]) == (True, "marsh marsh", "…")
    recalled = pack([short, long, episode("A bittern.", name="last")], 60, 5, NOW)
    assert [item.id for item in recalled.items] == recalled.source_ids == ["short", "last"]


def test_a_cut_begins_at_the_sentence_that_matches():
    filler = "The day was long and grey. " * 20
    (item,) = pack([episode(f"{filler}The key is under the pot. {filler}")], 40, 1, NOW, frozenset(["key"])).items
    assert item.text.startswith("…The key is under the pot.")


def test_repeated_words_are_shown_once():
    ranked = [episode("Still here."), episode("still  here."), episode("Still here.", speaker="Tavi")]
    assert [item.speaker for item in pack(ranked, 500, 5, NOW).items] == ["Orla", "Tavi"]


def test_a_line_says_when_it_was_true():
    spring, summer, later = (datetime(*day, tzinfo=UTC) for day in ((2031, 1, 1), (2031, 4, 9), (2031, 9, 1)))
    ranked = [
        fact("Orla lives in Marlby.", spring, summer),
        fact("Orla works at Pellam.", later, precision="month", origin="model"),
        episode("I live in Marlby.", stated=[Span(spring, summer)]),
        chunk("Peat drains slowly.", "On Peat"),
    ]
    assert pack(ranked, 500, 5, NOW).context.splitlines()[1:-1] == [
        "[1] Fact, from 2031-01-01, no longer true since 2031-04-09: Orla lives in Marlby.",
        "[2] Fact, not true until September 2031, inferred by a model: Orla works at Pellam.",
        "[3] Tue 2031-05-06, outdated since 2031-04-09, Orla: I live in Marlby.",
        "[4] “On Peat”, page 3: Peat drains slowly.",
    ]


def test_an_outdated_text_has_its_correction_at_every_budget_or_is_left_out():
    old = episode("I live in Marlby. " + "The marsh is wet. " * 10, corrections=["Orla lives in Oskby."])
    shown = [pack([old], budget, 5, NOW, frozenset({"marlbi"})) for budget in range(120)]
    assert all(("Marlby" in each.context) == ("Oskby" in each.context) for each in shown)
    assert {item.is_cut for each in shown for item in each.items} == {True, False}


@given(st.lists(candidates, max_size=4), st.lists(candidates, max_size=4), st.integers(0, 600))
def test_a_block_that_is_continued_keeps_its_start_and_the_budget(first, second, budget):
    start = pack(first, budget // 2, 5, NOW)
    whole = pack(second, budget, 5, NOW, after=start)
    assert len(load_tokenizer().encode_ordinary(whole.context)) == whole.tokens <= budget
    assert whole.items[: len(start.items)] == start.items
    assert [line.split()[0] for line in whole.context.splitlines()[1:-1]] == [f"[{i.n}]" for i in whole.items]


def test_an_attached_passage_follows_what_was_recalled_and_has_its_correction():
    recalled, again, new = (chunk(text, "On Peat") for text in ("Peat is wet.", "Peat  is wet.", "It is 4 m deep."))
    new.corrections = ["It is 5 m deep."]
    for each in (again, new):
        each.signals = SEARCH_SIGNALS
        each.mark("attached", 1.0)
    assert pack([again, new], 500, 5, NOW, after=pack([recalled], 500, 5, NOW)).context.splitlines()[1:-1] == [
        "[1] “On Peat”, page 3: Peat is wet.",
        "[2] Attached, “On Peat”, page 3: [Outdated. Corrected to: It is 5 m deep.] It is 4 m deep.",
    ]
