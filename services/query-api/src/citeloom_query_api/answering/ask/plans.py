"""For each question type of `questions/examples.toml`: the names that it needs, its lookup, and what that decides."""

from typing import NamedTuple

import regex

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
from citeloom_query_api.answering.questions.parser import Question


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

_NEGATION = r"not|never|no|nobody|nothing|none|neither|false|untrue"
_WHOLE = r"all|every\w*|complete\w*|fully"
# For each question type, the words that ask something other than what its lookup decides. By default, a negation.
_OTHER_QUESTIONS = {
    "state_of_the_art": rf"{_NEGATION}|worst|weakest|wrong|over(?:claim|stat|sold|sell|rat|hyp)\w*|exaggerat\w*",
    "beaten": "not|false|untrue",
    "results": rf"{_NEGATION}|\d[\d.]*+(?![- ]?(?:hop|shot)|-|\p{{L}})|good|well|bad\w*|poor\w*|high\w*|low\w*",
    "disagreements": rf"{_NEGATION}|agree\w*|consistent|consensus|compatible|settled",
    "corrections": rf"{_NEGATION}|correct|right|valid|stand",
    "reproductions": rf"{_NEGATION}|fail\w*",
    "reading_list": rf"{_NEGATION}|empty",
    # These look for an absence, so a negation is the plain way to ask.
    "citation_check": rf"{_WHOLE}|enough|adequate\w*|proper\w*|fine|ok|okay",
    "gaps": _WHOLE,
    "unreproduced": _WHOLE,
    "groups": rf"{_WHOLE}|connected",
}


def plan_of(question_type: str) -> Plan:
    """A global question is known by rule, and so has no examples."""
    return Plan(themes) if question_type == THEMES else PLANS[question_type]


def asks_otherwise(question: Question) -> bool:
    """A lookup decides one thing, such as "is something missing from its references?".

    "Are its references complete?" has the same type and the opposite answer. Wording is too unreliable a sign to
    invert a verdict, so none is given.
    """
    words = _OTHER_QUESTIONS.get(question.type, _NEGATION)
    # "Is it the best or not?" leaves both open, and "true or false" likewise.
    return regex.search(rf"(?i)(?<!\bor |[\w.-])(?:{words})\b", question.rest) is not None
