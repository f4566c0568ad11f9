import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_domain.parsed import Cell
from citeloom_extractor.findings.extractor import read_findings
from citeloom_extractor.results.labels import read_label
from citeloom_extractor.results.values import parse_values, read_values
from tests.support.tables import paper_with

DECIMALS = st.builds("{}.{}".format, st.integers(0, 999), st.from_regex(r"[0-9]{1,3}", fullmatch=True))
SPREADS = st.sampled_from([" ± {}", "±{}", " (±{})", " +/- {}"])
TRAILERS = st.sampled_from(["", "%", "*", "†", " (+1.2)", " (↑)", " [60.1, 62.0]"])


def numbers(text):
    values = parse_values(text)
    return values and [value and value.number for value in values]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        (".44/.45", [0.44, 0.45]),
        ("89.8/-", [89.8, None]),
        ("–", [None]),
        ("61,2", [61.2]),
        ("1,204.5", [1204.5]),
        ("61·2", [61.2]),
        ("−0.3", [-0.3]),
        ("81.8 (85.5/80.2)", [81.8]),
        *((text, None) for text in ("", "110M", "1e-5", "4.7x", "3-hop", "2 x 140", "v1.1", "1.2.3")),
    ],
)
def test_cells_as_tables_print_them(text, read):
    assert numbers(text) == read


@given(
    st.lists(st.tuples(DECIMALS, st.none() | DECIMALS, SPREADS), min_size=1, max_size=3),
    st.sampled_from(["/", " / "]),
    TRAILERS,
)
def test_numbers_and_spreads_are_read_back_from_any_way_of_writing_them(parts, slash, trailer):
    text = slash.join(number + (form.format(spread) if spread else "") for number, spread, form in parts)
    trailer = "" if trailer == "%" and text.endswith(")") else trailer

    read = [(value.number, value.spread) for value in parse_values(text + trailer)]

    assert read == [(float(number), spread and float(spread)) for number, spread, _ in parts]


@given(DECIMALS, st.sampled_from(["1", "23", "a", "†"]))
def test_a_raised_mark_is_never_a_digit(number, mark):
    cell = Cell(0, 0, number + mark, 0, 0, raised=((len(number), len(number + mark)),))

    assert [value.number for value in read_values(cell)] == [float(number)]


@pytest.mark.parametrize(
    ("text", "name", "cited"),
    [
        ("ReedRank [3, 4]*", "ReedRank", True),
        ("(2) ReedRank (Aldous et al., 2019a)", "ReedRank", True),
        ("Aldous et al. (2019)", "Aldous et al. (2019)", True),
        ("Quillnet (large)", "Quillnet (large)", False),
        ("-stemming", "-stemming", False),
    ],
)
def test_labels_lose_their_citations_and_marks(text, name, cited):
    label = read_label([Cell(0, 0, text, 0, len(text))])

    assert (label.text, label.cited) == (name, cited)


CELLS = "|||61.2|0.5|3/4|-|12|Ours|Model|Dataset|F1|FenBench|Dev|+ x|[3]|(a)|†|%|EM/F1|A (b/c)|Avg|湿地|w/o".split("|")  # noqa: SIM905


@settings(max_examples=300)
@given(
    st.lists(st.lists(st.sampled_from(CELLS), min_size=3, max_size=4).map("|".join), min_size=1, max_size=5),
    st.integers(0, 2),
)
def test_any_grid_gives_results_that_point_at_their_cells(rows, header_rows):
    paper = paper_with(rows, "Table 1: Results on FenBench.", "We use the FenBench dataset.", header_rows)

    for result in read_findings(paper)[1].results:
        assert paper.text[result.start : result.end] == result.printed
        assert result.method.name
        assert 0 < result.confidence <= 1
