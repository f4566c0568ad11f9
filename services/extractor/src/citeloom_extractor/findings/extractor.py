"""All of one paper's findings."""

from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_extractor.findings.own_work import find_own_work
from citeloom_extractor.findings.tasks import find_tasks
from citeloom_extractor.findings.used_work import find_evaluations, find_uses
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import PaperFindings
from citeloom_extractor.paper.roles import Roles
from citeloom_extractor.results.extractor import find_results


def read_findings(parsed: ParsedDocument, vocabulary: Vocabulary | None = None) -> tuple[PaperContext, PaperFindings]:
    """Also returns the paper's context, which the claim and lineage extractors need."""
    roles = Roles(parsed)
    own = find_own_work(parsed, roles)
    for named in own:
        (roles.note_method if named.kind == "method" else roles.note_dataset)(named.name)
    paper = PaperContext(parsed, roles, vocabulary or load_vocabulary(), own)
    results = find_results(paper)
    introduces = [named for named in own if named.kind == "dataset"]
    evaluates_on = find_evaluations(paper, results)
    return paper, PaperFindings(
        results=results,
        proposes=paper.own_methods,
        introduces=introduces,
        uses=find_uses(paper, results),
        evaluates_on=evaluates_on,
        tasks=find_tasks(paper, own, [*introduces, *evaluates_on]),
    )
