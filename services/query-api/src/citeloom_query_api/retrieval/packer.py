"""Filling a token budget with the best candidates, and never passing it."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import NamedTuple

from citeloom_domain.memory.markers import CLOSING, OPENING, without_tags
from citeloom_domain.memory.withholding import with_corrections
from citeloom_domain.text.periods import in_words
from citeloom_domain.text.sentences import split_sentences
from citeloom_domain.text.terms import terms
from citeloom_query_api.base.tokens import count_tokens, cut_to_tokens
from citeloom_query_api.retrieval.candidates import (
    EARLIEST,
    LATEST,
    Candidate,
    EpisodeCandidate,
    FactCandidate,
    SummaryCandidate,
)
from citeloom_query_api.retrieval.model import Recalled, RecalledItem

# Less of a text would only mislead.
SHORTEST_CUT = 8
MOST_REASONS = 4
DECIMALS = 4
CUT_MARK = "…"
ORIGINS = {"model": "inferred by a model", "document": "from a document"}
NOTHING = Recalled(context="", tokens=0, items=[])


class _Line(NamedTuple):
    number: int
    candidate: Candidate
    # The candidate's text as it is shown, and the whole line with its number and label.
    text: str
    line: str


def pack(
    ranked: Sequence[Candidate],
    budget: int,
    k: int,
    now: datetime,
    wanted: frozenset[str] = frozenset(),
    *,
    after: Recalled = NOTHING,
) -> Recalled:
    """Up to `k` candidates, following the items of `after`. The budget is for both.

    A text that must be cut is shown from the sentence with most of the `wanted` terms.
    """
    start, first = after.context.removesuffix(CLOSING) or f"{OPENING}\n", len(after.items) + 1
    shown = {_one_line(item.text) for item in after.items}

    def new() -> Iterator[Candidate]:
        return (each for each in _distinct(ranked) if not shown or _shown_text(each) not in shown)

    def block(lines: Sequence[_Line]) -> str:
        return f"{start}{''.join(each.line for each in lines)}{CLOSING}" if lines else after.context

    lines = [_line(number, each, now) for number, each in enumerate(islice(new(), k), first)]
    if (tokens := count_tokens(context := block(lines))) > budget:
        lines = list(islice(_fitting(new(), first, budget - count_tokens(start + CLOSING), now, wanted), k))
        # Lines can take more tokens together than apart, so only the count of the whole is trusted.
        while (tokens := count_tokens(context := block(lines))) > budget and lines:
            lines.pop()
    sources = dict.fromkeys([*after.source_ids, *(source for each in lines for source in each.candidate.source_ids)])
    items = [*after.items, *map(_item, lines)]
    return Recalled(context=context, tokens=tokens, items=items, source_ids=list(sources))


def _fitting(
    ranked: Iterable[Candidate], number: int, room: int, now: datetime, wanted: frozenset[str]
) -> Iterator[_Line]:
    """One that is too long gives way to shorter ones, unless it is the first of the block, which is cut."""
    for candidate in ranked:
        if room < SHORTEST_CUT:
            return
        line = _line(number, candidate, now)
        if number == 1 and count_tokens(line.line) > room:
            left = room - count_tokens(_line(number, candidate, now, 2 * CUT_MARK).line) - 2
            if left >= SHORTEST_CUT:
                line = _line(number, candidate, now, _cut(_one_line(candidate.text), left, wanted))
        if (tokens := count_tokens(line.line)) <= room:
            room, number = room - tokens, number + 1
            yield line


def _cut(text: str, tokens: int, wanted: frozenset[str]) -> str:
    sentences = split_sentences(text) or [(0, 0)]
    start, _ = max(sentences, key=lambda each: len(wanted.intersection(terms(text[slice(*each)]))))
    kept = cut_to_tokens(text[start:], tokens)
    return CUT_MARK * bool(start) + kept + CUT_MARK * (kept != text[start:])


def _line(number: int, candidate: Candidate, now: datetime, cut: str | None = None) -> _Line:
    text = with_corrections(cut or candidate.text, candidate.corrections)
    return _Line(number, candidate, text, _one_line(f"[{number}] {_label(candidate, now)}: {text}") + "\n")


def _shown_text(candidate: Candidate) -> str:
    return _one_line(with_corrections(candidate.text, candidate.corrections))


def _distinct(ranked: Sequence[Candidate]) -> Iterator[Candidate]:
    """A line that is sent again and again is shown once. A fact that holds twice has two times."""
    seen = set()
    for each in ranked:
        held = each.held if isinstance(each, FactCandidate) else None
        words = (each.speaker, each.title, held, *each.text.casefold().split())
        if words not in seen:
            seen.add(words)
            yield each


def _one_line(text: str) -> str:
    """So that no text can close the block, or pass for another item."""
    return without_tags(" ".join(text.split()))


def _label(candidate: Candidate, now: datetime) -> str:
    parts: list[str | None] = []
    if isinstance(candidate, FactCandidate):
        parts = ["Fact", *_validity(candidate, now), ORIGINS.get(candidate.origin)]
    elif candidate.value("attached"):
        parts = ["Attached"]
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


def _dates(summary: SummaryCandidate) -> Iterator[str]:
    sources = [source for each in summary.sentences for source in each.sources]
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


def _item(line: _Line) -> RecalledItem:
    each = line.candidate
    parts = {signal: each.signals[signal].weight * value for signal, value in each.values.items()}
    strongest = sorted(parts, key=lambda signal: -parts[signal])
    reasons = [
        each.signals[name].reason.format(each.details.get(name)) for name in strongest if each.signals[name].reason
    ]
    shared = ("kind", "id", "episode_ids", "document_id", "page", "title", "speaker")
    return RecalledItem(
        n=line.number,
        text=line.text,
        is_cut=line.text != with_corrections(each.text, each.corrections),
        score=round(each.score, DECIMALS),
        reasons=reasons[:MOST_REASONS],
        signals={signal: round(parts[signal], DECIMALS) for signal in strongest},
        occurred_at=each.occurred_at and each.occurred_at.astimezone(UTC),
        valid_at=each.held.begins if isinstance(each, FactCandidate) and each.held.begins > EARLIEST else None,
        invalid_at=_ended(each),
        sentences=each.sentences if isinstance(each, SummaryCandidate) else [],
        **{name: getattr(each, name) for name in shared},
    )
