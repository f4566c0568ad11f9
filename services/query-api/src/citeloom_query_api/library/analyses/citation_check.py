"""Which library papers a paper should have cited, and which of its citations an erratum has overtaken."""

import asyncio
import json
from collections import defaultdict
from collections.abc import AsyncIterator
from typing import Literal

import regex
from pydantic import BaseModel, Field, Json

from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.records.results import read_results
from citeloom_common.stores import Workspace
from citeloom_domain.research.leaderboards.rankings import Leaderboards
from citeloom_domain.research.results import EntityRef, ResolvedResult, is_earlier
from citeloom_domain.research.similarity import MIN_SHARED_TERMS, MIN_SIMILARITY, method_similarity, shared_terms
from citeloom_query_api.base.problems import Problem
from citeloom_query_api.library.analyses.leaderboard import read_family
from citeloom_query_api.library.papers.records import require_paper_id
from citeloom_query_api.library.visibility import hidden_sources

QUERIES = queries_beside(__file__)
ReasonKind = Literal["stronger_result", "look_alike", "introduces_dataset", "shared_dataset"]
# What each reason adds to the score, and the most that reasons of its kind can add.
WEIGHTS: dict[ReasonKind, tuple[float, float]] = {
    "stronger_result": (0.5, 0.6),
    "look_alike": (0.5, 0.5),
    "introduces_dataset": (0.6, 0.6),
    "shared_dataset": (0.1, 0.4),
}
# Whole fields share their datasets, so that alone is not enough by default.
DEFAULT_MIN_SCORE = 0.5
_NUMBER = regex.compile(r"\d+(?:\.\d+)?")


class DescribedMethod(EntityRef, frozen=True):
    terms: Json[dict[str, float]]


class CitationProfile(BaseModel):
    """A paper or a draft, in the library's ids."""

    paper_id: str
    date: str | None
    is_draft: bool = False
    cited_ids: set[str]
    datasets: list[EntityRef]
    methods: list[DescribedMethod]
    # The id of a cited paper, and a sentence or row that cites it.
    sentences: list[tuple[str, str]]
    results: list[ResolvedResult]


class Reason(BaseModel):
    kind: ReasonKind
    text: str
    result_id: str | None = None


class Missing(BaseModel):
    paper_id: str
    title: str | None
    score: float
    reasons: list[Reason]


class CorrectedNumber(BaseModel):
    result_id: str
    method: str
    old: float
    new: float


class Stale(BaseModel):
    paper_id: str
    title: str | None
    correction_id: str
    quoted: list[CorrectedNumber] = Field(description="The corrected numbers that it repeats as they were.")


class CitationCheck(BaseModel):
    missing: list[Missing]
    stale: list[Stale]


async def check_paper(workspace: Workspace, paper_id: str, min_score: float) -> CitationCheck:
    profile = await read_profile(workspace, await require_paper_id(workspace, paper_id))
    if profile is None:
        raise Problem(409, "not_in_library", "This paper is only cited. Add its file to check its own citations.")
    return await check_citations(workspace, profile, min_score)


async def read_profile(workspace: Workspace, paper_id: str) -> CitationProfile | None:
    row = await workspace.graph.first(QUERIES["read_profile"], id=paper_id)
    if row is None or not row["in_library"]:
        return None
    results = await read_results(workspace.graph, paper_ids=[paper_id])
    return CitationProfile(**row, results=[result for result in results if not result.is_superseded])


async def check_citations(workspace: Workspace, profile: CitationProfile, min_score: float) -> CitationCheck:
    reasons = defaultdict(list)
    for find in (_stronger_results, _similar_methods, _shared_datasets):
        async for paper_id, reason in find(workspace, profile):
            reasons[paper_id].append(reason)
    hidden = await hidden_sources(workspace)
    uncited = sorted(reasons.keys() - profile.cited_ids - {profile.paper_id})
    missing = [
        Missing(**row, score=_score(reasons[row["paper_id"]]), reasons=reasons[row["paper_id"]])
        for row in await workspace.graph.rows(QUERIES["describe_candidates"], ids=uncited, hidden=hidden)
        if profile.is_draft or is_earlier(row["date"], profile.date)
    ]
    return CitationCheck(
        missing=sorted((each for each in missing if each.score >= min_score), key=lambda each: -each.score),
        stale=await stale_citations(workspace, profile, hidden),
    )


async def stale_citations(workspace: Workspace, profile: CitationProfile, hidden: list[str]) -> list[Stale]:
    errata = await workspace.graph.rows(QUERIES["corrections_of_papers"], ids=sorted(profile.cited_ids), hidden=hidden)
    return [stale for row in errata if (stale := _stale(row, profile))]


def _score(reasons: list[Reason]) -> float:
    counts = {kind: sum(reason.kind == kind for reason in reasons) for kind in WEIGHTS}
    return round(min(1.0, sum(min(counts[kind] * each, most) for kind, (each, most) in WEIGHTS.items())), 2)


async def _stronger_results(workspace: Workspace, profile: CitationProfile) -> AsyncIterator[tuple[str, Reason]]:
    families = {result.family_key for result in profile.results if result.origin == "proposed"}
    library = [await _with_own_results(workspace, family, profile) for family in sorted(families)]
    everywhere = [*(result for results, _ in library for result in results), *profile.results]
    proposers = {result.method.id: result.paper_id for result in everywhere if result.origin == "proposed"}
    for _, leaderboards in library:
        for key, own, stronger in await asyncio.to_thread(list, leaderboards.rankings(profile.paper_id)):
            for row in (row for row in stronger if row.result.method.id in proposers):
                text = f"{row.method.name} has {row.value:g} on {key}, against {own.value:g}."
                reason = Reason(kind="stronger_result", text=text, result_id=row.result.id)
                yield proposers[row.result.method.id], reason


async def _with_own_results(
    workspace: Workspace, family: str, profile: CitationProfile
) -> tuple[list[ResolvedResult], Leaderboards]:
    """Adds a draft's results to the family's leaderboards. A library paper's are there already."""
    results, leaderboards = await read_family(workspace, family)
    if not profile.is_draft:
        return results, leaderboards
    results = [result for result in results if result.paper_id != profile.paper_id]
    results += [result for result in profile.results if result.family_key == family]
    return results, await asyncio.to_thread(Leaderboards, results)


async def _similar_methods(workspace: Workspace, profile: CitationProfile) -> AsyncIterator[tuple[str, Reason]]:
    rows = [] if profile.is_draft else await workspace.graph.rows(QUERIES["look_alikes_of_paper"], id=profile.paper_id)
    for method in profile.methods if profile.is_draft else ():
        query = QUERIES["methods_with_terms"]
        for row in await workspace.graph.rows(query, terms=list(method.terms), min_shared=MIN_SHARED_TERMS):
            if method_similarity(method.terms, terms := json.loads(row["terms_json"])) >= MIN_SIMILARITY:
                shared = shared_terms(method.terms, terms)
                rows.append(row | {"ours": method.name, "theirs": row["name"], "terms": shared})
    for row in rows:
        text = f"{row['theirs']} is described like {row['ours']}: {', '.join(row['terms'])}".rstrip(": ")
        yield row["paper_id"], Reason(kind="look_alike", text=f"{text}.")


async def _shared_datasets(workspace: Workspace, profile: CitationProfile) -> AsyncIterator[tuple[str, Reason]]:
    for row in await workspace.graph.rows(QUERIES["papers_on_datasets"], ids=[each.id for each in profile.datasets]):
        if row["introduces"]:
            yield row["paper_id"], Reason(kind="introduces_dataset", text=f"It introduces {row['dataset']}.")
        else:
            yield row["paper_id"], Reason(kind="shared_dataset", text=f"It also evaluates on {row['dataset']}.")


def _stale(erratum: Row, profile: CitationProfile) -> Stale | None:
    """A paper repeats a number that was corrected, or could have cited the correction and does not."""
    citing = [text for cited, text in profile.sentences if cited == erratum["paper_id"]]
    said = {float(number) for text in citing for number in _NUMBER.findall(text)}
    repeated = {result.quoted_from for result in profile.results}
    numbers = map(CorrectedNumber.model_validate, erratum["numbers"])
    quoted = [each for each in numbers if each.result_id in repeated or (each.old in said and each.new not in said)]
    could_know = profile.is_draft or not is_earlier(profile.date, erratum["date"])
    is_stale = quoted or (could_know and erratum["correction_id"] not in profile.cited_ids)
    return Stale(**erratum, quoted=quoted) if is_stale and erratum["correction_id"] != profile.paper_id else None
