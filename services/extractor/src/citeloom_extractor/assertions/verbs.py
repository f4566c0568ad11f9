"""The forms of English verbs. Spelling is surer than the model's tag where a sentence is full of unknown names."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Literal

import regex

from citeloom_domain.text.lexicon import IRREGULAR_VERBS
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import ParsedWord
from citeloom_extractor.assertions.relations import WORDINGS

Form = Literal["base", "present", "past", "ing"]

_IRREGULAR = {forms[0]: forms[1:] for forms in IRREGULAR_VERBS}
# One short syllable, or a stressed last one: stop, plan, prefer.
_DOUBLES = regex.compile(r"^(?:[^aeiou]|qu)*[aeiou][bdglmnprt]$|^(?:prefer|refer|begin|admit|commit|enrol)$")
_TAGS: dict[str, Form] = {"VBD": "past", "VBN": "past", "VBG": "ing", "VBZ": "present"}
_CONSONANT_Y = regex.compile(r"(?<=[^aeiou])y$")


def third_person(verb: str) -> str:
    if verb in ("be", "have"):
        return "is" if verb == "be" else "has"
    stem = _CONSONANT_Y.sub("i", verb)
    return f"{stem}es" if stem != verb or verb.endswith(("s", "sh", "ch", "x", "z", "o")) else f"{verb}s"


def past(verb: str) -> str:
    if verb in _IRREGULAR:
        return _IRREGULAR[verb][0]
    return f"{verb}d" if verb.endswith("e") else f"{_CONSONANT_Y.sub('i', _stem(verb))}ed"


def gerund(verb: str) -> str:
    return f"{verb if verb.endswith('ee') else _stem(verb)}ing"


def as_gerund(word: ParsedWord) -> ParsedWord:
    spelling = gerund(base_and_form(word)[0])
    return replace(word, text=spelling, low=spelling, tag="VBG")


def base_and_form(word: ParsedWord) -> tuple[str, Form]:
    if word.low in ("come", "become", "run") and word.tag == "VBN":
        return word.low, "past"
    # The irregular verbs that do not change in the past, such as "put", are left to the tag.
    if word.low in KNOWN_FORMS and not (word.low == KNOWN_FORMS[word.low][0] != "quit" and word.tag in ("VB", "VBP")):
        return KNOWN_FORMS[word.low]
    if word.low.endswith("ed") and word.lemma != word.low:
        # The model takes "dyed" for a form of "die".
        return next((base for base in (word.lemma, word.low[:-1]) if past(base) == word.low), word.lemma), "past"
    if word.tag == "NNS":  # As "chairs" is taken to be in "Imre chairs the panel".
        return word.lemma, "present"
    return word.lemma, _TAGS.get(word.tag, "base")


def _forms_of(verbs: Iterable[str]) -> dict[str, tuple[str, Form]]:
    """Each spelling of these verbs and of the irregular ones, with its base and its form."""
    forms: dict[str, tuple[str, Form]] = {}
    for verb in sorted({*verbs, *_IRREGULAR}):
        forms[gerund(verb)] = (verb, "ing")
        forms[third_person(verb)] = (verb, "present")
        forms[verb] = (verb, "base")
        forms |= dict.fromkeys(_IRREGULAR.get(verb, [past(verb)]), (verb, "past"))
    return forms | {"am": ("be", "present"), "are": ("be", "present"), "were": ("be", "past"), "being": ("be", "ing")}


def _stem(verb: str) -> str:
    return verb + verb[-1] if _DOUBLES.search(verb) else verb.removesuffix("e")


KNOWN_FORMS = _forms_of([*WORDINGS, *listed("pastime_verbs"), "stop", "call", "hire", "die"])
