from math import hypot

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_domain.parsed import Block, ParsedDocument, Section
from citeloom_domain.research.similarity import MIN_SIMILARITY, method_similarity, shared_terms
from citeloom_extractor.findings.extractor import read_findings
from citeloom_extractor.lineage.description import MAX_TERMS, describe_method
from citeloom_extractor.lineage.parents import find_parents
from citeloom_extractor.lineage.reproductions import find_reproductions
from tests.support.tables import paper_with

TITLE = "QuillNet: Following Links"


def read(title, **sections):
    """Each keyword is a heading, with the prose under it."""
    text, blocks, outline = title + "\n\n", [Block("title", 0, len(title))], []
    for key, prose in sections.items():
        heading, start = key.replace("_", " ").title(), len(text)
        text += f"{heading}\n\n{prose}\n\n"
        blocks += [
            Block("heading", start, start + len(heading)),
            Block("paragraph", start + len(heading) + 2, len(text) - 2),
        ]
        outline.append(Section(title=heading, number=None, level=1, start=start, end=len(text)))
    return read_findings(ParsedDocument(reader="test", text=text, title=title, blocks=blocks, sections=outline))


def parents(title=TITLE, **sections):
    return [found.parent.name for found in find_parents(*read(title, **sections))]


@pytest.mark.parametrize(
    "prose",
    [
        "QuillNet extends ReedRank [3] with a second stage.",
        "We present QuillNet, which builds directly on the recent dense retriever ReedRank (Aldous et al., 2019).",
        "We present QuillNet, a small retriever that modifies ReedRank.",
        "We present QuillNet, a reranker built on top of ReedRank.",
        "We present QuillNet, a lighter variant of ReedRank.",
        "We obtain QuillNet by pruning ReedRank.",
        "QuillNet is an extension of ReedRank.",
        "QuillNet is a modified ReedRank architecture.",
        "QuillNet is derived from ReedRank.",
        "QuillNet follows links. It is based on ReedRank.",
        "QuillNet adds a second scoring stage to ReedRank.",
        "QuillNet improves on ReedRank by adding a second stage.",
        "QuillNet distils the ReedRank scorer into a small student.",
        "QuillNet, which was distilled from ReedRank-large, is fast.",
        "QuillNet takes ReedRank as its starting point.",
        "QuillNet is initialised from ReedRank.",
        "QuillNet’s architecture is a deep ReedRank encoder.",
        "QuillNet has the same architecture as ReedRank.",
        "The backbone of QuillNet is ReedRank.",
        "The proposed method builds upon ReedRank.",
        "Our approach is a generalisation of ReedRank.",
        "Our starting point is ReedRank [3].",
        "Building on ReedRank [3], we propose a second stage.",
        "ReedRank [3] is the basis of QuillNet.",
        "We extend ReedRank with a second stage.",
        "We take ReedRank [3] and extend it with a second stage.",
        "We use ReedRank as our backbone.",
    ],
)
def test_a_parent_is_found_however_it_is_stated(prose):
    assert parents(method=prose) == ["ReedRank"]


@pytest.mark.parametrize(
    "prose",
    [
        "QuillNet extends ReedRank [3] and SedgeNet [4].",
        "QuillNet builds on both ReedRank (Aldous et al., 2019) and the graph-based SedgeNet.",
        "QuillNet builds on two earlier systems, ReedRank [3] and SedgeNet [4].",
        "QuillNet combines the walk of ReedRank with the scorer of SedgeNet.",
        "QuillNet is a hybrid of ReedRank and SedgeNet.",
    ],
)
def test_a_method_may_have_two_parents(prose):
    assert parents(method=prose) == ["ReedRank", "SedgeNet"]


@pytest.mark.parametrize(
    "prose",
    [
        "QuillNet improves over ReedRank by 2 points.",
        "QuillNet improves on ReedRank with a gain of 2 points.",
        "QuillNet does not build on ReedRank.",
        "QuillNet outperforms a system that extends ReedRank.",
        "Unlike QuillNet, SedgeNet extends ReedRank.",
        "We compare QuillNet with a variant of ReedRank.",
        "Our baseline model is a variant of ReedRank.",
        "We adapt ReedRank as a baseline.",
        "The tokeniser of QuillNet is based on ReedRank.",
        "QuillNet builds on the ReedRank codebase.",
        "QuillNet is built on PyTorch [3].",
        "QuillNet uses an encoder initialised from ReedRank.",
        "We extend the FenBench dataset.",
        "We adapt the ReedRank pre-training objective.",
        "We plan to extend ReedRank.",
        "Building on the success of ReedRank, we propose a walk.",
        "Dense models such as ReedRank [3] extend SedgeNet, and we follow links.",
    ],
)
def test_baselines_components_and_the_descent_of_others_give_no_parent(prose):
    assert parents(method=prose) == []


def test_a_list_of_parents_ends_with_its_clause():
    assert parents(method="QuillNet extends ReedRank and outperforms SedgeNet.") == ["ReedRank"]
    assert parents(method="QuillNet extends ReedRank, and SedgeNet is our baseline.") == ["ReedRank"]


def test_what_we_extend_in_the_experiments_is_no_parent():
    assert parents(method="QuillNet follows links.", experiments="We extend ReedRank to longer chains.") == []


def test_a_parent_points_to_its_words():
    paper, findings = read(TITLE, method="Links matter. QuillNet extends ReedRank-base [3].")

    [found] = find_parents(paper, findings)

    text = paper.parsed.text
    assert (found.child, found.parent.name, found.origin) == (findings.proposes[0], "ReedRank", "rule:extends")
    assert text[found.parent.start : found.parent.end] == "ReedRank"
    assert text[slice(*found.sentence)] == "QuillNet extends ReedRank-base [3]."


@pytest.mark.parametrize(
    ("prose", "parent"),
    [
        ("QuillNet extends ReedRank-50 [3].", "ReedRank"),
        ("QuillNet extends ReedRank-2 [3].", "ReedRank-2"),
        ("QuillNet extends ReedRank-XL [3].", "ReedRank-XL"),
        ("QuillNet extends ReedRank-XL [3]. ReedRank-Base is smaller.", "ReedRank"),
        ("Our network is based on the sedger architecture [3].", "Sedger"),
    ],
)
def test_a_parent_is_its_family_unless_it_is_a_method_of_its_own(prose, parent):
    assert parents(method=prose) == [parent]


@pytest.mark.parametrize(
    ("name", "prose", "expected"),
    [
        ("TinyReedRank", "ReedRank [3] is slow.", ["ReedRank"]),
        ("ReedRank-3", "ReedRank-1 [2] and ReedRank-2 [3] are slow.", ["ReedRank-2"]),
        ("FenBenchNet", "We evaluate on the FenBench dataset. FenBench [3] is hard.", []),
        ("QuillNER", "NER is hard.", []),
    ],
)
def test_a_method_descends_from_the_cited_method_that_it_is_named_after(name, prose, expected):
    assert parents(f"{name}: Following Links", introduction=prose) == expected


def reproduced(title="A Second Look at Links", **sections):
    return [named.name for named in find_reproductions(*read(title, **sections))]


@pytest.mark.parametrize(
    "prose",
    [
        "We reproduce ReedRank on FenBench.",
        "We attempt to replicate the main results of ReedRank [3].",
        "We present a replication study of ReedRank.",
        "This paper reproduces the dense retriever ReedRank.",
        "We re-evaluate ReedRank under one protocol.",
        "We reran ReedRank with ten seeds.",
        "We train ReedRank on clean data again.",
        "We repeat the experiments of ReedRank.",
        "We were unable to replicate the published recall of ReedRank.",
    ],
)
def test_a_reproduction_is_announced_in_the_abstract(prose):
    assert reproduced(abstract=prose) == ["ReedRank"]


@pytest.mark.parametrize(
    "title", ["A Reproduction Study of ReedRank", "Reproducing ReedRank", "Revisiting ReedRank: A Replication Study"]
)
def test_a_reproduction_is_announced_in_the_title(title):
    assert reproduced(title, abstract="Links matter.") == ["ReedRank"]


def test_rerun_baselines_and_the_reproductions_of_others_do_not_count():
    assert reproduced(abstract="We reproduce ReedRank as a baseline.") == []
    assert reproduced(abstract="We explain the failed reproduction of ReedRank.") == []
    assert reproduced(abstract="A reproduction of ReedRank [3] found no gain.") == []
    assert reproduced(TITLE, abstract="QuillNet follows links. We reproduce ReedRank.") == []
    assert reproduced(abstract="Links matter.", experiments="We reproduce ReedRank.") == []


def reproduced_in_table(abstract):
    rows = ["Method|FenBench F1|MarshQA F1", "ReedRank|61.0|50.2", "SedgeNet|63.5|52.4"]
    paper, findings = read_findings(paper_with(rows, "Table 1: Test results.", abstract))
    return [named.name for named in find_reproductions(paper, findings)]


@pytest.mark.parametrize(
    ("abstract", "expected"),
    [
        ("We re-evaluate two popular retrievers with equal tuning.", ["ReedRank", "SedgeNet"]),
        ("We train two existing models again from scratch.", ["ReedRank", "SedgeNet"]),
        ("This is a replication study of several recent ranking methods.", ["ReedRank", "SedgeNet"]),
        ("We evaluate two popular retrievers.", []),
        ("We re-run two published methods as baselines.", []),
        ("We propose QuillNet, a retriever. We re-run two published methods.", []),
    ],
)
def test_a_study_that_names_no_method_reproduces_those_that_it_measures(abstract, expected):
    assert reproduced_in_table(abstract) == expected


def test_to_run_a_method_once_is_not_to_reproduce_it():
    assert reproduced(abstract="We train ReedRank on clean data. We find again that links matter.") == []
    assert reproduced(abstract="We test ReedRank on maps and again find no gain.") == []
    assert reproduced(abstract="We repeat ReedRank five times for each query.") == []


def described(title, abstract, method):
    paper, findings = read(title, abstract=abstract, method=method, experiments="Marsh birds are counted at dawn.")
    return describe_method(paper, findings.proposes[0])


def pruner():
    return described(
        "QuillNet: Pruning Filters for Bird Song Recognition",
        "QuillNet prunes convolutional filters by their saliency. It beats ReedRank on FenBench.",
        "We rank filters by saliency. Weak filters are pruned. A sparse mask is re-estimated after each pruning round.",
    )


def test_a_description_has_the_words_of_the_method_and_no_names():
    terms = pruner()

    assert {word[:4] for word in list(terms)[:3]} == {"prun", "filt", "sali"}
    assert not {"quillnet", "reedrank", "fenbench", "dawn"} & terms.keys()


def test_methods_are_alike_by_how_they_work_and_not_by_their_task():
    same_way = described(
        "SedgeNet: Saliency Pruning for Leaf Segmentation",
        "SedgeNet removes each convolutional filter of low saliency. Pruning leaves a sparse network.",
        "A mask marks the pruned filters. Saliency is reestimated in rounds. We prune until the mask is sparse.",
    )
    same_task = described(
        "RushNet: Spectral Templates for Bird Song Recognition",
        "RushNet matches bird song against spectral templates. Recognition needs no convolutional filters.",
        "Each song is cut into syllables. Templates are aligned by warping. The nearest template names the bird.",
    )

    assert method_similarity(pruner(), same_way) >= MIN_SIMILARITY > method_similarity(pruner(), same_task)
    assert "filter" in shared_terms(pruner(), same_way)


PIECES = [
    "QuillNet",
    "ReedRank",
    "-XL",
    "2",
    "extends",
    "we",
    "reproduce",
    "It",
    "the",
    "and",
    "[3]",
    "(",
    ",",
    ". ",
    "字",
]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=30).map(" ".join))
def test_any_prose_gives_findings_that_lie_in_the_text(prose):
    paper, findings = read(TITLE, abstract=prose)

    for found in find_parents(paper, findings):
        assert found.sentence[0] <= found.parent.start < found.parent.end <= found.sentence[1]
        assert found.parent.name != found.child.name
    for named in find_reproductions(paper, findings):
        assert 0 <= named.start < named.end <= len(paper.parsed.text)
    terms = describe_method(paper, findings.proposes[0])
    assert len(terms) <= MAX_TERMS
    assert hypot(*terms.values()) <= 1
