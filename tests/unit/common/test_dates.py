import random
from datetime import UTC, date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from citeloom_domain.text.dates import find_durations, find_query_times, find_times, since_when
from citeloom_domain.text.periods import in_words, period_around

# A Wednesday.
SAID_AT = datetime.fromisoformat("2025-06-11T10:00+02:00")
# Also a Wednesday.
NOW = datetime(2031, 3, 12, 15, 30, tzinfo=UTC)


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
        ("in Jan. 1968", "past", "Jan. 1968", "1968-01-01", "1968-02-01", "month"),
        ("I met Jan. Last year was hard.", "past", "Last year", "2024-01-01", "2025-01-01", "year"),
        ("on Wednesday", "past", "Wednesday", "2025-06-11", "2025-06-12", "day"),
        ("since Wednesday", "past", "Wednesday", "2025-06-04", "2025-06-05", "day"),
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
    pieces = "in since last past next 999 0 ٣ 31 years hours ago May Q1 2019 - week ſummer İ Friday weekend a \ud800 ,"
    for _ in range(500):
        text = " ".join(chance.choices(pieces.split(), k=8))
        said_at = chance.choice([SAID_AT, datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)])
        for times in (find_times(text, said_at, chance.choice(["past", "future"])), find_query_times(text, said_at)):
            offsets = [0, *(offset for time in times for offset in (time.start, time.end)), len(text)]
            assert offsets == sorted(offsets)
            assert all(time.begins <= time.boundary < time.ends for time in times)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("since 2031-02-03", "2031-02-03T00:00"),
        ("since 2031-02-03T10:00+13:00?", "2031-02-02T21:00"),
        ("since 2031-02-03 10:00", "2031-02-03T10:00"),
        ("since yesterday", "2031-03-11T00:00"),
        ("since the day before yesterday", "2031-03-10T00:00"),
        ("since Monday's meeting", "2031-03-10T00:00"),
        ("since Wednesday", "2031-03-05T00:00"),
        ("this week", "2031-03-10T00:00"),
        ("since last week", "2031-03-03T00:00"),
        ("since last month", "2031-02-01T00:00"),
        ("since last year", "2030-01-01T00:00"),
        ("since a year ago", "2030-03-12T00:00"),
        ("since 3 hours ago", "2031-03-12T12:30"),
        ("in the past two weeks", "2031-02-26T15:30"),
        ("in the last month", "2031-02-12T15:30"),
        ("in the last 24 hours", "2031-03-11T15:30"),
        ("since November", "2030-11-01T00:00"),
        ("since last March", "2030-03-01T00:00"),
        ("since the 2nd of March", "2031-03-02T00:00"),
        ("since Feb 3, 2029", "2029-02-03T00:00"),
        ("since 3 Feb. 2029", "2029-02-03T00:00"),
        ("since March 2029", "2029-03-01T00:00"),
        ("since 2029", "2029-01-01T00:00"),
        ("after 2029", "2029-01-01T00:00"),
    ],
)
def test_a_query_and_a_question_about_what_is_new_look_back_to_the_same_moment(text, expected):
    [time] = find_query_times(text, NOW)
    assert time.boundary == since_when(text, NOW) == datetime.fromisoformat(f"{expected}Z")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("anything new in three days?", "2031-03-09T15:30"),
        ("what came last fortnight?", "2031-02-26T15:30"),
        ("since the January meeting", "2031-01-01T00:00"),
        ("since Monday, 3 March", "2031-03-03T00:00"),
        ("papers from 2019 added since yesterday", "2031-03-11T00:00"),
        ("since yesterday on papers from 2019", "2031-03-11T00:00"),
        ("this month about the tasks of 2018 and in 2019", "2031-03-01T00:00"),
        ("for next week, what came yesterday?", "2031-03-11T00:00"),
    ],
)
def test_a_question_about_what_is_new_only_looks_back(text, expected):
    assert since_when(text, NOW) == datetime.fromisoformat(f"{expected}Z")


def test_a_date_that_could_be_two_or_none_is_refused():
    assert since_when("what may be new since last time?", NOW) is None
    for text, cause in (
        ("since 01/02/2031", "order"),
        ("since 30 February", "out of range"),
        ("since February 30", "out of range"),
        ("since 9999-12-31T23:59-05:00", "outside the years"),
    ):
        with pytest.raises(ValueError, match=cause):
            since_when(text, NOW)


@pytest.mark.parametrize("text", ["I moved in the past year", "I moved after 2019", "I read yesterday's paper"])
def test_a_statement_is_not_dated_by_words_that_only_bound_a_query(text):
    assert find_times(text, NOW) == []
    assert len(find_query_times(text, NOW)) == 1


@pytest.mark.parametrize(
    "text", ["in the last year of school", "at the last minute", "who was in the march?", "a gift to April's sister"]
)
def test_what_only_looks_like_a_time_in_a_query_is_none(text):
    assert find_query_times(text, NOW) == []


def test_hours_are_counted_through_a_change_of_the_clocks():
    now = datetime(2025, 3, 30, 4, tzinfo=ZoneInfo("Europe/Oslo"))
    assert now.astimezone(UTC) - since_when("in the last 3 hours", now).astimezone(UTC) == timedelta(hours=3)


def test_since_means_one_past_moment_in_a_statement_a_query_and_a_question_about_what_is_new():
    chance = random.Random(3)
    wordings = [
        *(f"last {unit}" for unit in ("week", "weekend", "month", "quarter", "year", "summer", "Friday", "May")),
        *(f"{count} {unit}s ago" for count in ("2", "ten", "a few") for unit in ("day", "week", "month", "year")),
        *("yesterday", "the day before yesterday", "Monday", "October", "29 February", "Q2", "1999", "this year"),
    ]
    for _ in range(500):
        zone = ZoneInfo(chance.choice(["UTC", "Europe/Oslo", "Pacific/Auckland"]))
        now = (NOW + timedelta(hours=chance.randrange(100_000))).astimezone(zone)
        text = f"since {chance.choice(wordings)}"
        [stated], [asked] = find_times(text, now), find_query_times(text, now)
        assert stated == asked
        assert stated.begins <= asked.boundary == since_when(text, now) <= now
