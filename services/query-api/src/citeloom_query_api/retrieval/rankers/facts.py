"""Facts in recall. A fact lifts the texts that state it, and stands beside the best of them.

Its own few words match too easily to be ranked against whole texts.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Graph, Row
from citeloom_domain.text.names import plain_name
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.candidates import Candidate, EpisodeCandidate, FactCandidate
from citeloom_query_api.retrieval.query.cues import Cues, Span
from citeloom_query_api.retrieval.rankers.text_match import Coverage, Scale
from citeloom_query_api.retrieval.retrievers.episodes import span_of
from citeloom_query_api.retrieval.retrievers.index import Matches
from citeloom_query_api.retrieval.signals import SIGNALS

QUERIES = queries_beside(__file__)
MOST_ASSERTIONS = 6
FACTS_PER_SLOT = 6
SOURCES_PER_FACT = 3
# A fact that matches less is not shown.
LEAST_MATCH = 0.4
# For a fact about someone else, where the query says "I".
OF_ANOTHER = 0.3
# Rivals that match less than this share of the best are not what the query asks about, and are left as they rank.
NEAR_BEST = 0.8
# How far what no longer holds stays below what does.
GAP = 0.5


async def read_facts(
    graph: Graph, users: Sequence[str], assertion_ids: Collection[str], teller_ids: Collection[str]
) -> list[FactCandidate]:
    if not (assertion_ids or teller_ids):
        return []
    ids = {"assertion_ids": list(assertion_ids), "teller_ids": list(teller_ids)}
    limits = {"limit": MOST_ASSERTIONS, "per_slot": FACTS_PER_SLOT, "per_fact": SOURCES_PER_FACT}
    rows = await graph.read(QUERIES["read_facts"], users=list(users), **ids, **limits)
    return [_fact(fact) for row in rows for fact in row["facts"] if fact["evidence"]]


def _fact(row: Row) -> FactCandidate:
    evidence = row["evidence"]
    in_document: Row = next((each for each in evidence if not each["episode_id"]), {})
    return FactCandidate(
        "fact",
        row["id"],
        row["id"],
        row["text"],
        source_ids=list(dict.fromkeys([*row["source_ids"], *(each["source_id"] for each in evidence)])),
        episode_ids=list(dict.fromkeys(each["episode_id"] for each in evidence if each["episode_id"])),
        document_id=in_document.get("source_id"),
        page=in_document.get("page"),
        title=in_document.get("title"),
        held=span_of(row["valid_at"], row["invalid_at"]),
        is_own=any(plain_name(each["voice"] or "") == plain_name(row["subject"]) for each in evidence),
        zone=datetime.fromisoformat(evidence[0]["written_at"]).tzinfo,
        assertion_ids=[each["assertion_id"] for each in evidence],
        teller_ids=[each["chunk_id"] or each["source_id"] for each in evidence],
        **{name: row[name] for name in ("slot", "subject", "precision", "origin", "strength")},
    )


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


def _mark_tellers(
    cues: Cues, matches: Mapping[FactCandidate, float], tellers: Mapping[FactCandidate, list[Candidate]]
) -> None:
    """A text is of another if that is what matches in it, as with "my sister lives in Fenwold"."""
    own, others = defaultdict[Candidate, float](float), defaultdict[Candidate, float](float)
    for fact, match in matches.items():
        best, full = (others, match / OF_ANOTHER) if _is_of_another(cues, fact) else (own, match)
        for teller in tellers[fact]:
            teller.mark("states_fact", match)
            best[teller] = max(best[teller], full)
    for teller, match in others.items():
        teller.mark("of_another", float(match > own[teller]))


def rank_facts(cues: Cues, matches: Mapping[FactCandidate, float], texts: Sequence[Candidate]) -> list[FactCandidate]:
    """The facts to be shown. It changes the scores of the texts that state them, and of all that is outdated."""
    by_node = {each.node_id: each for each in sorted(texts, key=lambda each: each.score)}
    tellers = {fact: [by_node[each] for each in fact.teller_ids if each in by_node] for fact in matches}
    _mark_tellers(cues, matches, tellers)
    for episode in (each for each in texts if isinstance(each, EpisodeCandidate)):
        if episode.corrections or (episode.stated and all(_is_over(cues, span) for span in episode.stated)):
            episode.mark("outdated", 1.0)
    shown = [fact for fact, match in matches.items() if match >= LEAST_MATCH and tellers[fact]]
    for fact in shown:
        fact.mark("stated_in", max(teller.score for teller in tellers[fact]))
        fact.mark("fact", matches[fact])
        fact.mark("faded", 1 - fact.strength)
    for rivals in _slots(shown):
        if matches[rivals[0]] >= NEAR_BEST * max(matches.values()):
            _put_wanted_first(cues, rivals, tellers)
    return shown


def _slots(facts: Sequence[FactCandidate]) -> Iterator[list[FactCandidate]]:
    by_slot = defaultdict(list)
    for fact in facts:
        by_slot[fact.slot].append(fact)
    yield from by_slot.values()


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
    telling = cues.terms - frozenset.intersection(*(fact.term_set for fact in rivals))
    named = [fact for fact in rivals if cues.wants_earlier and fact.term_set & telling]
    return [fact for fact in rivals if named and fact.held.ends <= max(each.held.begins for each in named)]


def _put_wanted_first(
    cues: Cues, rivals: list[FactCandidate], tellers: Mapping[FactCandidate, list[Candidate]]
) -> None:
    """The old statement may have the query's very words, and the new one none: "I live in…", "I have moved to…"."""
    wanted = _before_named(cues, rivals) or [fact for fact in rivals if _is_wanted(cues, fact.held)]
    others = [fact for fact in rivals if fact not in wanted]
    if not (wanted and others):
        return
    lifted = [*wanted, *(max(tellers[fact], key=lambda each: each.score) for fact in wanted)]
    passed = [each for fact in others for each in (fact, *tellers[fact]) if each not in lifted]
    # They take the place that the others had earned, and the others fall back behind them.
    shortfall = max(each.score for each in passed) + GAP - min(each.score for each in lifted)
    for each in lifted if shortfall > 0 else ():
        each.mark("true_then", shortfall / SIGNALS["true_then"].weight)
