"""Readers of the objects that tell who someone is: a place, an employer, a job, a name, an age."""

from collections.abc import Iterator
from dataclasses import replace

import regex

from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Words, lowered
from citeloom_extractor.assertions.names import is_name_word, kind_of, name_at
from citeloom_extractor.assertions.objects import Object, Reader, proper_name, without_qualities
from citeloom_extractor.assertions.phrases import (
    PREPOSITIONS,
    after,
    core_of,
    is_concrete,
    noun_phrase,
    points_elsewhere,
    with_complement,
)

OLDEST = 120
LONGEST_PERSONAL_NAME = 4

DWELLINGS, RURAL, NOT_PLACES = listed("dwellings"), listed("rural_places"), listed("not_places")
ORGANISATIONS, SCHOOLS, CLUBS = listed("organisation_words"), listed("school_words"), listed("club_words")
COMPANIES = ORGANISATIONS - listed("public_places")
JOBS, CALLINGS = listed("jobs"), listed("callings")
LEADERS = frozenset({"ceo", "cto", "cfo", "coo", "founder", "co-founder", "cofounder", "president", "owner"})
TITLES = frozenset({"dr", "mr", "mrs", "ms", "prof"})
HOBBIES = listed("games") | listed("pastimes")
NOT_PERSONAL_NAMES = listed("languages") | listed("traits") | listed("diets")
_AGE = regex.compile(
    r"(\d{1,3}|(?:twen|thir|for|fif|six|seven|eigh|nine)ty(?:-\w+)?|\w+teen)"
    r"(?: years? old| years of age| yo| y/o)?(?: [,.!;-].*| and .*)?"
)
_LEARNED_JOB = regex.compile(r"(?:ologist|ographer|ician|keeper|smith)$")
_JOB_ENDING = regex.compile(r"(?:er|or|ist|ian|ant|man)$")


def _place(words: Words) -> Iterator[Object]:
    phrase = noun_phrase(words)
    rest = after(words, phrase) if phrase else ()
    if not phrase or any(map(points_elsewhere, phrase)) or any(word.tag == "POS" for word in phrase[-2:-1]):
        return
    if not is_name_word(phrase[-1]) and rest and rest[0].low in ("in", "near", "of", "called", "outside"):
        yield from _place(rest[1:])
    elif name := next((name_at(phrase[n:]) for n, word in enumerate(phrase) if is_name_word(word)), ()):
        is_company = len(name) > 1 and name[-1].low in COMPANIES
        if not is_company and (name[-1] is phrase[-1] or phrase[-1].lemma in DWELLINGS):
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
    phrase = noun_phrase(words)
    name = proper_name(words) or phrase
    if not phrase or name[-1] is not phrase[-1] or any(word.low in CLUBS for word in phrase):
        return
    # "I joined Noor for lunch."
    is_company_kept = name[-1].entity == "PERSON" and lowered(after(words, name)[:1]) in ("for", "on", "at")
    is_other = name[-1].low in HOBBIES or kind_of(name) == "event" or is_company_kept
    if (name[-1].low in ORGANISATIONS and core_of(name) == name) or (proper_name(words) and not is_other):
        yield Object(name, name, "organisation")


def _sure_company(words: Words) -> Iterator[Object]:
    return (found for found in _company(words) if found.value[-1].low in COMPANIES and proper_name(words))


def _school(words: Words) -> Iterator[Object]:
    phrase = with_complement(words, phrase) if (phrase := noun_phrase(words)) else ()
    if len(core_of(phrase)) > 1 and any(word.low in SCHOOLS for word in phrase) and proper_name(words):
        yield Object(phrase, core_of(phrase), "organisation")


def _role(words: Words) -> Iterator[Object]:
    phrase = noun_phrase(words)
    if phrase and (phrase[-1].lemma in JOBS or (is_concrete(phrase) and phrase[-1].tag != "JJ")):
        whole = with_complement(words, phrase)
        # "Head of sales" is a role, but "head of Pellam" names the employer.
        role = phrase if phrase[-1].lemma in LEADERS and is_name_word(whole[-1]) else whole
        yield Object(role, without_qualities(role), "topic")


def _job(words: Words) -> Iterator[Object]:
    if not (phrase := noun_phrase(words)) or phrase[0].low in ("my", "our", "his", "her", "their"):
        return
    head, rest = phrase[-1].lemma, after(words, with_complement(words, phrase))
    has_employer = bool(rest) and rest[0].low in ("at", "for", "with") and bool(proper_name(rest[1:]))
    may_be_job = head in CALLINGS - {"student", "volunteer"} or _JOB_ENDING.search(head) is not None
    is_paid = any(word.low in ("professional", "freelance") for word in phrase)
    is_praise = any(word.low in listed("skill_words") for word in phrase)
    is_titled = phrase[0].low in ("a", "an", "the") or has_employer or head in LEADERS
    is_other = head in listed("not_jobs") or not phrase[-1].is_noun
    if (
        is_titled
        and not is_praise
        and (head in JOBS or _LEARNED_JOB.search(head) or (may_be_job and not is_other and (has_employer or is_paid)))
    ):
        yield from _role(words)


def _name(words: Words) -> Iterator[Object]:
    name = name_at(words) or noun_phrase(words)
    is_plain = bool(name) and core_of(name) == name and not any(map(points_elsewhere, name))
    if (
        is_plain
        and len(name) <= LONGEST_PERSONAL_NAME
        and (is_name_word(name[0]) or name[0].tag.startswith(("NN", "JJ")))
    ):
        yield Object(name, name[1:] if name[1:] and name[0].low.rstrip(".") in TITLES else name, None)


def _own_name(words: Words) -> Iterator[Object]:
    """After "I am", only a word that is nothing else can be a name."""
    name = name_at(words) or noun_phrase(words)
    if (
        not name
        or name[0].low in NOT_PERSONAL_NAMES
        or (name[0].entity == "NORP" and name[0].low.endswith(("an", "ish", "ese", "i")))
    ):
        return
    rest = after(words, name)
    is_closed = not rest or rest[0].low in (",", ".", "!", ";", "-", "–", "—", "and", "from")
    is_unknown = not name[0].in_dictionary and name[0].text.isalpha() and name[0].tag.startswith("NN")
    is_titled = name[0].text.istitle() and name[0].low not in NOT_PERSONAL_NAMES and name[0].tag != "JJ"
    if is_closed and (is_titled or is_unknown or (name[0].text.istitle() and not name[0].in_dictionary)):
        yield from _name(words)


def _person(words: Words) -> Iterator[Object]:
    if (name := proper_name(words)) and (name[0].has_capital or not name[0].is_verb):
        yield Object(name, name, "person")


def _pet(words: Words) -> Iterator[Object]:
    return (found._replace(kind="thing") for found in _person(words))


def _age(words: Words) -> Iterator[Object]:
    if words and words[0].low in ("a", "an"):
        words = words[1:2] if lowered(words[1:2]).endswith("-year-old") else ()
    match = _AGE.fullmatch(lowered(words).removesuffix("-year-old"))
    if match and not (match[1].isdecimal() and int(match[1]) > OLDEST):
        age = [replace(words[0], text=match[1])]
        yield Object(age, age, None)


def _date(words: Words) -> Iterator[Object]:
    date = [word for word in words if word.is_time or any(map(str.isdigit, word.text))]
    if date := date[1:] if date and date[0].low in PREPOSITIONS else date:
        yield Object(date, date, None)


READERS: dict[str, Reader] = {
    "age": _age,
    "company": _company,
    "date": _date,
    "employer": _employer,
    "job": _job,
    "name": _name,
    "own_name": _own_name,
    "person": _person,
    "pet": _pet,
    "place": _place,
    "role": _role,
    "school": _school,
    "sure_company": _sure_company,
}
