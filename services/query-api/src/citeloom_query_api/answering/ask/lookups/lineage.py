"""What a method is built on, what is built on it, and what is like it."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

from citeloom_common.graph.store import queries_beside
from citeloom_query_api.answering.ask.lookups.citations import cited_findings, read_citations
from citeloom_query_api.answering.ask.lookups.draft import (
    MAX_LISTED,
    Draft,
    Finding,
    LookupContext,
    Pointer,
    at_name,
    listed,
)
from citeloom_query_api.answering.ask.lookups.papers import origin
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.library.analyses.lineage import MAX_DEPTH, LineageStep, chain_to, walk
from citeloom_query_api.retrieval.names.subjects import Subject

QUERIES = queries_beside(__file__)

MAX_TERMS = 5
MAX_CHILDREN = 2 * MAX_LISTED
# Where no lineage is stated, the papers that are cited for these reasons are the nearest thing.
BORROWING = ("extends", "uses_method")


def method_ids(subject: Subject) -> list[str]:
    """A size of a method has the lineage of that method, and a paper that of all that it proposes."""
    if subject.kind != "paper" and subject.entity and (subject.entity.paper_id or not subject.paper):
        return [subject.id]
    owns = subject.paper.owns if subject.paper else []
    family = subject.entity and subject.entity.family_key
    return [own.id for own in owns if subject.kind == "paper" or own.family_key == family]


def at_step(step: LineageStep) -> Pointer:
    return Pointer(document_id=step.document_id, page=step.page, quote=step.quote, entity_id=step.child.id)


async def ancestors(question: Question, context: LookupContext) -> Draft:
    subject, *others = question.all("work")
    if others:
        return await _descent(subject, others[0], question, context)
    steps = await walk(context.workspace, method_ids(subject), MAX_DEPTH, down=False)
    source = [origin(subject)] if subject.paper else []
    if not steps:
        cited = await read_citations(subject.paper.id, context, incoming=False) if subject.paper else []
        borrowed = cited_findings([row for row in cited if row["in_library"] and row["intent"] in BORROWING], context)
        note = f"No paper in the library says outright what {subject.name} is built on."
        return Draft([*source, *borrowed], notes=[note], is_lacking=not source)
    return Draft([*_by_child(steps), *source], verdict=True)


def _by_child(steps: list[LineageStep]) -> Iterator[Finding]:
    first_depth = {step.child.id: step.depth for step in reversed(steps)}
    ordered = sorted(steps, key=lambda step: (first_depth[step.child.id], step.child.name))
    for child, group in groupby(ordered, key=lambda step: step.child):
        own = list(group)
        yield Finding(f"{child.name} builds on {listed(step.parent.name for step in own)}.", list(map(at_step, own)))


async def _descent(first: Subject, second: Subject, question: Question, context: LookupContext) -> Draft:
    """ "Is ReedRank an ancestor of Quillnet?" names the parent first."""
    is_reversed = any(word in question.rest.lower() for word in ("ancestor", "parent", "predecessor", "basis"))
    child, parent = (second, first) if is_reversed != (question.type == "descendants") else (first, second)
    for verdict, (lower, upper) in ((True, (child, parent)), (False, (parent, child))):
        steps = await walk(context.workspace, method_ids(lower), MAX_DEPTH, down=False)
        if chain := chain_to(steps, method_ids(upper)):
            return Draft(list(_by_child(chain)), verdict=verdict)
    own = await walk(context.workspace, method_ids(child), 1, down=False)
    note = f"No paper in the library says that {child.name} builds on {parent.name}."
    return Draft(list(_by_child(own)), verdict=False, notes=[note])


async def descendants(question: Question, context: LookupContext) -> Draft:
    subject, *others = question.all("work")
    if others:
        return await _descent(subject, others[0], question, context)
    steps = await walk(context.workspace, method_ids(subject), MAX_DEPTH, down=True)
    if not steps:
        return Draft(verdict=False, notes=[f"No paper in the library says that it builds on {subject.name}."])
    findings = []
    by_parent = defaultdict(list)
    for step in steps:
        by_parent[step.parent].append(step)
    for parent, own in by_parent.items():
        children = list(dict.fromkeys(step.child.name for step in own))
        verb = "builds" if len({step.child for step in own}) == 1 else "build"
        pointers = [at_step(step) for step in own if step.child.name in children[:MAX_CHILDREN]]
        findings.append(Finding(f"{listed(children, MAX_CHILDREN)} {verb} on {parent.name}.", pointers))
    return Draft(findings, verdict=True)


async def look_alikes(question: Question, context: LookupContext) -> Draft:
    subject, findings = question.one("work"), []
    for method_id in method_ids(subject):
        for row in await context.graph.rows(QUERIES["look_alikes_of_method"], id=method_id):
            if subject.paper and (paper := context.paper(row["paper_id"])):
                pointers = [at_name(paper, row["id"]), at_name(subject.paper, method_id)]
                findings.append(Finding(described_alike(row["name"], subject.name, row["terms"]), pointers))
    note = f"No other method in the library is described like {subject.name}."
    return Draft(findings, verdict=bool(findings), notes=[] if findings else [note])


def described_alike(first: str, second: str, terms: list[str] | None) -> str:
    shared = f": both descriptions have {listed(f'“{term}”' for term in terms[:MAX_TERMS])}" if terms else ""
    return f"{first} is described much like {second}{shared}."
