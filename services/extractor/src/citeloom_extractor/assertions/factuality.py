"""Which clauses the writer vouches for: not a question, a supposition, a condition or another's word."""

from collections.abc import Iterator, Sequence

from citeloom_extractor.assertions.clauses import ADVERBS, AUXILIARIES, Clause
from citeloom_extractor.assertions.lexicon import Phrases, listed
from citeloom_extractor.assertions.model import Words
from citeloom_extractor.assertions.verbs import base_and_form

SUPPOSITIONS, COURTESIES, RETRACTIONS = Phrases("suppositions"), Phrases("courtesies"), Phrases("retractions")
CONDITIONS, QUESTION_WORDS, DOUBTS = listed("conditions"), listed("question_words"), listed("doubts")
SAYING, DOUBTING = listed("saying_verbs"), listed("doubting_verbs")
# After one of these, the writer speaks for themself again.
TURNS = frozenset({"but", "though", "although", "however", ";", "actually"})
# What is said after one of these is taken as given, even in a question.
GIVENS = frozenset({"since", "because", "given"})
# "Tavi told me that ...": the verb may stand this far from the clause that it governs.
REACH = 4


def asserted(words: Words, clauses: Sequence[Clause]) -> Iterator[Clause]:
    if RETRACTIONS.found_in(words[-REACH:]):
        return
    is_suspended = False
    for place, clause in enumerate(clauses):
        lead = {word.low for word in clause.lead}
        before = words[: (clause.body if clause.is_continued else clause.subject or clause.body)[0].index]
        previous = clauses[place - 1] if place else None
        following = clauses[place + 1] if place + 1 < len(clauses) else None
        if SUPPOSITIONS.found_in(before):
            return
        is_suspended = (is_suspended and lead.isdisjoint(TURNS | GIVENS)) or (
            _is_condition(clause, words) or _is_question(clause) or _is_reported(clause, before, previous)
        )
        is_qualified = following is not None and _is_condition(following, words) and _governs(following)
        is_asked = following is None and _is_only_asked(clause)
        if not (is_suspended or is_qualified or is_asked or lead & DOUBTS or _is_relative(clause)):
            yield clause


def is_supposition(words: Words) -> bool:
    """Whether a sentence sets up a make-believe that the next ones go on with."""
    return SUPPOSITIONS.found_in(words[:2]) and words[0].low not in ("for", "according")


def _is_condition(clause: Clause, words: Words) -> bool:
    opener = next((word for word in clause.lead if word.low in CONDITIONS and not word.is_time), None)
    return opener is not None and not COURTESIES.size_at(words, opener.index)


def _governs(condition: Clause) -> bool:
    """In "I live here, and if it rains I stay in", the condition looks forward."""
    return not any(word.low in ("and", "but", "so", "until", "till") for word in condition.lead)


def _is_question(clause: Clause) -> bool:
    lead = [word for word in clause.lead if word.low not in ADVERBS]
    if not clause.subject:
        return clause.body[0].low in AUXILIARIES - {"am", "have", "was", "do"}
    follows_auxiliary = bool(lead) and lead[-1].low in AUXILIARIES
    return follows_auxiliary or (bool(lead) and lead[0].index == 0 and lead[0].low in QUESTION_WORDS)


def _is_only_asked(clause: Clause) -> bool:
    """ "I live in Oskby?" asks. "I live in Oskby, any tips?" states, and then asks."""
    marks = [word.text for word in clause.body if word.is_mark]
    is_given = any(word.low in GIVENS for word in clause.lead)
    if not clause.subject:
        return "?" in marks
    return not is_given and "?" in marks and marks[0] not in (",", "-", "–", "—", ";")


def _is_reported(clause: Clause, before: Words, previous: Clause | None) -> bool:
    if clause.is_continued or any(word.low in TURNS | {"and", "so"} for word in clause.lead):
        return False
    floor = previous.body[0].index if previous else 0
    near = [word for word in before[floor:] if not word.is_time][-REACH:]
    verbs = {base_and_form(word)[0] for word in near if not word.is_noun or word.index == 0 or word.tag == "NNS"}
    is_negated = any(word.low in ("not", "never") for word in near)
    is_own_word = previous is None or not previous.subject or previous.subject[-1].low == "i"
    is_parted = any(word.is_mark for word in clause.lead)
    if verbs & DOUBTING or (is_negated and any(word.low in ("true", "sure", "like") for word in near)):
        return not is_parted
    is_command = bool(near) and near[0].index == 0 and near[0].low in ("say", "write", "tell", "reply")
    return bool(verbs & SAYING) and (is_negated or is_command or not is_own_word)


def _is_relative(clause: Clause) -> bool:
    """As in "what I want", and "when I travel", which only sets a scene."""
    if any(word.low in QUESTION_WORDS - {"where"} for word in (*clause.lead[-1:], *clause.subject[:1])):
        return True
    is_scene = any(word.low in ("when", "before", "after") and not word.is_time for word in clause.lead[-1:])
    return is_scene and not any(word.tag == "VBD" and word.lemma != "be" for word in clause.body[:2])


def stands_alone(words: Words, clause: Clause, previous: Clause | None) -> bool:
    """False where it may be a relative clause, as in "the cake I made", or may go on from another than the last."""
    if clause.is_continued and previous:
        verb = next((word for word in clause.body if word.dep == "conj"), None)
        return verb is None or verb.head >= previous.body[0].index
    start = clause.subject[0].index if clause.subject else 0
    before = words[start - 2] if start > 1 and words[start - 1].low in ("that", "where") else words[start - 1]
    return start == 0 or before.is_time or not before.is_noun
