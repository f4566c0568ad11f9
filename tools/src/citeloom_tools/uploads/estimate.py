"""What a language model would be asked about some files. They are read on this machine, and no model is called."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from citeloom_common.llm.prompts import Prompt
from citeloom_common.process.terminal import progress_bar
from citeloom_common.records.verdicts import QUESTIONS_PER_REQUEST, questions_data
from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_common.settings import Settings
from citeloom_critic.review.llm_questions import RELATIONS
from citeloom_domain.errors import CiteloomError
from citeloom_domain.grouping import batches
from citeloom_domain.ids import digest
from citeloom_domain.limits import LeftOut
from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_extractor.claims.extractor import find_claims
from citeloom_extractor.evidence import records
from citeloom_extractor.evidence.source import is_paper
from citeloom_extractor.findings.extractor import read_findings
from citeloom_extractor.llm import prose, tables
from citeloom_extractor.llm.table_questions import table_questions
from citeloom_linker.entities import merge_questions
from citeloom_linker.links import intent_questions
from citeloom_parser.offline import read_locally
from citeloom_tools.uploads.plan import ReportLine

Request = tuple[Prompt[Any], dict[str, Any]]
# Merges and claim pairs depend on the rest of the library, so each paper is allowed this many of both.
ASSUMED_QUESTIONS = 4


class Estimate(NamedTuple):
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0

    def figures(self) -> dict[str, int]:
        return self._asdict() | {"tokens": self.input_tokens + self.output_tokens}


def estimate_files(lines: list[ReportLine], settings: Settings) -> dict[str, int]:
    """Adds its figures or its error to the line of each file that was found. Returns the totals."""
    vocabulary = load_vocabulary(settings.vocabulary_file)
    seen: set[str] = set()
    with progress_bar() as bar:
        for line in bar.track([line for line in lines if line["status"] == "found"], description="Reading"):
            line |= _estimate_file(line["path"], settings, vocabulary, seen)
    estimated = [line for line in lines if line["status"] == "estimated"]
    return Estimate(*(sum(line[field] for line in estimated) for field in Estimate._fields)).figures()


def _estimate_file(path: Path, settings: Settings, vocabulary: Vocabulary, seen: set[str]) -> ReportLine:
    try:
        parsed = read_locally(path, settings)
    except CiteloomError as error:
        return {"status": "failed", "error": {"code": error.code, "message": error.message}}
    except OSError as error:
        return {"status": "failed", "error": {"code": "unreadable_file", "message": f"{error.strerror}."}}
    # A second file with the same text would be answered from the cache.
    text_digest = digest(parsed.text)
    cost = Estimate() if text_digest in seen else estimate(parsed, vocabulary)
    seen.add(text_digest)
    return {"status": "estimated", **cost.figures()}


def estimate(parsed: ParsedDocument, vocabulary: Vocabulary) -> Estimate:
    tokens = [prompt.estimate(data) for prompt, data in _requests(parsed, vocabulary)]
    return Estimate(len(tokens), sum(each.input for each in tokens), sum(each.output for each in tokens))


def _requests(parsed: ParsedDocument, vocabulary: Vocabulary) -> Iterator[Request]:
    paper, findings = read_findings(parsed, vocabulary)
    yield from ((prose.PROMPT, prose.prose_data(parsed, batch)) for batch in prose.prose_batches(parsed))
    yield from ((tables.PROMPT, question.data) for question in table_questions(paper, findings))
    if not is_paper(parsed):
        return
    for batch in batches(_unsure_citations(parsed), QUESTIONS_PER_REQUEST):
        yield intent_questions.INTENTS.prompt, questions_data(batch)
    passages = {"passages": [parsed.text[: 2 * merge_questions.CONTEXT_CHARACTERS]] * 2}
    yield merge_questions.MERGES.prompt, questions_data([passages] * ASSUMED_QUESTIONS)
    for claim in find_claims(paper, findings)[:1]:
        pair = dict.fromkeys(("newer", "older"), parsed.text[claim.start : claim.end])
        yield RELATIONS.prompt, questions_data([pair] * ASSUMED_QUESTIONS)


def _unsure_citations(parsed: ParsedDocument) -> list[dict[str, Any]]:
    """The graph will settle some of these, so this errs on the high side."""
    rows = records.citation_rows(parsed, records.reference_rows("", parsed, ""), LeftOut())
    citations = (row["properties"] for row in rows)
    unsure = [each for each in citations if each.get("intent_confidence", 1) < intent_questions.SURE_FROM]
    shown = [{"sentence": each["text"], "marker": each["marker"], "section": each["section"]} for each in unsure]
    return shown[: intent_questions.MAX_QUESTIONS]
