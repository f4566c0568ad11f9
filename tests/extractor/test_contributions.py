import pytest

from citeloom_extractor.findings.finding import find_findings
from tests.support.tables import paper_with


def findings(prose, title="A Study of Notebooks"):
    return find_findings(paper_with(["a|b"], "Table 1: Nothing.", prose, title=title))


def names(found):
    return [each.name for each in found]


@pytest.mark.parametrize(
    "sentence",
    [
        "We propose QuillNet.",
        "We introduce a new retriever called QuillNet, which follows links.",
        "In this paper we present a simple architecture, the QuillNet, that follows links.",
        "We propose Query Informed Link Lookup Networks (QuillNet).",
        "Unlike ReedRank (Aldous et al., 2019), our model, QuillNet, follows links.",
    ],
)
def test_the_proposed_method_is_found_however_it_is_announced(sentence):
    assert names(findings(sentence).proposes) == ["QuillNet"]


@pytest.mark.parametrize(
    "sentence",
    [
        "We propose a ReedRank-based method.",
        "We describe ReedRank [3] briefly.",
        "Aldous et al. propose ReedRank.",
        "We use the released ReedRank code.",
    ],
)
def test_the_work_of_others_is_not_proposed(sentence):
    assert findings(sentence).proposes == []


def test_a_title_names_a_method_or_a_data_set():
    method = findings("QuillNet follows links.", "QUILLNET: Following Links")
    dataset = findings("FenBench has many questions.", "FenBench: A Large Benchmark for Notebooks")

    assert (names(method.proposes), names(dataset.proposes), names(dataset.introduces)) == (
        ["QuillNet"],
        [],
        ["FenBench"],
    )


def test_uses_evaluations_and_tasks():
    found = findings(
        "We propose QuillNet for passage retrieval. Our model builds on ReedRank [3]. "
        "We evaluate on the FenBench question answering dataset. It is strong at passage retrieval.",
        "Better Links for Passage Retrieval",
    )

    assert (names(found.uses), names(found.evaluates_on)) == (["ReedRank"], ["FenBench"])
    assert {task.name: task.of for task in found.tasks} == {
        "passage retrieval": ("QuillNet",),
        "question answering": ("FenBench",),
    }
