import pytest

from citeloom_common.errors import CannotStart
from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_domain.parsed import READ_BY_OCR, Notice
from citeloom_extractor.findings.extractor import read_findings
from tests.support.tables import paper_with

PROSE = (
    "We propose Quillnet, which outperforms ReedRank. "
    "We use the FenBench dataset, the MarshQA dataset and the BogEval benchmark."
)


def results(rows, caption="Table 1: Results.", *fields, prose=PROSE, vocabulary=None, **options):
    def field(result, name):
        value = getattr(result, name)
        return getattr(value, "name", value)

    found = read_findings(paper_with(rows, caption, prose, **options), vocabulary)[1].results
    return [tuple(field(result, name) for name in (*fields, "value")) for result in found]


def test_a_header_of_three_levels_gives_data_set_split_and_metric():
    rows = ["|FenBench|>|>|>", "|Dev|>|Test|>", "Model|EM|F1|EM|F1", "Quillnet|1.5|2.5|3.5|4.5"]

    assert results(rows, "Table 1: Results.", "dataset", "split", "metric", header_rows=3) == [
        ("FenBench", "dev", "exact match", 1.5),
        ("FenBench", "dev", "F1", 2.5),
        ("FenBench", "test", "exact match", 3.5),
        ("FenBench", "test", "F1", 4.5),
    ]


@pytest.mark.parametrize(
    ("header", "caption", "parts"),
    [
        ("FenBench (EM/F1)", "", [("FenBench", None, "exact match", None), ("FenBench", None, "F1", None)]),
        ("FenBench-(easy/hard)", "Accuracy.", [("FenBench", part, "accuracy", None) for part in ("easy", "hard")]),
        ("FenBench (v1.1/2.0)", "F1.", [(f"FenBench {part}", None, "F1", None) for part in ("v1.1", "2.0")]),
        ("FenBench dev/test", "F1.", [("FenBench", None, "F1", "dev"), ("FenBench", None, "F1", "test")]),
        (
            "FenBench",
            "We report F1/EM on FenBench.",
            [("FenBench", None, "F1", None), ("FenBench", None, "exact match", None)],
        ),
    ],
)
def test_the_two_numbers_of_a_cell_are_told_apart(header, caption, parts):
    found = results(
        [f"Model|{header}", "Quillnet|61.2/71.5"],
        f"Table 1: Results. {caption}",
        "dataset",
        "subset",
        "metric",
        "split",
        "held",
    )

    assert found == [(*parts[0], False, 61.2), (*parts[1], False, 71.5)]


def test_a_caption_gives_each_data_set_its_metric():
    caption = "Table 1: Dev set results. F1 is reported for FenBench and MarshQA, and accuracy for the other tasks."

    assert results(["|FenBench|MarshQA|BogEval", "Quillnet|1.5|2.5|3.5"], caption, "metric", "split") == [
        ("F1", "dev", 1.5),
        ("F1", "dev", 2.5),
        ("accuracy", "dev", 3.5),
    ]


def test_the_text_names_what_the_caption_leaves_out():
    prose = f"{PROSE} Table 1 shows the test set perplexity on the MarshQA dataset."

    assert results(
        ["Model|Score", "Quillnet|18.5"], "Table 1: Results.", "dataset", "metric", "split", "held", prose=prose
    ) == [("MarshQA", "perplexity", "test", False, 18.5)]


def test_groups_give_splits_and_variants_go_on_from_the_row_above():
    rows = [
        "Model|F1",
        "Results on dev",
        "ReedRank|1.5",
        "+ stemming|2.5",
        "Results on test",
        "Ours|3.5",
        "Ours (large)|4.5",
    ]

    assert results(rows, "Table 1: Scores on FenBench.", "method", "label", "split", "origin") == [
        ("ReedRank", "ReedRank", "dev", "baseline_run", 1.5),
        ("ReedRank + stemming", "ReedRank + stemming", "dev", "baseline_run", 2.5),
        ("Quillnet", "Ours", "test", "proposed", 3.5),
        ("Quillnet (large)", "Ours (large)", "test", "proposed", 4.5),
    ]


def test_origin_comes_from_citations_marks_and_words():
    rows = [
        "Model|F1",
        "ReedRank (Aldous et al., 2019)|1.5",
        "SedgeNet†|2.5",
        "PeatNet (our implementation)|3.5",
        "BogNet|4.5",
    ]

    assert results(
        rows, "Table 1: Scores on FenBench. † marks results taken from earlier work.", "method", "origin"
    ) == [
        ("ReedRank", "quoted", 1.5),
        ("SedgeNet", "quoted", 2.5),
        ("PeatNet", "reproduced", 3.5),
        ("BogNet", "baseline_run", 4.5),
    ]


@pytest.mark.parametrize(
    ("remark", "origins"),
    [
        ("Baseline figures are quoted from earlier work.", ["quoted", "quoted", "proposed"]),
        ("Results for SedgeNet are from its authors.", ["baseline_run", "quoted", "proposed"]),
        ("We compare with previous baselines.", ["baseline_run", "baseline_run", "proposed"]),
    ],
)
def test_a_caption_says_whose_numbers_are_quoted(remark, origins):
    rows = ["Model|F1", "ReedRank|1.5", "SedgeNet|2.5", "Quillnet|3.5"]

    assert [origin for origin, _ in results(rows, f"Table 1: Scores on FenBench. {remark}", "origin")] == origins


def test_a_number_from_a_scan_is_held():
    paper = paper_with(["Model|F1", "Quillnet|71.5"], "Table 1: Scores on FenBench.", PROSE)
    paper.warnings.append(Notice(code=READ_BY_OCR, message="Read by OCR.", pages=[1]))

    assert [result.held for result in read_findings(paper)[1].results] == [True]


def test_a_table_that_repeats_its_columns_or_its_header_is_several():
    rows = ["FenBench|F1|MarshQA|F1", "ReedRank|1.5|Quillnet|2.5"]
    stacked = [
        "Model|FenBench|MarshQA",
        "Quillnet|1.5|2.5",
        "Model|BogEval|FenBench 2.0",
        "Quillnet|3.5|4.5",
        "ReedRank|5.5|6.5",
    ]

    assert results(rows, "Table 1: Results.", "method", "dataset") == [
        ("ReedRank", "FenBench", 1.5),
        ("Quillnet", "MarshQA", 2.5),
    ]
    assert [name for name, _ in results(stacked, "Table 1: F1.", "dataset")][:4] == [
        "FenBench",
        "MarshQA",
        "BogEval",
        "FenBench 2.0",
    ]


def test_fractions_become_percentages_and_a_small_error_rate_stays_as_it_is():
    assert results(["Model|Acc|PSNR", "Quillnet|0.612 ± 0.004|0.9"], "Table 1: On FenBench.", "spread") == [
        (0.4, 61.2),
        (None, 0.9),
    ]
    assert results(["Model|FenBench|MarshQA", "Quillnet|0.80|5.01"], "Table 1: Error rates.") == [(0.8,), (5.01,)]


def test_sizes_costs_and_differences_are_not_results():
    rows = ["Model|#Params|Layers|FLOPs (G)|Latency (ms)|F1|Δ", "Quillnet|1.5M|12|3.4|7.5|71.5|+8.5"]

    assert results(rows, "Table 1: Results on FenBench.") == [(71.5,)]


@pytest.mark.parametrize(
    ("rows", "caption"),
    [
        (
            ["|FenBench|MarshQA", "Dropout|0.1|0.2", "Weight decay|0.01|0.02"],
            "Table 1: Hyperparameters for each data set.",
        ),
        (["Dataset|Train|Test|Mean length", "FenBench|8,500|1,000|12.5"], "Table 1: Statistics of the data sets."),
        (["|Males|Females", "Snout length|39.8 ± 4.7|41.2 ± 3.1"], "Table 1: Measurements of adult frogs."),
    ],
)
def test_tables_of_other_things_give_no_results(rows, caption):
    assert results(rows, caption) == []


@pytest.mark.parametrize(
    ("rows", "caption", "doubt"),
    [
        (["Model|F1", "Quillnet|71.5"], "Table 1: Results.", "dataset_unknown"),
        (["Model|F1", "Quillnet|71.5"], "Table 1: Results on FenBench and MarshQA.", "dataset_ambiguous"),
        (["Rate|F1", "half|71.5"], "Table 1: Results on FenBench.", "method_unnamed"),
        (["Model|F1", "Quillnet|715.0"], "Table 1: Results on FenBench.", "out_of_range"),
        (["Model|F1", "Quillnet|71.5", "Quillnet|60.0"], "Table 1: Results on FenBench.", "conflict"),
    ],
)
def test_a_doubtful_cell_is_kept_and_held_with_its_reason(rows, caption, doubt):
    held, doubts, _ = results(rows, caption, "held", "doubts")[0]

    assert (held, doubt in doubts) == (True, True)


@pytest.mark.parametrize("header", ["Average (all)", "Avg. (8)", "+voting"])
def test_an_average_or_a_condition_among_data_sets_is_not_one(header):
    rows = [f"Model|FenBench|MarshQA|{header}", "Quillnet|71.5|60.0|65.8", "ReedRank|63.0|55.1|59.1"]

    found = results(rows, "Table 1: Accuracy.", "held")

    assert found[:3] == [(False, 71.5), (False, 60.0), (True, 65.8)]


def test_a_user_can_add_a_metric(tmp_path):
    (tmp_path / "more.toml").write_text('[metrics]\n"drift" = { aliases = ["mean drift"], higher_is_better = false }\n')
    vocabulary = load_vocabulary(tmp_path / "more.toml")

    found = results(
        ["Model|Mean drift", "Quillnet|0.3"],
        "Table 1: On FenBench.",
        "metric",
        "higher_is_better",
        vocabulary=vocabulary,
    )

    assert found == [("drift", False, 0.3)]


def test_a_fault_in_a_users_vocabulary_is_named(tmp_path):
    (tmp_path / "more.toml").write_text('[metrics]\n"drift" = { alias = ["mean drift"] }\n')

    with pytest.raises(CannotStart, match=r"more\.toml, metrics\.drift\.alias"):
        load_vocabulary(tmp_path / "more.toml")
