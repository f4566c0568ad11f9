"""What the object of each known relation must look like. A reader that finds none lets the next wording try."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import regex

from citeloom_common.memory.assertions import EntityKind
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Words, lowered
from citeloom_extractor.assertions.names import is_name_word, kind_of, name_at
from citeloom_extractor.assertions.phrases import (
    PREPOSITIONS,
    VAGUE,
    after,
    core_of,
    extent,
    is_concrete,
    listed_phrases,
    noun_phrase,
    points_elsewhere,
    with_complement,
)

OLDEST = 120
LONGEST_PERSONAL_NAME = 4

DWELLINGS, RURAL, NOT_PLACES = listed("dwellings"), listed("rural_places"), listed("not_places")
ORGANISATIONS, SCHOOLS, CLUBS = listed("organisation_words"), listed("school_words"), listed("club_words")
JOBS, CALLINGS, LANGUAGES = listed("jobs"), listed("callings"), listed("languages")
DIETS, TRAITS, GAMES, PASTIMES = listed("diets"), listed("traits"), listed("games"), listed("pastimes")
QUALITIES = listed("passing_qualities") | listed("number_words")
RELATIVES = listed("relatives") | listed("partners")
OCCASIONS, IDLE_VERBS = listed("occasions"), listed("idle_verbs")
_AGE = regex.compile(
    r"(\d{1,3}|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|\w+teen)(?: years? old| years of age| yo| y/o)?(?: [,.!;-].*| and .*)?"
)
_JOB_ENDING = regex.compile(r"(?:er|or|ist|ian|ant|man)$")


class Object(NamedTuple):
    words: Words
    # The core, by which a repeat is known.
    value: Words
    kind: EntityKind | None


Reader = Callable[[Words], Iterator[Object]]


def proper_name(words: Words) -> Words:
    """A name, also in lower case if one of its words is in no dictionary."""
    if name := name_at(words[1:] if words and words[0].low == "the" else words):
        return name
    phrase = noun_phrase(words)
    is_unknown = any(not word.in_dictionary or word.tag.startswith("NNP") for word in phrase[:2])
    return phrase if is_unknown and core_of(phrase) == phrase and not any(map(points_elsewhere, phrase)) else ()


def _place(words: Words) -> Iterator[Object]:
    phrase = noun_phrase(words)
    rest = after(words, phrase) if phrase else ()
    if not phrase or any(map(points_elsewhere, phrase)) or any(word.tag == "POS" for word in phrase[-2:-1]):
        return
    if not is_name_word(phrase[-1]) and rest and rest[0].low in ("in", "near", "of", "called", "outside"):
        yield from _place(rest[1:])
    elif name := next((name_at(phrase[n:]) for n, word in enumerate(phrase) if is_name_word(word)), ()):
        if name[-1] is phrase[-1] or phrase[-1].lemma in DWELLINGS:
            yield Object(_with_region(name, rest), name, "place")
    elif phrase[0].low == "the" and phrase[-1].low in RURAL:
        yield Object(phrase, core_of(phrase), None)
    elif core_of(phrase) == phrase and phrase[-1].low not in NOT_PLACES and phrase[-1].tag not in ("VB", "VBG", "NNS"):
        yield Object(phrase, phrase, "place")
    elif name := proper_name(words):
        yield Object(name, name, "place")


def _with_region(name: Words, rest: Words) -> Words:
    region = name_at(rest[1:]) if rest and rest[0].text == "," else ()
    return [*name, rest[0], *region] if region and region[-1].entity == "GPE" else name


def _employer(words: Words) -> Iterator[Object]:
    phrase = noun_phrase(words)
    rest = after(words, phrase) if phrase else ()
    if rest and rest[0].low in ("called", "named"):
        phrase = noun_phrase(rest[1:])
    if not is_concrete(phrase) or (phrase[0].tag == "CD" and not phrase[0].has_capital):
        return
    if phrase[-1].low not in NOT_PLACES | {"free", "myself", "hours"} or len(core_of(phrase)) > 1:
        yield Object(phrase, core_of(phrase), "organisation")


def _company(words: Words) -> Iterator[Object]:
    name = proper_name(words) or noun_phrase(words)
    if not name or any(word.low in CLUBS for word in noun_phrase(words)) or name[-1] is not noun_phrase(words)[-1]:
        return
    is_organisation = name[-1].low in ORGANISATIONS and core_of(name) == name
    if is_organisation or (proper_name(words) and name[-1].low not in GAMES | PASTIMES and kind_of(name) != "event"):
        yield Object(name, name, "organisation")


def _sure_company(words: Words) -> Iterator[Object]:
    return (found for found in _company(words) if found.value[-1].low in ORGANISATIONS - listed("public_places"))


def _school(words: Words) -> Iterator[Object]:
    phrase = with_complement(words, phrase) if (phrase := noun_phrase(words)) else ()
    if len(core_of(phrase)) > 1 and any(word.low in SCHOOLS for word in phrase) and proper_name(words):
        yield Object(phrase, core_of(phrase), "organisation")


def _role(words: Words) -> Iterator[Object]:
    if is_concrete(phrase := noun_phrase(words)):
        yield Object(with_complement(words, phrase), _without_qualities(with_complement(words, phrase)), "topic")


def _job(words: Words) -> Iterator[Object]:
    if not (phrase := noun_phrase(words)) or phrase[0].low in ("my", "our", "his", "her", "their"):
        return
    head, rest = phrase[-1].lemma, after(words, phrase)
    has_employer = bool(rest) and rest[0].low in ("at", "for", "with") and bool(proper_name(rest[1:]))
    may_be_job = head in CALLINGS - {"student", "volunteer"} or _JOB_ENDING.search(head) is not None
    is_paid = any(word.low in ("professional", "freelance") for word in phrase)
    is_praise = any(word.low in listed("skill_words") for word in phrase)
    is_titled = phrase[0].low in ("a", "an", "the") or has_employer
    is_other = head in listed("not_jobs") or not phrase[-1].is_noun
    if is_titled and not is_praise and (head in JOBS or (may_be_job and not is_other and (has_employer or is_paid))):
        yield from _role(words)


def _name(words: Words) -> Iterator[Object]:
    name = name_at(words) or noun_phrase(words)
    is_plain = bool(name) and core_of(name) == name and not any(map(points_elsewhere, name))
    if (
        is_plain
        and len(name) <= LONGEST_PERSONAL_NAME
        and (is_name_word(name[0]) or name[0].tag.startswith(("NN", "JJ")))
    ):
        yield Object(name, name, None)


def _own_name(words: Words) -> Iterator[Object]:
    """After "I am", only a word that is nothing else can be a name."""
    name = name_at(words) or noun_phrase(words)
    if (
        not name
        or name[0].low in LANGUAGES
        or (name[0].entity == "NORP" and name[0].low.endswith(("an", "ish", "ese", "i")))
    ):
        return
    rest = after(words, name)
    is_closed = not rest or rest[0].is_mark or rest[0].low in ("and", "from")
    is_unknown = not name[0].in_dictionary and name[0].text.isalpha() and name[0].tag.startswith("NN")
    is_titled = name[0].text.istitle() and name[0].low not in TRAITS | DIETS and name[0].tag != "JJ"
    if is_closed and (is_titled or is_unknown or (name[0].text.istitle() and not name[0].in_dictionary)):
        yield from _name(words)


def _person(words: Words) -> Iterator[Object]:
    if name := proper_name(words):
        yield Object(name, name, "person")


def _age(words: Words) -> Iterator[Object]:
    if words and words[0].low in ("a", "an"):
        words = words[1:2] if lowered(words[1:2]).endswith("-year-old") else ()
    match = _AGE.fullmatch(lowered(words).removesuffix("-year-old"))
    if match and not (match[1].isdecimal() and int(match[1]) > OLDEST):
        yield Object(words[:1], words[:1], None)


def _language(words: Words) -> Iterator[Object]:
    for phrase in listed_phrases(words):
        if phrase[-1].low in LANGUAGES or phrase[-1].entity == "LANGUAGE":
            yield Object(phrase[-1:], phrase[-1:], "topic")


def _spoken(words: Words) -> Iterator[Object]:
    for phrase in listed_phrases(words):
        if name := phrase[-1:] if phrase[-1].low in LANGUAGES else proper_name(phrase):
            yield Object(name, name, "topic")


def _things(words: Words) -> Iterator[Object]:
    for phrase in filter(is_concrete, listed_phrases(words)):
        yield Object(with_complement(words, phrase), core_of(with_complement(words, phrase)), "thing")


def _allergen(words: Words) -> Iterator[Object]:
    for phrase in listed_phrases(words):
        cause = _without_qualities(phrase[:-1])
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
    if words and words[0].low == "to":
        words = words[1:]
        if found := next(_action(words), None):
            yield found._replace(kind=None)
        return
    for phrase in listed_phrases(words):
        tail = extent(words[words.index(phrase[0]) :])
        if phrase[0].tag == "VBG" and len(tail) > 1 and tail[1].low not in ("and", "or", ","):
            yield from _activity(tail, phrase)
            return
        # "I love the colours" is said of something at hand.
        is_at_hand = phrase[0].low == "the" and len(phrase) < 4 and not _is_generic(phrase)
        if is_concrete(phrase) and not is_at_hand and phrase[0].low not in ("his", "her", "their", "its"):
            whole = with_complement(words, phrase)
            yield Object(whole, core_of(whole), kind_of(whole) if all(map(is_name_word, whole)) else "preference")


def _is_generic(phrase: Words) -> bool:
    return is_name_word(phrase[-1]) or phrase[-1].lemma in GAMES | listed("generic_things")


def _activity(words: Words, phrase: Words) -> Iterator[Object]:
    is_pastime = len(phrase) == 1 and phrase[0].lemma in listed("pastime_verbs")
    if is_pastime or (words[0].lemma not in IDLE_VERBS and _has_substance(words[1:])):
        yield Object(words, phrase if is_pastime else words, "preference" if is_pastime else None)


def _played(words: Words) -> Iterator[Object]:
    return (found._replace(kind="topic") for found in _things(words) if found.words[-1].lemma not in ("role", "card"))


def _pastime(words: Words) -> Iterator[Object]:
    return (found._replace(kind="topic") for found in _things(words))


def _skill(words: Words) -> Iterator[Object]:
    if lowered(words[:2]) == "how to" or lowered(words[:1]) == "to":
        yield from _action(words[2 if words[0].low == "how" else 1 :])
    else:
        yield from _pastime(words)


def _action(words: Words) -> Iterator[Object]:
    action = extent(words[1:] if words and words[0].low == "to" else words)
    if not action or action[0].low in PREPOSITIONS or action[0].has_capital:
        return
    is_pastime = action[0].lemma in listed("pastime_verbs") | {"retire", "adopt", "emigrate", "graduate"}
    is_idle = action[0].lemma in IDLE_VERBS - listed("happenings")
    if not is_idle and (_has_substance(action[1:]) or (is_pastime and len(action) == 1)):
        yield Object(action, action, None)


def _has_substance(words: Words) -> bool:
    """Whether the first noun phrase is worth keeping."""
    start = next((n for n, word in enumerate(words) if word.low not in PREPOSITIONS and word.tag != "RB"), len(words))
    phrase = noun_phrase(words[start:])
    return is_concrete(phrase) and (phrase[-1].tag != "JJ" or phrase[-1].has_capital)


def _possession(words: Words) -> Iterator[Object]:
    for phrase in listed_phrases(words):
        head, rest = phrase[-1], after(words, phrase)
        if not is_concrete(phrase) or head.lemma in OCCASIONS or not (head.is_noun or not head.in_dictionary):
            return
        is_named = len(rest) > 1 and rest[0].low in ("named", "called")
        if name := (name_at(rest[1:]) or rest[1:2]) if is_named else ():
            yield Object([*phrase, rest[0], *name], name, "person" if head.lemma in RELATIVES else "thing")
        elif head.lemma not in VAGUE:
            yield Object(with_complement(words, phrase), _without_qualities(phrase), "thing")


def _without_qualities(phrase: Words) -> Words:
    core = core_of(phrase)
    return [word for word in core[:-1] if word.low not in QUALITIES and not word.text.isdigit()] + list(core[-1:])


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


def _pet(words: Words) -> Iterator[Object]:
    return (found._replace(kind="thing") for found in _person(words))


def _nothing(words: Words) -> Iterator[Object]:
    if not words or words[0].is_mark:
        yield Object((), (), None)


def _date(words: Words) -> Iterator[Object]:
    date = [word for word in words if word.is_time or any(map(str.isdigit, word.text))]
    if date := date[1:] if date and date[0].low in PREPOSITIONS else date:
        yield Object(date, date, None)


READERS: dict[str, Reader] = {
    "action": _action,
    "age": _age,
    "allergen": _allergen,
    "anything": _anything,
    "company": _company,
    "date": _date,
    "detail": _detail,
    "pet": _pet,
    "diet": _one_of(DIETS),
    "employer": _employer,
    "job": _job,
    "language": _language,
    "liked": _liked,
    "name": _name,
    "nothing": _nothing,
    "own_name": _own_name,
    "pastime": _pastime,
    "person": _person,
    "place": _place,
    "played": _played,
    "possession": _possession,
    "role": _role,
    "school": _school,
    "skill": _skill,
    "spoken": _spoken,
    "sure_company": _sure_company,
    "things": _things,
    "trait": _one_of(TRAITS),
}
