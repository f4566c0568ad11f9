"""The things that a text names."""

from collections.abc import Iterable, Iterator

import regex

from citeloom_domain.memory.assertions import EntityKind, Name
from citeloom_domain.text.names import plain_name
from citeloom_domain.text.periods import MONTHS, WEEKDAYS
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import ParsedWord, Words, spelt
from citeloom_extractor.mentions.shapes import COINED, LONGEST_NAME, is_common_word

# In words. A longer sentence with none in lower case is no name.
LONGEST_BARE_NAME = 3

LABELS: dict[str, EntityKind] = {
    "PERSON": "person",
    "ORG": "organisation",
    "GPE": "place",
    "LOC": "place",
    "FAC": "place",
    "EVENT": "event",
    "LANGUAGE": "topic",
    "NORP": "topic",
}
KIND_WORDS: dict[EntityKind, frozenset[str]] = {
    "organisation": listed("organisation_words") | listed("club_words"),
    "place": listed("place_words"),
    "event": listed("event_words"),
}
TOWN_ENDING = regex.compile(
    r"...(?:by|wick|wich|ford|wold|mouth|bury|borough|burg|ville|field|water|port|pool|mere|thorpe)$"
)
# They stand inside a name, between two of its capitals.
LINKS = frozenset({"of", "de", "van", "von", "der", "da", "la", "upon", "&"})
NOT_NAMES = listed("interjections") | listed("small_talk") | listed("fillers") | {*MONTHS, *WEEKDAYS, "omg", "mr", "dr"}


def is_name_word(word: ParsedWord) -> bool:
    """A capital tells nothing at the start of a sentence, so there the word must be unknown or tagged as a name."""
    if not word.has_capital or word.is_time or word.low in NOT_NAMES:
        return False
    if is_common_word(word.low):
        return word.index > 0 and word.tag.startswith("NNP")
    if word.index > 0 or COINED.search(word.text):
        return True
    return word.tag.startswith("NNP") or not (word.in_dictionary or word.is_verb or word.tag == "UH")


def name_at(words: Words) -> Words:
    """The name that these words open with, if any."""
    size = 0
    for place, word in enumerate(words):
        if is_name_word(word) or (size == place > 0 and word.text.isdigit() and not word.is_time):
            size = place + 1
        elif not (size == place > 0 and word.low in LINKS and words[0].low not in listed("jobs")):
            break
    return words[:size]


def kind_of(name: Words) -> EntityKind:
    if len(name) > 1:
        for kind, telling in KIND_WORDS.items():
            if name[-1].low in telling or (name[0].low in telling and (name[1].low == "of" or kind == "place")):
                return kind
    if len(name) == 1 and not name[0].in_dictionary and TOWN_ENDING.search(name[0].low) and name[0].entity != "PERSON":
        return "place"
    # The model takes any odd run of capitals for a company or a person.
    return "thing" if COINED.search(name[-1].text) else LABELS.get(name[-1].entity, "thing")


def names_in(words: Words) -> Iterator[Name]:
    if len(words) > LONGEST_BARE_NAME and not any(word.text.islower() for word in words):  # Shouting, or a heading.
        return
    place = 0
    while place < len(words):
        name = name_at(words[place:])
        place += len(name) or 1
        is_plain_opener = len(name) == 1 and name[0].index == 0 and name[0].in_dictionary and not name[0].entity
        if name and not is_plain_opener and 1 < len(spelt(name)) <= LONGEST_NAME:
            yield Name(name=spelt(name), kind=kind_of(name), start=name[0].start, end=name[-1].end)


def distinct(found: Iterable[Name], known: Iterable[Name]) -> list[Name]:
    """Each name at its first place. The kinds in `known` come from what is said of a name, and outrank a guess."""
    known = list(known)
    kinds = {plain_name(name.name): name.kind for name in reversed(known) if name.kind != "thing"}
    first: dict[str, Name] = {}
    for name in sorted([*found, *known], key=lambda name: (name.start, -name.end)):
        if key := plain_name(name.name):
            first.setdefault(key, name.model_copy(update={"kind": kinds.get(key, name.kind)}))
    return list(first.values())
