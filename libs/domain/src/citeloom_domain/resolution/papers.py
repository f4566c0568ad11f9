"""Which paper each record names. It depends on the records together, never on the order in which they came."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from itertools import combinations
from typing import NamedTuple

from citeloom_domain.grouping import Groups
from citeloom_domain.research.paper_keys import PaperKeys
from citeloom_domain.research.works import Publication, are_spellings, are_versions, may_be_retitled

# Titles are compared in pairs among this many works of one first author, the library's own first.
MAX_COMPARED = 100


class Naming(NamedTuple):
    """All the headers, or all the references, that have the same keys."""

    keys: PaperKeys
    is_header: bool
    # None where the record has no author, or the user has said that it is no version of another.
    author_key: str | None = None
    work: Publication = Publication()


def choose_papers(namings: Collection[Naming], joined: Collection[Collection[str]] = ()) -> dict[Naming, str]:
    """The key of each naming's paper. With any naming, `namings` holds all that share a key or an author with it.

    `joined` are sets of keys that the user has merged. A reference with a wrong id never merges two library papers.
    """
    headers = sorted((naming for naming in namings if naming.is_header), key=_precedence)
    chosen = _works(headers, joined)
    library: dict[str, str] = {}
    for header in headers:
        library = dict.fromkeys(header.keys.present(), chosen[header]) | library
    for group in _connected(namings, joined):
        fallback = _fallback(group, headers, chosen)
        for naming in (naming for naming in group if not naming.is_header):
            chosen[naming] = next((library[key] for key in naming.keys.present() if key in library), fallback)
    return chosen


def _precedence(naming: Naming) -> tuple[bool, bool, str]:
    """An erratum often prints its paper's DOI, which must still lead to the paper."""
    return not naming.is_header, naming.work.is_notice, str(naming.keys.own_key) + str(naming.keys)


def _works(headers: list[Naming], joined: Collection[Collection[str]]) -> dict[Naming, str]:
    groups: Groups[str] = Groups()
    for block_of in (_first_author, _title):
        for first, second in _pairs(headers, block_of, _are_versions):
            groups.join([first.keys.own_key, second.keys.own_key])
    for keys in joined:
        groups.join([header.keys.own_key for header in headers if header.keys.own_key in keys])
    return {header: min(groups.of(header.keys.own_key)) for header in headers}


def _are_versions(first: Naming, second: Naming) -> bool:
    ids = [(first.keys.doi_key, second.keys.doi_key), (first.keys.arxiv_key, second.keys.arxiv_key)]
    shares_id = any(ours and ours == theirs for ours, theirs in ids)
    is_notice = first.work.is_notice or second.work.is_notice
    return not is_notice and (shares_id or are_versions(first.work, second.work))


def _connected(namings: Collection[Naming], joined: Collection[Collection[str]]) -> Iterator[list[Naming]]:
    groups: Groups[str] = Groups()
    for keys in (*joined, *(naming.keys.present() for naming in namings)):
        groups.join(keys)
    for first, second in _pairs(namings, _first_author, lambda first, second: are_spellings(first.work, second.work)):
        groups.join([first.keys.own_key, second.keys.own_key])
    by_group = defaultdict(list)
    for naming in namings:
        by_group[min(groups.of(naming.keys.own_key))].append(naming)
    yield from by_group.values()


def _first_author(naming: Naming) -> str | None:
    return naming.author_key


def _title(naming: Naming) -> str | None:
    """Versions may have one title, and another of their authors first."""
    return naming.keys.title_key if naming.author_key else None


def _pairs(
    namings: Collection[Naming], block_of: Callable[[Naming], str | None], match: Callable[[Naming, Naming], bool]
) -> Iterator[tuple[Naming, Naming]]:
    blocks = defaultdict(list)
    for naming in sorted(filter(block_of, namings), key=_precedence):
        blocks[block_of(naming)].append(naming)
    for block in blocks.values():
        yield from (pair for pair in combinations(block[:MAX_COMPARED], 2) if match(*pair))


def _fallback(group: list[Naming], headers: list[Naming], works: dict[Naming, str]) -> str:
    """The paper of the group's references that share no key with a header."""
    if own := [works[naming] for naming in group if naming.is_header]:
        return min(own)
    retitled = {
        works[header]
        for naming in group
        for header in headers
        if header.author_key == naming.author_key and may_be_retitled(naming.work, header.work)
    }
    is_placed = any(naming.work.is_placed for naming in group)
    return retitled.pop() if len(retitled) == 1 and not is_placed else _stub_key(group)


def _stub_key(group: list[Naming]) -> str:
    """The title's if there is one, since most references give it and so it changes least."""
    keys = [naming.keys for naming in group]
    preferences = [(each.title_key, each.doi_key, each.arxiv_key, each.own_key) for each in keys]
    return min((rank, key) for keys in preferences for rank, key in enumerate(keys) if key)[1]
