"""Whether a statement in no known wording says enough to be kept."""

from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Words
from citeloom_extractor.assertions.names import is_name_word
from citeloom_extractor.assertions.objects import Object
from citeloom_extractor.assertions.phrases import PREPOSITIONS, is_concrete, noun_phrase
from citeloom_extractor.assertions.statements import Statement, Timing

IDLE_VERBS, HAPPENINGS = listed("idle_verbs"), listed("happenings")


def is_worth_keeping(statement: Statement, found: Object, timing: Timing) -> bool:
    """Prose is written to inform. Most of a chat is there to be friendly, so it must show that it informs."""
    if statement.text.kind == "text" and not statement.subject.is_speaker:
        return statement.verb.base not in listed("doubting_verbs") | listed("saying_verbs") - {"write", "report", "add"}
    subject, verb = statement.subject, statement.verb
    is_specific = _is_specific(found.words)
    if verb.base in IDLE_VERBS and not (verb.base in HAPPENINGS and (is_specific or timing.start)):
        return False
    if subject.is_common:
        return is_specific and (_has_number(found.words) or verb.base == "be")
    start = next((n for n, word in enumerate(found.words) if word.low not in PREPOSITIONS), 0)
    phrase = noun_phrase(found.words[start:])
    if _has_number(phrase):
        return True
    return is_concrete(phrase) and (phrase[-1].is_noun or is_name_word(phrase[-1]) or phrase[-1].tag == "VBG")


def _is_specific(words: Words) -> bool:
    return _has_number(words) or any(map(is_name_word, words))


def _has_number(words: Words) -> bool:
    return any(character.isdigit() for word in words for character in word.text)
