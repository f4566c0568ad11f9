"""Syntheses: one summary for each cluster of turns. Each EXTENDS the latest earlier one on the same topic."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from citeloom_common.graph.store import Row, queries_beside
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
# The start of a turn is enough to tell its topic.
MAX_CHARACTERS = 600
PHRASES_IN_TITLE = 3

# Two syntheses are on one topic if their cosine, plus a bonus for each shared concept, reaches this.
SAME_TOPIC, PER_CONCEPT = 0.5, 0.15
CLOSEST = 40
# A concept that tags more texts than this is too common to indicate a topic.
MAX_CONCEPT_TAGS = 100


@dataclass(frozen=True)
class Conversation:
    id: str
    session_id: str | None
    # Incremented by each change, so that a change during a pass is not lost.
    version: int
    turns: int
    is_open: bool
    has_lost_turns: bool
    # Positions of: its last turn, the start of its last cluster, its earliest change, and each end by the user.
    position: str
    resume_at: str
    changed_from: str | None
    ends: list[str]


async def synthesise(context: PassContext, conversation: Conversation, is_over: bool) -> str:
    """Updates syntheses from the last cluster that no change affects. Returns the position at which to resume."""
    position = await _restart(context, conversation)
    may_have_gaps = conversation.has_lost_turns or position != conversation.resume_at
    stretch = {"conversation_id": conversation.id, "limit": TURNS_AT_ONCE, "characters": MAX_CHARACTERS}
    while True:
        rows = await context.read_value(QUERIES["read_turns"], position=position, **stretch)
        clusters = cut_clusters(await _embedded(context, rows), idle_time(context.settings), conversation.ends)
        last_start = clusters[-1].turns[0].position if clusters else position
        if is_last := len(rows) < TURNS_AT_ONCE:
            clusters, position = [each for each in clusters if each.is_closed or is_over], last_start
        elif last_start > rows[0]["position"]:  # The last cluster may go on, so the next stretch begins with it.
            clusters, position = clusters[:-1], last_start
        else:
            position = f"{rows[-1]['position']}+"
        settled = [row for row in rows if is_last or row["position"] < position]
        may_have_gaps |= await _bring_up_to_date(context, conversation, clusters, settled)
        if is_last:
            break
    if may_have_gaps:
        await repair_chains(context)
    return position


async def _restart(context: PassContext, conversation: Conversation) -> str:
    changed_from = conversation.changed_from
    if changed_from is None or changed_from > conversation.resume_at:
        return conversation.resume_at
    rows = await context.read(QUERIES["find_restart"], conversation_id=conversation.id, position=changed_from)
    return str(rows[0]["position"]) if rows else ""


async def _embedded(context: PassContext, rows: Sequence[Row]) -> list[ClusterTurn]:
    """`RELATES_TO` edges would save embedding, but they change as later turns arrive and clusters must not."""
    turns = [
        ClusterTurn(r["id"], r["position"], r["role"], r["text"], dict(r["concepts"]), r["entity_ids"]) for r in rows
    ]
    memories = sorted((turn for turn in turns if turn.is_memory), key=lambda turn: len(turn.text))
    for batch in batches(memories, TURNS_PER_EMBEDDING):
        _, vectors = await context.embedder.embed([without_recalled(turn.text).strip() for turn in batch])
        for turn, vector in zip(batch, vectors, strict=True):
            turn.vector = vector
        await context.throttle.rest()
    return turns


async def _bring_up_to_date(
    context: PassContext, conversation: Conversation, closed: Sequence[Cluster], rows: list[Row]
) -> bool:
    """Returns whether a synthesis of these turns was deleted."""
    wanted = {summary_id(context.owner, _name(each)): each for each in closed if len(each.turns) >= MIN_MEMORIES}
    stored = {row["id"]: row["syntheses"] for row in rows}
    outdated = sorted({each["id"] for syntheses in stored.values() for each in syntheses} - wanted.keys())
    await delete_summaries(context, outdated)
    for node_id, cluster in wanted.items():
        finished = {"id": node_id, "size": len(cluster.turns), "is_chained": True}
        if not all(finished in stored[turn.id] for turn in cluster.turns):
            await _write(context, conversation, cluster)
    return bool(outdated)


def _name(cluster: Cluster) -> str:
    return f"synthesis-{digest(cluster.turns[0].id)}"


async def _write(context: PassContext, conversation: Conversation, cluster: Cluster) -> None:
    ids = [turn.id for turn in cluster.turns]
    # The synthesis draws on all its turns, so erasing any of them erases it.
    groups = [await sentences_of(context, ids)]
    title = _title(cluster, names_of_speakers(groups))
    request = SummaryRequest(_name(cluster), "synthesis", title, groups, len(ids), title_source_ids=ids)
    place = {"position": cluster.turns[0].position, "session_id": conversation.session_id}
    if summary := await summarise(context, request, QUERIES["link_turns"], ids=ids, **place):
        await link_into_chain(context, summary)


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


async def link_into_chain(context: PassContext, synthesis: Summary) -> None:
    _, (vector,) = await context.embedder.embed([f"{synthesis.title}: {synthesis.text}"])
    hits = await context.workspace.vectors.of_user(context.owner, "summaries").search(vector, CLOSEST)
    cosines = {hit.payload.source_id: hit.score for hit in hits}
    links: list[list[str | None]] = [[synthesis.id, None]]
    for row in await context.read(
        QUERIES["read_similar"], id=synthesis.id, close_ids=list(cosines), hub=MAX_CONCEPT_TAGS
    ):
        similar = [
            each for each in row["similar"] if cosines.get(each["id"], 0) + PER_CONCEPT * each["shared"] >= SAME_TOPIC
        ]
        links = _links(synthesis.id, row["position"], similar)
    await context.write_query(QUERIES["extend"], id=synthesis.id, links=links)


def _links(own_id: str, position: str, similar: Sequence[Row]) -> list[list[str | None]]:
    """Pairs of (later, earlier) ids. A synthesis that is written late is inserted into the chain."""
    earlier = [(each["position"], each["id"]) for each in similar if each["position"] < position]
    followers = [each["id"] for each in similar if (each["extends_at"] or "") < position < each["position"]]
    return [[own_id, max(earlier)[1] if earlier else None], *([each, own_id] for each in followers)]


async def repair_chains(context: PassContext) -> None:
    for row in await context.read(QUERIES["read_unchained"]):
        await link_into_chain(context, Summary.of(row))
