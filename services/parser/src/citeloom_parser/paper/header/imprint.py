"""When and where a paper appeared, from the stamps, running heads and notices of its first page."""

import re
from collections.abc import Sequence
from itertools import product

from citeloom_domain.text.identifiers import find_arxiv_id, find_doi
from citeloom_domain.text.periods import SHORT_MONTHS

_MONTH = rf"(?i:{'|'.join(SHORT_MONTHS)})[a-z]*\.?"
_YEAR = r"(?<![\d/:.-])(?P<year>(?:19|20)\d\d)(?![\da-z/]|\.\d)"
_DATE = (
    rf"(?:(?:(?P<day>\d{{1,2}}) )?\b(?P<month>{_MONTH}),? (?:(?P<later_day>\d{{1,2}}), )?)?{_YEAR}"
    r"(?:-(?P<number>[01]\d)-(?P<last_day>[0-3]\d))?"
)
_STAMP = re.compile(rf"arXiv:\S+\s+\[[\w.-]+\]\s+{_DATE}")
_VENUE_WORD = r"\b(?:Proceedings|Conference|Workshop|Symposium|Journal|Transactions|JOURNAL|TRANSACTIONS)\b"
# In order of trust.
_DATE_LINES = [
    re.compile(rf"\b(?:Published|Publication|Available online)\b[^(]{{0,50}}?{_DATE}"),
    re.compile(rf"(?:©|\b[Cc]opyright\b|\bc\W{{0,2}}(?=\d{{4}} [A-Z]))[^(]{{0,50}}?{_DATE}"),
    re.compile(rf"(?:{_VENUE_WORD}|\bVol\.|\bPreprint).{{0,90}}?{_DATE}"),
    re.compile(rf"\b(?:Accepted|Dated?)\b[^(]{{0,30}}?{_DATE}"),
    re.compile(rf"^{_DATE}$"),
    re.compile(rf"{_YEAR} ?年 ?(?P<number>\d\d?) ?月"),
]
_VENUE_LINES = [
    re.compile(
        r"(?:Published|Accepted|To appear|Presented) (?:as an? \w+ paper )?(?:at|in|to) (?:the )?([A-Z].{2,150})"
    ),
    re.compile(rf"^(?:In )?((?:[\dA-Z]\S* (?:of |the |on )*){{0,8}}{_VENUE_WORD}.{{4,150}})"),
    re.compile(r"^([A-Z][A-Za-z-]*[A-Z] ?(?:’\d\d|(?:19|20)\d\d))(?:,| ·|$)"),
    re.compile(r"^((?:[A-Z][A-Za-z.&]* |of |and |in |& ){1,7})\d+ ?(?:\(\d{4}\)|, \d+ \(\d{4}\))"),
    re.compile(r"^([A-Z][^·]{2,80}) · Published"),
]
_AFTER_VENUE = re.compile(r",? (?:pages|pp\.|[Vv]ol\b|VOL\b|\d+ \(\d{4}\)|·).*|(?<=\)), .*|, .*")


def find_date(lines: Sequence[str]) -> str | None:
    """As precise as the page gives it. An arXiv stamp is trusted most, and its gaps may be wide enough to part it."""
    found = _STAMP.search(" ".join(lines))
    found = found or next(filter(None, (pattern.search(line) for pattern, line in product(_DATE_LINES, lines))), None)
    if found is None:
        return None
    parts = found.groupdict()
    month = SHORT_MONTHS.index(parts["month"][:3].lower()) + 1 if parts.get("month") else int(parts["number"] or 0)
    day = int(parts.get("day") or parts.get("later_day") or parts.get("last_day") or 0)
    if not 1 <= month <= len(SHORT_MONTHS):
        return found["year"]
    return f"{found['year']}-{month:02}" + (f"-{day:02}" if 1 <= day <= 31 else "")


def find_venue(lines: Sequence[str]) -> str | None:
    found = next(filter(None, (pattern.search(line) for pattern, line in product(_VENUE_LINES, lines))), None)
    return _AFTER_VENUE.sub("", found[1]).strip(" .,") if found else None


def find_own_doi(lines: Sequence[str]) -> str | None:
    """A DOI that wraps is cut short in one line, so the longest of those that start alike is the whole."""
    dois = [doi for line in lines if (doi := find_doi(line))]
    return max((doi for doi in dois if doi.startswith(dois[0])), key=len, default=None)


def find_own_arxiv_id(lines: Sequence[str]) -> str | None:
    return next(filter(None, (find_arxiv_id(line) for line in lines if line.lower().startswith("arxiv"))), None)
