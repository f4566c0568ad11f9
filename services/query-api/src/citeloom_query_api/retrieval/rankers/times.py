"""The signals that come from when an episode was written, and from the times that it names."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import combinations

from citeloom_domain.text.dates import find_times
from citeloom_domain.text.periods import MONTHS, SEASONS, WEEKDAYS
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.candidates import EpisodeCandidate, Span
from citeloom_query_api.retrieval.query.cues import Cues

# What happens in a period is often told in the days after it.
TOLD_WITHIN = timedelta(days=10)
TOLD_AFTER = 0.3
# For any time on the wanted side of a date.
ON_THE_SIDE = 0.3
UPDATES_AMONG = 6
# The share of their words that two turns have in common.
NEARLY_SAME = 0.55
_DAYS = ("yesterday", "today", "tonight", "tomorrow", "ago", *WEEKDAYS, *(each for each in MONTHS if each != "may"))
_STRETCHES = ("day", "night", "morning", "week", "weekend", "month", "year", "fri", "tues", "thurs", *SEASONS)
_YEARS = tuple(map(str, range(1900, 2100)))
# Reading dates is slow, so two quicker tests come first.
_TIME_TERMS = frozenset(terms(" ".join((*_DAYS, *_STRETCHES, *_YEARS, "may"))))
_TIME_WORD = re.compile(
    rf"(?i)\b(?:{'|'.join(_DAYS)}|(?-i:May)|(?:19|20)\d\d|(?:last|this|next|past|other) (?:{'|'.join(_STRETCHES)})"
    r"|(?:for|in) (?:\w+ ){1,3}(?:day|week|month|year)s?)\b"
)


def mark_times(cues: Cues, episodes: Sequence[EpisodeCandidate]) -> None:
    moments = sorted({episode.occurred_at for episode in episodes if episode.occurred_at and episode.is_message})
    for episode in episodes:
        assert episode.occurred_at is not None
        said = episode.occurred_at
        episode.mark("said_then", _nearness(cues, said))
        if not episode.is_message:
            continue
        if cues.asks_latest:
            episode.mark("recent", (moments.index(episode.occurred_at) + 1) / len(moments))
        if not _TIME_TERMS.isdisjoint(episode.term_set) and _TIME_WORD.search(episode.text):
            episode.mark("tells_when" if cues.asks_when else "dated", 1.0)
            episode.mark("speaks_of_then", float(bool(cues.periods) and _speaks_of(cues.periods, episode, said)))


def mark_updates(cues: Cues, episodes: Sequence[EpisodeCandidate]) -> None:
    """Of two turns that say nearly the same, the later is the update: "my locker is 12", "my locker is 40"."""
    best = sorted((each for each in episodes if each.is_message), key=lambda each: -each.match)[:UPDATES_AMONG]
    for one, other in () if cues.is_about_past or cues.spans else combinations(best, 2):
        earlier, later = sorted((one, other), key=lambda each: each.occurred_at or cues.now)
        shared = len(earlier.term_set & later.term_set) / (len(earlier.term_set | later.term_set) or 1)
        if shared >= NEARLY_SAME and (earlier.speaker, earlier.role) == (later.speaker, later.role):
            later.mark("update", 1.0)


def mark_ages(cues: Cues, episodes: Sequence[EpisodeCandidate], fresh_days: float) -> None:
    """Age lowers a rank, by a bounded amount. It does not count where the query names a time."""
    for episode in () if cues.spans else episodes:
        if episode.occurred_at and not episode.is_pinned:
            stale_days = max(0.0, (cues.now - episode.occurred_at) / timedelta(days=1) - fresh_days)
            episode.mark("age", 1 - 0.5 ** (stale_days / fresh_days))


def _nearness(cues: Cues, said: datetime) -> float:
    if any(period.holds(said) for period in cues.periods):
        return 1.0
    if any(period.ends <= said < period.ends + TOLD_WITHIN for period in cues.periods):
        return TOLD_AFTER
    return ON_THE_SIDE * any(side.holds(said) for side in cues.sides)


def _speaks_of(periods: Sequence[Span], episode: EpisodeCandidate, said: datetime) -> bool:
    """A whole year that a text names says little about a month of it."""
    return any(
        period.overlaps(Span(time.begins, time.ends))
        and (time.precision != "year" or period.ends - period.begins >= time.ends - time.begins)
        for time in find_times(episode.text, said)
        for period in periods
    )
