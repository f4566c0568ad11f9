"""What a question takes from the one before it in its session."""

from typing import NamedTuple

import regex

from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_query_api.answering.questions.interpretations import PARTS
from citeloom_query_api.retrieval.names.library import LibraryIndex
from citeloom_query_api.retrieval.names.subjects import LibraryName, Subject

_NOUN = r"(?:one|method|model|paper|system|approach|data ?set|benchmark|author)"
_PRONOUN = regex.compile(
    rf"(?i)\b(?:(?:this|that) {_NOUN}|it(?! (?:true|right|the case|take))|its|s?he|her|his|him|this(?= |\W*$)(?! "
    r"(?:library|field|week|month|year|area|literature|collection|session))|that(?=\W*$))\b"
)
_AND_NOW = regex.compile(r"(?i)\W*(?:and |ok\W+)?(?:(?:what|how) about |and )(?:on |for |with )?(?:the )?")
# From the end of a name: "Is Quillnet better than it?", "Does Quillnet cite it?".
_AS_OBJECT = regex.compile(r"(?i)(?: \w+){1,3} (?:it|(?:this|that) \w+)(?:\W*$| on )")
_FEW_WORDS = regex.compile(r"\S+(?: \S+){0,2}")
_PICK = regex.compile(r"(?i)\W*(?:the |number |option )?(?P<pick>\d|first|second|third|fourth)(?: one)?\W*")
_ORDINALS = ("first", "second", "third", "fourth")


class PreviousQuestion(NamedTuple):
    type: str
    about_ids: list[str]
    # The choices that it was answered with, as questions.
    choices: list[str]


def picked_choice(question: str, previous: PreviousQuestion | None) -> str | None:
    match = _PICK.fullmatch(question)
    if not (match and previous):
        return None
    pick = match["pick"].lower()
    number = _ORDINALS.index(pick) + 1 if pick in _ORDINALS else int(pick)
    return previous.choices[number - 1] if 0 < number <= len(previous.choices) else None


async def earlier_subjects(previous: PreviousQuestion | None, library: LibraryIndex) -> list[Subject]:
    return list(filter(None, [await library.subject_by_id(each) for each in (previous.about_ids if previous else ())]))


def with_pronoun(question: str, names: list[LibraryName], earlier: list[Subject]) -> list[LibraryName]:
    """A pronoun after a name, as in "Is Quillnet as good as it claims?", means that name, unless it is its object."""
    match = _PRONOUN.search(question)
    if match is None:
        return names
    before = [name for name in names if name.start < match.end()]
    if before and not (before[-1].end < match.start() and _AS_OBJECT.match(question, before[-1].end)):
        return names
    named = {meaning.id for name in names for meaning in name.meanings}
    is_personal = match[0].lower() in ("he", "she", "her", "his", "him")
    meant = [each for each in earlier if each.id not in named and (each.kind == "person") == is_personal]
    return [*before, LibraryName(match[0], *match.span(), meant[:1]), *names[len(before) :]] if meant else names


def names_another_leaderboard(question: str, vocabulary: Vocabulary) -> bool:
    """As "And latency?" does, or "What about 2-hop?"."""
    opening = _AND_NOW.match(question)
    if not (opening and _FEW_WORDS.fullmatch(rest := question[opening.end() :])):
        return False
    return any(map(str.isdigit, rest)) or any(vocabulary.metrics(rest)) or any(vocabulary.splits(rest))


def with_new_name(question: str, names: list[LibraryName], earlier: list[Subject]) -> list[Subject] | None:
    """The earlier subjects with one replaced, if the question only says "What about Quillnet?"."""
    opening = _AND_NOW.match(question)
    if not (opening and earlier and len(names) == 1 and names[0].start == opening.end()):
        return None
    if len(names[0].meanings) != 1:
        return None
    (new,) = names[0].meanings
    replaced = [each for each in earlier if PARTS[each.kind] == PARTS[new.kind]][-1:]
    return [*(each for each in earlier if each not in replaced), new]
