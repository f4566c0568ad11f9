"""Readers of the objects that tell what someone speaks, likes, does, wants and has."""

from collections.abc import Iterator
from dataclasses import replace

from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Words, lowered
from citeloom_extractor.assertions.names import is_name_word, kind_of, name_at
from citeloom_extractor.assertions.objects import Object, Reader, proper_name, without_qualities
from citeloom_extractor.assertions.phrases import (
    PREPOSITIONS,
    after,
    core_of,
    extent,
    is_concrete,
    is_too_wide,
    is_vague,
    listed_phrases,
    noun_phrase,
    points_elsewhere,
    with_complement,
)
from citeloom_extractor.assertions.verbs import as_gerund, base_and_form

LANGUAGES, DIETS, TRAITS, GAMES = listed("languages"), listed("diets"), listed("traits"), listed("games")
RELATIVES = listed("relatives") | listed("partners")
OCCASIONS, IDLE_VERBS = listed("occasions"), listed("idle_verbs")


def _language(words: Words) -> Iterator[Object]:
    for phrase in listed_phrases(words):
        if phrase[-1].low in LANGUAGES or phrase[-1].entity == "LANGUAGE":
            yield Object(phrase[-1:], phrase[-1:], "topic")


def _spoken(words: Words) -> Iterator[Object]:
    for phrase in listed_phrases(words):
        if name := phrase[-1:] if phrase[-1].low in LANGUAGES else proper_name(phrase):
            yield Object(name, name, "topic")


def _things(words: Words) -> Iterator[Object]:
    for phrase in listed_phrases(words):
        if is_concrete(phrase) and not is_too_wide(words, phrase):
            whole = with_complement(words, phrase)
            yield Object(whole, core_of(whole), "thing")


def _irritants(words: Words) -> Iterator[Object]:
    """An allergy to "animals with fur" is none to animals."""
    for found in _things(words):
        rest = after(words, found.words)
        narrowing = noun_phrase(rest[1:]) if lowered(rest[:1]) == "with" else ()
        yield found._replace(words=[*found.words, rest[0], *narrowing]) if narrowing else found


def _allergen(words: Words) -> Iterator[Object]:
    for phrase in listed_phrases(words):
        cause = without_qualities(phrase[:-1])
        if cause and phrase[-1].low in ("allergy", "allergies", "intolerance", "intolerant"):
            yield Object(cause, cause, "thing")


def _one_of(choices: frozenset[str]) -> Reader:
    def read(words: Words) -> Iterator[Object]:
        for phrase in listed_phrases(words):
            core = [word for word in core_of(phrase) if word.low not in ("diet", "strict", "strictly", "fully")]
            rest = after(words, phrase)
            if len(core) == 1 and core[0].low in choices and not (rest and rest[0].low in ("to", "in", "with", "by")):
                yield Object(core, core, None)

    return read


def _liked(words: Words) -> Iterator[Object]:
    if lowered(words[:2]) == "to go" and lowered(words[2:3]).endswith("ing"):
        words = words[2:]
    if words and words[0].low == "to":
        words = words[1:]
        for found in _action(words):
            is_pastime = words[0].lemma in listed("pastime_verbs") and not noun_phrase(found.words[1:])
            activity = [as_gerund(words[0]), *found.words[1:]]
            yield Object(activity, activity[:1], "preference") if is_pastime else Object(activity, activity, None)
        return
    if lowered(words[:1]) == "going" and words[1:] and words[1].low.endswith("ing"):
        words = words[1:]
    for phrase in listed_phrases(words):
        tail = extent(words[words.index(phrase[0]) :])
        following = after(words, phrase[:1])[:1]
        if phrase[0].tag == "VBG" and following and not (following[0].is_mark or following[0].low in ("and", "or")):
            yield from _activity(tail or phrase, phrase)
            return
        # "I love the colours" is said of something at hand.
        is_at_hand = phrase[0].low in ("the", "my", "our", "a", "an") and not _is_generic(phrase)
        if is_at_hand and phrase[0].low == "the":
            return
        if (
            is_concrete(phrase)
            and not (is_at_hand or is_too_wide(words, phrase))
            and (phrase[-1].tag != "JJ" or (len(phrase) == 1 and phrase[0].dep != "acomp"))
        ):
            whole = with_complement(words, phrase)
            yield Object(whole, core_of(whole), kind_of(whole) if all(map(is_name_word, whole)) else "preference")


def _is_generic(phrase: Words) -> bool:
    return all(map(is_name_word, core_of(phrase))) or phrase[-1].lemma in GAMES | listed("generic_things")


def _activity(words: Words, phrase: Words) -> Iterator[Object]:
    is_pastime = len(phrase) == 1 and phrase[0].lemma in listed("pastime_verbs")
    is_at_hand = len(words) == 3 and words[1].low == "the" and not _is_generic(words[1:])
    if is_pastime or (words[0].lemma not in IDLE_VERBS and not is_at_hand and _has_substance(words[1:])):
        yield Object(words, phrase if is_pastime else words, "preference" if is_pastime else None)


def _played(words: Words) -> Iterator[Object]:
    return (found._replace(kind="topic") for found in _things(words) if found.words[-1].lemma not in ("role", "card"))


def _pastime(words: Words) -> Iterator[Object]:
    return (found._replace(kind="topic") for found in _things(words))


def _skill(words: Words) -> Iterator[Object]:
    if lowered(words[:2]) == "how to" or lowered(words[:1]) == "to":
        size = 2 if words[0].low == "how" else 1
        yield from (found._replace(words=[*words[:size], *found.words]) for found in _action(words[size:]))
    else:
        yield from _pastime(words)


def _action(words: Words) -> Iterator[Object]:
    action = extent(words[1:] if words and words[0].low == "to" else words)
    if not action or action[0].low in PREPOSITIONS or action[0].has_capital:
        return
    if action[0].tag == "VBG":  # "I dream of sailing round the world."
        action = [replace(action[0], text=base_and_form(action[0])[0]), *action[1:]]
    is_pastime = action[0].lemma in listed("pastime_verbs") | {"retire", "adopt", "emigrate", "graduate"}
    is_idle = action[0].lemma in IDLE_VERBS - listed("happenings")
    if not is_idle and (_has_substance(action[1:]) or (is_pastime and len(action) == 1)):
        yield Object(action, action, None)


def _has_substance(words: Words) -> bool:
    """Whether the first noun phrase is worth keeping."""
    start = next((n for n, word in enumerate(words) if word.low not in PREPOSITIONS and word.tag != "RB"), len(words))
    phrase = noun_phrase(words[start:])
    if (
        phrase
        and phrase[-1].tag in ("VB", "VBG", "VBN")
        and phrase[-1].lemma not in listed("pastime_verbs")
        and phrase[-1].in_dictionary
    ):  # "Help build a school."
        return _has_substance(after(words, phrase))
    return is_concrete(phrase) and (phrase[-1].tag != "JJ" or phrase[-1].has_capital)


def _possession(words: Words) -> Iterator[Object]:
    for phrase in listed_phrases(words):
        head, rest = phrase[-1], after(words, phrase)
        if not is_concrete(phrase) or head.lemma in OCCASIONS or not (head.is_noun or not head.in_dictionary):
            return
        whole = with_complement(words, phrase)
        is_named = len(rest) > 1 and rest[0].low in ("named", "called")
        is_wide = head.lemma in listed("generic_nouns") and len(without_qualities(whole)) < 3
        if is_vague(whole[-1]) or (is_wide and not is_named):
            return
        if name := (name_at(rest[1:]) or rest[1:2]) if is_named else ():
            yield Object([*phrase, rest[0], *name], name, "person" if head.lemma in RELATIVES else "thing")
        elif phrase[0].low == "some" and head.lemma not in listed("pets") and phrase[1].low != "new":
            return
        elif phrase[0].low not in ("the", "my", "our"):
            yield Object(with_complement(words, phrase), without_qualities(phrase), "thing")


def _belonging(words: Words) -> Iterator[Object]:
    """What is sold or given away is known already, so it may be "the" or "my" one."""
    for phrase in filter(is_concrete, listed_phrases(words)):
        if name := name_at(phrase[-1:]) if phrase[-2:-1] and phrase[-2].lemma in listed("pets") else ():
            yield Object(phrase, name, "thing")
        else:
            yield Object(with_complement(words, phrase), without_qualities(phrase), "thing")


def _anything(words: Words) -> Iterator[Object]:
    """The value of a favourite or of an attribute, which may be a title, a number or an address."""
    value = extent(words)
    cut = next(
        (n for n, word in enumerate(value) if n and word.low in ("and", "by", "for") and not word.is_quoted), None
    )
    value = [word for word in value[:cut] if not (word.is_quoted and word.is_mark)]
    if core_of(value) and not any(map(points_elsewhere, value)) and value[0].low not in PREPOSITIONS:
        is_name = name_at(core_of(value)) == core_of(value)
        yield Object(value, core_of(value), kind_of(value) if is_name else None)


def _detail(words: Words) -> Iterator[Object]:
    """ "My phone is broken" gives no new phone."""
    if any(
        word.is_noun or any(map(str.isdigit, word.text)) or "@" in word.text or word.has_capital for word in words[:3]
    ):
        yield from _anything(words)


def _nothing(words: Words) -> Iterator[Object]:
    if not words or words[0].is_mark:
        yield Object((), (), None)


READERS: dict[str, Reader] = {
    "action": _action,
    "allergen": _allergen,
    "anything": _anything,
    "belonging": _belonging,
    "detail": _detail,
    "diet": _one_of(DIETS),
    "irritants": _irritants,
    "language": _language,
    "liked": _liked,
    "nothing": _nothing,
    "pastime": _pastime,
    "played": _played,
    "possession": _possession,
    "skill": _skill,
    "spoken": _spoken,
    "things": _things,
    "trait": _one_of(TRAITS),
}
