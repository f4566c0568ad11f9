"""What a language model would be asked about some files. They are read on this machine, and no model is called."""

from pathlib import Path
from typing import NamedTuple

from citeloom_common.process.terminal import progress_bar
from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_common.settings import Settings
from citeloom_critic.offline import estimate_critic_requests
from citeloom_domain.errors import CiteloomError
from citeloom_domain.ids import digest
from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_extractor.offline import model_work
from citeloom_linker.offline import estimate_linker_requests
from citeloom_parser.offline import read_locally
from citeloom_tools.uploads.plan import ReportLine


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
    work = model_work(parsed, vocabulary)
    requests = work.requests
    if work.is_paper:
        requests += estimate_linker_requests(parsed.text, work.citations) + estimate_critic_requests(work.claims)
    return Estimate(len(requests), sum(each.input for each in requests), sum(each.output for each in requests))
