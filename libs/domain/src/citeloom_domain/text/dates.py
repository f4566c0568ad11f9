"""The dates in an English text, resolved against the time and zone in which it was written.

Statements, queries and "what is new" questions share one table of rules, so a wording means the same in all three.
A query is read more freely than a statement, since a misread statement is stored as a false fact.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext, suppress
from datetime import UTC, date, datetime, time, timedelta
from typing import Literal, NamedTuple

import regex

from citeloom_domain.text.periods import MONTHS, SEASONS, WEEKDAYS, Period, Precision, period_around, shifted

# Which way to look for a date that could lie on either side, such as "on Friday" or "in March".
Leaning = Literal["past", "future"]


class Time(NamedTuple):
    """`start` and `end` are offsets into the text. The period includes `begins` and excludes `ends`."""

    start: int
    end: int
    begins: datetime
    ends: datetime
    precision: Precision
    # Set where the words are more exact than their period: "three hours ago", "a year ago", "2031-02-03T10:00".
    exact: datetime | None = None

    @property
    def boundary(self) -> datetime:
        """The moment that "since" and "before" count from."""
        return self.exact or self.begins


class Duration(NamedTuple):
    """As in "for three years". The offsets include the preposition."""

    start: int
    end: int
    amount: int
    unit: Precision


_NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)
_COUNTS = {word: count for count, word in enumerate(_NUMBERS.split())} | {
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
_CLOCK_UNITS = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1)}
_NEAR_DAYS = {"day before yesterday": -2, "yesterday": -1, "last night": -1, "tomorrow": 1, "day after tomorrow": 2}
_STEPS = {"last": -1, "this past": -1, "this": 0, "next": 1, "this coming": 1}
_SATURDAY = WEEKDAYS.index("saturday")
# A 29 February can lie eight years away.
_YEARS_SEARCHED = 9
_COUNT = rf"(?P<count>[0-9]{{1,3}}|{'|'.join(sorted(_COUNTS, key=len, reverse=True))})"
_TIME_OF_DAY = r"[0-9][0-9]:[0-9][0-9](?::[0-9][0-9](?:\.[0-9]+)?)?(?:Z|[+-][0-9][0-9]:[0-9][0-9])?"
_PARTS = {
    "count": _COUNT,
    "amount": rf"{_COUNT} (?P<unit>{'|'.join(_UNITS)})s?",
    "any_unit": rf"(?P<unit>{'|'.join((*_UNITS, *_CLOCK_UNITS))})s?",
    "about": "(?:(?:about|around|almost|nearly|over|roughly|just over|more than|just) )?",
    "month": rf"(?P<month>{'|'.join(MONTHS)}|sept|{'|'.join(month[:3] for month in MONTHS)})",
    "day": "(?P<day>[0-9][0-9]?)(?:st|nd|rd|th)?",
    "year": "(?P<year>(?:1[0-9]|20)[0-9][0-9])",
    "step": "(?P<step>this past|this coming|last|this|next)",
    "in_year": r"(?:(?:(?<=\b(?:jan|feb|mar|apr|ju[nl]|aug|sept?|oct|nov|dec))\.(?= [0-9]))?"
    ",? (?:of )?(?:(?P<year>(?:1[0-9]|20)[0-9][0-9])|(?P<year_step>last|this|next) year))",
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
    said_at: datetime
    leaning: Leaning
    # A date with no year, such as "in June", is the nearest to this day.
    near: date

    @property
    def today(self) -> date:
        return self.said_at.date()


class _Exact(NamedTuple):
    period: Period
    moment: datetime


_Rule = tuple[regex.Pattern[str], Callable[[_Found], Period | _Exact]]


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
    days = [period_around(day, "day") for day in _days_around(found.today, weekday)]
    # On a Wednesday, "since Wednesday" looks back a week.
    return _nearest(found, [day for day in days if "since" not in found.parts or day.first != found.today], found.today)


def _weekend(found: _Found) -> Period:
    saturdays = _days_around(found.today, _SATURDAY)
    return _nearest(found, [Period(day, shifted(day, 2, "day"), "day") for day in saturdays], found.today)


def _stepped_unit(found: _Found) -> Period:
    _, unit = _UNITS[found.parts["unit"]]
    return period_around(shifted(found.today, _STEPS[found.parts["step"]], unit), unit)


def _counted_units(found: _Found) -> _Exact:
    amount, unit = _amount(found.parts)
    day = shifted(found.today, -amount if "ago" in found.parts else amount, unit)
    # People count weeks from today, and not from a Monday.
    period = Period(day, shifted(day, 1, "week"), unit) if unit == "week" else period_around(day, unit)
    return _Exact(period, midnight(day, found.said_at))


def _hours_ago(found: _Found) -> _Exact:
    moment = _counted_back(found)
    return _Exact(period_around(moment.date(), "day"), moment)


def _window(found: _Found) -> _Exact:
    """A stretch that ends now, as in "the past two weeks"."""
    moment = _counted_back(found)
    return _Exact(Period(moment.date(), shifted(found.today, 1, "day"), "day"), moment)


def _timestamp(found: _Found) -> _Exact:
    written = datetime.fromisoformat(found.parts["timestamp"].upper())
    moment = in_utc(written.replace(tzinfo=written.tzinfo or found.said_at.tzinfo)).astimezone(found.said_at.tzinfo)
    return _Exact(period_around(moment.date(), "day"), moment)


def _numeric_date(_: _Found) -> Period:
    raise ValueError("the order of its day and month is not certain")


_SHARED_RULES: list[_Rule] = [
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
            rf"(?<!every |each )(?:<<step>> |(?<=\b(?P<since>since) ))?"
            rf"(?P<weekday>{'|'.join(WEEKDAYS)}|(?<=(?:last|next) )(?:tues|thurs|fri))"
            "(?: morning| afternoon| evening| night)?(?: (?P<week_step>last|this|next) week)?"
        ),
        _weekday,
    ),
    (_pattern("<<step>> weekend|(?<=over )the weekend"), _weekend),
    (_pattern("(?<!the |my |our )(?:earlier |later )?<<step>> (?P<unit>week|month|quarter|year)"), _stepped_unit),
    (_pattern("<<about>><<amount>> (?P<ago>ago|back)"), _counted_units),
]
_AHEAD: _Rule = (_pattern("<<about>><<amount>> from now|in <<about>><<amount>>(?:['’]? time)?"), _counted_units)
# These would date a statement wrongly: "I moved in the past year" does not say when, nor does "after 2019".
_QUERY_RULES: list[_Rule] = [
    (_pattern(rf"(?P<timestamp>[0-9]{{4}}-[0-9][0-9]-[0-9][0-9](?:[T ]{_TIME_OF_DAY})?)"), _timestamp),
    (_pattern(r"(?<=\b(?:after|before) )<<year>>(?![.,][0-9])"), _named_year),
    (_pattern("<<about>><<count>> (?P<unit>hour|minute)s? (?:ago|back)"), _hours_ago),
    (
        _pattern(
            r"(?<=\b(?:in|over|during|within|for|from|since) )"
            r"(?:(?:the )?past |the last |last (?=<<count>> ))(?:<<count>> )?<<any_unit>>(?! (?:of|before|in|at)\b)"
        ),
        _window,
    ),
]
# In a question about what is new, any length of time looks back: "anything new in three days?"
_LOOK_BACK_RULES: list[_Rule] = [
    (_pattern("(?:<<count>>|last|past|this) <<any_unit>>"), _window),
    (_pattern(r"(?<=\b(?:since|after) |\b(?:since|after|from|in) the )<<month>>"), _named_month),
    (_pattern("[0-9]{1,4}[./][0-9][0-9]?[./][0-9]{1,4}"), _numeric_date),
]
_DURATION = _pattern("for (?:the (?:past|last) )?<<about>><<amount>>(?: now)?")
# Not after a month, since "April's sister" is a person's.
_POSSESSIVE = regex.compile(r"(?i)(?<=(?:day|tomorrow|night|week|weekend|month|year|morning|evening))['’]s\b")
_SINCE = regex.compile(r"(?i)\b(?:since|after)\b")


def find_times(text: str, said_at: datetime, leaning: Leaning = "past") -> list[Time]:
    """The times in a statement, in order. `said_at` must be aware; periods begin at midnight in its zone."""
    return _without_overlap(_candidates(text, [*_SHARED_RULES, _AHEAD], _Found({}, said_at, leaning, said_at.date())))


def find_query_times(query: str, now: datetime, latest: datetime | None = None) -> list[Time]:
    """The times that a query asks about. A date with no year is the last such date up to `latest`, if that is past."""
    context = _Found({}, now, "past", min(latest or now, now).date())
    return _without_overlap(_candidates(_without_possessives(query), [*_QUERY_RULES, *_SHARED_RULES, _AHEAD], context))


def since_when(question: str, now: datetime) -> datetime | None:
    """The moment that "what is new since Monday?" looks back to. None if the question gives no time.

    Raises ValueError or OverflowError for a date that does not exist, or that could be either of two.
    """
    rules, context = [*_QUERY_RULES, *_SHARED_RULES, *_LOOK_BACK_RULES], _Found({}, now, "past", now.date())
    times = _without_overlap(_candidates(_without_possessives(question), rules, context, is_strict=True))
    cued = [time for time in times if _SINCE.search(question, 0, time.start)]
    if not (times := cued or [time for time in times if time.boundary <= now]):
        return None
    # Later times tell of the topic, unless one narrows the first, as in "Monday, 3 March".
    first = times[0]
    return min(time.boundary for time in times if not question[first.end : time.start].strip(" ,"))


def find_durations(text: str) -> list[Duration]:
    matches = (match for match in _DURATION.finditer(text) if match[0].isascii())
    return [Duration(match.start(), match.end(), *_amount(_parts(match))) for match in matches]


def midnight(day: date, said_at: datetime) -> datetime:
    return datetime.combine(day, time(), said_at.tzinfo)


def in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise ValueError("in UTC it is outside the years 1 to 9999") from None


def _without_possessives(query: str) -> str:
    """Makes "yesterday's meeting" ask about yesterday. The length stays, so that offsets still hold."""
    return _POSSESSIVE.sub("  ", query)


def _candidates(text: str, rules: list[_Rule], context: _Found, *, is_strict: bool = False) -> Iterator[Time]:
    said_at = context.said_at
    if said_at.tzinfo is None:
        raise ValueError("said_at has no time zone")
    for pattern, resolve in rules:
        for match in pattern.finditer(text):
            # Letters such as ſ match an s when case is ignored, and are in no table.
            if not match[0].replace("’", "").isascii():
                continue
            # 31 February, or a year that the calendar does not reach.
            with nullcontext() if is_strict else suppress(ValueError, OverflowError):
                found = resolve(context._replace(parts=_parts(match)))
                (first, after, precision), exact = found if isinstance(found, _Exact) else (found, None)
                yield Time(*match.span(), midnight(first, said_at), midnight(after, said_at), precision, exact)


def _without_overlap(candidates: Iterable[Time]) -> list[Time]:
    """Of two that overlap, keeps the one that starts first, then the longer, then that of the earlier rule."""
    times: list[Time] = []
    for found in sorted(candidates, key=lambda each: (each.start, -each.end)):
        if not times or times[-1].end <= found.start:
            times.append(found)
    return times


def _parts(match: regex.Match[str]) -> dict[str, str]:
    parts = {name: value.lower() for name, value in match.groupdict().items() if value}
    if short := parts.get("weekday"):
        parts["weekday"] = next(weekday for weekday in WEEKDAYS if weekday.startswith(short))
    return parts


def _amount(parts: dict[str, str]) -> tuple[int, Precision]:
    size, unit = _UNITS[parts["unit"]]
    return size * _count(parts), unit


def _count(parts: dict[str, str]) -> int:
    count = parts.get("count", "one")
    return _COUNTS[count] if count in _COUNTS else int(count)


def _counted_back(found: _Found) -> datetime:
    said_at = found.said_at
    if length := _CLOCK_UNITS.get(found.parts["unit"]):
        # In UTC, so that a change of the clocks does not add or drop an hour.
        return (in_utc(said_at) - _count(found.parts) * length).astimezone(said_at.tzinfo)
    amount, unit = _amount(found.parts)
    return datetime.combine(shifted(found.today, -amount, unit), said_at.timetz())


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
    day, periods = found.today if "step" in found.parts else found.near, []
    for year in range(day.year - _YEARS_SEARCHED, day.year + _YEARS_SEARCHED):
        with suppress(ValueError):
            periods.append(period_in(year))
    if not periods:
        raise ValueError("day is out of range for month")
    return _nearest(found, periods, day)


def _nearest(found: _Found, periods: list[Period], today: date) -> Period:
    """The words "last" and "next" pass over a period that is under way. Otherwise it counts on both sides."""
    step = _STEPS.get(found.parts.get("step", ""), 0)
    if step < 0:
        return max(period for period in periods if period.after <= today)
    if step > 0:
        return min(period for period in periods if period.first > today)
    if found.leaning == "future":
        return min(period for period in periods if period.after > today)
    return max(period for period in periods if period.first <= today)
