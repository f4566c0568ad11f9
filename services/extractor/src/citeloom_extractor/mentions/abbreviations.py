"""Abbreviations that a source defines, by Schwartz and Hearst's method (Pacific Symposium on Biocomputing, 2003)."""

from collections.abc import Iterator

import regex

from citeloom_extractor.mentions.model import NameCandidate
from citeloom_extractor.mentions.shapes import is_common_word, kind_by_words

# The bracket may go on with a citation: "(KVRI; Aldous, 2019)".
SHORT_IN_BRACKETS = regex.compile(r" \((\p{L}[\p{L}\d&-]{1,11})[);,]")
LONG_IN_BRACKETS = regex.compile(r"\b(\p{Lu}[\p{L}\d-]{1,11}) \((?:short for |for )?(\p{L}[\p{L} -]{5,90})\)")
CLAUSE_START = regex.compile(r"(?r)[.;:!?()\[\]“”\"]")
# A blanked citation, or a clause's words.
NOT_IN_A_NAME = regex.compile(r"_|, (?:including|such|which)\b|\b(?:both|is|are|be)\b")
MIN_CAPITALS = 2
# A long form may hold a few words that give no letter, such as "of" and "the".
SPARE_WORDS = 5
MIN_SHARE_OF_INITIALS = 0.6


def defined_abbreviations(sentence: str) -> Iterator[NameCandidate]:
    for match in SHORT_IN_BRACKETS.finditer(sentence):
        boundary = CLAUSE_START.search(sentence, 0, match.start())
        clause = sentence[boundary.end() if boundary else 0 : match.start()]
        yield from _pair(match[1], clause)
    for match in LONG_IN_BRACKETS.finditer(sentence):
        yield from _pair(match[1], match[2])


def _pair(short: str, before: str) -> Iterator[NameCandidate]:
    if sum(map(str.isupper, short)) < MIN_CAPITALS:
        return
    words = before.split()[-min(len(short) + SPARE_WORDS, 2 * len(short)) :]
    singular = short[:-1] if short.endswith("s") and short[-2].isupper() else short
    expansion = _shortest_expansion(singular, " ".join(words))
    if expansion and singular not in expansion and _initials_agree(singular, expansion):
        yield NameCandidate(singular, kind_by_words(expansion), "rule:abbreviation", expansion)


def _initials_agree(short: str, expansion: str) -> bool:
    """Almost any phrase contains an abbreviation's letters. A true long form has most of them as initials."""
    if NOT_IN_A_NAME.search(expansion):
        return False
    initials = [word[0] for word in expansion.lower().split() if not is_common_word(word)]
    agreeing = sum(initial in short.lower() for initial in initials)
    return len(expansion) > 2 * len(short) and agreeing >= MIN_SHARE_OF_INITIALS * len(initials)


def _shortest_expansion(short: str, text: str) -> str | None:
    """The end of the text that holds the short form's letters in order, the first at the start of a word."""
    letters = [letter.lower() for letter in short if letter.isalnum()]
    position = len(text)
    while letters:
        position -= 1
        if position < 0:
            return None
        starts_word = position == 0 or not text[position - 1].isalnum()
        if text[position].lower() == letters[-1] and (starts_word or len(letters) > 1):
            letters.pop()
    return text[text.rfind(" ", 0, position) + 1 :].strip(" ,")
