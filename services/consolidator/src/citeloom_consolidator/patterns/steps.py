"""Storing a user's patterns and traits as summaries. Only those whose episodes have changed are rewritten."""

from collections.abc import Collection, Sequence
from functools import partial
from typing import NamedTuple

from citeloom_common.graph.store import queries_beside
from citeloom_consolidator.context import PassContext
from citeloom_consolidator.patterns.proficiency import skill_evidence
from citeloom_consolidator.patterns.topics import RecurringTopic, lasting_interests, read_topics, sentences_about
from citeloom_consolidator.summaries.summariser import SummaryRequest, delete_summaries, summarise
from citeloom_domain.ids import digest
from citeloom_domain.memory.keys import summary_id
from citeloom_domain.memory.summaries import SummaryKind, SummarySentence

QUERIES = queries_beside(__file__)
# Per kind and cycle, since each summary may cost an LLM call. The rest wait for the next cycle.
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
    def fingerprint(self) -> str:
        return digest(self.title, *self.episode_ids)


async def update_patterns(context: PassContext) -> None:
    if not context.is_library:
        await _update(context, "pattern", _patterns(await read_topics(context)))


async def update_traits(context: PassContext) -> None:
    if not context.is_library:
        await _update(context, "trait", await _traits(context, await read_topics(context)))


async def repair_after_erasure(context: PassContext) -> None:
    """Rewrites existing patterns and traits from the remaining episodes. New ones wait for their cycle."""
    owner = next((row["owner"] for row in await context.read(QUERIES["read_owner"])), None)
    if owner is None or owner["erasures"] == owner["erasures_mended"]:
        return
    topics = await read_topics(context) if owner["pattern_ids"] or owner["trait_ids"] else []
    if owner["pattern_ids"]:
        await _update(context, "pattern", _patterns(topics), only=owner["pattern_ids"])
    if owner["trait_ids"]:
        await _update(context, "trait", await _traits(context, topics), only=owner["trait_ids"])
    await context.write(partial(context.update_owner, {"erasures_mended": owner["erasures"]}))


def _patterns(topics: Sequence[RecurringTopic]) -> list[PlannedSummary]:
    return [PlannedSummary(f"pattern-{topic.key}", "Recurring", [topic]) for topic in topics]


async def _traits(context: PassContext, topics: Sequence[RecurringTopic]) -> list[PlannedSummary]:
    skills = []
    for topic in [each for each in topics if not each.is_person][:TOPICS_READ_FOR_SKILL]:
        if sign := skill_evidence(topic.named_in(await sentences_about(context, topic))):
            skills.append(PlannedSummary(f"skill-{topic.key}", f"Proficiency ({sign.basis})", [topic], sign.groups))
    interests = lasting_interests(topics)
    return skills + [PlannedSummary(f"interest-{each[0].key}", "Lasting interest", each) for each in interests]


async def _update(
    context: PassContext, kind: SummaryKind, planned: Sequence[PlannedSummary], only: Collection[str] | None = None
) -> None:
    fingerprints = dict(await context.read_value(QUERIES["read_fingerprints"], kind=kind))
    by_id = {summary_id(context.owner, each.name): each for each in planned}
    lapsed = sorted(fingerprints.keys() - by_id.keys())
    await delete_summaries(context, lapsed)
    context.counts[f"{kind}s_dropped"] += len(lapsed)
    changed = [each for each in by_id if fingerprints.get(each) != by_id[each].fingerprint]
    # Missing summaries come first, so that those which change every day cannot starve them.
    changed.sort(key=lambda each: each in fingerprints)
    due = changed[:MAX_WRITTEN] if only is None else [each for each in changed if each in only]
    noted = {f"{kind}_ids": sorted({*fingerprints, *due}.difference(lapsed))}
    await context.write(partial(context.update_owner, noted))
    for node_id in due:
        await _write(context, kind, by_id[node_id])


async def _write(context: PassContext, kind: SummaryKind, planned: PlannedSummary) -> None:
    request = SummaryRequest(
        name=planned.name,
        kind=kind,
        title=planned.title,
        groups=planned.groups or [await sentences_about(context, topic) for topic in planned.topics],
        size=len(planned.episode_ids),
        title_source_ids={topic.naming.episode_id for topic in planned.topics},
    )
    await summarise(context, request, QUERIES["write_fingerprint"], fingerprint=planned.fingerprint)
