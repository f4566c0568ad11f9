"""A paper's claims."""

from citeloom_common.research.terms import ClaimType
from citeloom_extractor.claims import wording
from citeloom_extractor.claims.model import Claim
from citeloom_extractor.claims.names import Names
from citeloom_extractor.claims.places import Sentence, sentences_by_place
from citeloom_extractor.claims.ranking import rank
from citeloom_extractor.claims.sides import find_sides
from citeloom_extractor.findings.model import Findings
from citeloom_extractor.results.context import PaperContext

_MAX_CLAIMS = 6
_CHARACTERS_PER_CLAIM = 7000
# In a note this short, any result is a main one. In a longer paper the summaries say which are.
_SHORT_PAPER = 12_000
# One more than its length allows is kept if it is this close to the best.
_NEARLY_AS_GOOD = 0.85


def find_claims(paper: PaperContext, findings: Findings) -> list[Claim]:
    """In the order of the text."""
    sentences = _main_findings(paper)
    if not sentences:
        return []
    names = Names(paper, findings)
    return [_claim(sentence, names) for sentence in sorted(sentences)]


def _main_findings(paper: PaperContext) -> list[Sentence]:
    length = len(paper.parsed.text)
    places = sentences_by_place(paper)
    summaries = [*places["abstract"], *places["conclusion"], *places["introduction"]]
    ranked = (rank(summaries) if length > _SHORT_PAPER else []) or rank(summaries + places["body"])
    count = 1 + length // _CHARACTERS_PER_CLAIM
    if len(ranked) > count and ranked[count].score >= _NEARLY_AS_GOOD * ranked[0].score:
        count += 1
    return [candidate.sentence for candidate in ranked[: min(count, _MAX_CLAIMS)]]


def _claim(sentence: Sentence, names: Names) -> Claim:
    extent = (sentence.start, sentence.end)
    sides = find_sides(sentence, names)
    return Claim(
        start=sentence.start,
        end=sentence.end,
        type=_type(sentence.text),
        subjects=sides.subjects,
        rivals=sides.rivals,
        direction=sides.direction,
        datasets=names.datasets(extent),
        metrics=names.metrics(extent),
        subsets=names.subsets(sentence.text),
    )


def _type(text: str) -> ClaimType:
    if wording.BEST.search(text):
        return "sota"
    if wording.SAVES.search(text):
        return "efficiency"
    if wording.CAUSES.search(text):
        return "causal"
    is_comparison = any(cue.search(text) for cue in (wording.ABOVE, wording.BELOW, wording.LEVEL, wording.CONTRASTS))
    return "comparative" if is_comparison else "observational"
