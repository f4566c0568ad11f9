"""The sentences that a summary can be made of."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime

from citeloom_common.consolidation.summaries import Sentence, Source
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.memory.withholding import blanked
from citeloom_consolidator.run import Run
from citeloom_domain.memory.recalled import without_recalled
from citeloom_domain.text.sentences import split_sentences

QUERIES = queries_beside(__file__)
# More texts are sampled evenly, so that a summary costs the same however much it stands for.
MOST_TEXTS = 60
MOST_CHARACTERS = 3000
LONGEST_SENTENCE = 500


async def sentences_of(run: Run, node_ids: Sequence[str]) -> list[Sentence]:
    """Takes the nodes of episodes or chunks, and keeps their order."""
    count = min(len(node_ids), MOST_TEXTS)
    ids = [node_ids[place * len(node_ids) // count] for place in range(count)]
    rows = await run.read(QUERIES["read_texts"], ids=ids, characters=MOST_CHARACTERS) if ids else []
    return [sentence for row in rows for text in row["texts"] for sentence in _sentences(text)]


def _sentences(row: Row) -> Iterator[Sentence]:
    """A sentence that the user has corrected is left out, since a summary could not keep the two together."""
    text = blanked(without_recalled(row["text"]), row["outdated"])
    said_at = row["said_at"] or (row["year"] and datetime(row["year"], 1, 1, tzinfo=UTC)) or None
    for start, end in split_sentences(text):
        quote = text[start : min(end, start + LONGEST_SENTENCE)]
        source = Source.model_validate(row | {"quote": quote, "said_at": said_at})
        yield Sentence(text=" ".join(quote.split()) + "…" * (end - start > LONGEST_SENTENCE), sources=[source])
