"""Which words of a sentence give a time, and what they say of a fact's start and end."""

from collections.abc import Iterator
from datetime import datetime
from itertools import groupby
from typing import Literal, NamedTuple

import regex

from citeloom_domain.text.dates import Duration, Leaning, Time, find_durations, find_times, midnight
from citeloom_domain.text.periods import Precision, period_around, shifted
from citeloom_extractor.assertions.model import Words, spelt

# The words that may stand before a date and belong to it.
_CUE = regex.compile(
    r"(?r)(?:\b(?:back in|in|on|at|during|over|(?:ever )?since|from|as of|as from|effective"
    r"|(?<!(?:'m|'re|am|be|is|are) )starting(?: in| on| from)?"
    r"|(?:up )?until|till|by|before|between) )?"
    r"(?:the (?:end|start|beginning|middle) of |(?:early|late|mid)[ -]|around |about |just )?$",
    regex.IGNORECASE,
)
_START_CUE = regex.compile(r"(?i)\b(?:since|from|as of|starting|effective|between)\b")
_END_CUE = regex.compile(r"(?i)\b(?:until|till|to|through|and)\b|^ ?[-–] ?$")
_DEADLINE_CUE = regex.compile(r"(?i)\b(?:by|before)\b")
LONGEST_CUE = 40

Role = Literal["at", "since", "until", "deadline"]


class When(NamedTuple):
    at: Time | None = None
    since: Time | None = None
    until: Time | None = None
    deadline: Time | None = None
    duration: Duration | None = None
    words: str | None = None


def mark_times(words: Words, said_at: datetime) -> None:
    line = "".join(word.text.rjust(word.end - end) for end, word in zip(_ends_before(words), words, strict=True))
    spans = [(duration.start, duration.end) for duration in find_durations(line)]
    for time in find_times(line, said_at):
        cue = _CUE.search(line, max(0, time.start - LONGEST_CUE), time.start)
        spans.append((cue.start() if cue else time.start, time.end))
    for word in words:
        word.is_time = any(
            start < word.end - words[0].start and word.start - words[0].start < end for start, end in spans
        )
    for before, link, after in zip(words, words[1:], words[2:], strict=False):
        link.is_time |= before.is_time and after.is_time and link.low in ("-", "–", "to", "and", "through")


def when_in(words: Words, said_at: datetime, leaning: Leaning) -> When:
    phrases = [spelt(list(run)) for is_time, run in groupby(words, lambda word: word.is_time) if is_time]
    times: dict[Role, Time] = {}
    for phrase in phrases:
        times = dict(_times_by_role(phrase, said_at, leaning)) | times
    durations = [duration for phrase in phrases for duration in find_durations(phrase)]
    return When(
        at=times.get("at"),
        since=times.get("since"),
        until=times.get("until"),
        deadline=times.get("deadline"),
        duration=durations[0] if durations else None,
        words=" ".join(phrases) or None,
    )


def start_of(duration: Duration, said_at: datetime) -> Time | None:
    """When something began that has lasted this long. Years are counted back to the month."""
    precision: Precision = "day" if duration.unit in ("day", "week") else "month"
    try:
        first, after, _ = period_around(shifted(said_at.date(), -duration.amount, duration.unit), precision)
    except (ValueError, OverflowError):
        return None
    return Time(duration.start, duration.end, midnight(first, said_at), midnight(after, said_at), duration.unit)


def _ends_before(words: Words) -> list[int]:
    return [words[place - 1].end if place else word.start for place, word in enumerate(words)]


def _times_by_role(phrase: str, said_at: datetime, leaning: Leaning) -> Iterator[tuple[Role, Time]]:
    times = find_times(phrase, said_at, "past" if "since" in phrase.lower() else leaning)
    roles = [_role(phrase[times[n - 1].end if n else 0 : time.start]) for n, time in enumerate(times)]
    if roles[1:2] == ["until"]:
        roles[0] = "since"
        # In "from March to June 2020", the start takes its year from the end.
        if times[0].begins > times[1].begins:
            times[0] = next(iter(find_times(phrase, times[1].begins)), times[0])
    return zip(roles, times, strict=True)


def _role(cue: str) -> Role:
    if _END_CUE.search(cue):
        return "until"
    if _START_CUE.search(cue):
        return "since"
    return "deadline" if _DEADLINE_CUE.search(cue) else "at"
