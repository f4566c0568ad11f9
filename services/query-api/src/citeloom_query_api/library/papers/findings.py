"""A document's findings as the API shows them."""

from pydantic import BaseModel, Field

from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.stores import Workspace
from citeloom_domain.ids import stable_id
from citeloom_domain.parsed import Box
from citeloom_domain.research.ontology import Origin, Split
from citeloom_domain.research.results import EntityRef

QUERIES = queries_beside(__file__)


class Role(BaseModel):
    id: str
    name: str
    kind: str
    page: int
    quote: str


class Proposal(Role):
    extends: list[EntityRef] = []
    similar_to: list[EntityRef] = []


class Task(Role):
    of: list[str] = Field(description="The paper's methods and datasets that are for this task.")


class Result(BaseModel):
    id: str
    method: EntityRef
    label: str = Field(description="The method as the table prints it.")
    dataset: EntityRef = Field(description='Named "unknown", with the result held, where the paper names none.')
    metric: EntityRef | None
    higher_is_better: bool | None = None
    split: Split | None = None
    subset: str | None = None
    setting: str | None = None
    value: float = Field(description="From 0 to 100 for a percentage, however the table writes it.")
    spread: float | None = None
    printed: str
    origin: Origin
    confidence: float
    held: bool = Field(description="Whether it is too doubtful to be used without review.")
    doubts: list[str]
    document_id: str
    table: str | None = None
    page: int
    box: Box | None = None
    quoted_from: str | None = Field(None, description="The id of the result that it repeats.")
    misquotes: bool = Field(False, description="Whether that result has another number.")
    reproduces: str | None = None
    corrected_by: str | None = None
    edit_ids: list[str] = Field([], description="The user's corrections of it.")


class Findings(BaseModel):
    results: list[Result] = []
    proposes: list[Proposal] = []
    introduces: list[Role] = []
    uses: list[Role] = []
    evaluates_on: list[Role] = []
    tasks: list[Task] = []


async def read_findings(workspace: Workspace, document_id: str) -> Findings:
    results = await workspace.graph.rows(QUERIES["read_results"], document_id=document_id)
    mentions = await workspace.graph.rows(QUERIES["read_roles"], document_id=document_id)
    by_role = {role: [row for row in mentions if role in row["roles"]] for role in Findings.model_fields}
    return Findings.model_validate(by_role | {"results": [_result(row, document_id) for row in results]})


def _result(row: Row, document_id: str) -> Row:
    stored, names = row["result"], dict(row["names"])
    # An id of the table's own, so that two tables with no dataset are never taken for one.
    unknown = {"id": stable_id("unknown", document_id, stored["page"], stored.get("table")), "name": "unknown"}
    return {
        **stored,
        **row["links"],
        "method": names["OF_METHOD"],
        "dataset": names.get("ON_DATASET", unknown),
        "metric": names.get("MEASURED_BY"),
        "origin": stored["reported_as"],
        "document_id": document_id,
    }
