from citeloom_common.records.verdicts import Verdict
from citeloom_critic.claims.relations import by_model, open_pairs, pair_key, relate
from tests.unit.critic.test_claim_relations import claim, newer, older, run

ORIGIN = "llm:scripted (relations@1)"


def judged(new, old, answer):
    verdicts = {pair_key(ours, theirs): Verdict(answer, ORIGIN) for ours in new.claims for theirs in old.claims}
    by_rules = relate(new, old)
    return [(each.type, each.decided_by) for each in by_rules + by_model(new, old, by_rules, verdicts)]


def test_a_verdict_relates_claims_on_one_subject_that_no_rule_decides():
    new = newer(claim("Quillnet", kind="observational"))

    assert judged(new, older(), "qualifies") == [("qualifies", "model")]
    assert judged(new, older(), "unrelated") == []
    assert judged(newer(claim("Marrowgate")), older(), "qualifies") == []


def test_the_numbers_outrank_a_verdict_and_spare_the_question():
    new, old = newer(claim("Quillnet", "ReedRank", 1), run("Quillnet", 55.0), run("ReedRank", 50.0)), older()

    assert open_pairs(new, old, relate(new, old)) == []
    assert judged(new, old, "contradicts") == [("supports", "numbers")]


def test_the_numbers_decide_however_many_other_results_a_paper_has():
    new = newer(claim("Quillnet", "ReedRank", 1), run("Quillnet", 55.0), run("ReedRank", 50.0))
    other = run("Sedgenet", 1.0)
    new.results += [other.model_copy(update={"id": f"!{number}"}) for number in range(2000)]

    assert judged(new, older(), "unrelated") == [("supports", "numbers")]


def test_a_models_claims_never_take_a_relation_from_those_of_the_rules():
    new, old = newer(claim("Quillnet", "ReedRank", 1), run("Quillnet", 55.0), run("ReedRank", 50.0)), older()
    added = [new.claims[0].model_copy(update={"id": f"a{number}", "origin": ORIGIN}) for number in range(12)]

    assert relate(new.model_copy(update={"claims": [*added, *new.claims]}), old) == relate(new, old)
    assert [each.claim_id for each in relate(new.model_copy(update={"claims": added[:1]}), old)] == ["a0"]
