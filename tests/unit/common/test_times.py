import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from citeloom_domain.text.dates import find_durations, find_times
from citeloom_domain.text.periods import in_words, period_around

# A Wednesday.
SAID_AT = datetime.fromisoformat("2025-06-11T10:00+02:00")


@pytest.mark.parametrize(
    ("text", "leaning", "words", "begins", "ends", "precision"),
    [
        ("I came yesterday.", "past", "yesterday", "2025-06-10", "2025-06-11", "day"),
        ("the day after tomorrow", "past", "the day after tomorrow", "2025-06-13", "2025-06-14", "day"),
        ("It rained last night", "past", "last night", "2025-06-10", "2025-06-11", "day"),
        ("last Wednesday", "future", "last Wednesday", "2025-06-04", "2025-06-05", "day"),
        ("on Friday", "past", "Friday", "2025-06-06", "2025-06-07", "day"),
        ("on Friday", "future", "Friday", "2025-06-13", "2025-06-14", "day"),
        ("Friday next week", "past", "Friday next week", "2025-06-20", "2025-06-21", "day"),
        ("last weekend", "past", "last weekend", "2025-06-07", "2025-06-09", "day"),
        ("LAST WEEK", "past", "LAST WEEK", "2025-06-02", "2025-06-09", "week"),
        ("two weeks ago", "past", "two weeks ago", "2025-05-28", "2025-06-04", "week"),
        ("in 3 days", "past", "in 3 days", "2025-06-14", "2025-06-15", "day"),
        ("a couple of years ago", "past", "a couple of years ago", "2023-01-01", "2024-01-01", "year"),
        ("next month", "past", "next month", "2025-07-01", "2025-08-01", "month"),
        ("in October", "past", "October", "2024-10-01", "2024-11-01", "month"),
        ("in October", "future", "October", "2025-10-01", "2025-11-01", "month"),
        ("last June", "past", "last June", "2024-06-01", "2024-07-01", "month"),
        ("in May of last year", "past", "May of last year", "2024-05-01", "2024-06-01", "month"),
        ("In Q2, sales rose", "past", "Q2", "2025-04-01", "2025-07-01", "quarter"),
        ("Q4 2023", "future", "Q4 2023", "2023-10-01", "2024-01-01", "quarter"),
        ("last summer", "past", "last summer", "2024-06-01", "2024-09-01", "season"),
        ("last winter", "past", "last winter", "2024-12-01", "2025-03-01", "season"),
        ("on 3 March", "past", "3 March", "2025-03-03", "2025-03-04", "day"),
        ("on 29 February", "future", "29 February", "2028-02-29", "2028-03-01", "day"),
        ("March 3rd, 2021", "past", "March 3rd, 2021", "2021-03-03", "2021-03-04", "day"),
        ("on 2024-02-29", "past", "2024-02-29", "2024-02-29", "2024-03-01", "day"),
        ("since 2019.", "future", "2019", "2019-01-01", "2020-01-01", "year"),
    ],
)
def test_a_date_resolves_against_the_time_of_writing(text, leaning, words, begins, ends, precision):
    [time] = find_times(text, SAID_AT, leaning)
    assert text[time.start : time.end] == words
    assert (str(time.begins.date()), str(time.ends.date()), time.precision) == (begins, ends, precision)


@pytest.mark.parametrize(
    "text",
    ["I may fall", "We march on", "It costs 2019 euros", "every Friday", "on Sundays", "31 February", "locker ZX-2019"],
)
def test_what_only_looks_like_a_date_is_none(text):
    assert find_times(text, SAID_AT) == []


def test_the_day_is_the_writers_own_even_where_the_clocks_change():
    [today] = find_times("today", datetime.fromisoformat("2026-01-01T00:30+13:00"))
    assert today.begins == datetime(2025, 12, 31, 11, tzinfo=UTC)
    [short_day] = find_times("yesterday", datetime(2025, 3, 31, 9, tzinfo=ZoneInfo("Europe/Oslo")))
    assert short_day.ends.astimezone(UTC) - short_day.begins.astimezone(UTC) == timedelta(hours=23)


def test_a_time_with_no_zone_is_refused():
    with pytest.raises(ValueError, match="no time zone"):
        find_times("today", SAID_AT.replace(tzinfo=None))


def test_durations():
    found = find_durations("for three years, then for the past 2 fortnights")
    assert [(each.amount, each.unit) for each in found] == [(3, "year"), (4, "week")]


def test_a_period_put_in_words_is_found_again():
    chance = random.Random(1)
    for _ in range(300):
        day = date(1950, 1, 1) + timedelta(days=chance.randrange(50_000))
        period = period_around(day, chance.choice(["day", "month", "season", "quarter", "year"]))
        [time] = find_times(in_words(period.first, period.precision), SAID_AT)
        assert (time.begins.date(), time.ends.date(), time.precision) == period
        assert period.first <= day < period.after


def test_any_text_gives_ordered_spans_and_periods_at_any_time():
    chance = random.Random(2)
    pieces = "in since last next 999 0 ٣ 31 years ago May Q1 2019 - week ſummer İ Friday weekend a \ud800 , winter"
    for _ in range(500):
        text = " ".join(chance.choices(pieces.split(), k=8))
        said_at = chance.choice([SAID_AT, datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)])
        times = find_times(text, said_at, chance.choice(["past", "future"]))
        offsets = [0, *(offset for time in times for offset in (time.start, time.end)), len(text)]
        assert offsets == sorted(offsets)
        assert all(time.begins < time.ends for time in times)
