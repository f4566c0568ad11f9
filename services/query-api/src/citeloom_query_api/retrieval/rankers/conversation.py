"""The signals that come from a turn's place in its conversation, from who speaks, and from how much is new in it."""

import math
from collections.abc import Iterator, Sequence

from citeloom_domain.grouping import grouped_by
from citeloom_domain.text.names import plain_name
from citeloom_domain.text.terms import STOP_TERMS
from citeloom_query_api.retrieval.candidates import EpisodeCandidate, best_by_node
from citeloom_query_api.retrieval.names.memory import NamedEntity
from citeloom_query_api.retrieval.query.cues import Cues
from citeloom_query_api.retrieval.rankers.text_match import Coverage

# For the turn before a match, as against the turn after it.
LEADING_UP = 0.6
# Where the query names several speakers, for the first and for the others.
FIRST_OF_SEVERAL, AMONG_SEVERAL = 0.75, 0.25
NEW_WORDS_FOR_FULL = 20
NAMES_FOR_FULL = 2


class Threads:
    """The order of the turns that have been read."""

    def __init__(self, episodes: Sequence[EpisodeCandidate]) -> None:
        self._by_node = best_by_node(episodes)
        self._after = {each.previous_id: each for each in self._by_node.values() if each.previous_id}

    def before(self, episode: EpisodeCandidate) -> list[EpisodeCandidate]:
        """Up to two, the nearer first."""
        first = self._by_node.get(episode.previous_id or "")
        return [each for each in (first, first and self._by_node.get(first.previous_id or "")) if each]

    def after(self, episode: EpisodeCandidate) -> list[EpisodeCandidate]:
        first = self._after.get(episode.node_id)
        return [each for each in (first, first and self._after.get(first.node_id)) if each]


def mark_places(episodes: Sequence[EpisodeCandidate], coverage: Coverage) -> None:
    """An answer seldom repeats the words of its question, and a topic runs over several turns."""
    threads = Threads(episodes)
    sessions = grouped_by(episodes, lambda episode: episode.session_id or episode.node_id)
    for turns in sessions.values():
        best = max(turn.match for turn in turns)
        for turn in turns:
            before, after = threads.before(turn), threads.after(turn)
            turn.mark("session", best)
            turn.mark("coverage", coverage.of([turn, *before, *after[:1]]))
            turn.mark("neighbours", (sum(e.match for e in before) + LEADING_UP * sum(e.match for e in after)) / 2)
            if before and "?" in before[0].text:
                turn.mark("answer", before[0].match)


def mark_speakers(
    cues: Cues, named: Sequence[NamedEntity], user_id: str | None, episodes: Sequence[EpisodeCandidate]
) -> None:
    wanted, own_name = dict(_wanted_voices(named)), user_id or ""
    # In a conversation between named people, "I" is only the one who has the user's name.
    is_among_others = len({each.speaker for each in episodes if each.role == "user" and each.speaker}) > 1
    for episode in (each for each in episodes if each.is_message):
        voice = episode.speaker or (own_name if episode.role == "user" else "")
        episode.mark("speaker", wanted.get(plain_name(voice), 0.0), voice)
        is_own = episode.role == "user" and (not is_among_others or plain_name(voice) == plain_name(own_name))
        if cues.is_first_person and is_own and not wanted:
            episode.mark("speaker", 1.0, voice)


def _wanted_voices(named: Sequence[NamedEntity]) -> Iterator[tuple[str, float]]:
    speakers = list(dict.fromkeys(frozenset(each.voices) for each in named if each.is_speaker))
    for place, voices in enumerate(speakers):
        value = 1.0 if len(speakers) == 1 else AMONG_SEVERAL if place else FIRST_OF_SEVERAL
        yield from ((plain_name(voice), value) for voice in voices)


def mark_substance(episodes: Sequence[EpisodeCandidate]) -> None:
    """News is told once, with its particulars, and often as a conversation opens. Later turns only react to it."""
    told: set[str] = set()
    speakers = {each.speaker for each in episodes}
    for turn in sorted(episodes, key=lambda each: (each.occurred_at, each.node_id)):
        if turn.role == "assistant":
            turn.mark("assistant", 1.0)
        if not turn.is_message:
            turn.mark("written", 1.0)
            continue
        new_terms = turn.term_set - STOP_TERMS - told
        told |= new_terms
        turn.mark("news", min(1.0, math.log1p(len(new_terms)) / math.log1p(NEW_WORDS_FOR_FULL)))
        turn.mark("particulars", min(1.0, sum(name not in speakers for name in turn.names) / NAMES_FOR_FULL))
        turn.mark("opening", float(turn.is_opener))
        turn.mark("question", float(turn.text.endswith("?")))
