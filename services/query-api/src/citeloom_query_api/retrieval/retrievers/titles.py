"""Episodes that are about something: the one that a query names, and those that it names in turn.

"Who founded the firm that makes the Tarnwell?" never names the firm. The text about the Tarnwell does.
"""

from collections.abc import Iterator, Sequence

from citeloom_common.graph.store import Graph
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.candidates import EpisodeCandidate
from citeloom_query_api.retrieval.names.memory import Named, Word, find_named, words_of
from citeloom_query_api.retrieval.query.cues import Cues
from citeloom_query_api.retrieval.retrievers.walk import Step

MOST_SEEDS = 4
# A seed's score is within this much of the best.
SEED_MARGIN = 3.0
# A text names what matters most to it first. Each later name counts this much of the one before.
FADING = 0.93
# For a name that does not follow one of the query's words, as a name follows "founded by".
UNCUED = 0.7
CUE_WORDS = 6
# "Director" and "directed" have different stems, but the same start.
CUE_LETTERS = 5


def named_steps(named: Sequence[Named]) -> Iterator[Step]:
    for thing in named:
        for node_id in thing.about:
            yield Step(node_id, False, "title", thing.certainty, thing.name)
        for node_id in () if thing.voices else thing.mentions:
            yield Step(node_id, False, "entity", thing.certainty, thing.name)


async def linked_steps(graph: Graph, user: str, cues: Cues, episodes: Sequence[EpisodeCandidate]) -> list[Step]:
    """It costs a query, and so is left out where no candidate has a title."""
    if not any(episode.title for episode in episodes):
        return []
    seeds = _seeds(episodes)
    texts = [words_of(seed.text) for seed in seeds]
    naming = await find_named(graph, user, texts, capitals_only=True)
    own_terms = {term for seed in seeds for term in terms(seed.title or "")}
    cue_starts = {term[:CUE_LETTERS] for forms in cues.wanted for term in forms if term not in own_terms}
    return [
        step
        for (seed, trust), words, named in zip(seeds.items(), texts, naming.things, strict=True)
        for step in _steps_from(seed, trust, words, named, cue_starts)
    ]


def _seeds(episodes: Sequence[EpisodeCandidate]) -> dict[EpisodeCandidate, float]:
    """Those that the query surely names, or else the best. Each comes with how far it is trusted."""
    ranked = sorted(episodes, key=lambda episode: -episode.score)[:MOST_SEEDS]
    best = ranked[0].score
    trust = {each: max(each.value("title"), 1 - (best - each.score) / SEED_MARGIN) for each in ranked}
    return {episode: value for episode, value in trust.items() if value > 0}


def _steps_from(
    seed: EpisodeCandidate, trust: float, words: list[Word], named: list[Named], cue_starts: set[str]
) -> Iterator[Step]:
    others = [thing for thing in named if set(thing.about) - {seed.node_id}]
    own_names = {(thing.start, thing.end) for thing in named if seed.node_id in thing.about}
    for order, thing in enumerate(each for each in others if (each.start, each.end) not in own_names):
        before = terms(" ".join(word.text for word in words[max(0, thing.start - CUE_WORDS) : thing.start]))
        is_cued = any(term[:CUE_LETTERS] in cue_starts for term in before)
        value = trust * thing.certainty * FADING**order * (1.0 if is_cued else UNCUED)
        for node_id in thing.about:
            yield Step(node_id, False, "linked", value, seed.title or seed.id)
