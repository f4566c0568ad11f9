"""What nobody in the library has done."""

from collections.abc import Iterator

from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_LISTED,
    Draft,
    Finding,
    LookupContext,
    Pointer,
    at_name,
    at_title,
    listed,
)
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.library.analyses.gaps import Gap, find_gaps

CAVEAT = "A gap may also be a table that could not be read."
# The gaps on one dataset are the whole answer, and may fill it.
MAX_NAMED = 25
MAX_DATASETS = 3


async def gaps(question: Question, context: LookupContext) -> Draft:
    named = {subject.entity.type: subject.entity for subject in question.subjects if subject.entity}
    dataset, method = named.get("Dataset"), named.get("Method")
    found = await find_gaps(context.workspace, dataset, method)
    never_run = [gap for gap in found if gap.kind == "never_run"]
    findings = list(_by_method(never_run, context) if method else _by_dataset(never_run, context))
    # One that asks which methods were never run would be misled by the name of one that was.
    if not (findings and question.subjects):
        findings += _unreproduced(found, context)
    others = [
        gap for gap in found if gap.kind == "task_without_method" or (gap.metric and not (findings and gap.method))
    ]
    findings += [Finding(gap.text, _at_papers(gap, context)) for gap in others[:MAX_DATASETS]]
    about = f" for {listed(subject.name for subject in question.subjects)}" if question.subjects else ""
    return Draft(findings, verdict=bool(findings), notes=[CAVEAT if findings else f"No gap was found{about}."])


async def unreproduced(_: Question, context: LookupContext) -> Draft:
    findings = list(_unreproduced(await find_gaps(context.workspace, None, None), context))
    notes = ["A run as a baseline does not count." if findings else "No method of the library lacks a reproduction."]
    return Draft(findings, verdict=bool(findings), notes=notes)


def _at_papers(gap: Gap, context: LookupContext) -> list[Pointer]:
    entity = gap.dataset or gap.task
    papers = context.papers(gap.paper_ids)[:1]
    return [at_name(paper, entity.id) if entity and not gap.metric else at_title(paper) for paper in papers]


def _at_methods(found: list[Gap], context: LookupContext) -> list[Pointer]:
    """An absence has no words of its own, so these are the papers that propose the methods."""
    ids = {gap.method.id for gap in found[:MAX_NAMED] if gap.method}
    return [at_title(paper) for paper in context.library.papers.values() if any(own.id in ids for own in paper.owns)]


def _names(found: list[Gap], most: int) -> str:
    return listed((gap.method.name for gap in found if gap.method), most)


def _by_dataset(found: list[Gap], context: LookupContext) -> Iterator[Finding]:
    datasets = list(dict.fromkeys(gap.dataset for gap in found if gap.dataset))
    for dataset in datasets[:MAX_DATASETS]:
        own = [gap for gap in found if gap.dataset == dataset]
        names, verb = _names(own, MAX_LISTED if datasets[1:] else MAX_NAMED), "has" if len(own) == 1 else "have"
        yield Finding(f"{names} {verb} no result on {dataset.name}.", _at_methods(own, context))


def _by_method(found: list[Gap], context: LookupContext) -> Iterator[Finding]:
    if found:
        datasets = listed((gap.dataset.name for gap in found if gap.dataset), MAX_NAMED)
        pointers = [pointer for gap in found[:MAX_NAMED] for pointer in _at_papers(gap, context)]
        yield Finding(f"{_names(found, 1)} has no result on {datasets}, where its rivals have.", pointers)


def _unreproduced(found: list[Gap], context: LookupContext) -> Iterator[Finding]:
    if own := [gap for gap in found if gap.kind == "never_reproduced"]:
        yield Finding(f"No paper sets out to reproduce {_names(own, MAX_NAMED)}.", _at_methods(own, context))
