"""Which leaderboards a question means, and where a method stands on them."""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import regex

from citeloom_common.graph.store import queries_beside
from citeloom_domain.research.families import member_of
from citeloom_domain.research.leaderboards.columns import LeaderboardKey
from citeloom_domain.research.leaderboards.rankings import Leaderboards
from citeloom_domain.research.leaderboards.rows import RankedMethod, higher_is_better
from citeloom_domain.research.results import EntityRef, ResolvedResult
from citeloom_domain.text.terms import terms
from citeloom_query_api.answering.ask.lookups.draft import LookupContext, Pointer, listed
from citeloom_query_api.answering.questions.examples import NUMBER_WORDS
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.library.analyses.leaderboard import fitting_leaderboards, is_cost, read_leaderboards
from citeloom_query_api.library.entities import Entity, entity_of
from citeloom_query_api.retrieval.names.subjects import Subject

QUERIES = queries_beside(__file__)

# Where the question names no dataset, this many of the method's are shown, of this many that are read.
MAX_DATASETS, MAX_DATASETS_READ = 4, 8
LONGEST_INITIALS = 2
_DIGITS = {terms(word)[0]: str(number) for number, word in enumerate(NUMBER_WORDS)}
_AFTER_DIGIT = regex.compile(r"(?<=\d)(?=\p{L})")
# Not "a quick question", or "bring me up to speed".
_SPEED = regex.compile(r"(?i)\b(?:(?:fast|slow)(?:er|est)?|quick(?:er|est)|how quick(?:ly)?|(?<!up to )speed)\b")


class Ranking(NamedTuple):
    """One leaderboard, ranked."""

    leaderboard: LeaderboardKey
    rows: list[RankedMethod]
    # 1 where more is better, and otherwise -1.
    sign: int

    @property
    def is_shared(self) -> bool:
        return len({result.paper_id for row in self.rows for result in (row.result, *row.other_runs)}) > 1

    def row_of(self, subject: Subject) -> RankedMethod | None:
        """A name with no size means the best of its sizes. A single model comes before an ensemble."""
        own = [row for row in self.rows if _is_row_of(row, subject)]
        return min(own, key=lambda row: row.result.is_ensemble, default=None)

    def proposers_row(self, subject: Subject) -> RankedMethod | None:
        return self._replace(rows=[row for row in self.rows if row.standing == "proposer"]).row_of(subject)

    def ahead_of(self, own: RankedMethod) -> list[RankedMethod]:
        """An ensemble is no rival to a single model, and nor is another size of the method itself."""
        return [
            row
            for row in self.rows
            if self.sign * row.value > self.sign * own.value and row.method.family != own.method.family
            if own.result.is_ensemble or not row.result.is_ensemble
        ]


RankedRows = tuple[Ranking, list[RankedMethod]]


def _is_row_of(row: RankedMethod, subject: Subject) -> bool:
    if subject.entity is None:
        return False
    results, member = (row.result, *row.other_runs), member_of(subject.entity.name)
    if member.size or member.remark:
        return any(result.method.id == subject.entity.id for result in results)
    is_its_papers = subject.paper is not None and row.result.paper_id == subject.paper.id and row.standing == "proposer"
    return row.method.family == member.family or (is_its_papers and member.family in row.method.name.casefold())


def number(row: RankedMethod | ResolvedResult) -> str:
    """With the digits that the paper prints, so that 36.0 is not 36."""
    result = row if isinstance(row, ResolvedResult) else row.correction or row.result
    with suppress(ValueError):
        if float(result.quote) == result.value:
            return result.quote
    return f"{result.value:g}"


def at_cells(*rows: RankedMethod) -> list[Pointer]:
    return [Pointer(result.id) for row in rows for result in (row.correction, row.result) if result]


async def datasets_of(subject: Subject, context: LookupContext) -> list[Entity]:
    """One of each family, under the name with no version, which stands for them all."""
    if subject.entity is None:
        return []
    query, key = QUERIES["datasets_of_method"], subject.entity.family_key
    rows = await context.graph.rows(query, family_key=key, hidden=context.hidden)
    by_family: dict[str, Entity] = {}
    for entity in map(entity_of, rows):
        stem = member_of(entity.name).stem
        if entity.name == stem or entity.family_key not in by_family:
            by_family[entity.family_key] = (
                entity if entity.name == stem else entity.model_copy(update={"name": stem, "id": ""})
            )
    return list(by_family.values())


async def rankings_on(dataset: Entity, question: Question, context: LookupContext) -> list[Ranking]:
    """The leaderboards of a dataset that fit the question, the one most likely meant first."""
    leaderboards = await read_leaderboards(context.workspace, dataset)
    return await asyncio.to_thread(
        lambda: list(_rankings(_fitting(leaderboards, dataset, question, context), leaderboards))
    )


def _rankings(fitting: list[LeaderboardKey], leaderboards: Leaderboards) -> Iterator[Ranking]:
    for key in fitting:
        if rows := [row for row in leaderboards.rows(key) if row.is_ranked]:
            yield Ranking(key, rows, 1 if higher_is_better(leaderboards.entries[key]) else -1)


def _fitting(
    leaderboards: Leaderboards, dataset: Entity, question: Question, context: LookupContext
) -> list[LeaderboardKey]:
    """What the question says of the metric, split or subset narrows them, unless no leaderboard has it."""
    fitting = fitting_leaderboards(leaderboards, LeaderboardKey(dataset.ref, None, None, None), [])
    said = _terms(question.rest)
    metrics = _metrics_named(question, context)
    splits = {split for split, _, _ in context.vocabulary.splits(question.rest)}
    subset = max((key.subset for key in fitting), key=lambda each: _subset_fit(each, said, question), default=None)
    for is_wanted in (
        lambda key: key.subset == subset and _subset_fit(subset, said, question) > 0,
        lambda key: _is_metric_named(key.metric, metrics, said),
        lambda key: is_cost(key) == bool(_SPEED.search(question.rest)),
        lambda key: key.split in splits,
    ):
        fitting = list(filter(is_wanted, fitting)) or fitting
    return fitting


def _terms(text: str) -> str:
    """With a space on both sides of each, so that one text is in another only as whole words in their order."""
    return f" {' '.join(_DIGITS.get(term, term) for term in terms(_AFTER_DIGIT.sub(' ', text)))} "


def _is_metric_named(metric: EntityRef | None, known: set[str], said: str) -> bool:
    return metric is not None and (metric.name in known or _terms(metric.name) in said)


def _subset_fit(subset: str | None, said: str, question: Question) -> int:
    """Tables cut a subset's name down to a letter or two, and a question spells it out."""
    if not subset:
        return 0
    if _terms(subset) in said:
        return len(subset)
    initials = regex.compile(".*".join(map(regex.escape, subset.lower())))
    return len(subset) if len(subset) <= LONGEST_INITIALS and any(map(initials.match, question.beside_dataset)) else 0


async def rankings_with(subjects: list[Subject], question: Question, context: LookupContext) -> list[RankedRows]:
    """The leaderboards on which all the subjects have a row, with those rows. Of each dataset, its chief ones."""
    named = [each.entity for each in question.all("dataset") if each.entity]
    datasets = named or await _shared_datasets(subjects, context)
    found: list[RankedRows] = []
    for dataset in datasets[:MAX_DATASETS_READ]:
        if len({ranking.leaderboard.dataset.family for ranking, _ in found}) == MAX_DATASETS:
            break
        ranked = [(each, list(map(each.row_of, subjects))) for each in await rankings_on(dataset, question, context)]
        shared = [(ranking, list(filter(None, rows))) for ranking, rows in ranked if all(rows)]
        # Where some leaderboards have several papers, one that has a single paper is an ablation.
        shared = [each for each in shared if each[0].is_shared] or shared
        found += (
            shared if named else [each for each in shared if _is_like(each[0].leaderboard, shared[0][0].leaderboard)]
        )
    return _of_asked_measure(found, question, context)


def _of_asked_measure(found: list[RankedRows], question: Question, context: LookupContext) -> list[RankedRows]:
    """One dataset may have the metric that is named and another not. No score stands in for a speed."""
    metrics, said = _metrics_named(question, context), _terms(question.rest)
    found = [each for each in found if _is_metric_named(each[0].leaderboard.metric, metrics, said)] or found
    return [each for each in found if is_cost(each[0].leaderboard)] if _SPEED.search(question.rest) else found


def unmet_metrics(shown: list[Ranking], question: Question, context: LookupContext) -> list[str]:
    """A note, if other metrics are shown than the one that is named. People say "accuracy" for any score."""
    metrics, said = _metrics_named(question, context), _terms(question.rest)
    if metrics <= {"accuracy"} or any(_is_metric_named(each.leaderboard.metric, metrics, said) for each in shown):
        return []
    return [f"None of these leaderboards is known to measure {listed(sorted(metrics))}."]


def _metrics_named(question: Question, context: LookupContext) -> set[str]:
    return {use.metric.name for use in context.vocabulary.metrics(question.rest)}


def _is_like(key: LeaderboardKey, chief: LeaderboardKey) -> bool:
    """Subsets that share a split and a metric are reported together, unless the whole has a number."""
    return key._replace(subset=None) == chief._replace(subset=None) and bool(key.subset) == bool(chief.subset)


async def _shared_datasets(subjects: list[Subject], context: LookupContext) -> list[Entity]:
    first, *others = [await datasets_of(subject, context) for subject in subjects]
    families = [{dataset.family_key for dataset in datasets} for datasets in others]
    return [dataset for dataset in first if all(dataset.family_key in each for each in families)]
