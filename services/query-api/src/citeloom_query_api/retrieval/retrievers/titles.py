"""Episodes that are about something: the one that a query names, and those that it names in turn.

"Who founded the firm that makes the Tarnwell?" never names the firm. The text about the Tarnwell does.
"""

from collections.abc import Iterator, Sequence

from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.candidates import EpisodeCandidate, GraphMatch
from citeloom_query_api.retrieval.names.finder import Name, find_names
from citeloom_query_api.retrieval.names.memory import MemoryIndex, NamedEntity
from citeloom_query_api.retrieval.names.words import words_of
from citeloom_query_api.retrieval.query.cues import Cues
from citeloom_query_api.retrieval.scope import RetrievalScope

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


def named_episodes(entities: Sequence[NamedEntity]) -> Iterator[GraphMatch]:
    for entity in entities:
        for node_id in entity.about:
            yield GraphMatch(node_id, "title", entity.certainty, entity.name)
        for node_id in () if entity.voices else entity.mentions:
            yield GraphMatch(node_id, "entity", entity.certainty, entity.name)


async def linked_episodes(scope: RetrievalScope, cues: Cues, scored: Sequence[EpisodeCandidate]) -> list[GraphMatch]:
    """Those whose titles the best episodes name. It costs a query, and so is left out where none has a title."""
    if not (scope.user and any(episode.title for episode in scored)):
        return []
    seeds, index = _seeds(scored), MemoryIndex(scope.workspace.graph, scope.user, capitals_only=True)
    own_terms = {term for seed in seeds for term in terms(seed.title or "")}
    cue_starts = {term[:CUE_LETTERS] for forms in cues.wanted for term in forms if term not in own_terms}
    found = await find_names(index, *(seed.text for seed in seeds))
    return [
        link
        for (seed, trust), names in zip(seeds.items(), found, strict=True)
        for link in _links_from(seed, trust, names, cue_starts)
    ]


def _seeds(episodes: Sequence[EpisodeCandidate]) -> dict[EpisodeCandidate, float]:
    """Those that the query surely names, or else the best. Each comes with how far it is trusted."""
    ranked = sorted(episodes, key=lambda episode: -episode.score)[:MOST_SEEDS]
    best = ranked[0].score
    trust = {each: max(each.value("title"), 1 - (best - each.score) / SEED_MARGIN) for each in ranked}
    return {episode: value for episode, value in trust.items() if value > 0}


def _links_from(
    seed: EpisodeCandidate, trust: float, names: list[Name[NamedEntity]], cue_starts: set[str]
) -> Iterator[GraphMatch]:
    others = [name for name in names if not any(seed.node_id in each.about for each in name.meanings)]
    titles = [(name, entity) for name in others for entity in name.meanings if entity.about]
    words = words_of(seed.text) if titles else []
    for order, (name, entity) in enumerate(titles):
        before = [word.text for word in words if word.end <= name.start][-CUE_WORDS:]
        is_cued = any(term[:CUE_LETTERS] in cue_starts for term in terms(" ".join(before)))
        value = trust * entity.certainty * FADING**order * (1.0 if is_cued else UNCUED)
        for node_id in entity.about:
            yield GraphMatch(node_id, "linked", value, seed.title or seed.id)
