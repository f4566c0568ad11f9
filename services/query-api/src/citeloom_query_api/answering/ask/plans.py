"""For each question type of `questions/examples.toml`: the names that it needs, and the lookup that answers it."""

from typing import NamedTuple

from citeloom_query_api.answering.ask.lookups import (
    best,
    citations,
    disputes,
    gaps,
    lineage,
    numbers,
    papers,
    people,
    personal,
)
from citeloom_query_api.answering.ask.lookups.citation_check import citation_check
from citeloom_query_api.answering.ask.lookups.comparison import comparison
from citeloom_query_api.answering.ask.lookups.draft import Lookup
from citeloom_query_api.answering.ask.lookups.relation import relation
from citeloom_query_api.answering.ask.lookups.sentences import sentences
from citeloom_query_api.answering.ask.lookups.themes import THEMES, themes
from citeloom_query_api.answering.questions.examples import SEARCH
from citeloom_query_api.answering.questions.interpretations import Needs


class Plan(NamedTuple):
    lookup: Lookup
    needs: Needs = Needs()
    # Whether it has a verdict however it is worded, as "Check this claim" has. That verdict is on the claim.
    always_decides: bool = False


WORK = Needs(("work",))
TWO_WORKS = Needs(("work", "work"))
WORK_ON_DATASET = Needs(("work",), ("dataset",))
ONE_OR_TWO_WORKS = Needs(("work",), ("work",))
ANY_OF_THEM = Needs(may=("work", "dataset"))
ANYTHING = Needs(may=("work", "work", "dataset", "person"))

PLANS = {
    "relation": Plan(relation, TWO_WORKS),
    "cites": Plan(citations.cites, TWO_WORKS),
    "compare": Plan(comparison, Needs(("work", "work"), ("dataset",))),
    "state_of_the_art": Plan(best.state_of_the_art, Needs(("work",), ("dataset", "dataset")), always_decides=True),
    "beaten": Plan(best.beaten, WORK_ON_DATASET),
    "leaderboard": Plan(numbers.leaderboard, Needs(("dataset",))),
    "results": Plan(numbers.results, Needs(("work",), ("dataset", "dataset"))),
    "ancestors": Plan(lineage.ancestors, ONE_OR_TWO_WORKS),
    "descendants": Plan(lineage.descendants, ONE_OR_TWO_WORKS),
    "look_alikes": Plan(lineage.look_alikes, WORK),
    "disagreements": Plan(disputes.disagreements, ANY_OF_THEM),
    "corrections": Plan(disputes.corrections, Needs(may=("work",))),
    "reproductions": Plan(disputes.reproductions, WORK),
    "unreproduced": Plan(gaps.unreproduced),
    "citation_check": Plan(citation_check, WORK),
    "citers": Plan(citations.citers, WORK),
    "references": Plan(citations.references, WORK),
    "gaps": Plan(gaps.gaps, ANY_OF_THEM),
    "bridges": Plan(people.bridges),
    "groups": Plan(people.groups),
    "affiliations": Plan(people.affiliations, Needs(("person",))),
    "publications": Plan(people.publications, Needs(("person",))),
    "authors": Plan(people.authors, WORK),
    "overview": Plan(papers.overview, ANY_OF_THEM),
    "datasets": Plan(papers.datasets, WORK),
    "users": Plan(papers.users, ANY_OF_THEM),
    "influence": Plan(citations.influence),
    "wanted": Plan(citations.wanted),
    "contents": Plan(papers.contents),
    "saved": Plan(personal.saved, ANYTHING),
    "reading_list": Plan(personal.reading_list, ANYTHING),
    "news": Plan(personal.what_is_new, ANYTHING),
    SEARCH: Plan(sentences),
}
NEEDS = {question_type: plan.needs for question_type, plan in PLANS.items()}


def plan_of(question_type: str) -> Plan:
    """A global question is known by rule, and so has no examples."""
    return Plan(themes) if question_type == THEMES else PLANS[question_type]
