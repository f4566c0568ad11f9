"""A paper's authors as mentions, so that an author is the same entity as the person whom a note names."""

from bisect import bisect_right

from citeloom_common.names import name_key
from citeloom_common.parsed import ParsedDocument
from citeloom_extractor.mentions.model import Candidate, Mention, Occurrence

ORIGIN = "rule:header"


def author_mentions(parsed: ParsedDocument) -> dict[str, Mention]:
    """By name key."""
    starts = [passage.start for passage in parsed.passages]
    mentions = {}
    for author in parsed.header.authors:
        place = Occurrence(bisect_right(starts, author.start) - 1, author.start, author.end)
        mentions[name_key(author.name)] = Mention(Candidate(author.name, "person", ORIGIN), [place])
    return mentions
