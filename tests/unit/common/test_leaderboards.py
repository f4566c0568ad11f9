"""Which board a result is on, and which number counts there."""

from hypothesis import given
from hypothesis import strategies as st

from citeloom_domain.research.leaderboards.columns import LeaderboardKey
from citeloom_domain.research.leaderboards.rankings import Leaderboards
from tests.support.runs import column, thing

OWN = column("2019", [("QUILL-base", 58.1, "proposed"), ("QUILL-large", 61.2, "proposed")])
DEV = LeaderboardKey(thing("FenBench"), None, "dev", thing("F1"))


def ranked(runs, board=DEV):
    return [(row.method.name, row.value, row.standing) for row in Leaderboards(runs).rows(board) if row.is_ranked]


def test_the_proposer_counts_then_the_earliest_run_then_a_quotation():
    runs = [
        *OWN,
        *column("2021", [("QUILL-large", 63.0), ("ReedRank", 55.0), ("Lichen", 40.0, "quoted")]),
        *column("2020", [("ReedRank", 53.8), ("ReedRank", 70.0, "quoted")]),
    ]
    assert ranked(runs) == [
        ("QUILL-large", 61.2, "proposer"),
        ("QUILL-base", 58.1, "proposer"),
        ("ReedRank", 53.8, "independent"),
        ("Lichen", 40.0, "quoted"),
    ]


@given(st.randoms())
def test_a_bare_name_joins_a_size_and_never_joins_two_sizes(random):
    runs = [
        *OWN,
        *column("2020", [("QUILL", 61.2)]),
        *column("2021", [("QUILL", 58.1)]),
        *column("2022", [("QUILL", 62.5)]),
    ]
    assert [name for name, *_ in ranked(random.sample(runs, len(runs)))] == ["QUILL-large", "QUILL-base"]


def test_ablations_and_ensembles_are_other_runs():
    ablations = column("2019", [("QUILL-large w/o links", 61.9, "proposed")], table="2")
    ensemble = column("2019", [("QUILL-large", 64.0, "proposed")], table="3", setting="Ensembles")
    settings = column("2019", [("Uniform", 57.0), ("Top", 56.0)], table="4")
    assert ranked(OWN + ablations + ensemble + settings) == ranked(OWN)


def test_less_is_better_for_an_error_rate():
    runs = column("2020", [("QUILL", 4.0), ("ReedRank", 3.0)], higher_is_better=False)
    assert [value for _, value, _ in ranked(runs)] == [3.0, 4.0]


def test_a_shared_number_shows_a_tables_split_and_without_one_dev_is_never_mixed_in():
    shown = column("2020", [("QUILL-large", 61.2), ("SedgeNet", 65.0, "proposed")], split=None, metric=None)
    unknown = column("2021", [("Lichen", 70.0, "proposed")], split=None)
    test = column("2022", [("Moss", 80.0, "proposed")], split="test")
    best, *rest = Leaderboards(OWN + shown + unknown + test).rows(DEV)
    assert (best.method.name, best.assumed, len(rest)) == ("SedgeNet", ("metric", "split"), 2)


def test_a_label_that_one_paper_gives_a_column_does_not_spread_to_the_others():
    odd = column("2020", [("QUILL-large", 61.2)], subset="Min/Max")
    assert ranked(OWN + odd) == ranked(OWN)


def test_one_part_of_an_unexplained_cell_counts_when_other_tables_show_what_it_is():
    first = column("2020", [("QUILL-large", 61.2), ("SedgeNet", 65.0, "proposed")], metric=None, open_part=0)
    second = column("2020", [("QUILL-large", 50.3), ("SedgeNet", 52.0, "proposed")], metric=None, open_part=1)
    boards = Leaderboards(OWN + first + second)
    assert list(boards.entries) == [DEV]
    assert boards.rows(DEV)[0].value == 65.0


def test_a_name_with_no_version_is_the_first_only_until_a_second_is_in_use():
    runs = [
        *column("2017", [("Lichen", 40.0, "proposed")]),
        *column("2019", [("QUILL", 61.2, "proposed")], dataset="FenBench 1.1"),
        *column("2019", [("QUILL", 51.0, "proposed")], dataset="FenBench 2.0"),
        *column("2021", [("Moss", 55.0, "proposed")]),
    ]
    assert [name for name, *_ in ranked(runs, DEV._replace(dataset=thing("FenBench 1.1")))] == ["QUILL", "Lichen"]


def test_an_oracle_is_not_ranked_and_one_cell_does_not_turn_a_board_over():
    runs = column("2020", [("ORACLE", 90.0), ("QUILL", 60.0), ("ReedRank", 50.0)], higher_is_better=True)
    odd = column("2021", [("Lichen", 40.0)], higher_is_better=False)
    assert [value for _, value, _ in ranked(runs + odd)] == [60.0, 50.0, 40.0]
