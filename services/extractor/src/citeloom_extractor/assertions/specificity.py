"""Whether a statement in no known wording is specific enough to keep."""

from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import ParsedWord, Words, lowered
from citeloom_extractor.assertions.names import is_name_word
from citeloom_extractor.assertions.objects import Object
from citeloom_extractor.assertions.phrases import PREPOSITIONS, is_concrete, is_vague, noun_phrase
from citeloom_extractor.assertions.statements import AssertedClause, Timing

IDLE_VERBS, HAPPENINGS, QUALITIES = listed("idle_verbs"), listed("happenings"), listed("passing_qualities")
GENERIC_NOUNS, LIGHT_VERBS = listed("generic_nouns"), listed("light_verbs")
OPINION_VERBS = listed("doubting_verbs") | {"say", "tell", "claim", "insist", "ask"}
# Two details make a deed worth knowing: "baked a pie" and "baked rye bread" do, and "ate good food" does not.
ENOUGH_DETAILS = 2


def is_salient(statement: AssertedClause, found: Object, timing: Timing) -> bool:
    """Prose is written to inform. Most of a chat is there to be friendly, so it must show that it informs."""
    subject, verb, words = statement.subject, statement.verb, found.words
    if statement.text.kind == "text" and not subject.is_speaker:
        return verb.base not in OPINION_VERBS
    if subject.is_common:
        return (
            _has_number(words) or (verb.base == "be" and verb.tense == "present" and _has_name(words))
        ) and verb.base not in OPINION_VERBS
    start = next((n for n, word in enumerate(words) if word.low not in PREPOSITIONS), 0)
    phrase = noun_phrase(words[start:])
    if not _is_substantial(phrase) or _is_idle(statement, words):
        return False
    if verb.base == "be":
        return _describes(statement, phrase)
    if not verb.word.in_dictionary and verb.form != "past":
        return False
    if verb.base == "have" and timing.is_event and not statement.when.words and not _has_name(words):
        return False
    is_habit = not (timing.is_event or verb.is_progressive or verb.tense == "future" or statement.is_ahead)
    if is_habit and lowered(statement.clause.subject) == "we":
        return _has_name(words) or _has_number(words)
    is_outing = verb.base in ("go", "visit") and phrase[0].low not in ("a", "an")
    return _details(statement, phrase, words) + (is_outing or (is_habit and phrase[0].low != "the")) >= ENOUGH_DETAILS


def _is_substantial(phrase: Words) -> bool:
    if not phrase or _has_number(phrase):
        return bool(phrase) and phrase[-1].lemma not in ("minute", "second", "hour", "time")
    head = phrase[-1]
    is_thing = head.is_noun or is_name_word(head) or head.tag == "VBG" or head.low in listed("colours")
    return is_concrete(phrase) and is_thing


def _is_idle(statement: AssertedClause, words: Words) -> bool:
    verb = statement.verb
    if lowered(verb.rest[:1]) == "to" and (
        verb.rest[0].tag == "TO" or verb.base in ("have", "get")
    ):  # "I had to leave", "I wanted to show".
        return True
    if verb.base == "keep" and noun_phrase(words) == words and words[-1].is_noun:  # "I keep bees."
        return False
    has_details = sum(map(_is_detail, words)) >= ENOUGH_DETAILS and verb.tense == "past"
    is_specific = _has_name(words) or _has_number(words) or statement.when.words is not None or has_details
    return verb.base in IDLE_VERBS and not (verb.base in HAPPENINGS and is_specific)


def _describes(statement: AssertedClause, phrase: Words) -> bool:
    """With "to be", a chat mostly gives a mood or a figure of speech."""
    verb = statement.verb
    if verb.rest[0].tag == "VBN":
        return statement.when.words is not None or (verb.rest[0].low in listed("telling_participles"))
    if phrase[0] is not verb.rest[0]:
        return (
            verb.rest[0].low in ("in", "at", "on")
            and (_has_name(phrase) or _has_number(phrase))
            and not statement.subject.is_speaker
        )
    if verb.tense == "past" or verb.is_perfect:
        return not statement.subject.is_speaker and (_has_name(phrase) or _has_number(phrase))
    is_plain = phrase[0].low in ("a", "an") and all(map(_is_detail, phrase[1:]))
    return is_plain or _has_name(phrase) or _has_number(phrase) or phrase[-1].low in listed("colours")


def _details(statement: AssertedClause, phrase: Words, words: Words) -> int:
    has_date = statement.when.words is not None
    # What "we" did is mostly one step of a story that has been dated or placed already.
    is_telling = statement.verb.base not in LIGHT_VERBS and lowered(statement.clause.subject) != "we"
    is_particular = phrase[0].low in ("my", "our", "his", "her") or (phrase[0].low in ("a", "an") and is_telling)
    is_step = (
        statement.verb.base in LIGHT_VERBS
        and statement.verb.base != "go"
        and statement.verb.tense == "past"
        and not has_date
    )
    return sum(map(_is_detail, words)) + _has_name(words) + _has_number(words) + has_date + is_particular - is_step


def _is_detail(word: ParsedWord) -> bool:
    is_content = word.is_noun or word.tag == "JJ" or (word.tag == "VBG" and word.lemma not in IDLE_VERBS)
    return is_content and not is_vague(word) and word.low not in QUALITIES and word.lemma not in GENERIC_NOUNS


def _has_name(words: Words) -> bool:
    return any(map(is_name_word, words))


def _has_number(words: Words) -> bool:
    return any(character.isdigit() for word in words for character in word.text)
