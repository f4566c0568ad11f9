"""Times, as people type them and as programs log them."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from email.utils import parsedate_to_datetime
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

# Seconds since 1970 from 2001 on, or the same in milli-, micro- or nanoseconds.
_EPOCH = re.compile(r"(\d{10})((?:\d{3}){0,3})(?:\.(\d+))?")
_UTC_WORD = re.compile(r"(?i)\s*(?:utc|gmt|z)$")
_YEAR_FIRST = re.compile(r"^(\d{4})[/.](\d\d)[/.](\d\d)")


def zone_named(name: str) -> tzinfo:
    with suppress(ValueError, OSError, ZoneInfoNotFoundError):
        offset = datetime.strptime(name, "%z").tzinfo if name.startswith(("+", "-")) else None
        return offset or (UTC if name.upper() in ("UTC", "Z") else ZoneInfo(name))
    raise ValueError(f"“{name}” is no time zone. Give a name such as Europe/Oslo, or an offset such as +01:00.")


def read_time(text: str, zone: tzinfo | None) -> datetime:
    """`zone` is the writer's. It is given to a time with no offset, and to one in UTC, which logs use everywhere."""
    moment = parse_time(text)
    if moment.tzinfo is None:
        if zone is None:
            raise ValueError(f"“{text}” has no offset. Name its zone with --timezone, as in Europe/Oslo or UTC.")
        return moment.replace(tzinfo=zone)
    with suppress(OverflowError):
        return moment.astimezone(zone) if zone and not moment.utcoffset() else moment
    return moment


def parse_time(text: str) -> datetime:
    """Nothing with the day or the month first, since 01/02/2024 can be read both ways."""
    text = text.strip()
    if epoch := _EPOCH.fullmatch(text):
        fraction = float(f"0.{epoch[2]}{epoch[3] or 0}")
        return datetime.fromtimestamp(int(epoch[1]), UTC) + timedelta(seconds=fraction)
    with suppress(ValueError):
        return datetime.fromisoformat(_UTC_WORD.sub("+00:00", _YEAR_FIRST.sub(r"\1-\2-\3", text)).upper())
    with suppress(ValueError, OverflowError):
        if re.match(r"\w{3}, ", text):
            return parsedate_to_datetime(text)
    raise ValueError(f"“{text[:40]}” is no time. Write it as 2024-03-01T10:00:00+01:00, or as seconds since 1970.")
