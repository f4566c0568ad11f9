"""Echoes: the deleted and corrected assertions that an assistant's new replies may repeat.

A client that sends its own history shows the model a deleted sentence again, so any later reply may repeat it.
"""

from collections.abc import Sequence

from citeloom_common.graph.store import Graph, Row, queries_beside
from citeloom_domain.memory.assertions import Assertion, corrected
from citeloom_domain.memory.episodes import Episode
from citeloom_domain.memory.keys import memory_entity_id, slot_key
from citeloom_domain.memory.withholding import FactTerms
from citeloom_domain.text.lexicon import STOP_WORDS
from citeloom_domain.text.names import plain_name
from citeloom_domain.text.terms import terms

QUERIES = queries_beside(__file__)
# A batch of replies is compared with at most this many assertions, found by this many first letters of a word.
MAX_ASSERTIONS, START_LETTERS = 2000, 4
# A whole batch, and the turns before it.
RECENT_EPISODES = 120


async def echoed_ids(graph: Graph, user: str, replies: Sequence[Episode]) -> list[str]:
    if not replies:
        return []
    answered = await graph.one(QUERIES["read_answered"], ids=[each.id for each in replies], user=user)
    named = await _named_in(graph, user, "\n".join(each.text for each in replies))
    return [*answered["ids"], *(await _not_restated(graph, user, named) if named else ())]


async def _named_in(graph: Graph, user: str, text: str) -> list[tuple[Row, Assertion]]:
    words = {"text": text.lower(), "stop_words": sorted(STOP_WORDS), "letters": START_LETTERS}
    rows = await graph.rows(QUERIES["read_named"], user=user, limit=MAX_ASSERTIONS, **words)
    found = [(row, Assertion.model_validate_json(row["assertion_json"])) for row in rows]
    present = set(terms(text)) if found else set()
    return [(row, said) for row, said in found if FactTerms.of(said).value <= present]


async def _not_restated(graph: Graph, user: str, named: list[tuple[Row, Assertion]]) -> list[str]:
    """Drops those that the user has since stated again, which a reply may repeat."""
    # A correction moves an assertion to the slot of its new value.
    slots = {slot for row, said in named for slot in (row["slot"], _slot(user, said)) if slot}
    limits = {"episodes": RECENT_EPISODES, "limit": MAX_ASSERTIONS}
    last_said: dict[tuple[str, ...], str] = {}
    for row in await graph.rows(QUERIES["read_live"], user=user, slots=sorted(slots), **limits):
        last_said.setdefault(_statement(corrected(row["assertion_json"], row["correction_json"])[0]), row["said_at"])
    return [row["id"] for row, said in named if last_said.get(_statement(said), "") < row["said_at"]]


def _slot(user: str, said: Assertion) -> str:
    return slot_key(memory_entity_id(user, said.subject), said.predicate, memory_entity_id(user, said.value))


def _statement(said: Assertion) -> tuple[str, ...]:
    return plain_name(said.subject), said.predicate, plain_name(said.value)
