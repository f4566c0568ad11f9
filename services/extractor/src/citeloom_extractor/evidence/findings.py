"""A paper's contributions, results and claims as rows."""

import json
from collections.abc import Iterator, Sequence

from citeloom_common.graph.store import Row
from citeloom_domain.grouping import grouped_by
from citeloom_domain.ids import stable_id
from citeloom_domain.research.families import family_key, member_of
from citeloom_domain.text.names import is_short_form, plain_name
from citeloom_extractor.claims.extractor import find_claims
from citeloom_extractor.evidence.cited_names import RowCitations, references_by_name
from citeloom_extractor.evidence.mentions import Mentions
from citeloom_extractor.evidence.records import quoted
from citeloom_extractor.lineage.description import describe_method
from citeloom_extractor.lineage.parents import find_parents
from citeloom_extractor.lineage.reproductions import find_reproductions
from citeloom_extractor.llm.claims import added_claims
from citeloom_extractor.llm.grounding import QuotedClaim
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import PaperFindings
from citeloom_extractor.results.confidence import needs_only_its_parts
from citeloom_extractor.results.labels import read_label

ROLES = ("proposes", "introduces", "uses", "evaluates_on", "tasks")
CLAIM_ROLES = ("subjects", "rivals", "datasets", "metrics")


def give_roles(paper: PaperContext, findings: PaperFindings, mentions: Mentions) -> None:
    by_role = {role: getattr(findings, role) for role in ROLES} | {"reproduces": find_reproductions(paper, findings)}
    for role, names in by_role.items():
        for rank, named in enumerate(names):
            mentions.give_role(mentions.named(named), role, rank)
    for task in findings.tasks:
        mentions.named(task)["task_of"] = list(task.of)
    for method in findings.proposes:
        mentions.named(method)["terms_json"] = json.dumps(describe_method(paper, method), sort_keys=True)
    _give_parents(paper, findings, mentions)


def _give_parents(paper: PaperContext, findings: PaperFindings, mentions: Mentions) -> None:
    by_child = grouped_by(find_parents(paper, findings), lambda found: found.child)
    for child, parents in by_child.items():
        shown = [
            {
                "mention_id": mentions.named(each.parent)["id"],
                "origin": each.origin,
                **quoted(paper.parsed, each.sentence),
            }
            for each in parents
        ]
        keys = [family_key(each.parent.name) for each in parents]
        mentions.named(child).update(parents_json=json.dumps(shown), parent_keys=keys)


def result_rows(
    source_id: str, paper: PaperContext, findings: PaperFindings, mentions: Mentions, references: list[Row]
) -> Iterator[Row]:
    sources = RowCitations(paper.parsed)
    for position, result in enumerate(findings.results):
        cited = sources.at(result.start)
        properties = result.model_dump(exclude={"method", "dataset", "metric", "origin", "read_by"}) | {
            "id": stable_id("result", source_id, result.start, result.end, result.part),
            "position": position,
            "quote": paper.parsed.text[result.start : result.end],
            # Every item's `origin` is the rule or model that made it.
            "origin": result.read_by or "rule:tables",
            "reported_as": result.origin,
            "open_part": result.part if needs_only_its_parts(result.doubts) else None,
            "reference_id": None if cited is None else references[cited]["id"],
        }
        names = {"method": result.method, "dataset": result.dataset, "metric": result.metric}
        yield {"properties": properties} | {
            part: named and mentions.named(named)["id"] for part, named in names.items()
        }


def claim_rows(
    source_id: str,
    paper: PaperContext,
    findings: PaperFindings,
    mentions: Mentions,
    quotes: Sequence[QuotedClaim] = (),
    *,
    by_rules: bool = True,
) -> Iterator[Row]:
    """`quotes` are the sentences that the LLM proposed as claims."""
    claims = find_claims(paper, findings) if by_rules else []
    for claim in claims + added_claims(paper, findings, claims, quotes):
        properties = {
            "id": stable_id("claim", source_id, claim.start, claim.end),
            **claim.model_dump(include={"type", "direction", "subsets", "origin"}),
            **quoted(paper.parsed, (claim.start, claim.end)),
        }
        about: dict[str, str] = {}
        for role in CLAIM_ROLES:
            for named in getattr(claim, role):
                about.setdefault(mentions.named(named)["id"], role)
        yield {"properties": properties, "about": [[*each, position] for position, each in enumerate(about.items())]}


def tie_to_papers(paper: PaperContext, mentions: Mentions, own_key: str, references: list[Row]) -> None:
    """Gives each name the paper keys by which the linker tells it from its homonyms. Call this last."""
    _expand_short_forms(paper, mentions)
    cited = references_by_name(paper.parsed, mentions.key_of)
    for key, row in mentions.of_type("Method", "Dataset").items():
        is_own = "proposes" in row["roles"] or "introduces" in row["roles"]
        # A sized variant inherits the citation of its method, and an abbreviation that of its long form.
        akin = (key, mentions.key_of(member_of(row["name"]).stem), mentions.key_of(row["expansion"] or ""))
        index = next((cited[each] for each in akin if each in cited), None)
        row["owner_key"] = own_key if is_own else None
        row["cited_key"] = None if is_own or index is None else references[index]["own_key"]
        row["reference_id"] = None if is_own or index is None else references[index]["id"]
    for row in mentions.of_type().values():
        row["work_key"] = own_key if row["type"] else None


def _expand_short_forms(paper: PaperContext, mentions: Mentions) -> None:
    """A table has little room. A name that only a table uses may be the short form of one in the prose."""
    uses = paper.roles.uses
    # A name that has a row of its own is another method.
    cells = {
        plain_name(read_label([cell]).text) for table in paper.parsed.tables for cell in table.cells if not cell.column
    }
    prose_only = {name for name, count in uses.items() if count} - cells
    in_prose = [row for row in mentions.of_type().values() if plain_name(row["name"]) in prose_only]
    for row in mentions.of_type("Method", "Dataset").values():
        if row["expansion"] or uses[plain_name(row["name"])]:
            continue
        akin = (other["name"] for other in in_prose if other["name"][0] == row["name"][0])
        long_forms = [name for name in akin if is_short_form(row["name"], name) and not member_of(name).size]
        if len(long_forms) == 1:
            row["expansion"] = long_forms[0]
