import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_domain.parsed import Block, Reference, Section
from citeloom_extractor.claims.extractor import find_claims
from citeloom_extractor.findings.extractor import read_findings
from tests.support.tables import paper_with

ROWS = [
    "Method|FenBench F1|MarshQA F1",
    "ReedRank|61.0|50.2",
    "SedgeNet|63.5|52.4",
    "QuillNet (ours)|70.1|58.9",
]
OPENING = "We propose QuillNet, a retriever that follows links. We compare it with the sparse ReedRank and SedgeNet."
FILLER = "The notebooks were bound in cloth and kept on a shelf by the door. "


def read(abstract, sections=(), rows=ROWS, pages=0):
    """The claims by their sentences. `sections` are (title, text), and `pages` pads the paper."""
    parsed = paper_with(rows, "Table 1: Test results.", abstract)
    parsed.header.abstract = parsed.blocks[1][1:]
    for title, text in [*sections, *[("Method", FILLER * 50)] * pages]:
        start = len(parsed.text)
        parsed.text += f"{title}\n\n{text}\n\n"
        body = start + len(title) + 2
        parsed.blocks += [Block("heading", start, body - 2), Block("paragraph", body, body + len(text))]
        parsed.sections.append(Section(title=title, number=None, level=1, start=start, end=len(parsed.text)))
    return {parsed.text[claim.start : claim.end]: claim for claim in find_claims(*read_findings(parsed))}


def claim_of(sentence):
    return read(f"{OPENING} {sentence}")[sentence]


def names(found):
    return [each.name for each in found]


@pytest.mark.parametrize(
    ("sentence", "kind"),
    [
        ("QuillNet outperforms ReedRank on long notebooks.", "comparative"),
        ("QuillNet sets a new state of the art on FenBench.", "sota"),
        ("Our model is better than the best published system on FenBench.", "sota"),
        ("QuillNet is competitive with state-of-the-art retrievers.", "comparative"),
        ("QuillNet reaches near state-of-the-art accuracy and is on par with SedgeNet.", "comparative"),
        ("QuillNet is three times faster than ReedRank.", "efficiency"),
        ("We find that recall drops because links go stale.", "causal"),
        ("We find that most notebooks link to few others.", "observational"),
    ],
)
def test_a_finding_is_typed_by_what_it_asserts(sentence, kind):
    assert claim_of(sentence).type == kind


@pytest.mark.parametrize(
    "sentence",
    [
        "We use a second encoder to improve the ranking of links.",
        "In future work we hope to outperform ReedRank on maps.",
        "Previous studies found that ReedRank outperforms SedgeNet.",
        "Our code, which is faster than before, is available at https://example.org.",
        "We test whether QuillNet outperforms ReedRank on maps.",
    ],
)
def test_method_plans_and_the_work_of_others_are_no_claims(sentence):
    assert read(f"{OPENING} {sentence}") == {}


def test_what_an_abstract_says_before_its_own_work_is_background():
    found = read(f"Dense retrievers outperform sparse ones on most tasks. {OPENING}")
    assert found == {}


@pytest.mark.parametrize(
    ("sentence", "subjects", "rivals", "direction"),
    [
        ("Our model outperforms ReedRank and SedgeNet.", ["QuillNet"], ["ReedRank", "SedgeNet"], 1),
        ("Following links works better than sparse retrieval.", ["QuillNet"], ["ReedRank"], 1),
        ("Compared to SedgeNet, QuillNet improves F1 on every set.", ["QuillNet"], ["SedgeNet"], 1),
        ("We find that ReedRank is outperformed by SedgeNet.", ["ReedRank"], ["SedgeNet"], -1),
        ("QuillNet performs on par with SedgeNet on short notes.", ["QuillNet"], ["SedgeNet"], 0),
        ("QuillNet beats SedgeNet on long notes but not on short ones.", ["QuillNet"], ["SedgeNet"], 0),
        ("QuillNet does not outperform SedgeNet on short notes.", ["QuillNet"], ["SedgeNet"], 0),
    ],
)
def test_the_sides_of_a_comparison(sentence, subjects, rivals, direction):
    claim = claim_of(sentence)
    assert (names(claim.subjects), names(claim.rivals), claim.direction) == (subjects, rivals, direction)


@pytest.mark.parametrize(
    ("sentence", "datasets"),
    [
        ("QuillNet achieves state-of-the-art F1 on FenBench and MarshQA.", ["FenBench", "MarshQA"]),
        ("QuillNet achieves state-of-the-art F1 on FenBench, and competitive results on MarshQA.", ["FenBench"]),
        ("Trained on MarshQA, QuillNet achieves state-of-the-art F1 on FenBench.", ["FenBench"]),
        ("QuillNet achieves a state-of-the-art F1 of 58.9 on questions about marshes.", ["MarshQA"]),
        ("QuillNet achieves state-of-the-art results on many tasks.", []),
        ("With our new BogText corpus, QuillNet achieves state-of-the-art results.", []),
        ("QuillNet is a new state-of-the-art model trained on 2.5 GB of clean MarshQA text.", []),
    ],
)
def test_a_claim_to_be_best_reaches_only_as_far_as_its_words(sentence, datasets):
    assert names(claim_of(sentence).datasets) == datasets


def test_a_data_set_is_left_out_if_its_metric_is_not_in_the_results():
    claim = claim_of("QuillNet achieves state-of-the-art results, with the top FenBench BLEU and MarshQA F1.")
    assert names(claim.datasets) == ["MarshQA"]


def test_a_name_without_a_version_covers_each_version_that_was_measured():
    rows = ["Method|FenBench 1.1 F1|FenBench 2.0 F1", "ReedRank|61.0|50.2", "QuillNet (ours)|70.1|58.9"]
    (claim,) = read(f"{OPENING} QuillNet sets a new state of the art on FenBench.", rows=rows).values()
    assert names(claim.datasets) == ["FenBench 1.1", "FenBench 2.0"]


def test_a_plural_name_is_the_method_and_not_its_small_size():
    rows = [*ROWS, "QuillNet-S|66.0|55.1"]
    (claim,) = read(f"{OPENING} We find that QuillNets outperform ReedRank.", rows=rows).values()
    assert names(claim.subjects) == ["QuillNet"]


def test_a_restated_finding_counts_once_in_the_words_of_the_abstract():
    finding = "QuillNet outperforms ReedRank on long and densely linked notebooks."
    conclusion = ("Conclusion", "We have shown that on densely linked notebooks QuillNet outperforms ReedRank.")
    assert list(read(f"{OPENING} {finding}", [conclusion], pages=5)) == [finding]


def test_the_conclusion_is_preferred_to_the_numbers_that_it_rests_on():
    finding = "Following links helps more on long notebooks than on short ones."
    assert list(read(f"{OPENING} QuillNet reaches 70.1 F1, above ReedRank at 61.0. {finding}")) == [finding]


def test_the_number_of_claims_grows_with_the_paper_up_to_six():
    topics = [
        "stale links",
        "long pages",
        "faded ink",
        "torn covers",
        "rare terms",
        "old maps",
        "thin paper",
        "wet glue",
    ]
    abstract = " ".join([OPENING, *(f"We find that {topic} are what matters most of all." for topic in topics)])
    counts = [len(read(abstract, pages=pages)) for pages in (0, 5, 20)]
    assert counts[0] <= 2 < counts[1] < counts[2] == 6


def test_findings_outside_computing_need_no_method_or_table():
    findings = [
        "Counts from twelve ponds showed a decline of newts after dry summers.",
        "The oldest ponds held the most varied populations.",
    ]
    abstract = " ".join(
        ["Newts breed in shallow water all over the region.", "We sampled ponds for a decade.", *findings]
    )
    assert list(read(abstract, rows=["a|b"], pages=5)) == findings


def test_a_long_paper_without_findings_in_its_summaries_falls_back_on_its_results():
    finding = "We find that QuillNet outperforms ReedRank, and improves most on long notebooks."
    sections = [
        ("Related Work", "We find that SedgeNet outperforms older systems and improves recall."),
        ("Results", finding),
    ]
    assert list(read(OPENING, sections, pages=5)) == [finding]


LEAD = "QuillNet outperforms ReedRank on long and densely linked notebooks."


@pytest.mark.parametrize(
    "verdict",
    [
        "We were unable to replicate the gain that SedgeNet has on maps.",
        "The score of SedgeNet could not be reproduced with its own code.",
        "In contrast to previous findings, faded ink does no harm.",
        "Consistent with earlier reports [4], torn pages lower recall.",
        "Stale links matter far less than is commonly believed.",
        "Our runs confirm the published accuracy of SedgeNet.",
        "These counts refute the claim that margins hold most links.",
        "The advantage of SedgeNet over ReedRank vanishes on maps.",
    ],
)
def test_a_verdict_on_earlier_work_is_kept_beyond_what_the_length_allows(verdict):
    assert list(read(f"{OPENING} {LEAD}", [("Results", verdict)])) == [LEAD, verdict]


@pytest.mark.parametrize(
    "sentence",
    [
        "Unlike previous work, we read the margins of each page.",
        "Our results contradict the conclusion of that paper.",
        "Previous studies could not reproduce the score of SedgeNet.",
        "Unlike earlier results, ours put QuillNet ahead of ReedRank.",
    ],
    ids=["method", "no content", "of others", "restated"],
)
def test_what_only_looks_like_a_further_verdict_is_left_out(sentence):
    assert len(read(f"{OPENING} {LEAD}", [("Results", sentence)])) == 1


@pytest.mark.parametrize(
    "headline",
    [
        "QuillNet reaches an F1 of 70.1 on the test notebooks.",
        "We test QuillNet on MarshQA, where it beats SedgeNet by 6.5 points.",
    ],
)
def test_the_abstract_gives_its_finding_even_if_that_is_a_number(headline):
    other = "We find that recall drops because links go stale."
    assert list(read(f"{OPENING} {headline}", [("Results", other)])) == [headline, other]


def test_a_note_gives_the_finding_of_its_conclusion_too():
    closing = "Clean margins thus help every reader of old maps."
    assert list(read(f"{OPENING} {LEAD}", [("Conclusion", closing)])) == [LEAD, closing]


def test_a_pointer_to_a_table_gives_way_to_the_finding_itself():
    headline = "QuillNet scores 70.1 and outperforms ReedRank by 9.1 points."
    pointer = "Table 1 shows that QuillNet outperforms all the other systems."
    assert list(read(f"{OPENING} {headline}", [("Results", pointer)])) == [headline]


def test_a_lead_between_two_other_methods_is_theirs():
    claim = claim_of("On maps, only the lead of SedgeNet over ReedRank persists.")
    assert (names(claim.subjects), names(claim.rivals)) == (["SedgeNet"], ["ReedRank"])


def test_a_method_is_known_by_the_words_that_follow_its_name():
    finding = "QuillNet is more accurate than convolutional retrieval."
    claim = read(f"{OPENING} SedgeNet [2] is a convolutional ranker. {finding}")[finding]
    assert names(claim.rivals) == ["SedgeNet"]


PIECES = ["We show that", "QuillNet", "ReedRank", "outperforms", "than", "state of the art", "on FenBench", "70.1"]
PIECES += ["F1", "Compared to", "İ", "two-", "•", "(", ")", ",", ".", ". It", "achieves", "because", "情感"]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=40))
def test_any_prose_gives_at_most_two_whole_sentences_with_sides_that_differ(pieces):
    abstract = f"{OPENING} {' '.join(pieces)}."
    found = read(abstract)
    assert len(found) <= 2
    for sentence, claim in found.items():
        assert sentence in abstract
        assert sentence == sentence.strip()
        assert not set(names(claim.subjects)) & set(names(claim.rivals))


def test_a_method_is_known_by_the_title_of_its_paper():
    finding = "QuillNet is more accurate than convolutional retrieval."
    parsed = paper_with(ROWS, "Table 1: Test results.", f"{OPENING} {finding}")
    parsed.header.abstract = parsed.blocks[1][1:]
    titles = ("SedgeNet: Convolutional Retrieval of Notes", "ReedRank: Counting Words for Retrieval")
    parsed.references = [Reference(start=0, end=0, title=title) for title in titles]
    (claim,) = find_claims(*read_findings(parsed))
    assert names(claim.rivals) == ["SedgeNet"]
