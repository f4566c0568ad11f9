"""The limits past which a part of a source is not read, and the warnings that say so on that source.

A cap that drops any of a source belongs here. Batch sizes and the lengths of candidate lists do not.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from citeloom_domain.parsed import Notice

T = TypeVar("T")


@dataclass(eq=False)
class Limit:
    code: str
    most: int
    # With {most}, and with {count} for how much was left out.
    message: str
    # Whether passing it makes the source `partial`.
    partial: bool = True

    def notice(self, count: int, pages: Sequence[int] = ()) -> Notice:
        message = self.message.format(most=f"{self.most:,}", count=f"{count:,}")
        return Notice(code=self.code, message=message, pages=sorted(pages), partial=self.partial)


@dataclass
class LeftOut:
    """What the readers of one source have left out."""

    counts: Counter[Limit] = field(default_factory=Counter)
    pages: dict[Limit, set[int]] = field(default_factory=lambda: defaultdict(set))

    def add(self, limit: Limit, count: int = 1, page: int | None = None) -> None:
        if count > 0:
            self.counts[limit] += count
            self.pages[limit].update([page] if page else [])

    def within(self, limit: Limit, items: Sequence[T]) -> list[T]:
        """The first items, as many as the limit allows. The others are counted."""
        self.add(limit, len(items) - limit.most)
        return list(items[: limit.most])

    def notices(self) -> list[Notice]:
        return [limit.notice(count, list(self.pages[limit])) for limit, count in self.counts.items()]


# An episode is written, and erased, in one transaction. These two bound it.
EPISODE_FACTS = Limit("facts_limited", 5000, "An episode gives at most {most} facts. Later ones left out: {count}.")
EPISODE_NAMES = Limit("names_limited", 5000, "An episode gives at most {most} names. Later ones left out: {count}.")
JSON_DEPTH = Limit("json_too_deep", 100, "JSON is read to {most} levels. Deeper objects and arrays left out: {count}.")
# A fact repeats the keys that lead to its value, so their length multiplies.
JSON_PATH = Limit(
    "json_keys_too_long",
    1000,
    "The keys that lead to a JSON value may have {most} characters in all. Values that gave no fact: {count}.",
)
JSON_VALUE = Limit(
    "json_value_too_long",
    2000,
    "A JSON value may have {most} characters. Longer ones, which are searchable but gave no fact: {count}.",
)
# Only where a longer text cannot be refused: a model's reply, or a message that is relayed to a model.
EPISODE_CHARACTERS = Limit(
    "text_cut", 100_000, "An episode has at most {most} characters. Later ones, which were not stored: {count}."
)
# The rest of so long a message is mostly pasted, and its goals are not the user's.
GOAL_CHARACTERS = Limit(
    "goals_limited",
    10_000,
    "Goals are looked for in a message's first {most} characters. Characters read only for facts: {count}.",
    partial=False,
)

# About 3,000 pages.
DOCUMENT_PASSAGES = Limit(
    "passages_limited",
    10_000,
    "Facts are read from a document's first {most} passages. Later ones, which are only searchable: {count}.",
)
DOCUMENT_FACTS = Limit("facts_limited", 20_000, "A document gives at most {most} facts. Later ones left out: {count}.")
# A paper's results are resolved together, in one transaction.
RESULT_CELLS = Limit(
    "results_limited",
    20_000,
    "Results are read from at most {most} table cells of a document. Other cells, which are only searchable: {count}.",
)
PAGE_CELLS = Limit(
    "table_too_large",
    10_000,
    "A table may have {most} cells on one PDF page. Larger tables, which are searchable but gave no results: {count}.",
)
PAGE_SHAPES = Limit(
    "shapes_limited",
    50_000,
    "The first {most} shapes of a PDF page are searched for a table's rules. Pages with more, whose tables may be "
    "incomplete: {count}.",
)
SECTIONS = Limit(
    "sections_limited", 10_000, "A paper's outline has at most {most} sections. Later headings left out: {count}."
)
CITING_SENTENCES = Limit(
    "citations_limited",
    1000,
    "At most {most} citing sentences are kept for one reference. Later ones left out: {count}.",
)
MENTION_CHUNKS = Limit(
    "mentions_limited",
    10_000,
    "A name is linked to at most {most} chunks of a document. Later links left out: {count}. Search finds them all.",
)
# Bounds what one document may cost.
TABLE_QUESTIONS = Limit(
    "model_tables_limited",
    200,
    "The model is asked at most {most} questions about a document's tables. Not asked, so results stay held: {count}.",
)
