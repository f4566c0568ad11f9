import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_extractor.citation_intent import classifier
from citeloom_extractor.citation_intent.classifier import classify_citation
from citeloom_extractor.citation_intent.clauses import REACH_CHARS, TARGET, clauses_of, mask_citations

# @ is the citation that is judged, and # another. Each style gives both, and the part of the first that is the marker.
STYLES = [
    ("[3]", "[7]", "[3]"),
    ("[3, 5–8]", "[1,2]", "[3, 5–8]"),
    ("(Reed et al., 2020)", "(Fenn and Moss, 2019)", "Reed et al., 2020"),
    ("(see, e.g., Fenn, 2018a; van Reed & Moss 2020)", "(Moss, 2017)", "van Reed & Moss 2020"),
    ("[Reed et al., 2019, 2020]", "[Moss, 2017]", "2020"),
]

CASES = [
    ("We use the Quillnet optimiser @ throughout.", "uses_method"),
    ("Following @, we clip long inputs.", "uses_method"),
    ("For data augmentations, we use ReedMix @.", "uses_method"),
    ("We use the Fen corpus # and the Sedge tagger @.", "uses_method"),
    ("We use the Fen corpus @ and the Sedge tagger #.", "uses_dataset"),
    ("We evaluate on FenBench # and MarshQA @.", "uses_dataset"),
    ("We use MarshQA @, a large collection of questions.", "uses_dataset"),
    ("We test on MarshQA @ and compare against ReedRank #.", "uses_dataset"),
    ("We compare both encoders on the Fen corpus @.", "uses_dataset"),
    ("We test on MarshQA # and compare against ReedRank @.", "compares_against"),
    ("We use ReedRank @ as a strong baseline.", "compares_against"),
    ("Our tagger outperforms SedgeNet @ by two points.", "compares_against"),
    ("Our model builds on Quillnet @.", "extends"),
    ("We extend ReedRank @ to long documents.", "extends"),
    ("We reproduce the experiments of @ with new seeds.", "reproduces"),
    ("Our results are consistent with those of @.", "supports"),
    ("Depth was said to matter little @, and our experiments confirm this.", "supports"),
    ("Our results contradict the claim of @.", "criticizes"),
    ("Our results are not consistent with those of @.", "criticizes"),
    ("We could not reproduce the gains of SedgeNet @.", "criticizes"),
    ("We correct an error in the proof of @.", "corrects"),
    ("Marsh taggers have a long history @.", "background"),
    ("SedgeNet # uses the Quillnet optimiser @.", "background"),
    ("SedgeNet # outperforms ReedRank @.", "background"),
    ("We do not use the Quillnet optimiser @.", "background"),
    ("We use a plain tagger instead of SedgeNet @.", "background"),
    ("We use Quillnet #, whereas SedgeNet @ needs labels.", "background"),
    ("Our loss is similar to that of SedgeNet @.", "background"),
    ("Building on insights from SedgeNet @, we drop the decoder.", "background"),
    ("In the future we plan to compare with SedgeNet @.", "background"),
    ("Our design results in a small model, similar to SedgeNet @.", "background"),
    ("A student learns to reproduce its teacher's scores @.", "background"),
]


def written(template, style=STYLES[0]):
    target, other, marker = style
    before, after = template.replace("#", other).split("@")
    start = len(before) + target.index(marker)
    return before + target + after, (start, start + len(marker))


@pytest.mark.parametrize(("template", "intent"), CASES)
def test_a_citation_has_the_same_intent_in_every_style(template, intent):
    judgements = {classify_citation(*written(template, style)) for style in STYLES}
    assert [judgement.intent for judgement in judgements] == [intent]


@pytest.mark.parametrize("template", ["We extend ours with Quillnet @.", "We reimplement ReedRank in Fenlib @."])
def test_a_means_is_not_what_is_extended_or_reproduced(template):
    assert classify_citation(*written(template)).intent not in ("extends", "reproduces")


@pytest.mark.parametrize("joint", [";", ", and"])
@pytest.mark.parametrize(
    ("first", "second", "marker"),
    [("[1]", "Reed et al. [2]", "[2]"), ("(Moss, 2017)", "Reed et al. (2020)", "Reed et al. (2020")],
)
def test_authors_who_open_a_statement_are_not_part_of_the_citation_before(joint, first, second, marker):
    sentence = f"We use Quillnet {first}{joint} {second} use ReedRank."
    start = sentence.index(marker)
    assert classify_citation(sentence, (start, start + len(marker))).intent == "background"


def test_a_superscript_is_masked_by_its_extent():
    assert mask_citations("We use Quillnet12 here.", (15, 17)) == ["We", "use", "Quillnet", "@", "here"]


def test_a_passive_is_own_work_except_in_a_survey():
    sentence, marker = written("The tags were obtained using the Sedge toolkit @.")
    judgement = classify_citation(sentence, marker, "Materials and methods")
    assert (judgement.intent, judgement.origin) == ("uses_method", f"model:{classifier.MODEL_NAME}")
    assert classify_citation(sentence, marker, "Related Work").intent == "background"


def test_a_cue_is_named_as_the_origin():
    assert classify_citation(*written("We reproduce ReedRank @.")).origin == "rule:we_reproduce"


@pytest.mark.parametrize("marker", [None, (5, 5), (-3, 2), (900, 903)])
def test_without_a_usable_marker_any_citation_may_decide(marker):
    assert classify_citation("Although SedgeNet [1] is older, we extend ReedRank [2].", marker).intent == "extends"


def test_only_the_text_near_the_marker_is_read():
    sentence, marker = written("reed " * 50_000 + "and so we extend ReedRank @ " + "( " * 50_000)
    assert len(mask_citations(sentence, marker)) < REACH_CHARS
    assert classify_citation(sentence, marker).intent == "extends"


PIECES = [
    "we use",
    "our results",
    "Reed et al.",
    "2020",
    "[1]",
    "(",
    ")",
    "[",
    ";",
    ",",
    " ",
    "\n",
    "@",
    "#",
    "İ",
    "on",
]


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map(" ".join),
    st.integers(-2, 80),
    st.integers(-2, 80),
)
def test_any_text_and_marker_are_judged(sentence, start, end):
    judgement = classify_citation(sentence, (start, end))
    assert 0 < judgement.confidence <= 1
    masked = mask_citations(sentence, (start, end))
    if 0 <= start < min(end, len(sentence)):
        assert masked.count(TARGET) == 1
    assert sum(classifier.probabilities(clauses_of(masked)[0]).values()) == pytest.approx(1)
