"""The topics that a user keeps returning to, and those that last long enough to count as interests."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from citeloom_common.graph.store import Row, queries_beside
from citeloom_consolidator.context import PassContext, pages_of
from citeloom_consolidator.strength.associations import EVIDENCE_ROLES
from citeloom_consolidator.summaries.summariser import sentences_of
from citeloom_domain.ids import digest
from citeloom_domain.memory.summaries import SummarySentence
from citeloom_domain.text.terms import terms

QUERIES = queries_beside(__file__)
MIN_DAYS = 3
MAX_TOPICS = 100
MAX_MENTIONS = 500

MIN_WEEKS = 4
SHORTEST_SPAN_DAYS = 42
TOPICS_PER_INTEREST = 3


class TopicMention(NamedTuple):
    position: str
    episode_id: str
    # In the writer's own time zone.
    day: str
    words: str


@dataclass(frozen=True)
class RecurringTopic:
    """A concept, an entity, or both under one name."""

    # The oldest first.
    mentions: Sequence[TopicMention]
    subject_ids: frozenset[str] = frozenset()
    associated_ids: frozenset[str] = frozenset()
    is_person: bool = False

    @property
    def naming(self) -> TopicMention:
        """The first mention with the topic's commonest spelling."""
        ((words, _),) = Counter(each.words for each in self.mentions).most_common(1)
        return next(each for each in self.mentions if each.words == words)

    @property
    def key(self) -> str:
        return digest(*terms(self.naming.words))

    @property
    def episode_ids(self) -> list[str]:
        return list(dict.fromkeys(each.episode_id for each in self.mentions))

    @property
    def days(self) -> set[date]:
        return {date.fromisoformat(each.day) for each in self.mentions}

    def named_in(self, sentences: Sequence[SummarySentence]) -> list[SummarySentence]:
        names = {frozenset(terms(words)) for words in {each.words for each in self.mentions}}
        with_terms = ((each, frozenset(terms(each.text))) for each in sentences)
        return [each for each, own in with_terms if any(name <= own for name in names)]


async def read_topics(context: PassContext) -> list[RecurringTopic]:
    """The topics that came up on the most days come first."""
    counted = []
    for id_prefix, statement in (("concept", "concept_days"), ("thing", "entity_days")):
        async for ids in pages_of(context, id_prefix):
            counted += await context.read_value(QUERIES[statement], ids=ids, fewest=MIN_DAYS, roles=EVIDENCE_ROLES)
    ids = [each for _, each in sorted(counted, reverse=True)[:MAX_TOPICS]]
    query = QUERIES["read_subjects"]
    return topics_of(await context.read(query, ids=ids, limit=MAX_MENTIONS, roles=EVIDENCE_ROLES) if ids else [])


def topics_of(subjects: Sequence[Row]) -> list[RecurringTopic]:
    """Merges concepts and entities of one name into a topic, and leaves out speakers."""
    by_name: defaultdict[str, list[Row]] = defaultdict(list)
    for subject in subjects:
        if subject["mentions"]:
            by_name[_topic([subject]).key].append(subject)
    topics = [_topic(group) for group in by_name.values() if not any(each["speaks"] for each in group)]
    return sorted(topics, key=lambda topic: (-len(topic.days), topic.key))


def _topic(subjects: Sequence[Row]) -> RecurringTopic:
    return RecurringTopic(
        mentions=sorted({TopicMention(*each) for subject in subjects for each in subject["mentions"]}),
        subject_ids=frozenset(subject["id"] for subject in subjects),
        associated_ids=frozenset(each for subject in subjects for each in subject["associated_ids"]),
        is_person=any(subject["is_person"] for subject in subjects),
    )


async def sentences_about(context: PassContext, topic: RecurringTopic) -> list[SummarySentence]:
    """The sentences that name the topic, or else all those of its episodes, as when only a title names it."""
    sentences = await sentences_of(context, topic.episode_ids)
    return topic.named_in(sentences) or sentences


def lasting_interests(topics: Sequence[RecurringTopic]) -> Iterator[list[RecurringTopic]]:
    """Each topic, strongest first, takes only its direct associates, so that no chain merges all topics."""
    left = [each for each in topics if not each.is_person]
    while left:
        first = left.pop(0)
        others = [each for each in left if each.subject_ids & first.associated_ids][: TOPICS_PER_INTEREST - 1]
        if _lasts([first, *others]):
            left = [each for each in left if each not in others]
            yield [first, *others]


def _lasts(topics: Sequence[RecurringTopic]) -> bool:
    days = {day for topic in topics for day in topic.days}
    weeks = {day.isocalendar()[:2] for day in days}
    return len(weeks) >= MIN_WEEKS and (max(days) - min(days)).days >= SHORTEST_SPAN_DAYS
