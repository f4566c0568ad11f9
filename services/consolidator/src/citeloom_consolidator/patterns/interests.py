"""Lasting interests: patterns that persist over many weeks, alone or together with those that come with them."""

from collections.abc import Iterator, Sequence

from citeloom_consolidator.patterns.recurring import Topic

FEWEST_WEEKS = 4
SHORTEST_SPAN_DAYS = 42
TOPICS_PER_INTEREST = 3


def lasting_interests(topics: Sequence[Topic]) -> Iterator[list[Topic]]:
    """Each topic, the strongest first, takes those that are associated with it, so that no chain joins them all."""
    left = [each for each in topics if not each.is_person]
    while left:
        first = left.pop(0)
        others = [each for each in left if each.subject_ids & first.associated_ids][: TOPICS_PER_INTEREST - 1]
        if _lasts([first, *others]):
            left = [each for each in left if each not in others]
            yield [first, *others]


def _lasts(topics: Sequence[Topic]) -> bool:
    days = {day for topic in topics for day in topic.days}
    weeks = {day.isocalendar()[:2] for day in days}
    return len(weeks) >= FEWEST_WEEKS and (max(days) - min(days)).days >= SHORTEST_SPAN_DAYS
