"""Filling a token budget with the best candidates, and never passing it."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from citeloom_domain.memory.markers import CLOSING, OPENING, without_tags
from citeloom_domain.memory.withholding import with_corrections
from citeloom_domain.text.periods import in_words
from citeloom_domain.text.sentences import split_sentences
from citeloom_domain.text.terms import terms
from citeloom_query_api.base.tokens import count_tokens, cut_to_tokens
from citeloom_query_api.retrieval.candidates import Candidate, EpisodeCandidate, FactCandidate, SummaryCandidate
from citeloom_query_api.retrieval.model import Recalled, RecalledItem
from citeloom_query_api.retrieval.query.cues import EARLIEST, LATEST
from citeloom_query_api.retrieval.signals import SIGNALS

# Less of a text would only mislead.
SHORTEST_CUT = 8
MOST_REASONS = 4
DECIMALS = 4
CUT_MARK = "…"
ORIGINS = {"model": "inferred by a model", "document": "from a document"}


class _Line(NamedTuple):
    candidate: Candidate
    text: str
    line: str


def pack(
    ranked: Sequence[Candidate], budget: int, k: int, now: datetime, wanted: frozenset[str] = frozenset()
) -> Recalled:
    """A text that must be cut is shown from the sentence with most of the `wanted` terms."""
    entries = [_entry(number, each, now) for number, each in enumerate(islice(_distinct(ranked), k), 1)]
    if (tokens := count_tokens(context := _context(entries))) > budget:
        entries = list(_fitting(ranked, budget, k, now, wanted))
        # Lines can take more tokens together than apart, so only the count of the whole is trusted.
        while (tokens := count_tokens(context := _context(entries))) > budget:
            entries.pop()
    sources = dict.fromkeys(source for entry in entries for source in entry.candidate.source_ids)
    items = [_item(number, entry) for number, entry in enumerate(entries, 1)]
    return Recalled(context=context, tokens=tokens, items=items, source_ids=list(sources))


def _context(entries: Sequence[_Line]) -> str:
    return f"{OPENING}\n{''.join(entry.line for entry in entries)}{CLOSING}" if entries else ""


def _fitting(
    ranked: Sequence[Candidate], budget: int, k: int, now: datetime, wanted: frozenset[str]
) -> Iterator[_Line]:
    """One that is too long gives way to shorter ones, unless it is the best of all, which is cut."""
    room, number = budget - count_tokens(f"{OPENING}\n{CLOSING}"), 1
    for candidate in _distinct(ranked):
        if number > k or room < SHORTEST_CUT:
            return
        entry = _entry(number, candidate, now)
        if number == 1 and count_tokens(entry.line) > room:
            left = room - count_tokens(_entry(number, candidate, now, 2 * CUT_MARK).line) - 2
            if left >= SHORTEST_CUT:
                entry = _entry(number, candidate, now, _cut(one_line(candidate.text), left, wanted))
        if (tokens := count_tokens(entry.line)) <= room:
            room, number = room - tokens, number + 1
            yield entry


def _cut(text: str, tokens: int, wanted: frozenset[str]) -> str:
    sentences = split_sentences(text) or [(0, 0)]
    start, _ = max(sentences, key=lambda each: len(wanted.intersection(terms(text[slice(*each)]))))
    kept = cut_to_tokens(text[start:], tokens)
    return CUT_MARK * bool(start) + kept + CUT_MARK * (kept != text[start:])


def _entry(number: int, candidate: Candidate, now: datetime, cut: str | None = None) -> _Line:
    text = with_corrections(cut or candidate.text, candidate.corrections)
    return _Line(candidate, text, one_line(f"[{number}] {_label(candidate, now)}: {text}") + "\n")


def _distinct(ranked: Sequence[Candidate]) -> Iterator[Candidate]:
    """A line that is sent again and again is shown once. A fact that holds twice has two times."""
    seen = set()
    for each in ranked:
        words = (
            each.speaker,
            each.title,
            each.held if isinstance(each, FactCandidate) else None,
            *each.text.casefold().split(),
        )
        if words not in seen:
            seen.add(words)
            yield each


def one_line(text: str) -> str:
    """So that no text can close the block, or pass for another item."""
    return without_tags(" ".join(text.split()))


def _label(candidate: Candidate, now: datetime) -> str:
    parts: list[str | None] = []
    if isinstance(candidate, FactCandidate):
        parts = ["Fact", *_validity(candidate, now), ORIGINS.get(candidate.origin)]
    elif candidate.kind == "intent":
        return "The user's aim"
    elif isinstance(candidate, SummaryCandidate):
        return ", ".join((f"Summary of “{candidate.title}”", *_dates(candidate)))
    elif isinstance(candidate, EpisodeCandidate) and candidate.occurred_at:
        voice = candidate.speaker or (candidate.role if candidate.is_message else None)
        ended = _ended(candidate)
        outdated = f"outdated since {ended.date()}" if ended and ended <= now else None
        outdated = "since corrected" if candidate.corrections else outdated
        parts = [f"{candidate.occurred_at:%a} {candidate.occurred_at.date()}", outdated, voice]
    place = [candidate.title and f"“{candidate.title}”", f"page {candidate.page}" if candidate.page else None]
    return ", ".join(filter(None, (*parts, *place)))


def _dates(digest: SummaryCandidate) -> Iterator[str]:
    sources = [source for each in digest.sentences for source in each.sources]
    if days := sorted({each.said_at.date() for each in sources if each.said_at and each.episode_id}):
        yield " to ".join(dict.fromkeys(map(str, (days[0], days[-1]))))


def _validity(fact: FactCandidate, now: datetime) -> Iterator[str]:
    """Its days are those of the zone in which it was said."""
    begins, ends = fact.held
    if begins > EARLIEST:
        day = begins.astimezone(fact.zone).date()
        start = str(day) if fact.precision in ("instant", "day") else in_words(day, fact.precision).removeprefix("in ")
        yield f"not true until {start}" if begins > now else f"from {start}"
    if ends < LATEST:
        day = ends.astimezone(fact.zone).date()
        yield f"no longer true since {day}" if ends <= now else f"until {day}"


def _ended(candidate: Candidate) -> datetime | None:
    spans = [candidate.held] if isinstance(candidate, FactCandidate) else getattr(candidate, "stated", [])
    end = max((span.ends for span in spans), default=LATEST)
    return end if end < LATEST else None


def _item(number: int, entry: _Line) -> RecalledItem:
    each = entry.candidate
    parts = {signal: SIGNALS[signal].weight * value for signal, value in each.values.items()}
    strongest = sorted(parts, key=lambda signal: -parts[signal])
    reasons = [SIGNALS[name].reason.format(each.grounds.get(name)) for name in strongest if SIGNALS[name].reason]
    shared = ("kind", "id", "episode_ids", "document_id", "page", "title", "speaker")
    return RecalledItem(
        n=number,
        text=entry.text,
        is_cut=entry.text != with_corrections(each.text, each.corrections),
        score=round(each.score, DECIMALS),
        reasons=reasons[:MOST_REASONS],
        signals={signal: round(parts[signal], DECIMALS) for signal in strongest},
        occurred_at=each.occurred_at and each.occurred_at.astimezone(UTC),
        valid_at=each.held.begins if isinstance(each, FactCandidate) and each.held.begins > EARLIEST else None,
        invalid_at=_ended(each),
        sentences=each.sentences if isinstance(each, SummaryCandidate) else [],
        **{name: getattr(each, name) for name in shared},
    )
