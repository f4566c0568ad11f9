"""Days, weeks, months, seasons, quarters and years on the calendar."""

from calendar import monthrange
from datetime import date, timedelta
from typing import Literal, NamedTuple

Precision = Literal["instant", "day", "week", "month", "season", "quarter", "year"]
# Spelt out, since the names in `calendar` follow the locale.
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
SHORT_MONTHS = tuple(month[:3] for month in MONTHS)
WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]
# The first month of each, in the northern hemisphere.
SEASONS = {"spring": 3, "summer": 6, "autumn": 9, "fall": 9, "winter": 12}
_MONTHS_IN = {"month": 1, "season": 3, "quarter": 3, "year": 12}


class Period(NamedTuple):
    first: date
    # The first day that is no longer in it.
    after: date
    precision: Precision


def shifted(day: date, amount: int, unit: Precision) -> date:
    """A month after 31 January is the last day of February."""
    if unit not in _MONTHS_IN:
        return day + timedelta(days=amount * (7 if unit == "week" else 1))
    year, month = divmod(day.year * 12 + day.month - 1 + amount * _MONTHS_IN[unit], 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def period_around(day: date, precision: Precision) -> Period:
    """Weeks begin on Monday."""
    if precision in _MONTHS_IN:
        months_in = day.month % 3 if precision == "season" else (day.month - 1) % _MONTHS_IN[precision]
        first = shifted(day.replace(day=1), -months_in, "month")
    else:
        first = shifted(day, -day.weekday() if precision == "week" else 0, "day")
    return Period(first, shifted(first, 1, precision), precision)


def in_words(first: date, precision: Precision) -> str:
    """A period as it would stand in a sentence: "on 3 March 2025", "in Q2 2025"."""
    month = f"{MONTHS[first.month - 1].title()} {first.year}"
    match precision:
        case "year":
            return f"in {first.year}"
        case "quarter":
            return f"in Q{(first.month + 2) // 3} {first.year}"
        case "season":
            opening = period_around(first, "season").first
            return f"in {next(name for name in SEASONS if SEASONS[name] == opening.month)} {opening.year}"
        case "month":
            return f"in {month}"
        case "week":
            return f"in the week of {first.day} {month}"
        case _:
            return f"on {first.day} {month}"
