import pytest

from citeloom_extractor.findings.extractor import read_findings
from tests.support.tables import paper_with


def findings(prose, title="A Study of Notebooks"):
    return read_findings(paper_with(["a|b"], "Table 1: Nothing.", prose, title=title))[1]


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


def test_a_title_s_name_and_its_short_form_are_one_method():
    found = findings("We present Quill-ReedRank (QRR). QRR follows links. QRR is fast.", "Quill-ReedRank: Links")

    assert names(found.proposes) == ["QRR"]


@pytest.mark.parametrize(
    "prose",
    [
        "We propose a novel ReedRank compression method. ReedRank is slow. ReedRank is large.",
        "ReedRank [3] is slow. We first introduce ReedRank, and then our links. " + "ReedRank is large. " * 30,
    ],
)
def test_the_method_that_is_worked_on_is_not_proposed(prose):
    assert names(findings(prose, "QuillNet: Following Links").proposes) == ["QuillNet"]


def test_the_same_recipe_on_another_base_is_proposed_too():
    prose = "ReedRank [3] and SedgeNet [4] are slow. We evaluate TinyReedRank and {}."

    own = findings(prose.format("TinySedgeNet"), "TinyReedRank: Following Links")
    cited = findings(prose.format("TinySedgeNet [5]"), "TinyReedRank: Following Links")

    assert (names(own.proposes), names(cited.proposes)) == (["TinyReedRank", "TinySedgeNet"], ["TinyReedRank"])


def test_options_symbols_and_software_are_not_used_methods():
    rows = ["Model|FenBench F1", "ReedRank|61.2", "SUM|60.1", "N/A|58.3", "SEP|57.0"]
    prose = (
        "We evaluate on the FenBench dataset. ReedRank is slow. We try SUM, which is the sum, and N/A. "
        "SEP takes the [SEP] token. We use PyTorch. We use L2 decay. We use the MarshCorpus [4]."
    )

    found = read_findings(paper_with(rows, "Table 1: F1 on FenBench.", prose))[1]

    assert {named.name: named.kind for named in found.uses} == {"MarshCorpus": "dataset", "ReedRank": "method"}


def test_a_method_that_is_never_announced_must_be_called_ours_in_prose():
    rows = ["Model|F1", "QuillNet|61.2", "Our QuillNet|62.0"]
    prose = "The QuillNet model follows links. " * 10

    own = read_findings(paper_with(rows, "Table 1: F1.", prose + "Our QuillNet is fast."))[1]
    rerun = read_findings(paper_with(rows, "Table 1: F1.", prose))[1]

    assert (names(own.proposes), names(rerun.proposes)) == (["QuillNet"], [])
