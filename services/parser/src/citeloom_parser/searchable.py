"""What the index holds of a chunk and of an episode. Rebuilding the index must give the same."""

from typing import NamedTuple, cast

from citeloom_common.graph.store import Graph, Row
from citeloom_common.memory.batches import Episode
from citeloom_common.research.edits import CorrectHeader, read_changes
from citeloom_domain.memory.recalled import without_recalled
from citeloom_domain.parsed import Block, Extent, ParsedDocument
from citeloom_domain.text.sentences import trim
from citeloom_parser.chunking import cut_passages


class EpisodePassage(NamedTuple):
    episode: Episode
    extent: Extent
    searchable_text: str


def chunk_text(chunk: Row) -> str:
    """A passage says what it is about through its heading, which it may not repeat."""
    heading, text = chunk["heading"], chunk["text"]
    return f"{heading}\n{text}" if heading and heading not in text else str(text)


async def indexed_year(graph: Graph, document_id: str, parsed_year: int | None) -> int | None:
    """Search filters by the year in the index, so that must be the one that the user has given."""
    changes = (await read_changes(graph, document_id)).values()
    years = [each.fields["year"] for each in changes if isinstance(each, CorrectHeader) and "year" in each.fields]
    return cast(int | None, years[-1]) if years else parsed_year


def episode_passages(episode: Episode) -> list[EpisodePassage]:
    """Recalled text is left out, or it would be found again beside its own source."""
    text = without_recalled(episode.text)
    start, end = trim(text, 0, len(text))
    blocks = [Block("paragraph", start, end)] if start < end else []
    return [
        EpisodePassage(episode, (each.start, each.end), _episode_text(episode, text[each.start : each.end]))
        for each in cut_passages(ParsedDocument(reader="episode", text=text, blocks=blocks))
    ]


def _episode_text(episode: Episode, text: str) -> str:
    """A passage may say neither who speaks nor what it is about."""
    return ": ".join(filter(None, (episode.title, episode.speaker, text)))
