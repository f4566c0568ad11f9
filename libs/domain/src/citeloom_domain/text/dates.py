"""The dates in an English text, resolved against the time and zone in which it was written."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from datetime import date, datetime, time
from typing import Literal, NamedTuple

import regex

from citeloom_domain.memory.assertions import Precision
from citeloom_domain.text.periods import MONTHS, SEASONS, WEEKDAYS, Period, period_around, shifted

# Which way to look for a date that could lie on either side, such as "on Friday" or "in March".
Leaning = Literal["past", "future"]


class Time(NamedTuple):
    """`start` and `end` are offsets into the text. The period includes `begins` and excludes `ends`."""

    start: int
    end: int
    begins: datetime
    ends: datetime
    precision: Precision


class Duration(NamedTuple):
    """As in "for three years". The offsets include the preposition."""

    start: int
    end: int
    amount: int
    unit: Precision


_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split(), 1)} | {
    "a": 1,
    "an": 1,
    "a couple of": 2,
    "a couple": 2,
    "couple of": 2,
    "a few": 3,
    "few": 3,
    "several": 3,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
}
_UNITS: dict[str, tuple[int, Precision]] = {
    "day": (1, "day"),
    "week": (1, "week"),
    "fortnight": (2, "week"),
    "month": (1, "month"),
    "quarter": (1, "quarter"),
    "year": (1, "year"),
    "decade": (10, "year"),
}
_NEAR_DAYS = {"day before yesterday": -2, "yesterday": -1, "last night": -1, "tomorrow": 1, "day after tomorrow": 2}
_STEPS = {"last": -1, "this past": -1, "this": 0, "next": 1, "this coming": 1}
_SATURDAY = WEEKDAYS.index("saturday")
# A 29 February can lie eight years away.
_YEARS_SEARCHED = 9
_PARTS = {
    "amount": rf"(?P<count>[0-9]{{1,3}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))}) "
    rf"(?P<unit>{'|'.join(_UNITS)})s?",
    "about": "(?:(?:about|around|almost|nearly|over|roughly|just over|more than|just) )?",
    "month": rf"(?P<month>{'|'.join(MONTHS)}|sept|{'|'.join(month[:3] for month in MONTHS)})",
    "day": "(?P<day>[0-3]?[0-9])(?:st|nd|rd|th)?",
    "year": "(?P<year>(?:1[0-9]|20)[0-9][0-9])",
    "step": "(?P<step>this past|this coming|last|this|next)",
    "in_year": "(?:,? (?:of )?(?:(?P<year>(?:1[0-9]|20)[0-9][0-9])|(?P<year_step>last|this|next) year))",
    "season": rf"(?P<season>{'|'.join(SEASONS)})",
    # Alone, "May", "fall" and "2019" are as often something else.
    "after_cue": r"(?<=\b(?:in|since|from|until|till|to|by|of|during|before|after|between|and|through|starting"
    r"|early|late|mid|over)[ -]|[0-9] ?[-–] ?)",
    "after_dating_cue": r"(?<=\b(?:in|since|from|until|till|during|between|starting|early|late|mid|(?:end|start) of"
    r"|as of)[ -]|(?:19|20)[0-9][0-9](?: (?:to|and|through) | ?[-–] ?))",
}


def _pattern(template: str) -> regex.Pattern[str]:
    filled = regex.sub(r"<<(\w+)>>", lambda part: _PARTS[part[1]], template)
    return regex.compile(rf"(?<![\p{{L}}\p{{N}}])(?i:{filled})(?![\p{{L}}\p{{N}}%]|['’]s)")


class _Found(NamedTuple):
    parts: dict[str, str]
    today: date
    leaning: Leaning


def _calendar_day(found: _Found) -> Period:
    month = found.parts["month"]
    number = int(month) if month.isdigit() else _month_number(month)
    return _in_some_year(found, lambda year: period_around(date(year, number, int(found.parts["day"])), "day"))


def _named_month(found: _Found) -> Period:
    month = _month_number(found.parts["month"])
    return _in_some_year(found, lambda year: period_around(date(year, month, 1), "month"))


def _named_quarter(found: _Found) -> Period:
    name = found.parts["quarter"]
    quarter = int(name) if name.isdigit() else ("first", "second", "third", "fourth").index(name) + 1
    return _in_some_year(found, lambda year: period_around(date(year, quarter * 3, 1), "quarter"))


def _named_season(found: _Found) -> Period:
    month = SEASONS[found.parts["season"]]
    current = period_around(found.today, "season")
    if found.parts.get("step") == "this" and current.first.month == month:
        return current
    return _in_some_year(found, lambda year: period_around(date(year, month, 1), "season"))


def _named_year(found: _Found) -> Period:
    return period_around(date(int(found.parts["year"]), 1, 1), "year")


def _near_day(found: _Found) -> Period:
    return period_around(shifted(found.today, _NEAR_DAYS.get(found.parts.get("near", ""), 0), "day"), "day")


def _weekday(found: _Found) -> Period:
    weekday = WEEKDAYS.index(found.parts["weekday"])
    if week := found.parts.get("week_step"):
        monday = period_around(shifted(found.today, _STEPS[week], "week"), "week").first
        return period_around(shifted(monday, weekday, "day"), "day")
    return _nearest(found, [period_around(day, "day") for day in _days_around(found.today, weekday)])


def _weekend(found: _Found) -> Period:
    saturdays = _days_around(found.today, _SATURDAY)
    return _nearest(found, [Period(day, shifted(day, 2, "day"), "day") for day in saturdays])


def _stepped_unit(found: _Found) -> Period:
    _, unit = _UNITS[found.parts["unit"]]
    return period_around(shifted(found.today, _STEPS[found.parts["step"]], unit), unit)


def _counted_units(found: _Found) -> Period:
    amount, unit = _amount(found.parts)
    day = shifted(found.today, -amount if "ago" in found.parts else amount, unit)
    # People count weeks from today, and not from a Monday.
    return Period(day, shifted(day, 1, "week"), unit) if unit == "week" else period_around(day, unit)


_RULES: list[tuple[regex.Pattern[str], Callable[[_Found], Period]]] = [
    (_pattern("<<year>>-(?P<month>[01][0-9])-(?P<day>[0-3][0-9])(?:T[0-9:.]{5,15}Z?)?"), _calendar_day),
    (_pattern("(?:the )?<<day>> (?:of )?<<month>><<in_year>>?"), _calendar_day),
    (_pattern(r"<<month>>\.? (?:the )?<<day>><<in_year>>?"), _calendar_day),
    (_pattern("<<month>><<in_year>>|<<step>> <<month>>|<<after_cue>><<month>>(?! (?-i:[A-HJ-Z]))"), _named_month),
    (
        _pattern("(?:Q(?P<quarter>[1-4])|the (?P<quarter>first|second|third|fourth) quarter)<<in_year>>?"),
        _named_quarter,
    ),
    (_pattern("(?:the )?<<season>><<in_year>>|<<step>> <<season>>|<<after_cue>>the <<season>>(?! of)"), _named_season),
    (_pattern(r"<<after_dating_cue>><<year>>(?![.,][0-9])|<<year>>(?= ?[-–] ?(?:19|20)[0-9][0-9]\b)"), _named_year),
    (_pattern(rf"(?:the (?=day))?(?P<near>{'|'.join(_NEAR_DAYS)})(?: morning| afternoon| evening| night)?"), _near_day),
    (_pattern("(?:earlier )?today|tonight|this (?:morning|afternoon|evening)"), _near_day),
    (
        _pattern(
            rf"(?<!every |each )(?:<<step>> )?(?P<weekday>{'|'.join(WEEKDAYS)}|(?<=(?:last|next) )(?:tues|thurs|fri))"
            "(?: morning| afternoon| evening| night)?(?: (?P<week_step>last|this|next) week)?"
        ),
        _weekday,
    ),
    (_pattern("<<step>> weekend|(?<=over )the weekend"), _weekend),
    (_pattern("(?<!the |my |our )(?:earlier |later )?<<step>> (?P<unit>week|month|quarter|year)"), _stepped_unit),
    (
        _pattern("<<about>><<amount>> (?:(?P<ago>ago|back)|from now)|in <<about>><<amount>>(?:['’]? time)?"),
        _counted_units,
    ),
]
_DURATION = _pattern("for (?:the (?:past|last) )?<<about>><<amount>>(?: now)?")


def find_times(text: str, said_at: datetime, leaning: Leaning = "past") -> list[Time]:
    """In order, and without overlap. `said_at` must be aware; periods begin at midnight in its zone."""
    if said_at.tzinfo is None:
        raise ValueError("said_at has no time zone")
    times: list[Time] = []
    for found in sorted(_candidates(text, said_at, leaning), key=lambda each: (each.start, -each.end)):
        if not times or times[-1].end <= found.start:
            times.append(found)
    return times


def find_durations(text: str) -> list[Duration]:
    matches = (match for match in _DURATION.finditer(text) if match[0].isascii())
    return [Duration(match.start(), match.end(), *_amount(_parts(match))) for match in matches]


def midnight(day: date, said_at: datetime) -> datetime:
    return datetime.combine(day, time(), said_at.tzinfo)


def _candidates(text: str, said_at: datetime, leaning: Leaning) -> Iterator[Time]:
    for pattern, resolve in _RULES:
        for match in pattern.finditer(text):
            # Letters such as ſ match an s when case is ignored, and are in no table.
            if not match[0].replace("’", "").isascii():
                continue
            # 31 February, or a year that the calendar does not reach.
            with suppress(ValueError, OverflowError):
                first, after, precision = resolve(_Found(_parts(match), said_at.date(), leaning))
                yield Time(match.start(), match.end(), midnight(first, said_at), midnight(after, said_at), precision)


def _parts(match: regex.Match[str]) -> dict[str, str]:
    parts = {name: value.lower() for name, value in match.groupdict().items() if value}
    if short := parts.get("weekday"):
        parts["weekday"] = next(weekday for weekday in WEEKDAYS if weekday.startswith(short))
    return parts


def _amount(parts: dict[str, str]) -> tuple[int, Precision]:
    size, unit = _UNITS[parts["unit"]]
    return size * (_COUNTS.get(parts["count"]) or int(parts["count"])), unit


def _month_number(name: str) -> int:
    return next(number for number, month in enumerate(MONTHS, 1) if month.startswith(name))


def _days_around(today: date, weekday: int) -> list[date]:
    this_week = shifted(today, weekday - today.weekday(), "day")
    return [shifted(this_week, weeks, "week") for weeks in (-1, 0, 1)]


def _in_some_year(found: _Found, period_in: Callable[[int], Period]) -> Period:
    if "year" in found.parts:
        return period_in(int(found.parts["year"]))
    if "year_step" in found.parts:
        return period_in(found.today.year + _STEPS[found.parts["year_step"]])
    periods = []
    for year in range(found.today.year - _YEARS_SEARCHED, found.today.year + _YEARS_SEARCHED):
        with suppress(ValueError):
            periods.append(period_in(year))
    return _nearest(found, periods)


def _nearest(found: _Found, periods: list[Period]) -> Period:
    """The words "last" and "next" pass over a period that is under way. Otherwise it counts on both sides."""
    step, today = _STEPS.get(found.parts.get("step", ""), 0), found.today
    if step < 0:
        return max(period for period in periods if period.after <= today)
    if step > 0:
        return min(period for period in periods if period.first > today)
    if found.leaning == "future":
        return min(period for period in periods if period.after > today)
    return max(period for period in periods if period.first <= today)
