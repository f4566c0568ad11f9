"""Which paper each header or reference names."""

from collections.abc import Callable, Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from citeloom_domain.grouping import Groups, grouped_by
from citeloom_domain.research.paper_keys import PaperKeys
from citeloom_domain.research.works import Publication, are_spellings, are_versions, may_be_retitled

# Titles are compared in pairs among this many works of one first author, the library's own first.
MAX_COMPARED = 100


class RecordGroup(NamedTuple):
    """All the headers, or all the references, that have the same keys."""

    keys: PaperKeys
    is_header: bool
    # None where the record has no author, or the user has said that it is no version of another.
    author_key: str | None = None
    work: Publication = Publication()


def choose_papers(records: Collection[RecordGroup], merged: Collection[Collection[str]] = ()) -> dict[RecordGroup, str]:
    """The key of each record's paper. `records` must hold all that share a key or an author with any of them.

    `merged` are sets of keys that the user has merged. A reference with a wrong id never merges two library papers.
    """
    headers = sorted((record for record in records if record.is_header), key=_precedence)
    chosen = _works(headers, merged)
    library: dict[str, str] = {}
    for header in headers:
        library = dict.fromkeys(header.keys.present(), chosen[header]) | library
    for group in _connected(records, merged):
        fallback = _fallback(group, headers, chosen)
        for record in (record for record in group if not record.is_header):
            chosen[record] = next((library[key] for key in record.keys.present() if key in library), fallback)
    return chosen


def _precedence(record: RecordGroup) -> tuple[bool, bool, str]:
    """An erratum often prints its paper's DOI, which must still lead to the paper."""
    return not record.is_header, record.work.is_notice, str(record.keys.own_key) + str(record.keys)


def _works(headers: list[RecordGroup], merged: Collection[Collection[str]]) -> dict[RecordGroup, str]:
    groups: Groups[str] = Groups()
    for block_of in (_first_author, _title):
        for first, second in _pairs(headers, block_of, _are_versions):
            groups.join([first.keys.own_key, second.keys.own_key])
    for keys in merged:
        groups.join([header.keys.own_key for header in headers if header.keys.own_key in keys])
    return {header: min(groups.of(header.keys.own_key)) for header in headers}


def _are_versions(first: RecordGroup, second: RecordGroup) -> bool:
    ids = [(first.keys.doi_key, second.keys.doi_key), (first.keys.arxiv_key, second.keys.arxiv_key)]
    shares_id = any(ours and ours == theirs for ours, theirs in ids)
    is_notice = first.work.is_notice or second.work.is_notice
    return not is_notice and (shares_id or are_versions(first.work, second.work))


def _connected(records: Collection[RecordGroup], merged: Collection[Collection[str]]) -> Iterator[list[RecordGroup]]:
    groups: Groups[str] = Groups()
    for keys in (*merged, *(record.keys.present() for record in records)):
        groups.join(keys)
    for first, second in _pairs(records, _first_author, lambda first, second: are_spellings(first.work, second.work)):
        groups.join([first.keys.own_key, second.keys.own_key])
    yield from grouped_by(records, lambda record: min(groups.of(record.keys.own_key))).values()


def _first_author(record: RecordGroup) -> str | None:
    return record.author_key


def _title(record: RecordGroup) -> str | None:
    """Versions may have one title, and another of their authors first."""
    return record.keys.title_key if record.author_key else None


def _pairs(
    records: Collection[RecordGroup],
    block_of: Callable[[RecordGroup], str | None],
    match: Callable[[RecordGroup, RecordGroup], bool],
) -> Iterator[tuple[RecordGroup, RecordGroup]]:
    blocks = grouped_by(sorted(filter(block_of, records), key=_precedence), block_of)
    for block in blocks.values():
        yield from (pair for pair in combinations(block[:MAX_COMPARED], 2) if match(*pair))


def _fallback(group: list[RecordGroup], headers: list[RecordGroup], works: dict[RecordGroup, str]) -> str:
    """The paper of the group's references that share no key with a header."""
    if own := [works[record] for record in group if record.is_header]:
        return min(own)
    retitled = {
        works[header]
        for record in group
        for header in headers
        if header.author_key == record.author_key and may_be_retitled(record.work, header.work)
    }
    is_placed = any(record.work.is_placed for record in group)
    return retitled.pop() if len(retitled) == 1 and not is_placed else _stub_key(group)


def _stub_key(group: list[RecordGroup]) -> str:
    """The title's if there is one, since most references give it and so it changes least."""
    keys = [record.keys for record in group]
    preferences = [(each.title_key, each.doi_key, each.arxiv_key, each.own_key) for each in keys]
    return min((rank, key) for keys in preferences for rank, key in enumerate(keys) if key)[1]
