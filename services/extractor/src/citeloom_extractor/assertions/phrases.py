"""Noun phrases and lists of them, read from left to right."""

from collections.abc import Iterator

from citeloom_extractor.assertions.clauses import AUXILIARIES, OPENERS
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import Word, Words
from citeloom_extractor.assertions.names import is_name_word, name_at

LONGEST_PHRASE = 8
LONGEST_LIST = 12

PRONOUNS, SECOND_PERSON, VAGUE = listed("pronouns"), listed("second_person"), listed("vague_nouns")
DETERMINERS = frozenset({"a", "an", "the", "my", "our", "his", "her", "their", "its", "some", "any", "another"})
PREPOSITIONS = listed("prepositions")
_BOUNDS = PREPOSITIONS | OPENERS | AUXILIARIES | {"i", "we", "me", "us", "not", "called", "named", "every", "each"}
_INNER_MARKS = frozenset("%$€£#/+")
_SEPARATORS = frozenset({",", "and", "&", "or", "plus"})


def noun_phrase(words: Words) -> Words:
    """The phrase that these words open with, without what a preposition adds to it."""
    if words and words[0].is_quoted and words[0].is_mark:
        end = next((place for place, word in enumerate(words) if place and word.text == words[0].text), 0)
        return words[1:end] if end <= LONGEST_PHRASE else ()
    size = 0
    while size < min(len(words), LONGEST_PHRASE):
        if name := name_at(words[size:]):
            size += len(name)
        elif _goes_on(words[:size], words[size]):
            size += 1
        else:
            break
    phrase = words[:size]
    return phrase if core_of(phrase) else ()


def _goes_on(phrase: Words, word: Word) -> bool:
    if word.low in _BOUNDS or (word.is_mark and word.text not in _INNER_MARKS):
        return False
    if not core_of(phrase):
        return not word.tag.startswith(("RB", "W")) or not word.in_dictionary
    last = phrase[-1]
    if word.low in DETERMINERS or word.tag.startswith(("PRP", "DT", "W")) or word.index != last.index + 1:
        return False
    is_modifier = word.is_verb or word.tag.startswith(("RB", "JJ"))
    is_complete = last.is_noun or is_name_word(last)
    return not (is_modifier and is_complete and word.in_dictionary and word.dep not in ("amod", "compound", "dobj"))


def listed_phrases(words: Words) -> Iterator[Words]:
    """Each phrase of "tea, coffee and cake"."""
    for _ in range(LONGEST_LIST):
        if not (phrase := noun_phrase(words)):
            return
        yield phrase
        rest = after(words, phrase)
        skipped = next((place for place, word in enumerate(rest) if word.low not in _SEPARATORS), 0)
        # A comma alone more often opens a remark than a last item.
        if not skipped or not any(word.low in _SEPARATORS - {","} for word in rest):
            return
        words = rest[skipped:]


def after(words: Words, phrase: Words) -> Words:
    return [word for word in words if word.index > phrase[-1].index]


def core_of(phrase: Words) -> Words:
    start = next((place for place, word in enumerate(phrase) if word.low not in DETERMINERS), len(phrase))
    return phrase[start:]


def points_elsewhere(word: Word) -> bool:
    """Whether it means nothing outside its conversation."""
    return (word.low in PRONOUNS or word.low in SECOND_PERSON) and not (word.index > 0 and word.text.isupper())


def is_concrete(phrase: Words) -> bool:
    if not phrase or any(points_elsewhere(word) for word in core_of(phrase)):
        return False
    head = phrase[-1]
    is_thing = head.is_noun or head.tag == "VBG" or not head.in_dictionary or head is core_of(phrase)[0]
    is_thing &= not head.tag.startswith(("PRP", "DT", "RB", "JJR", "JJS")) or not head.in_dictionary
    return any(map(is_name_word, phrase)) or (is_thing and head.lemma not in VAGUE and head.low not in VAGUE)


def with_complement(words: Words, phrase: Words) -> Words:
    """The phrase with the "of" that completes it: "a painting of a lake"."""
    rest = after(words, phrase)
    complement = noun_phrase(rest[1:]) if rest and rest[0].low == "of" else ()
    return [*phrase, rest[0], *complement] if complement else phrase


def extent(words: Words, *, keeps_lists: bool = False) -> Words:
    """The words up to the first break, less any closing part that leans on a pronoun."""
    kept: list[Word] = []
    for place, word in enumerate(words):
        is_inner = word.text in _INNER_MARKS or word.is_quoted or word.text in ("&", "'")
        is_list = word.text == "," and (keeps_lists or word.dep == "punct") and _goes_on_as_list(words[place + 1 :])
        opens_clause = word.low in OPENERS - _SEPARATORS - {"as", "after", "before"} or word.low == "when"
        if (word.is_mark and not is_inner and not is_list) or (opens_clause and not word.is_quoted):
            break
        if (points_elsewhere(word) and word.tag != "PRP$") or word.low in SECOND_PERSON:
            cuts = [n for n, each in enumerate(kept) if each.low in ("to", "and", "with", "for", "after", "by")]
            kept = kept[: max(cuts, default=0)]
            break
        kept.append(word)
    while kept and (kept[-1].low in _BOUNDS - {"me", "us"} or kept[-1].low in DETERMINERS or kept[-1].text == ","):
        kept.pop()
    return kept


def _goes_on_as_list(words: Words) -> bool:
    phrase = noun_phrase(words[1:] if words and words[0].low in _SEPARATORS else words)
    return bool(phrase) and phrase[-1].dep == "conj" and phrase[-1].is_noun
