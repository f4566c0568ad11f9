"""The time that a question such as "what is new since Monday?" looks back to. Days begin at midnight UTC."""

from datetime import UTC, datetime, timedelta

import regex

from citeloom_domain.text.periods import SHORT_MONTHS, WEEKDAYS
from citeloom_query_api.retrieval.names.words import NUMBER_WORDS

DAYS = {"minute": 1 / 1440, "hour": 1 / 24, "day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
COUNTS = {word: number for number, word in enumerate(NUMBER_WORDS)} | {"a": 1, "an": 1, "few": 3, "couple of": 2}

_ISO = regex.compile(r"\b\d{4}-\d\d-\d\d(?:[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:\d\d)?)?")
_SPAN = regex.compile(rf"\b(?:(?P<count>\d{{1,3}}|{'|'.join(COUNTS)})|last|past|this) (?P<unit>{'|'.join(DAYS)})s?\b")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?\b"
_MONTH = regex.compile(
    rf"\b(?:since|after|from|in) (?:the |last )?(?:{_DAY} (?:of )?)?(?P<month>{'|'.join(SHORT_MONTHS)})"
    rf"(?:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\b\.?(?: {_DAY})?(?:,? (?P<year>\d{{4}}))?"
)
_YEAR = regex.compile(r"\b(?:since|after|from|in) (?P<year>(?:19|20)\d\d)\b")
_NUMERIC_DATE = regex.compile(r"\b\d{1,4}[./]\d\d?[./]\d{1,4}\b")


def since_when(text: str, now: datetime) -> datetime | None:
    """None if the text gives no time. Raises ValueError for a date that does not exist, or could be two."""
    text = text.lower()
    midnight = now.replace(hour=0, minute=0, second=0, microsecond=0)
    if match := _ISO.search(text):
        moment = datetime.fromisoformat(match[0].upper())
        return in_utc(moment.replace(tzinfo=moment.tzinfo or UTC))
    if _NUMERIC_DATE.search(text):
        raise ValueError("the order of its day and month is not certain")
    if match := _MONTH.search(text):
        return _latest_date(match, now)
    if match := _SPAN.search(text):
        count = match["count"] or "one"
        return now - timedelta(days=DAYS[match["unit"]] * (int(count) if count.isdigit() else COUNTS[count]))
    if match := _YEAR.search(text):
        return datetime(int(match["year"]), 1, 1, tzinfo=UTC)
    days_back = {"today": 0, "this morning": 0, "yesterday": 1, "last night": 1}
    days_back |= {day: (now.weekday() - number) % 7 or 7 for number, day in enumerate(WEEKDAYS)}
    return next((midnight - timedelta(days=days) for word, days in days_back.items() if word in text), None)


def in_utc(moment: datetime) -> datetime:
    try:
        return moment.astimezone(UTC)
    except OverflowError:
        raise ValueError("in UTC it is outside the years 1 to 9999") from None


def _latest_date(match: regex.Match[str], now: datetime) -> datetime:
    month, day = SHORT_MONTHS.index(match["month"]) + 1, int(match["day"] or 1)
    year = int(match["year"] or now.year - ((month, day) > (now.month, now.day)))
    return datetime(year, month, day, tzinfo=UTC)
