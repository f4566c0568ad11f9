"""A paper's claims: its main findings, each in one of its own sentences."""

from pydantic import BaseModel

from citeloom_domain.parsed import Extent
from citeloom_domain.research.ontology import ClaimType
from citeloom_extractor.claims import cues
from citeloom_extractor.claims.candidates import ClaimCandidate, Genre, rank
from citeloom_extractor.claims.methods import MethodFinder
from citeloom_extractor.claims.scope import ScopeFinder
from citeloom_extractor.claims.sentences import PlacedSentence, sentences_by_place
from citeloom_extractor.claims.sides import find_sides
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import Named, PaperFindings

_MAX_CLAIMS = 6
_CHARACTERS_PER_CLAIM = 7000
# In a note this short, any result is a main one. In a longer paper the summaries say which are.
_SHORT_PAPER = 12_000
# One more than its length allows is kept if it is this close to the best.
_NEARLY_AS_GOOD = 0.85


class ExtractedClaim(BaseModel):
    # The paper's own sentence.
    start: int
    end: int
    type: ClaimType
    # The methods that it speaks of or for, and those that it sets them against. One that the sentence only
    # implies has the offsets of a place where the paper does name it.
    subjects: list[Named] = []
    rivals: list[Named] = []
    # 1 if it puts the subjects above the rivals, -1 if below, and 0 if it does neither, or both.
    direction: int = 0
    # Its scope, which is only what the sentence itself names.
    datasets: list[Named] = []
    metrics: list[Named] = []
    subsets: list[str] = []
    origin: str = "rule:claims"


def find_claims(paper: PaperContext, findings: PaperFindings) -> list[ExtractedClaim]:
    """In the order of the text."""
    ranked = _ranked(paper)
    if not ranked:
        return []
    results = [result for result in findings.results if not result.held]
    methods, scope = MethodFinder(paper, results), ScopeFinder(paper, results)
    length = len(paper.parsed.text)
    chosen = _strongest(ranked, length)
    chosen += _headlines(ranked, chosen, length)
    claims = [read_claim(each.sentence, methods, scope) for each in chosen]
    # Verdicts on earlier work are what a reader can least do without, so the length does not limit them.
    for verdict in [each for each in ranked if each.is_verdict and each not in chosen][:_MAX_CLAIMS]:
        claim = read_claim(verdict.sentence, methods, scope)
        if not any(is_same_comparison(claim, other) for other in claims):
            claims.append(claim)
    return sorted(claims[:_MAX_CLAIMS], key=lambda claim: claim.start)


def _ranked(paper: PaperContext) -> list[ClaimCandidate]:
    places = sentences_by_place(paper)
    body = places.pop("body")
    summaries = [sentence for sentences in places.values() for sentence in sentences]
    proposes = bool(paper.own_methods) or any("propose" in sentence.text for sentence in places["abstract"])
    genre = Genre(is_short=len(paper.parsed.text) < _SHORT_PAPER, proposes_method=proposes)
    ranked = [] if genre.is_short else rank(summaries, genre)
    return ranked if any(each.is_strong for each in ranked) else rank(summaries + body, genre)


def _strongest(ranked: list[ClaimCandidate], length: int) -> list[ClaimCandidate]:
    """As many as the paper's length allows, with room left for its verdicts."""
    strong = [each for each in ranked if each.is_strong]
    count = 1 + length // _CHARACTERS_PER_CLAIM
    count += any(
        extra.score >= _NEARLY_AS_GOOD * strong[0].score and not extra.reads_out_numbers
        for extra in strong[count : count + 1]
    )
    verdicts = sum(each.is_verdict for each in ranked if each not in strong[: min(count, _MAX_CLAIMS)])
    return strong[: min(count, max(_MAX_CLAIMS - verdicts, _MAX_CLAIMS // 2))]


def _headlines(ranked: list[ClaimCandidate], chosen: list[ClaimCandidate], length: int) -> list[ClaimCandidate]:
    """The abstract's best finding, however plainly it is put. A note gets its conclusion's too."""
    places = ("abstract", "conclusion") if length < _SHORT_PAPER else ("abstract",)
    unheard = [place for place in places if all(each.sentence.place != place for each in chosen)]
    best = (next((each for each in ranked if each.sums_up and each.sentence.place == place), None) for place in unheard)
    return [each for each in best if each]


def is_same_comparison(first: ExtractedClaim, second: ExtractedClaim) -> bool:
    """In other words, but with the same sides, direction and datasets."""
    return bool(first.rivals) and first.direction == second.direction and _names(first) == _names(second)


def _names(claim: ExtractedClaim) -> list[set[str]]:
    return [{each.name for each in part} for part in (claim.subjects, claim.rivals, claim.datasets)]


def read_claim(sentence: PlacedSentence, methods: MethodFinder, scope: ScopeFinder) -> ExtractedClaim:
    sides = find_sides(sentence, methods)
    reach = _reach(sentence)
    return ExtractedClaim(
        start=sentence.start,
        end=sentence.end,
        type=_type(sentence.text),
        subjects=sides.subjects,
        rivals=sides.rivals,
        direction=sides.direction,
        datasets=scope.datasets(reach),
        metrics=scope.metrics(reach),
        subsets=scope.subsets(reach),
    )


def _reach(sentence: PlacedSentence) -> Extent:
    """In "the best on A, and competitive on B", the claim to be best does not reach B."""
    best = cues.BEST.search(sentence.text)
    lesser = best and cues.LESS_THAN_BEST.search(sentence.text, best.end())
    return sentence.start, sentence.start + lesser.start() if lesser else sentence.end


def _type(text: str) -> ClaimType:
    if cues.BEST.search(text):
        return "sota"
    if cues.SAVES.search(text):
        return "efficiency"
    is_comparison = any(cue.search(text) for cue in (cues.ABOVE, cues.BELOW, cues.LEVEL, cues.CONTRASTS))
    cause = cues.CAUSES.search(text)
    # "Leads to better results than" is only a way to compare.
    if cause and not (is_comparison and cause[0].endswith(("lead to", "leads to", "led to"))):
        return "causal"
    return "comparative" if is_comparison else "observational"
