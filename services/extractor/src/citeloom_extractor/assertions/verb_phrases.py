"""A clause's verb, with what its auxiliaries and adverbs make of it: tense, negation, doubt, a start or an end."""

from dataclasses import dataclass, replace
from typing import Literal

from citeloom_extractor.assertions.clauses import AUXILIARIES, FAVOURITE, FILLERS, Clause
from citeloom_extractor.assertions.lexicon import Phrases, listed
from citeloom_extractor.assertions.model import ParsedWord, Words, lowered
from citeloom_extractor.assertions.verbs import KNOWN_FORMS, Form, base_and_form

ENDINGS, SIDELINES, DOUBTS = Phrases("endings"), Phrases("sidelines"), listed("doubts")
SECOND_JOBS, SUCCESSES = Phrases("second_jobs"), Phrases("successes")
DOUBTING_MODALS = frozenset({"would", "could", "might", "may", "should", "must"})
# What may open the object of "have got".
POSSESSED = listed("number_words") | {"a", "an", "some", "no", "another"}
ARRANGEMENTS = frozenset({"going to", "due to", "set to", "about to", "scheduled to"})
PHASES: dict[str, Literal["starts", "ends"]] = {
    **dict.fromkeys(("start", "begin", "take up", "end up", "resume"), "starts"),
    **dict.fromkeys(("stop", "quit", "give up", "cease"), "ends"),
}


@dataclass(slots=True)
class Verb:
    word: ParsedWord
    base: str = ""
    form: Form = "base"
    # What follows, without dates and filler words.
    rest: Words = ()
    tense: Literal["past", "present", "future"] = "present"
    phase: Literal["starts", "ends"] | None = None
    is_perfect: bool = False
    is_progressive: bool = False
    is_negated: bool = False
    is_doubtful: bool = False
    # "Used to".
    is_former: bool = False
    # "Can".
    is_ability: bool = False
    is_sideline: bool = False


def verb_of(clause: Clause, previous: Verb | None) -> Verb | None:
    around = [*clause.lead, *clause.body]
    words = [word for word in clause.body if not word.is_time]
    words = SIDELINES.removed_from(ENDINGS.removed_from(FILLERS.removed_from(words)))
    verb = Verb(clause.body[0], is_sideline=_is_sideline(clause))
    # With no subject between them, the "never" of "but never tried" stands in the lead.
    verb.is_negated = any(word.low in ("not", "never") for word in clause.lead[-2:])
    while words and not _is_equation(clause, words) and (taken := _take_helper(verb, words)):
        words = words[taken:]
    if not words or not (words[0].is_verb or words[0].low in KNOWN_FORMS or words[0].is_noun):
        return None
    verb.base, verb.form = base_and_form(words[0])
    verb.word, verb.rest = words[0], words[1:]
    verb.is_doubtful |= any(word.low in DOUBTS for word in (*verb.rest[:1], *verb.rest[-2:]))
    if verb.form == "past" and not verb.is_perfect and verb.tense == "present":
        verb.tense = "past"
    verb.is_progressive |= verb.form == "ing" and verb.phase is None
    if verb.rest and verb.rest[0].low in ("not", "never", "no"):
        verb.is_negated, verb.rest = True, verb.rest[1:]
    if verb.base == "give":  # "I gave my bicycle away."
        verb.rest = sorted(verb.rest, key=lambda word: word.low not in ("away", "up"))
    if verb.base == "be" and verb.is_perfect and lowered(verb.rest[:1]) == "to":
        verb.base = "go"
    if ENDINGS.found_in(around) and verb.tense == "present":
        verb.phase, verb.is_negated = "ends", False
    return _with_shared_helpers(verb, clause, previous) if clause.is_continued and previous else verb


def _is_equation(clause: Clause, words: Words) -> bool:
    """In "my hobby is running", nobody runs."""
    names_activity = any(
        word.low in FAVOURITE or word.lemma in ("hobby", "pastime", "goal", "aim") for word in clause.subject
    )
    return names_activity and words[0].low in ("is", "are", "was", "were")


def _is_sideline(clause: Clause) -> bool:
    """An opening "Also," only adds a remark."""
    return SECOND_JOBS.found_in(clause.body) or SIDELINES.found_in(
        [*clause.lead[-1:], *clause.body] if clause.is_continued else clause.body
    )


def _with_shared_helpers(verb: Verb, clause: Clause, previous: Verb) -> Verb:
    """In "I used to live here and work there", the working is over too."""
    joint = lowered(clause.lead)
    is_bare = clause.body[0].low not in AUXILIARIES and verb.form == previous.form and verb.phase is None
    if not is_bare or joint not in ("and", "or", ",", ", and", ", or"):
        return verb
    is_shared = joint.endswith("or")
    return replace(
        verb,
        tense=previous.tense,
        is_former=previous.is_former,
        is_doubtful=verb.is_doubtful or previous.is_doubtful,
        is_ability=previous.is_ability,
        is_negated=verb.is_negated or (previous.is_negated and is_shared),
        phase=previous.phase if is_shared else None,
    )


def _take_helper(verb: Verb, words: list[ParsedWord]) -> int:
    """Notes what the opening words do to the verb that follows. Gives their number, or 0 at the main verb."""
    word = words[0]
    if word.low in ("not", "never"):
        verb.is_negated = not lowered(words[:2]).endswith("only")
    elif word.low in DOUBTS:
        verb.is_doubtful = True
    elif word.low == "once":
        verb.is_former = True
    elif word.low in ("will", "shall"):
        verb.tense = "future"
    elif word.low == "can":
        verb.is_ability = True
    elif word.low in DOUBTING_MODALS:
        return _take_modal(verb, words)
    elif lowered(words[:2]) in ("used to", "use to") and len(words) > 2:
        verb.is_former, verb.tense = True, "past"
        return 2
    elif not (
        word.is_mark
        or (word.tag == "RB" and word.low not in KNOWN_FORMS)
        or word.low in ("back", "only", "busy", "since")
    ):
        return _take_success(verb, words) or _take_auxiliary(verb, words) or _take_phase(verb, words)
    return 1


def _take_modal(verb: Verb, words: list[ParsedWord]) -> int:
    if lowered(words[:3]) in ("would like to", "would love to"):
        words[1] = replace(words[1], low="want", lemma="want")
    else:
        verb.is_doubtful = True
    return 1


def _take_success(verb: Verb, words: Words) -> int:
    """ "I managed to finish" is "I finished"."""
    size = SUCCESSES.size_at(words, 0)
    if not size or verb.is_perfect or size == len(words) or not _is_infinitive(words[size]):
        return 0
    verb.tense = "past"
    return size


def _take_auxiliary(verb: Verb, words: list[ParsedWord]) -> int:
    base, form = base_and_form(words[0])
    after = [word for word in words[1:6] if not _is_adverb(word)]
    if not after or base not in ("be", "have", "do"):
        return 0
    following, following_form = after[0], base_and_form(after[0])[1]
    is_verb = (following.is_verb or following.low in KNOWN_FORMS) and not following.has_capital
    if base == "do" and (words[1].low == "not" or following.tag == "VB" or following.low in ("live", "work", "like")):
        pass
    elif base == "have" and following.low == "got" and len(after) > 1 and form != "past" and after[1].low in POSSESSED:
        # "I have got a dog" is "I have a dog".
        words[words.index(following)] = replace(following, low="have", lemma="have")
    elif base == "have" and is_verb and following_form == "past":
        verb.is_perfect = True
    elif base == "be" and lowered(after[:2]) in ARRANGEMENTS and len(after) > 2 and _is_infinitive(after[2]):
        verb.tense, verb.is_doubtful = "future", verb.is_doubtful or form == "past"
        verb.is_negated |= words[1].low in ("not", "never")
        return words.index(after[2])
    elif not (base == "be" and is_verb and following_form == "ing"):
        return 0
    if form == "past" and words[0].low != "been":
        verb.tense = "past"
    return 1


def _take_phase(verb: Verb, words: Words) -> int:
    """As in "started working" and "gave up smoking"."""
    base, form = base_and_form(words[0])
    size = 2 if len(words) > 1 and words[1].low == "up" else 1
    phase = PHASES.get(f"{base} up" if size == 2 else base)
    if phase is None or len(words) <= size:
        return 0
    if words[size].low == "to" and len(words) > size + 1 and _is_infinitive(words[size + 1]) and phase == "starts":
        size += 1
    elif base_and_form(words[size])[1] != "ing" or words[size].has_capital:
        return 0
    verb.phase, verb.is_progressive = phase, form == "ing"
    if form == "past" and not verb.is_perfect and verb.tense == "present":
        verb.tense = "past"
    return size


def _is_adverb(word: ParsedWord) -> bool:
    return (
        word.low in ("not", "never", "back", "busy", "since")
        or word.low in DOUBTS
        or (word.tag == "RB" and word.low.endswith("ly"))
    )


def _is_infinitive(word: ParsedWord) -> bool:
    return not word.has_capital and (word.tag == "VB" or KNOWN_FORMS.get(word.low, ("", ""))[0] == word.low)
