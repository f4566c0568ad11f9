"""The relations of `relations.toml`, and finding their wordings."""

import tomllib
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, NamedTuple

import regex

from citeloom_domain.memory.assertions import Category
from citeloom_extractor.assertions.model import Words

Change = Literal["states", "starts", "ends"]
CHANGES: tuple[Change, ...] = ("states", "starts", "ends")


class KnownRelation(NamedTuple):
    predicate: str
    says: str
    category: Category
    takes: str
    sideline: str | None = None
    opposite: str | None = None


class Wording(NamedTuple):
    relation: KnownRelation
    change: Change
    # "nothing" where the wording has no object.
    takes: str
    # What follows the verb, each word with a space after it.
    pattern: regex.Pattern[str]


def _pattern(parts: list[str]) -> regex.Pattern[str]:
    return regex.compile(
        "".join(
            r"(?:[^\s,;:]+ ){0,4}?" if part == "*" else f"(?:(?:{part.removesuffix('?')}) ){'?' * part.endswith('?')}"
            for part in parts
        )
    )


def _wordings(tables: dict[str, Any]) -> dict[str, list[Wording]]:
    by_verb = defaultdict(list)
    for predicate, table in tables.items():
        for group in (table, *table.get("also", [])):
            for change, wording in ((kind, each) for kind in CHANGES for each in group.get(kind, [])):
                verbs, *parts = wording.removesuffix(" .").split()
                takes = "nothing" if wording.endswith(".") else group["takes"]
                for verb in verbs.split("|"):
                    by_verb[verb].append(Wording(RELATIONS[predicate], change, takes, _pattern(parts)))
    return dict(by_verb)


_TABLES = tomllib.loads(Path(__file__).with_name("relations.toml").read_text(encoding="utf-8"))
RELATIONS = {
    predicate: KnownRelation(predicate, **{key: table[key] for key in KnownRelation._fields if key in table})
    for predicate, table in _TABLES.items()
}
BY_NOUN = {noun: RELATIONS[predicate] for predicate, table in _TABLES.items() for noun in table.get("nouns", [])}
WORDINGS = _wordings(_TABLES)


def wordings_in(verb: str, rest: Words) -> Iterator[tuple[Wording, int]]:
    """Each wording that fits, with the place in `rest` at which its object would begin."""
    line = "".join(f"{word.low} " for word in rest)
    for wording in WORDINGS.get(verb, []):
        if match := wording.pattern.match(line):
            yield wording, match[0].count(" ")
