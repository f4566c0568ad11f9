"""Matches a workspace's items to gold items. Each function maps workspace ids to gold ids."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from pathlib import PureWindowsPath
from typing import TypeVar

import regex

from citeloom.connection import Json
from citeloom_domain.research.gold import Claim, Entity, Paper, Result
from citeloom_domain.text.names import plain_name

Wanted = TypeVar("Wanted", Claim, Result)
# A sentence is the gold's claim if it has this share of the claim's words, and they are this share of its own.
CLAIM_COVERED = 0.8
SENTENCE_COVERED = 0.4
SAME_VALUE = 1e-6
_WORD = regex.compile(r"\p{Han}|\d+(?:\.\d+)*|[\p{L}\p{M}]+")


def _one_to_one(pairs: Iterable[tuple[float, str, str]]) -> dict[str, str]:
    """Takes a fit, a workspace id and a gold id. The best fits are paired first."""
    matched: dict[str, str] = {}
    taken = set()
    for _, found, wanted in sorted(pairs, key=lambda pair: -pair[0]):
        if found not in matched and wanted not in taken:
            matched[found] = wanted
            taken.add(wanted)
    return matched


def match_papers(found: list[Json], filenames: dict[str, str], wanted: list[Paper]) -> dict[str, str]:
    """By file name, or else by title. Of two with one name or title, the one that agrees in more is chosen."""
    by_file, by_title = defaultdict(list), defaultdict(list)
    for paper in found:
        by_title[_title_key(paper["title"] or "")].append(paper)
        for name in filter(None, map(filenames.get, paper["document_ids"])):
            by_file[_file_key(name)].append(paper)
    pairs = []
    for gold in wanted:
        same_file, same_title = by_file[_file_key(gold.file or "")], by_title[_title_key(gold.title)]
        for paper in same_file + same_title:
            authors = [author["name"] for author in paper["authors"]]
            details = (paper["in_library"] == gold.in_library, paper["year"] == gold.year, authors == gold.authors)
            fit = 8 * (paper in same_file) + 4 * (paper in same_title) + sum(details)
            pairs.append((fit, paper["id"], gold.id))
    return _one_to_one(pairs)


def _title_key(title: str) -> str:
    return plain_name(title.lower()) or title


def _file_key(path: str) -> str:
    """Without its folders, whichever slash separates them."""
    return unicodedata.normalize("NFC", PureWindowsPath(path).name).casefold()


def match_entities(found: list[Json], wanted: list[Entity], offered: set[tuple[str, str]]) -> dict[str, str]:
    """By name before alias. `offered` pairs workspace papers with their gold entities, and tells namesakes apart."""
    by_spelling = defaultdict(list)
    for entity in wanted:
        for spelling in entity.spellings:
            by_spelling[plain_name(spelling)].append(entity)
    matched = {}
    for each in found:
        candidates = next(filter(None, (by_spelling[plain_name(n)] for n in (each["name"], *each["aliases"]))), [])
        fits = {gold.id: ((each["paper_id"], gold.id) in offered, gold.name == each["name"]) for gold in candidates}
        if fits:
            matched[each["id"]] = max(fits, key=fits.__getitem__)
    return matched


def match_results(found: list[Json], wanted: list[Result], entities: dict[str, str]) -> dict[str, str]:
    """Those of one paper."""
    return _match(found, wanted, lambda result, gold: _result_fit(result, gold, entities))


def _result_fit(result: Json, gold: Result, entities: dict[str, str]) -> float:
    """What the gold leaves out is not compared, and only chooses between two results with one number."""
    if abs(result["value"] - gold.value) > SAME_VALUE:
        return 0
    method, dataset, metric = (
        entities.get((result[key] or {}).get("id", "")) for key in ("method", "dataset", "metric")
    )
    split, subset = gold.part
    facets = [
        (gold.method, method),
        (gold.dataset, dataset),
        (gold.metric, metric),
        (split, result["split"]),
        (plain_name(subset or "") or None, plain_name(result["subset"] or "") or None),
    ]
    if any(stated and stated != read for stated, read in facets):
        return 0
    tie_breaks: int = (result["origin"] == gold.origin) + (result["setting"] == gold.setting)
    return 3 * sum(stated == read for stated, read in facets) + tie_breaks


def match_claims(found: list[Json], wanted: list[Claim]) -> dict[str, str]:
    """Those of one paper."""
    return _match(found, wanted, _claim_fit)


def _claim_fit(claim: Json, gold: Claim) -> float:
    ours, theirs = _words(claim["text"]), _words(gold.text)
    shared = len(ours & theirs)
    is_alike = shared >= CLAIM_COVERED * len(theirs) and shared >= SENTENCE_COVERED * len(ours)
    return shared / len(ours | theirs) if is_alike else 0


def _words(text: str) -> set[str]:
    return set(_WORD.findall(unicodedata.normalize("NFKC", text).casefold())) or {text}


def _match(found: list[Json], wanted: Sequence[Wanted], fit: Callable[[Json, Wanted], float]) -> dict[str, str]:
    return _one_to_one((score, each["id"], gold.id) for each in found for gold in wanted if (score := fit(each, gold)))
