"""Claims to be the best, and quotations, against the numbers."""

import pytest

from citeloom_critic.review.numbers import BestClaim, check_claims, check_quotations
from tests.support.runs import column, thing

CLAIM = BestClaim(id="claim", paper_id="2021", datasets=[thing("FenBench")])
OWN = column("2021", [("SedgeNet", 60.0, "proposed")], split="test")


def conflicts(runs, claim=CLAIM):
    return [edge["basis"] for edge in check_claims([claim], runs) if edge["type"] == "CONFLICTS_WITH_RESULT"]


def test_an_earlier_and_better_number_beats_a_claim():
    earlier = column("2020", [("Quillnet", 61.2, "proposed")], split="test")
    assert conflicts(OWN + earlier) == ["Quillnet had 61.2 on FenBench test F1, against its 60."]


@pytest.mark.parametrize(
    ("paper", "method", "fields"),
    [
        ("2022", "Quillnet", {}),
        ("2021-03", "Quillnet", {}),
        ("2020", "Quillnet", {"split": "dev"}),
        ("2020", "Quillnet", {"metric": "recall"}),
        ("2020", "Quillnet", {"setting": "ensemble"}),
        ("2020", "Human", {}),
    ],
)
def test_a_number_that_is_later_or_measures_something_else_does_not(paper, method, fields):
    assert conflicts(OWN + column(paper, [(method, 61.2, "proposed")], **{"split": "test"} | fields)) == []


def test_a_claim_with_no_subset_is_about_the_whole():
    subset = {"split": "test", "subset": "hard", "table": "2"}
    runs = [
        *OWN,
        *column("2021", [("SedgeNet", 30.0, "proposed")], **subset),
        *column("2020", [("Quillnet", 35.0, "proposed")], **subset),
    ]
    assert conflicts(runs) == []
    assert len(conflicts(runs, CLAIM.model_copy(update={"subsets": ["hard"]}))) == 1


def test_to_quote_the_corrected_number_is_no_misquotation():
    (fix,) = column("2021", [("Quillnet", 60.1, "corrected")])
    (source,) = column("2020", [("Quillnet", 61.2, "proposed")], corrected_by=fix.id)
    right, wrong = column("2022", [("Quillnet", 60.1, "quoted"), ("Quillnet", 62.1, "quoted")])
    flagged = check_quotations([[right.id, source.id], [wrong.id, source.id]], [fix, source, right, wrong])
    assert [edge["start"] for edge in flagged] == [wrong.id]


def test_a_claim_is_judged_by_its_own_corrected_number():
    (fix,) = column("2022", [("SedgeNet", 50.0, "corrected")], split="test")
    own = column("2021", [("SedgeNet", 60.0, "proposed")], split="test", corrected_by=fix.id)
    earlier = column("2020", [("Quillnet", 55.5, "proposed")], split="test")
    assert conflicts([*own, fix, *earlier]) == ["Quillnet had 55.5 on FenBench test F1, against its 50."]
