"""Rule-based extraction from episodes: what each asserts and names, or why it yields no facts."""

import asyncio
import json
from functools import partial
from typing import NamedTuple

import structlog

from citeloom_common.graph.store import Row, Transaction
from citeloom_common.records import dirty
from citeloom_common.records.episodes import Batch
from citeloom_domain import limits
from citeloom_domain.memory.episodes import Episode, Skip
from citeloom_domain.memory.markers import has_mask, without_recalled
from citeloom_domain.memory.transcripts import quotes_transcript
from citeloom_domain.parsed import Notice
from citeloom_extractor.assertions.extractor import extract_texts
from citeloom_extractor.assertions.model import Extraction, SourceText
from citeloom_extractor.assertions.salience import has_low_salience
from citeloom_extractor.memory.rows import RECORD_EXTRACTIONS, WRITE_ASSERTIONS, AssertionSource, assertion_rows

NOTHING = Extraction([], [], 0.0, 0.0)
log = structlog.get_logger()


class EpisodeExtraction(NamedTuple):
    extraction: Extraction
    skip: Skip | None


async def extract_batch(batch: Batch) -> None:
    episodes = await batch.episodes()
    outcomes = await asyncio.to_thread(extract_episodes, [each.as_written() for each in episodes])
    await batch.write(partial(_record, batch, dict(zip((each.id for each in episodes), outcomes, strict=True))))


def text_of(episode: Episode) -> SourceText:
    return SourceText(without_recalled(episode.text), episode.kind, episode.voice, episode.written_at, episode.title)


def extract_episodes(episodes: list[Episode]) -> list[EpisodeExtraction]:
    """If the batch fails, each episode is tried alone, so that one bad episode does not block the others."""
    try:
        extractions = extract_texts(list(map(text_of, episodes)))
    except Exception:
        if len(episodes) > 1:
            return [outcome for episode in episodes for outcome in extract_episodes([episode])]
        log.exception("episode.unreadable", episode=episodes[0].id)
        return [EpisodeExtraction(NOTHING, "unreadable")]
    return [
        EpisodeExtraction(extraction, _why_skipped(each, extraction))
        for each, extraction in zip(episodes, extractions, strict=True)
    ]


def _why_skipped(episode: Episode, extraction: Extraction) -> Skip | None:
    if episode.role == "system":
        return "system_prompt"
    if episode.role == "assistant":
        return "assistants_words"
    if not without_recalled(episode.text).strip():
        return "recalled"
    if episode.role == "user" and episode.kind == "message" and quotes_transcript(without_recalled(episode.text)):
        return "transcript"
    if has_low_salience(extraction):
        return "past_limit" if extraction.notices else "slight"
    return None


def source_of(episode: Episode, user: str) -> AssertionSource:
    """A text or a tool's output is not the user's own word."""
    is_users = episode.role == "user" and episode.kind == "message"
    return AssertionSource(episode.id, user, episode.text, episode.written_at, "user" if is_users else "document")


async def _record(batch: Batch, outcomes: dict[str, EpisodeExtraction], transaction: Transaction) -> None:
    # Read again under the lock, since one may have been erased meanwhile.
    episodes = await batch.episodes(transaction)
    rows: list[Row] = []
    for episode in (episode for episode in episodes if outcomes[episode.id].skip is None):
        rows += assertion_rows(source_of(episode, batch.user), outcomes[episode.id].extraction.assertions)
    await transaction.rows(RECORD_EXTRACTIONS, extractions=[_scores(e, outcomes[e.id]) for e in episodes])
    if rows:
        await transaction.rows(WRITE_ASSERTIONS, rows=rows)
    keys = dirty.dirty_keys(dirty.MEMORY_SOURCE, (each.id for each in episodes))
    await dirty.mark_dirty(transaction, batch.work.source_id, keys)


def _scores(episode: Episode, outcome: EpisodeExtraction) -> Row:
    extraction, skip = outcome
    # A system prompt is sent with every turn, and would tie its names to everything.
    names = [] if skip == "system_prompt" else extraction.names
    return {
        "id": episode.id,
        "information": round(extraction.information, 2),
        "emotion": round(extraction.emotion, 2),
        "skipped": skip,
        "names_json": json.dumps([name.model_dump() for name in names if not has_mask(name.name)]),
        # Kept on the episode, since its job is shared with others and is deleted when it is done.
        "warnings": [notice.model_dump_json() for notice in _notices(episode, outcome)] or None,
    }


def _notices(episode: Episode, outcome: EpisodeExtraction) -> list[Notice]:
    """An episode that is skipped for its role gives no facts anyway, so it gets no warning of a limit."""
    notices = list(outcome.extraction.notices) if outcome.skip in (None, "past_limit") else []
    unsearched = len(episode.text) - limits.GOAL_CHARACTERS.most
    if (episode.role, episode.kind) == ("user", "message") and unsearched > 0:
        notices.append(limits.GOAL_CHARACTERS.notice(unsearched))
    return notices
