"""A paper's authors, their institutions and its venue, as mentions."""

import json
from bisect import bisect_right

from citeloom_common.graph.store import Row
from citeloom_domain.parsed import Extent, ParsedDocument
from citeloom_domain.parsed.paper import Author
from citeloom_domain.research.terms import EntityType
from citeloom_domain.text.names import name_key
from citeloom_domain.text.people import person_forms
from citeloom_extractor.evidence.mentions import Mentions
from citeloom_extractor.mentions.model import Candidate, Mention, Occurrence
from citeloom_extractor.papers.places import Place, institutions, venue

ORIGIN = "rule:header"


def author_mentions(parsed: ParsedDocument) -> dict[str, Mention]:
    """By name key. An author is thus the same entity as the person whom a note names."""
    starts = [passage.start for passage in parsed.passages]
    mentions = {}
    for author in parsed.header.authors:
        # A name that the user gave is not printed there.
        if name_key(parsed.text[author.start : author.end]) == name_key(author.name):
            place = Occurrence(bisect_right(starts, author.start) - 1, author.start, author.end)
            mentions[name_key(author.name)] = Mention(Candidate(author.name, "person", ORIGIN), [place])
    return mentions


def byline_properties(parsed: ParsedDocument, mentions: Mentions, fallback: Extent) -> Row:
    """For the header. `fallback` is the span of a name that the text does not hold as it is spelt."""

    def place_id(place: Place, entity_type: EntityType) -> str:
        start = parsed.text.find(place.printed)
        extent = (start, start + len(place.printed)) if start >= 0 else fallback
        row = mentions.typed(place.name, entity_type, extent, ORIGIN)
        row["expansion"] = row["expansion"] or place.expansion
        return str(row["id"])

    authors = parsed.header.authors
    affiliated = [
        [place_id(place, "Institution") for text in author.affiliations for place in institutions(text)]
        for author in authors
    ]
    published_in = venue(parsed)
    return {
        "author_mention_ids": [_author_id(author, mentions) for author in authors],
        "institution_mentions_json": json.dumps(affiliated),
        "venue_mention_id": place_id(published_in, "Venue") if published_in else None,
    }


def _author_id(author: Author, mentions: Mentions) -> str:
    """Filed under the initial, with the full name as its expansion, so it merges as an abbreviation does."""
    row = mentions.typed(author.name, "Author", (author.start, author.end), ORIGIN)
    short, full = person_forms(author.name)
    row |= {"name_key": name_key(short), "expansion": full}
    return str(row["id"])
