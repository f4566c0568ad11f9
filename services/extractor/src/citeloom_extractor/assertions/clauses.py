"""Cutting a sentence into clauses, each with its subject.

The parse says where a subject is. Where the model trips over an unknown name or a missing full stop, word order does.
"""

from collections.abc import Iterator
from typing import NamedTuple

from citeloom_extractor.assertions.lexicon import Phrases, listed
from citeloom_extractor.assertions.model import ParsedWord, Words
from citeloom_extractor.assertions.names import name_at
from citeloom_extractor.assertions.relations import wordings_in
from citeloom_extractor.assertions.verbs import KNOWN_FORMS, base_and_form

LONGEST_SUBJECT = 12

AUXILIARIES, CONJUNCTIONS = listed("auxiliaries"), listed("conjunctions")
OPENERS = CONJUNCTIONS | listed("conditions") | listed("question_words") | {"when", "that"}
INTERJECTIONS, FILLERS = listed("interjections"), Phrases("fillers")
ADVERBS = (
    listed("fillers") | listed("doubts") | listed("endings") | listed("sidelines") | {"no", "longer", "not", "never"}
)
FAVOURITE = listed("favourite_words")
CLOSING_MARKS = frozenset("%$€£+#)\"'")
SUBJECT_PRONOUNS = frozenset({"i", "we", "he", "she", "they"})
# They carry the subject on to another verb.
COORDINATORS = frozenset({"and", "but", "or", "then", "so", "&", ",", ";", "-"})


class Clause(NamedTuple):
    # What stands before the subject, such as "but now" or "In Q2,".
    lead: Words
    # Empty where the writer dropped it.
    subject: Words
    # From the verb on.
    body: Words
    # Whether the subject is that of the clause before.
    is_continued: bool = False


class _Opening(NamedTuple):
    start: int
    verb: int


def clauses_of(words: Words) -> list[Clause]:
    openings = list(_openings(words))
    floors = [0, *(opening.verb + 1 for opening in openings)]
    starts = [_lead_start(words, floor, opening.start) for floor, opening in zip(floors, openings, strict=False)]
    clauses: list[Clause] = []
    for opening, start, end in zip(openings, starts, [*starts[1:], len(words)], strict=False):
        is_continued = opening.start == opening.verb and bool(clauses)
        subject = clauses[-1].subject if is_continued else words[opening.start : opening.verb]
        clauses.append(Clause(words[start : opening.start], subject, words[opening.verb : end], is_continued))
    return clauses


def _openings(words: Words) -> Iterator[_Opening]:
    parsed = _parsed_subjects(words)
    place, last = 0, None
    while place < len(words):
        # What follows "my name is" completes it, whatever the parse says.
        completes = last and last.start < last.verb == place - 1 and words[last.verb].low in AUXILIARIES
        verb = None if words[place].is_quoted or completes else _verb_after_subject(words, place, parsed)
        if verb is None and _is_bare_verb(words, place, last.verb if last else None):
            verb = place
        if verb is not None and verb < len(words):
            yield (last := _Opening(place, verb))
            place = verb
        place += 1


def _parsed_subjects(words: Words) -> dict[int, int]:
    """Where each subject of the parse starts, and where it ends."""
    edges = {word.index: [word.index, word.index] for word in words if word.dep in ("nsubj", "nsubjpass", "expl")}
    for word in words:
        above = word
        for _ in range(LONGEST_SUBJECT):
            if above.index in edges and not (word.is_time or word.low in INTERJECTIONS or word.low in ADVERBS):
                edge = edges[above.index]
                edge[:] = min(edge[0], word.index), max(edge[1], word.index)
            above = words[above.head]
    return {
        first: last + 1
        for index, (first, last) in edges.items()
        if last < words[index].head and _is_finite(words, last + 1) and words[first].low not in OPENERS - {"that"}
    }


def _is_finite(words: Words, place: int) -> bool:
    """In "saw the kids playing", the kids open no clause."""
    verb = next(
        (word for word in words[place:] if word.low not in ADVERBS and word.tag != "RB" and not word.is_time), None
    )
    if verb is None:
        return False
    return verb.low in AUXILIARIES or verb.tag in ("VBZ", "VBD", "VBP", "MD") or (verb.is_verb and verb.dep == "ROOT")


def _verb_after_subject(words: Words, place: int, parsed: dict[int, int]) -> int | None:
    word, before = words[place], words[place - 1]
    if word.low in SUBJECT_PRONOUNS:
        return place + 1
    opens_part = place == 0 or before.is_mark or before.is_time or before.low in OPENERS | ADVERBS | {"days"}
    if verb := (opens_part or place in parsed) and _verb_after_possession(words, place):
        return verb
    if verb := opens_part and _verb_after_name(words, place):
        return verb
    is_verb_itself = place == 0 and word.low in KNOWN_FORMS and KNOWN_FORMS[word.low][1] == "past"
    return None if is_verb_itself else parsed.get(place)


def _verb_after_possession(words: Words, place: int) -> int | None:
    """As in "my favourite editor is", "my cousin Tavi hates" and "my wife and I live"."""
    if words[place].low not in ("my", "our"):
        return None
    for end in range(place + 2, min(len(words) - 1, place + LONGEST_SUBJECT)):
        before, word, following = words[end - 1 : end + 2]
        if word.low in ("and", "&") and following.low == "i":
            return end + 2 if place == 0 or words[place - 1].low not in ("and", ",") else None
        is_inflected = _is_inflected(word) and (before.has_capital or word.tag in ("VBZ", "VBD"))
        if word.low in AUXILIARIES or is_inflected or (word.low, following.low) == ("used", "to"):
            return _with_adverbs(words, end)
        sets_off_name = word.text == "," and (before.has_capital or following.has_capital)
        is_verb = word.is_verb and word.dep not in ("amod", "compound", "nsubj") and before.low not in FAVOURITE
        if is_verb or word.low in SUBJECT_PRONOUNS | OPENERS or (word.is_mark and not sets_off_name):
            break
    return None


def _with_adverbs(words: Words, verb: int) -> int:
    """The "no longer" of "my sister no longer lives" belongs to the verb."""
    while words[verb - 1].low in ADVERBS:
        verb -= 1
    return verb


def _verb_after_name(words: Words, place: int) -> int | None:
    end = place + len(name_at(words[place:]))
    rest = [word for word in words[end : end + LONGEST_SUBJECT] if word.low not in ADVERBS]
    if end == place or len(rest) < 2 or _is_inflected(words[place]):
        return None
    if rest[0].low == "and" and rest[1].low == "i" and place == 0:
        return end + 2
    is_mistagged = rest[0].tag == "NNS" and rest[0].text.islower() and rest[1].tag in ("DT", "PRP$")
    return end if rest[0].low in AUXILIARIES or _is_inflected(rest[0]) or is_mistagged else None


def _is_inflected(word: ParsedWord) -> bool:
    return word.low in KNOWN_FORMS and KNOWN_FORMS[word.low][1] in ("present", "past")


def _is_bare_verb(words: Words, place: int, last_verb: int | None) -> bool:
    """Whether a verb with no subject of its own opens a clause: "Just moved to X", "... and work at Y"."""
    word = words[place]
    if word.is_quoted or word.is_time or (word.has_capital and place > 0):
        return False
    if not (word.is_verb or word.low in KNOWN_FORMS or word.low in ("used", "can")):
        return False
    before = _without_adverbs(words[0 if last_verb is None else last_verb + 1 : place])
    if last_verb is None:
        return not before or before[-1].is_mark or before[-1].low in INTERJECTIONS
    # The "so" of "I am so tired" joins nothing.
    is_degree = len(before) == 1 and words[last_verb].low in AUXILIARIES
    return bool(before) and before[-1].low in COORDINATORS and not is_degree and _is_parallel(words, place, last_verb)


def _is_parallel(words: Words, place: int, last_verb: int) -> bool:
    """Whether a verb after "and" stands beside the clause's own, and is not part of its object."""
    word, rest, earlier = words[place], words[place + 1 :], words[last_verb:place]
    base, form = base_and_form(word)
    if form == "ing":
        has_name = any(each.has_capital for each in rest[:3])
        return _has_wording(base, rest) and (has_name or words[last_verb].low == "am")
    if form == "base" and (not rest or rest[0].is_mark):
        return False
    # "I want to move and find a job" is one wish.
    is_in_wish = any(
        b.low == "to" and c.tag == "VB" and a.low != "used"
        for a, b, c in zip(earlier, earlier[1:], earlier[2:], strict=False)
    )
    if form == "base" and is_in_wish and words[place - 1].low in ("and", "or", ","):
        return False
    return word.low in AUXILIARIES or (word.is_verb and word.dep != "amod") or _has_wording(base, rest)


def _has_wording(verb: str, rest: Words) -> bool:
    following = [word for word in rest[:LONGEST_SUBJECT] if word.low not in ADVERBS]
    return any(size or (following and following[0].has_capital) for _, size in wordings_in(verb, following))


def _without_adverbs(words: Words) -> list[ParsedWord]:
    return [word for word in FILLERS.removed_from(words) if not word.is_time and word.low not in ADVERBS]


def _lead_start(words: Words, floor: int, subject: int) -> int:
    """Adverbs and dates between two clauses go with the second only after a conjunction or a mark."""
    if floor == 0:
        return 0
    kept = _without_adverbs(words[floor:subject])
    start = subject
    for word in reversed(kept):
        is_inverted = word.low in AUXILIARIES and (word is kept[-1]) and _opens_question(words, word.index)
        is_joint = word.is_mark and word.text not in CLOSING_MARKS
        if not (is_joint or word.low in OPENERS or word.low in INTERJECTIONS or is_inverted):
            break
        start = word.index
    while start > floor and words[start - 1].low in ("now", "nowadays") and start == subject:
        start -= 1
    return start


def _opens_question(words: Words, place: int) -> bool:
    return words[place - 1].is_mark or words[place - 1].low in OPENERS
