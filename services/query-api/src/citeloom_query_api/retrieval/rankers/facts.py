"""A fact lifts the texts that state it, and takes the score of the best of them.

Its own few words match too easily to be ranked against whole texts.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.candidates import Candidate, EpisodeCandidate, FactCandidate, Span
from citeloom_query_api.retrieval.query.cues import Cues
from citeloom_query_api.retrieval.rankers.text_match import Coverage
from citeloom_query_api.retrieval.retrievers.index import Matches, Scale

# A fact that matches less is not shown.
LEAST_MATCH = 0.4
# For a fact about someone else, where the query says "I".
OF_ANOTHER = 0.3
# Rivals that match less than this share of the best are not what the query asks about, and are left as they rank.
NEAR_BEST = 0.8
# A fact that holds at the time asked about scores at least this much more than its rivals.
GAP = 0.5


def fact_matches(
    cues: Cues, facts: Sequence[FactCandidate], matches: Matches, scale: Scale, coverage: Coverage
) -> dict[FactCandidate, float]:
    """The facts of one slot answer the same question, so each matches as well as the best of them."""
    by_slot: dict[str, float] = defaultdict(float)
    for fact in facts:
        hits = [matches.by_id[each] for each in fact.assertion_ids if each in matches.by_id]
        covered = coverage.of([fact])
        own = (covered + max(map(scale.meaning, hits))) / 2 if hits else covered
        by_slot[fact.slot] = max(by_slot[fact.slot], own * (OF_ANOTHER if _is_of_another(cues, fact) else 1))
    return {fact: by_slot[fact.slot] for fact in facts}


def _is_of_another(cues: Cues, fact: FactCandidate) -> bool:
    return cues.is_of_self and not fact.is_own and cues.terms.isdisjoint(terms(fact.subject))


def _mark_sources(
    cues: Cues, matches: Mapping[FactCandidate, float], sources: Mapping[FactCandidate, list[Candidate]]
) -> None:
    """A text ranks lower if its best-matching fact is about someone else, as in "my sister lives in Fenwold"."""
    own, others = defaultdict[Candidate, float](float), defaultdict[Candidate, float](float)
    for fact, match in matches.items():
        best, full = (others, match / OF_ANOTHER) if _is_of_another(cues, fact) else (own, match)
        for source in sources[fact]:
            source.mark("states_fact", match)
            best[source] = max(best[source], full)
    for source, match in others.items():
        source.mark("of_another", float(match > own[source]))


def rank_facts(cues: Cues, matches: Mapping[FactCandidate, float], texts: Sequence[Candidate]) -> list[FactCandidate]:
    """The facts to be shown. It changes the scores of the texts that state them, and of all that is outdated."""
    by_node = {each.node_id: each for each in sorted(texts, key=lambda each: each.score)}
    sources = {fact: [by_node[each] for each in fact.stated_in if each in by_node] for fact in matches}
    _mark_sources(cues, matches, sources)
    for episode in (each for each in texts if isinstance(each, EpisodeCandidate)):
        if episode.corrections or (episode.stated and all(_is_over(cues, span) for span in episode.stated)):
            episode.mark("outdated", 1.0)
    shown = [fact for fact, match in matches.items() if match >= LEAST_MATCH and sources[fact]]
    by_slot = defaultdict(list)
    for fact in shown:
        by_slot[fact.slot].append(fact)
        fact.mark("stated_in", max(source.score for source in sources[fact]))
        fact.mark("fact", matches[fact])
        fact.mark("faded", 1 - fact.strength)
    for rivals in by_slot.values():
        if matches[rivals[0]] >= NEAR_BEST * max(matches.values()):
            _put_wanted_first(cues, rivals, sources)
    return shown


def _is_over(cues: Cues, held: Span) -> bool:
    """Whether it had ended by the time that the query asks about."""
    if cues.spans:
        return all(held.ends <= span.begins for span in cues.spans)
    return not cues.is_about_past and held.ends <= cues.now


def _is_wanted(cues: Cues, held: Span) -> bool:
    if cues.spans:
        return any(held.overlaps(span) for span in cues.spans)
    if cues.wants_earlier:
        return held.ends <= cues.now
    return cues.is_about_past or held.holds(cues.now)


def _before_named(cues: Cues, rivals: list[FactCandidate]) -> list[FactCandidate]:
    """For "Where did I live before Fenwold?", those that had ended when that one began."""
    distinctive = cues.terms - frozenset.intersection(*(fact.term_set for fact in rivals))
    named = [fact for fact in rivals if cues.wants_earlier and fact.term_set & distinctive]
    return [fact for fact in rivals if named and fact.held.ends <= max(each.held.begins for each in named)]


def _put_wanted_first(
    cues: Cues, rivals: list[FactCandidate], sources: Mapping[FactCandidate, list[Candidate]]
) -> None:
    """The old statement may have the query's very words, and the new one none: "I live in…", "I have moved to…"."""
    wanted = _before_named(cues, rivals) or [fact for fact in rivals if _is_wanted(cues, fact.held)]
    others = [fact for fact in rivals if fact not in wanted]
    if not (wanted and others):
        return
    lifted = [*wanted, *(max(sources[fact], key=lambda each: each.score) for fact in wanted)]
    passed = [each for fact in others for each in (fact, *sources[fact]) if each not in lifted]
    # They take the place that the others had earned, and the others fall back behind them.
    shortfall = max(each.score for each in passed) + GAP - min(each.score for each in lifted)
    for each in lifted if shortfall > 0 else ():
        each.mark("true_then", shortfall / each.signals["true_then"].weight)
