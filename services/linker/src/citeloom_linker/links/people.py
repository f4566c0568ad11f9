"""Who wrote a paper, with whom, where, and for which venue."""

from collections.abc import Iterator

from citeloom_domain.text.names import coauthor_pairs
from citeloom_linker.links.evidence import Account, Edge


def people_edges(account: Account) -> Iterator[Edge]:
    entities = account.entity_ids
    authors = [entities.get(each) for each in account.author_mention_ids]
    for position, author in enumerate(authors):
        if author is None:
            continue
        yield Edge(author, "WROTE", account.id, {"position": position})
        for institution in filter(None, map(entities.get, account.institution_mention_ids[position])):
            yield Edge(author, "AFFILIATED_WITH", institution, {"year": account.year})
    for first, second in coauthor_pairs(authors):
        yield Edge(first, "COAUTHOR", second)
    if venue := entities.get(account.venue_mention_id or ""):
        yield Edge(account.id, "PUBLISHED_IN", venue)
