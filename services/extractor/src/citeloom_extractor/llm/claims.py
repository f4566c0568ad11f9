"""The claims that the LLM adds to those of the rules."""

from collections.abc import Sequence

from citeloom_domain.parsed import Extent
from citeloom_extractor.claims.candidates import content_words
from citeloom_extractor.claims.cues import OWN_VOICE
from citeloom_extractor.claims.extractor import ExtractedClaim, is_same_comparison, read_claim
from citeloom_extractor.claims.methods import MethodFinder
from citeloom_extractor.claims.scope import ScopeFinder
from citeloom_extractor.claims.sentences import Place, PlacedSentence, sentences_by_place
from citeloom_extractor.llm.grounding import QuotedClaim
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import PaperFindings

MAX_ADDED = 4
# A sentence restates a claim if they share this much of the shorter one's content words.
RESTATED_SHARE = 0.7
# The LLM sees only a few chunks at a time, so a sentence's section decides whether it is a main finding.
BY_WEIGHT: tuple[Place, ...] = ("abstract", "conclusion", "discussion", "introduction", "body")


def added_claims(
    paper: PaperContext, findings: PaperFindings, known: list[ExtractedClaim], quotes: Sequence[QuotedClaim]
) -> list[ExtractedClaim]:
    """The LLM only picks the sentence. The rules extract its subjects, rivals and scope, as for any claim."""
    if not quotes:
        return []
    results = [result for result in findings.results if not result.held]
    methods, scope = MethodFinder(paper, results), ScopeFinder(paper, results)
    placed = {each.end: each for sentences in sentences_by_place(paper).values() for each in sentences}
    offered = [(_sentence(quote.extent, placed, paper), quote) for quote in quotes]
    added: list[ExtractedClaim] = []
    for sentence, quote in sorted(offered, key=lambda pair: (BY_WEIGHT.index(pair[0].place), pair[0].start)):
        claim = read_claim(sentence, methods, scope)
        if not any(_restates(claim, other, paper.parsed.text) for other in (*known, *added)):
            kind = quote.type if claim.type == "observational" else claim.type
            added.append(claim.model_copy(update={"type": kind, "origin": quote.origin}))
        if len(added) == MAX_ADDED:
            break
    return added


def _sentence(extent: Extent, placed: dict[int, PlacedSentence], paper: PaperContext) -> PlacedSentence:
    """The rules' own sentence is without its bullet, or the word "Abstract"."""
    known = placed.get(extent[1])
    if known and known.start >= extent[0] and not any(extent[0] < end < known.start for end in placed):
        return known
    text = paper.roles.text[slice(*extent)]
    return PlacedSentence(*extent, text, known.place if known else "body", bool(OWN_VOICE.search(text)))


def _restates(claim: ExtractedClaim, other: ExtractedClaim, text: str) -> bool:
    if (claim.start < other.end and other.start < claim.end) or is_same_comparison(claim, other):
        return True
    ours, theirs = (content_words(text[each.start : each.end]) for each in (claim, other))
    is_reworded = len(ours & theirs) >= max(1, RESTATED_SHARE * min(len(ours), len(theirs)))
    return is_reworded or claim.type == other.type == "sota"
