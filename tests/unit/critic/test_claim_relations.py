from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_critic.claims.model import LinkedClaim, PaperClaims
from citeloom_critic.claims.relations import relate
from citeloom_domain.research.results import EntityRef, ResolvedResult
from citeloom_domain.text.names import plain_name

IDS = count()


def things(*names):
    return [EntityRef(id=plain_name(name), name=name) for name in names]


def run(method, value, origin="baseline_run", dataset="FenBench", metric="F1", **more):
    method, dataset, metric = things(method, dataset, metric)
    fields = {
        "higher_is_better": metric.name != "error rate",
        "split": "test",
        "paper_id": "",
        "document_id": "",
    } | more
    return ResolvedResult(
        id=f"run{next(IDS)}", method=method, dataset=dataset, metric=metric, value=value, origin=origin, **fields
    )


def claim(subject, rival=None, direction=0, kind="comparative", on=(), text="A finding."):
    sides = {"subjects": things(subject), "rivals": things(*filter(None, [rival])), "direction": direction}
    return LinkedClaim(id=f"claim{next(IDS)}", text=text, type=kind, datasets=things(*on), **sides)


def older(stated=None, runs=None):
    runs = runs or [run("Quillnet", 70.0, "proposed"), run("ReedRank", 61.0)]
    stated = stated or claim("Quillnet", "ReedRank", 1)
    return PaperClaims(id="old", date="2020-05", proposes=things("Quillnet"), claims=[stated], results=runs)


def newer(stated, *runs, intent="background", date="2022", proposes=()):
    cites = {"old": intent}
    return PaperClaims(
        id="new", date=date, claims=[stated], results=list(runs), cites=cites, proposes=things(*proposes)
    )


def verdicts(new, old):
    return [relation.type for relation in relate(new, old)]


@pytest.mark.parametrize(
    ("value", "dataset", "expected"),
    [
        (66.5, "FenBench", "supports"),
        (66.5, "MarshQA", "supports"),
        (55.5, "FenBench", "contradicts"),
        (55.5, "MarshQA", "qualifies"),
    ],
)
def test_new_measurements_of_the_same_two_methods_decide(value, dataset, expected):
    runs = run("Quillnet", value, dataset=dataset), run("ReedRank", 60.5, dataset=dataset)
    (relation,) = relate(newer(claim("ReedRank", "Quillnet"), *runs), older())
    assert (relation.type, relation.decided_by) == (expected, "numbers")
    assert f"{value} for Quillnet against 60.5 for ReedRank on {dataset} test F1" in relation.basis
    assert relation.result_ids == (runs[0].id, runs[1].id)


def test_a_lower_error_is_the_better_number():
    runs = run("Quillnet", 4.0, metric="error rate"), run("ReedRank", 6.0, metric="error rate")
    assert verdicts(newer(claim("Quillnet", "ReedRank", 1), *runs), older()) == ["supports"]


def test_copied_numbers_are_no_evidence():
    runs = run("Quillnet", 70.0, quoted_from="earlier"), run("ReedRank", 61.0, "quoted")
    assert verdicts(newer(claim("Quillnet", "ReedRank", 1), *runs), older()) == []


def test_the_newer_claim_must_be_about_the_two_methods():
    runs = run("Quillnet", 66.0), run("ReedRank", 60.0), run("SedgeNet", 75.0, "proposed")
    above_both = claim("SedgeNet", "Quillnet", 1).model_copy(update={"rivals": things("Quillnet", "ReedRank")})
    assert verdicts(newer(above_both, *runs, proposes=["SedgeNet"]), older()) == []


@pytest.mark.parametrize(
    ("value", "intent", "expected"),
    [
        (62.0, "reproduces", ["contradicts"]),
        (69.6, "reproduces", ["supports"]),
        (67.5, "reproduces", []),
        (62.0, "background", []),
    ],
)
def test_a_reproduction_decides_only_when_it_is_clear(value, intent, expected):
    assert verdicts(newer(claim("Quillnet"), run("Quillnet", value, "reproduced"), intent=intent), older()) == expected


FAILED = "We failed to replicate the score of Quillnet."


@pytest.mark.parametrize(
    ("stated", "value", "intent", "expected"),
    [
        (claim("Quillnet"), 62.0, "reproduces", ["contradicts"]),
        (claim("Quillnet"), 69.6, "reproduces", ["supports"]),
        (claim("Quillnet"), 70.0, "reproduces", []),
        (claim("Quillnet"), 62.0, "compares_against", []),
        (claim("Quillnet", "SedgeNet", 1), 62.0, "reproduces", ["qualifies"]),
        (claim("Quillnet", text=FAILED), 67.5, "background", ["contradicts"]),
        (claim("Quillnet", text=FAILED), 69.6, "reproduces", []),
    ],
    ids=["short", "close", "copied", "in passing", "short but ahead", "called a failure", "words against numbers"],
)
def test_the_unmarked_rows_of_a_study_are_its_own_runs(stated, value, intent, expected):
    assert verdicts(newer(stated, run("Quillnet", value), intent=intent), older()) == expected


@pytest.mark.parametrize(
    "text",
    [
        "On maps, Quillnet does not reliably beat ReedRank.",
        "With equal tuning Quillnet is no better than ReedRank.",
        "The advantage of Quillnet over ReedRank narrows on maps.",
    ],
)
def test_a_sentence_that_denies_a_lead_qualifies_it_although_the_table_has_the_same_order(text):
    paper = newer(claim("Quillnet", "ReedRank", text=text), run("Quillnet", 66.0), run("ReedRank", 65.5))
    (relation,) = relate(paper, older())
    assert (relation.type, relation.decided_by) == ("qualifies", "wording")
    assert verdicts(newer(claim("ReedRank", "Quillnet", text=text)), older()) == []


@pytest.mark.parametrize(
    ("subject", "text", "expected"),
    [
        ("Quillnet", "Quillnet gains less than was claimed.", ["qualifies"]),
        (None, "Contrary to prior reports, reading margin notes does not help.", ["qualifies"]),
        (None, "Contrary to prior reports, thicker paper does not help.", []),
        (None, "Reading margin notes does not help.", []),
        ("SedgeNet", "Contrary to prior reports, reading margin notes does not help SedgeNet.", []),
    ],
)
def test_a_disputed_gain_must_be_the_one_that_the_cited_paper_claims(subject, text, expected):
    old = older(claim("Quillnet", kind="causal", text="Reading margin notes improves recall."))
    stated = LinkedClaim(id="dispute", text=text, type="observational", subjects=things(*filter(None, [subject])))
    assert verdicts(newer(stated), old) == expected
    assert verdicts(newer(stated).model_copy(update={"cites": {}}), old) == []


def test_a_claim_can_fail_a_reproduction_and_be_limited_by_another_finding():
    paper = newer(claim("Quillnet", on=["FenBench"], text=FAILED), run("Quillnet", 62.0), intent="reproduces")
    paper.claims.append(claim("Quillnet", "ReedRank", text="On maps, Quillnet does not beat ReedRank."))
    found = {each.claim_id: each.type for each in relate(paper, older())}
    assert found == {paper.claims[0].id: "contradicts", paper.claims[1].id: "qualifies"}


@pytest.mark.parametrize(("value", "expected"), [(65.0, "supports"), (59.0, "contradicts")])
def test_a_claim_stands_or_falls_with_its_corrected_number(value, expected):
    erratum = newer(claim("Quillnet"), run("Quillnet", value, "corrected"), intent="corrects")
    assert verdicts(erratum, older()) == [expected]


def best(method, on=("FenBench",), text="A finding."):
    return claim(method, kind="sota", on=on, text=text)


@pytest.mark.parametrize("scope", [("FenBench",), ()])
def test_a_later_better_number_limits_a_claim_to_be_best(scope):
    (relation,) = relate(newer(best("SedgeNet"), run("SedgeNet", 74.5, "proposed")), older(best("Quillnet", scope)))
    assert relation.type == "qualifies"
    assert "74.5 for SedgeNet against 70 for Quillnet" in relation.basis


@pytest.mark.parametrize(
    "paper",
    [
        newer(best("SedgeNet"), run("SedgeNet", 69.0, "proposed")),
        newer(best("SedgeNet"), run("SedgeNet", 74.5, "proposed", split="dev")),
        newer(best("SedgeNet"), run("SedgeNet", 74.5, "proposed", setting="ensemble")),
        newer(best("SedgeNet"), run("SedgeNet", 74.5, "proposed"), date="2019"),
        newer(best("SedgeNet", ["MarshQA"]), run("SedgeNet", 74.5, "proposed")),
        newer(claim("SedgeNet", kind="efficiency"), run("SedgeNet", 74.5, "proposed")),
        newer(
            best("SedgeNet", text="It has the best BLEU, 22.5."),
            run("SedgeNet", 74.5, "proposed"),
            run("SedgeNet", 22.5, "proposed", metric="BLEU"),
        ),
    ],
    ids=["worse", "other split", "ensemble", "earlier", "other data set", "other matter", "other metric"],
)
def test_other_numbers_leave_a_claim_to_be_best_alone(paper):
    assert verdicts(paper, older(best("Quillnet"))) == []


@pytest.mark.parametrize(("value", "expected"), [(74.5, ["qualifies"]), (68.0, [])])
def test_a_row_for_the_older_method_joins_two_tables_unless_only_a_small_size_is_beaten(value, expected):
    runs = run("SedgeNet", value, "proposed", split=None), run("Quillnet-small", 64.0, split=None)
    assert verdicts(newer(best("SedgeNet"), *runs), older(best("Quillnet"))) == expected


@pytest.mark.parametrize(
    ("intent", "text", "expected"),
    [
        ("supports", "Quillnet fails where linking is poor.", ["supports"]),
        ("criticizes", "Quillnet fails where linking is poor.", ["qualifies"]),
        ("background", "Quillnet fails where linking is poor.", []),
        ("supports", "Quillnet shows better results with ink.", []),
    ],
)
def test_a_citation_decides_only_between_claims_on_one_matter(intent, text, expected):
    old = older(claim("Quillnet", kind="causal", text="Quillnet shows better results with clean links."))
    assert verdicts(newer(claim("Quillnet", kind="causal", text=text), intent=intent), old) == expected


METHODS = st.sampled_from(["Quillnet", "Quillnet-small", "ReedRank"])
ORIGINS = st.sampled_from(["proposed", "baseline_run", "reproduced", "corrected"])
RUNS = st.lists(st.builds(run, METHODS, st.sampled_from([0.0, 50.0, 70.0]), ORIGINS), max_size=8)
KINDS = st.sampled_from(["sota", "comparative"])
CLAIMS = st.lists(st.builds(claim, METHODS, METHODS, st.integers(-1, 1), KINDS), max_size=4)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(CLAIMS, RUNS, CLAIMS, RUNS)
def test_relations_are_few_and_do_not_depend_on_the_order_of_the_input(new_claims, new_runs, old_claims, old_runs):
    def related(step):
        new = PaperClaims(
            id="new", date="", claims=new_claims[::step], results=new_runs[::step], cites={"old": "reproduces"}
        )
        return relate(new, PaperClaims(id="old", date="", claims=old_claims[::step], results=old_runs[::step]))

    relations = related(1)
    assert relations == related(-1)
    assert (
        len({each.claim_id for each in relations}) == len({each.other_id for each in relations}) == len(relations) <= 4
    )


def test_the_order_of_a_papers_results_does_not_choose_which_of_two_equal_ones_is_quoted():
    reruns = [run("Quillnet", 55.0, "reproduced", setting=setting) for setting in ("seed 1", "seed 2")]
    stated, old = claim("Quillnet"), older()
    forwards, backwards = (relate(newer(stated, *each, intent="reproduces"), old) for each in (reruns, reruns[::-1]))
    assert [relation.type for relation in forwards] == ["contradicts"]
    assert forwards == backwards
