"""Keeping a user's patterns and traits as summaries. Only one whose episodes have changed is written again."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Transaction
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.patterns.proficiency import skill_evidence
from citeloom_consolidator.patterns.topics import (
    RecurringTopic,
    lasting_interests,
    read_topics,
    sentences_about,
    sentences_naming,
)
from citeloom_consolidator.summaries.summariser import SummaryRequest, delete_summaries, summarise
from citeloom_domain.ids import digest
from citeloom_domain.memory import keys
from citeloom_domain.memory.keys import summary_id
from citeloom_domain.memory.summaries import SummaryKind, SummarySentence

QUERIES = queries_beside(__file__)
# Of each kind in one run, since each may cost a call to a model. The rest wait for the next.
MAX_WRITTEN = 25
TOPICS_READ_FOR_SKILL = 50


class PlannedSummary(NamedTuple):
    name: str
    heading: str
    topics: Sequence[RecurringTopic]
    # By default, what has been said about each topic.
    groups: Sequence[Sequence[SummarySentence]] | None = None

    @property
    def title(self) -> str:
        return f"{self.heading}: {', '.join(topic.naming.words for topic in self.topics)}"

    @property
    def episode_ids(self) -> list[str]:
        return sorted({each for topic in self.topics for each in topic.episode_ids})

    @property
    def stamp(self) -> str:
        return digest(self.title, *self.episode_ids)


async def update_patterns(run: PassContext) -> None:
    if not run.is_library:
        await _keep(run, "pattern", _patterns(await read_topics(run)))


async def update_traits(run: PassContext) -> None:
    if not run.is_library:
        await _keep(run, "trait", await _traits(run, await read_topics(run)))


async def repair_after_erasure(run: PassContext) -> None:
    """After an erasure, those that there were are written again from what is left. New ones wait for their cycle."""
    owner_id = keys.owner_id(run.owner)
    owner = next((row["owner"] for row in await run.read(QUERIES["read_owner"], owner_id=owner_id)), None)
    if owner is None or owner["erasures"] == owner["erasures_mended"]:
        return
    topics = await read_topics(run) if owner["pattern_ids"] or owner["trait_ids"] else []
    if owner["pattern_ids"]:
        await _keep(run, "pattern", _patterns(topics), only=owner["pattern_ids"])
    if owner["trait_ids"]:
        await _keep(run, "trait", await _traits(run, topics), only=owner["trait_ids"])
    await run.write_query(QUERIES["note_owner"], owner_id=owner_id, properties={"erasures_mended": owner["erasures"]})


def _patterns(topics: Sequence[RecurringTopic]) -> list[PlannedSummary]:
    return [PlannedSummary(f"pattern-{topic.key}", "Recurring", [topic]) for topic in topics]


async def _traits(run: PassContext, topics: Sequence[RecurringTopic]) -> list[PlannedSummary]:
    skills = []
    for topic in [each for each in topics if not each.is_person][:TOPICS_READ_FOR_SKILL]:
        if sign := skill_evidence(sentences_naming(topic, await sentences_about(run, topic))):
            skills.append(PlannedSummary(f"skill-{topic.key}", f"Proficiency ({sign.basis})", [topic], sign.groups))
    return skills + [
        PlannedSummary(f"interest-{each[0].key}", "Lasting interest", each) for each in lasting_interests(topics)
    ]


async def _keep(
    run: PassContext, kind: SummaryKind, wanted: Sequence[PlannedSummary], only: Collection[str] | None = None
) -> None:
    stamps = dict((await run.read(QUERIES["read_stamps"], kind=kind))[0]["stamps"])
    by_id = {summary_id(run.owner, each.name): each for each in wanted}
    lapsed = sorted(stamps.keys() - by_id.keys())
    await delete_summaries(run, lapsed)
    run.counts[f"{kind}s_dropped"] += len(lapsed)
    changed = [each for each in by_id if stamps.get(each) != by_id[each].stamp]
    # The missing come first, so that those which change every day never keep them waiting.
    changed.sort(key=lambda each: each in stamps)
    due = changed[:MAX_WRITTEN] if only is None else [each for each in changed if each in only]
    noted = {f"{kind}_ids": sorted({*stamps, *due}.difference(lapsed))}
    await run.write_query(QUERIES["note_owner"], owner_id=keys.owner_id(run.owner), properties=noted)
    for node_id in due:
        await _write(run, kind, by_id[node_id])


async def _write(run: PassContext, kind: SummaryKind, wanted: PlannedSummary) -> None:
    brief = SummaryRequest(
        name=wanted.name,
        kind=kind,
        title=wanted.title,
        groups=wanted.groups or [await sentences_about(run, topic) for topic in wanted.topics],
        size=len(wanted.episode_ids),
        title_source_ids={topic.naming.episode_id for topic in wanted.topics},
    )
    await summarise(run, brief, partial(_stamp, wanted.stamp))


async def _stamp(stamp: str, transaction: Transaction, node_id: str) -> None:
    await transaction.rows(QUERIES["stamp"], id=node_id, stamp=stamp)
