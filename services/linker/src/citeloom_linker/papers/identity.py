"""Which paper each record names. It depends on the records together, never on the order in which they came."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from citeloom_common.paper_keys import PaperKeys


class Naming(NamedTuple):
    """All the headers, or all the references, that have the same keys."""

    keys: PaperKeys
    is_header: bool


def choose_papers(namings: Collection[Naming]) -> dict[Naming, str]:
    """The key of each naming's paper. With any naming, `namings` holds all that share a key with it.

    A header is its own paper, so a reference with a wrong id never merges two papers of the library.
    """
    chosen = {}
    for group in _connected(namings):
        library: dict[str, str] = {}
        for header in sorted((naming.keys for naming in group if naming.is_header), key=lambda keys: keys.own_key):
            library = dict.fromkeys(header.present(), header.own_key) | library
        fallback = min(library.values()) if library else _stub_key(group)
        for naming in group:
            matches = (library[key] for key in naming.keys.present() if key in library)
            chosen[naming] = naming.keys.own_key if naming.is_header else next(matches, fallback)
    return chosen


def _stub_key(group: list[Naming]) -> str:
    """The title's if there is one, since most references give it and so it changes least."""
    preferences = [(keys.title_key, keys.doi_key, keys.arxiv_key, keys.own_key) for keys, _ in group]
    return min((rank, key) for keys in preferences for rank, key in enumerate(keys) if key)[1]


def _connected(namings: Collection[Naming]) -> Iterator[list[Naming]]:
    by_key = defaultdict(list)
    for naming in namings:
        for key in naming.keys.present():
            by_key[key].append(naming)
    while by_key:
        group: set[Naming] = set()
        pending = by_key.popitem()[1]
        while pending:
            if (naming := pending.pop()) not in group:
                group.add(naming)
                pending += [other for key in naming.keys.present() for other in by_key.pop(key, [])]
        yield list(group)
