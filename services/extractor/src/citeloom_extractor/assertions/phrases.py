"""Noun phrases and lists of them, read from left to right."""

from collections.abc import Iterator

from citeloom_extractor.assertions.clauses import AUXILIARIES, OPENERS
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import ParsedWord, Words, lowered
from citeloom_extractor.assertions.names import is_name_word, name_at

LONGEST_PHRASE = 8

PRONOUNS, SECOND_PERSON, VAGUE = listed("pronouns"), listed("second_person"), listed("vague_nouns")
DETERMINERS = frozenset({"a", "an", "the", "my", "our", "his", "her", "their", "its", "some", "any", "another"})
PREPOSITIONS = listed("prepositions")
_BOUNDS = PREPOSITIONS | OPENERS | AUXILIARIES | {"i", "we", "me", "us", "not", "called", "named", "every", "each"}
_PART_OPENERS = frozenset({"to", "and", "with", "for", "after", "by", "in", "at", "on", "from", "like", "about"})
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


def _goes_on(phrase: Words, word: ParsedWord) -> bool:
    if word.low in _BOUNDS or (word.is_mark and word.text not in _INNER_MARKS):
        return False
    if not core_of(phrase):
        return not word.tag.startswith(("RB", "W")) or not word.in_dictionary
    last = phrase[-1]
    if word.low in DETERMINERS or word.tag.startswith(("PRP", "DT", "W")) or word.index != last.index + 1:
        return False
    if word.low in listed("jobs"):
        return True
    is_modifier = word.is_verb or word.tag.startswith(("RB", "JJ"))
    is_complete = last.is_noun or is_name_word(last)
    return not (is_modifier and is_complete and word.in_dictionary and word.dep not in ("amod", "compound", "dobj"))


def listed_phrases(words: Words) -> Iterator[Words]:
    """Each phrase of "tea, coffee and cake"."""
    while phrase := noun_phrase(words):
        yield phrase
        rest = after(words, phrase)
        if lowered(rest[:1]) == "as" and rest[0].index == phrase[-1].index + 3:  # What is left of "as well as".
            words = rest[1:]
            continue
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


def points_elsewhere(word: ParsedWord) -> bool:
    """Whether it means nothing outside its conversation."""
    return (word.low in PRONOUNS or word.low in SECOND_PERSON) and not (word.index > 0 and word.text.isupper())


def is_concrete(phrase: Words) -> bool:
    if not phrase or phrase[0].low == "any" or any(points_elsewhere(word) for word in core_of(phrase)):
        return False
    head = phrase[-1]
    is_thing = head.is_noun or head.tag == "VBG" or not head.in_dictionary or head is core_of(phrase)[0]
    is_thing &= not head.tag.startswith(("PRP", "DT", "RB", "JJR", "JJS")) or not head.in_dictionary
    return any(map(is_name_word, phrase)) or (is_thing and not is_vague(head))


def is_too_wide(words: Words, phrase: Words) -> bool:
    """Whether a lone noun says little, or says more than was meant without the clause that narrows it."""
    core = [word for word in core_of(phrase) if word.low not in listed("passing_qualities")]
    is_narrowed = lowered(after(words, phrase)[:1]) in ("that", "who", "where")
    return len(core) == 1 and not is_name_word(core[0]) and (is_narrowed or core[0].lemma in listed("generic_nouns"))


def is_vague(word: ParsedWord) -> bool:
    is_quality = word.low.endswith("ness") and word.low not in ("business", "fitness", "illness", "harness")
    return word.lemma in VAGUE or word.low in VAGUE or is_quality


def with_complement(words: Words, phrase: Words) -> Words:
    """The phrase with the "of" that completes it: "a painting of a lake"."""
    rest = after(words, phrase)
    complement = noun_phrase(rest[1:]) if rest and rest[0].low == "of" else ()
    return [*phrase, rest[0], *complement] if complement else phrase


def extent(words: Words) -> Words:
    """The words up to the first break, less any closing part that leans on a pronoun or is left hanging."""
    end = next((place for place in range(len(words)) if _is_break(words, place)), len(words))
    leaning = next((place for place, word in enumerate(words[:end]) if _leans(word)), None)
    kept = list(words[:end]) if leaning is None else _without_last_part(words[:leaning])
    while kept:
        if kept[-1].low in _BOUNDS - {"me", "us"} or kept[-1].low in DETERMINERS or kept[-1].text == ",":
            kept.pop()
        elif _hangs(kept, words):
            kept = _without_last_part(kept)
        else:
            break
    return kept


def _hangs(kept: Words, words: Words) -> bool:
    """Whether it ends in a verb that has lost its object."""
    following = after(words, kept)
    is_cut_short = not following or not following[0].is_mark
    is_verb = kept[-1].is_verb and kept[-1].lemma not in listed("pastime_verbs") and kept[-1].in_dictionary
    if lowered(kept[-2:-1]) == "to" and kept[-1].lemma in listed("idle_verbs") and kept[-1].is_verb:
        return True
    return len(kept) > 1 and is_verb and (is_cut_short and (bool(following) or kept[-1].dep in ("conj", "ccomp")))


def _is_break(words: Words, place: int) -> bool:
    word = words[place]
    if word.is_quoted or word.text in _INNER_MARKS or word.text in ("&", "'"):
        return False
    if word.text == ",":
        return not _goes_on_as_list(words[place + 1 :])
    return word.is_mark or word.low in listed("doubts") or word.low in OPENERS - _SEPARATORS - {"as", "after", "before"}


def _leans(word: ParsedWord) -> bool:
    return not word.is_quoted and (word.low in SECOND_PERSON or (points_elsewhere(word) and word.tag != "PRP$"))


def _without_last_part(words: Words) -> list[ParsedWord]:
    starts = [place for place, word in enumerate(words) if word.low in _PART_OPENERS and place]
    # Without its purpose, "a class to help with this" is still a class.
    purposes = [place for place in starts if words[place].tag == "TO"]
    return list(words[: max(purposes or starts, default=0)])


def _goes_on_as_list(words: Words) -> bool:
    phrase = noun_phrase(words[1:] if words and words[0].low in _SEPARATORS else words)
    has_last_item = any(word.low in _SEPARATORS - {","} for word in words)
    return bool(phrase) and phrase[-1].dep in ("conj", "appos") and phrase[-1].is_noun and has_last_item
