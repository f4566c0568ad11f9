"""Chooses a question's type together with the part that each of its names plays."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import islice, product
from typing import Literal, NamedTuple

import regex

from citeloom_query_api.answering.questions.classifier import QuestionClassifier
from citeloom_query_api.answering.questions.examples import SEARCH
from citeloom_query_api.retrieval.names.subjects import LibraryName, Subject

# A work is a method or a paper.
Part = Literal["work", "dataset", "person"]
PARTS: dict[str, Part] = {"method": "work", "paper": "work", "dataset": "dataset", "person": "person"}

MAX_CASTINGS = 9
# A dataset may stand for its paper and a paper for its dataset, but each is more likely meant as itself.
STAND_IN_COST = 0.1
# For each name that a question type lacks, and for each that it has no use for.
LACK_COST = 0.15
SURPLUS_COST = 0.15
# Below this score no type is like the question, and it goes to search.
LEAST_SCORE = 0.1
# Search has examples of everything, and so draws odd wordings of other types.
SEARCH_COST = 0.08
# A question type that is this near to search is tried, if the question's own words are not the library's.
NEAR_SEARCH = 0.3

_WH_WORD = regex.compile(r"(?i)\b(?:what|which|who|whom|whose|where|why|how|when)\b")
_AUXILIARY = r"(?:is|are|was|were|do|does|did|has|have|had|can|could|should|would|will)(?:n['’]t)?"
_OPENS_YES_OR_NO = regex.compile(
    rf"(?i)(?:^\W*|[.,;:—–?-]\s+)(?:(?:so|and|but|then),? )?{_AUXILIARY}\b(?! you\b)"
    r"|\b(?:whether|if)\b|\b(?:true|right)\?"
)


class Needs(NamedTuple):
    """The parts that a question type must have names for, and those that it can also use."""

    must: tuple[Part, ...] = ()
    may: tuple[Part, ...] = ()


class Cast(NamedTuple):
    """A name in one part. With no part, it is read as plain words."""

    name: LibraryName
    part: Part | None
    meanings: list[Subject]
    cost: float = 0.0


class Interpretation(NamedTuple):
    type: str
    casts: tuple[Cast, ...]
    score: float
    # For a question that goes to search, the type that it might have instead.
    alternative: "Interpretation | None" = None


async def interpret(
    question: str, names: list[LibraryName], needs: Mapping[str, Needs], classifier: QuestionClassifier
) -> Interpretation:
    castings = list(islice(product(*map(_casts, names)), MAX_CASTINGS))
    scores = await classifier.scores([masked(question, casts) for casts in castings])
    interpretations = [
        Interpretation(question_type, casts, score - _cost(question_type, casts, needs[question_type]))
        for casts, by_type in zip(castings, scores, strict=True)
        for question_type, score in by_type.items()
    ]
    best = max(interpretations, key=lambda interpretation: interpretation.score)
    if best.type != SEARCH:
        return best if best.score >= LEAST_SCORE else Interpretation(SEARCH, castings[0], best.score)
    other = max((each for each in interpretations if each.type != SEARCH), key=lambda each: each.score)
    return best._replace(alternative=other if other.score >= max(LEAST_SCORE, best.score - NEAR_SEARCH) else None)


def _casts(name: LibraryName) -> Iterator[Cast]:
    """The likeliest comes first."""
    if not name.meanings:
        yield from (Cast(name, part, []) for part in ("work", "dataset"))
        yield Cast(name, None if name.is_in_text else "person", [])
        return
    for part in dict.fromkeys(PARTS[meaning.kind] for meaning in name.meanings):
        yield Cast(name, part, [meaning for meaning in name.meanings if _can_play(meaning, part)])
    for part in ("work", "dataset"):
        stand_ins = [meaning for meaning in name.meanings if _can_play(meaning, part)]
        if stand_ins and not any(PARTS[meaning.kind] == part for meaning in stand_ins):
            yield Cast(name, part, stand_ins, STAND_IN_COST)


def _can_play(subject: Subject, part: Part) -> bool:
    if part == "work" and subject.kind == "dataset":
        return subject.paper is not None
    if part == "dataset" and subject.kind == "paper":
        return subject.entity is not None and subject.entity.type == "Dataset"
    return PARTS[subject.kind] == part


def masked(question: str, casts: tuple[Cast, ...]) -> str:
    """The question as the examples are written."""
    text, position, works = "", 0, 0
    for name, part, *_ in (cast for cast in casts if cast.part):
        works += part == "work"
        text += question[position : name.start] + (str(part).upper() if part != "work" else "X" if works == 1 else "Y")
        position = name.end
    return text + question[position:]


def _cost(question_type: str, casts: tuple[Cast, ...], needs: Needs) -> float:
    if question_type == SEARCH:
        return SEARCH_COST + sum(cast.cost for cast in casts)
    parts = Counter(cast.part for cast in casts if cast.part)
    lacking, surplus = Counter(needs.must) - parts, parts - Counter(needs.must + needs.may)
    return sum(cast.cost for cast in casts) + LACK_COST * lacking.total() + SURPLUS_COST * surplus.total()


def is_yes_or_no(wording: str) -> bool:
    """Takes the masked question, since a title may hold any word. "Can you list..." is a request."""
    opening, wh_word = _OPENS_YES_OR_NO.search(wording), _WH_WORD.search(wording)
    return opening is not None and (wh_word is None or opening.start() < wh_word.start())
