"""Syntheses: one summary for each cluster of turns. Each EXTENDS the latest earlier one on the same topic."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records.schedule import idle_time
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.conversations.clusters import MIN_MEMORIES, Cluster, ClusterTurn, cut_clusters
from citeloom_consolidator.summaries.extractive import distinctive_terms, names_of_speakers
from citeloom_consolidator.summaries.summariser import SummaryRequest, delete_summaries, sentences_of, summarise
from citeloom_domain.grouping import batches
from citeloom_domain.ids import digest
from citeloom_domain.memory.keys import summary_id
from citeloom_domain.memory.markers import without_recalled
from citeloom_domain.memory.summaries import Summary

QUERIES = queries_beside(__file__)
TURNS_AT_ONCE, TURNS_PER_EMBEDDING = 200, 32
# A turn's start shows what it is about.
MAX_CHARACTERS = 600
PHRASES_IN_TITLE = 3

# Two are on one matter if their cosine reaches this. Each shared concept adds to it.
SAME_TOPIC, PER_CONCEPT = 0.5, 0.15
CLOSEST = 40
# A concept that tags more says nothing of the matter.
MAX_CONCEPT_TAGS = 100


@dataclass(frozen=True)
class Conversation:
    id: str
    session_id: str | None
    # Raised by each change, so that one which comes during the work is not lost.
    version: int
    turns: int
    is_open: bool
    has_lost_turns: bool
    # Positions: of its last turn, its last cluster's first, its earliest change, and where it was ended by hand.
    position: str
    resume_at: str
    changed_from: str | None
    ends: list[str]


async def synthesise(run: PassContext, conversation: Conversation, is_over: bool) -> str:
    """From the last cluster that no change has reached. Returns the position at which to resume."""
    position = await _restart(run, conversation)
    may_have_gaps = conversation.has_lost_turns or position != conversation.resume_at
    while True:
        rows = await _read_turns(run, conversation.id, position)
        clusters = cut_clusters(await _embedded(run, rows), idle_time(run.settings), conversation.ends)
        last_start = clusters[-1].turns[0].position if clusters else position
        if is_last := len(rows) < TURNS_AT_ONCE:
            clusters, position = [each for each in clusters if each.is_closed or is_over], last_start
        elif last_start > rows[0]["position"]:  # The last cluster may go on, so the next stretch begins with it.
            clusters, position = clusters[:-1], last_start
        else:
            position = f"{rows[-1]['position']}+"
        settled = [row for row in rows if is_last or row["position"] < position]
        may_have_gaps |= await _bring_up_to_date(run, conversation, clusters, settled)
        if is_last:
            break
    if may_have_gaps:
        await repair_chains(run)
    return position


async def _restart(run: PassContext, conversation: Conversation) -> str:
    changed_from = conversation.changed_from
    if changed_from is None or changed_from > conversation.resume_at:
        return conversation.resume_at
    rows = await run.read(QUERIES["find_restart"], conversation_id=conversation.id, position=changed_from)
    return str(rows[0]["position"]) if rows else ""


async def _read_turns(run: PassContext, conversation_id: str, position: str) -> list[Row]:
    limits = {"limit": TURNS_AT_ONCE, "characters": MAX_CHARACTERS}
    (found,) = await run.read(QUERIES["read_turns"], conversation_id=conversation_id, position=position, **limits)
    return list(found["turns"])


async def _embedded(run: PassContext, rows: Sequence[Row]) -> list[ClusterTurn]:
    """`RELATES_TO` would cost nothing, but it changes as later turns arrive, and clusters must not."""
    turns = [
        ClusterTurn(r["id"], r["position"], r["role"], r["text"], dict(r["concepts"]), r["entity_ids"]) for r in rows
    ]
    memories = sorted((turn for turn in turns if turn.is_memory), key=lambda turn: len(turn.text))
    for batch in batches(memories, TURNS_PER_EMBEDDING):
        _, vectors = await run.embedder.embed([without_recalled(turn.text).strip() for turn in batch])
        for turn, vector in zip(batch, vectors, strict=True):
            turn.vector = vector
        await run.pace.rest()
    return turns


async def _bring_up_to_date(
    run: PassContext, conversation: Conversation, closed: Sequence[Cluster], rows: list[Row]
) -> bool:
    """Returns whether a synthesis of these turns was deleted."""
    wanted = {summary_id(run.owner, _name(each)): each for each in closed if len(each.turns) >= MIN_MEMORIES}
    stored = {row["id"]: row["syntheses"] for row in rows}
    outdated = sorted({each["id"] for syntheses in stored.values() for each in syntheses} - wanted.keys())
    await delete_summaries(run, outdated)
    for node_id, cluster in wanted.items():
        finished = {"id": node_id, "size": len(cluster.turns), "is_chained": True}
        if not all(finished in stored[turn.id] for turn in cluster.turns):
            await _write(run, conversation, cluster)
    return bool(outdated)


def _name(cluster: Cluster) -> str:
    return f"synthesis-{digest(cluster.turns[0].id)}"


async def _write(run: PassContext, conversation: Conversation, cluster: Cluster) -> None:
    ids = [turn.id for turn in cluster.turns]

    async def link(transaction: Transaction, node_id: str) -> None:
        place = {"position": cluster.turns[0].position, "session_id": conversation.session_id}
        await transaction.rows(QUERIES["link_turns"], id=node_id, ids=ids, **place)

    # It draws on all its turns, so it never outlasts one of them.
    groups = [await sentences_of(run, ids)]
    brief = SummaryRequest(
        _name(cluster), "synthesis", _title(cluster, names_of_speakers(groups)), groups, len(ids), title_source_ids=ids
    )
    if summary := await summarise(run, brief, link):
        await link_into_chain(run, summary)


def _title(cluster: Cluster, speakers: frozenset[str]) -> str:
    """The phrases with the words that most of its turns have, no two of which share a word."""
    turns_with = Counter(word for turn in cluster.turns for word in turn.words)
    phrases = [phrase for turn in cluster.turns for phrase in sorted(turn.concepts.values())]
    words = {phrase: distinctive_terms(phrase, speakers) for phrase in phrases}
    chosen: list[str] = []
    for phrase in sorted(words, key=lambda each: -max((turns_with[word] for word in words[each]), default=0)):
        is_wanted = len(chosen) < PHRASES_IN_TITLE and (words[phrase] or not chosen)
        if is_wanted and not any(words[phrase] & words[each] for each in chosen):
            chosen.append(phrase)
    return ", ".join(chosen)


async def link_into_chain(run: PassContext, synthesis: Summary) -> None:
    _, (vector,) = await run.embedder.embed([f"{synthesis.title}: {synthesis.text}"])
    hits = await run.workspace.vectors.of_user(run.owner, "summaries").search(vector, CLOSEST)
    cosines = {hit.payload.source_id: hit.score for hit in hits}
    links: list[list[str | None]] = [[synthesis.id, None]]
    for row in await run.read(QUERIES["read_alike"], id=synthesis.id, close_ids=list(cosines), hub=MAX_CONCEPT_TAGS):
        alike = [
            each for each in row["alike"] if cosines.get(each["id"], 0) + PER_CONCEPT * each["shared"] >= SAME_TOPIC
        ]
        links = _links(synthesis.id, row["position"], alike)
    await run.write_query(QUERIES["extend"], id=synthesis.id, links=links)


def _links(own_id: str, position: str, alike: Sequence[Row]) -> list[list[str | None]]:
    """Each from a later one to an earlier. One that comes late takes its place within a chain."""
    earlier = [(each["position"], each["id"]) for each in alike if each["position"] < position]
    followers = [each["id"] for each in alike if (each["extends_at"] or "") < position < each["position"]]
    return [[own_id, max(earlier)[1] if earlier else None], *([each, own_id] for each in followers)]


async def repair_chains(run: PassContext) -> None:
    for row in await run.read(QUERIES["read_cut_off"]):
        await link_into_chain(run, Summary.of(row))
