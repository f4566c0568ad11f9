"""A paper's claims."""

from citeloom_common.parsed import Extent
from citeloom_common.research.terms import ClaimType
from citeloom_extractor.claims import wording
from citeloom_extractor.claims.methods import Methods
from citeloom_extractor.claims.model import Claim
from citeloom_extractor.claims.places import Sentence, sentences_by_place
from citeloom_extractor.claims.ranking import Genre, rank
from citeloom_extractor.claims.scope import Scope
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
    results = [result for result in findings.results if not result.held]
    methods, scope = Methods(paper, results), Scope(paper, results)
    return [_claim(sentence, methods, scope) for sentence in sorted(sentences)]


def _main_findings(paper: PaperContext) -> list[Sentence]:
    length = len(paper.parsed.text)
    places = sentences_by_place(paper)
    body = places.pop("body")
    summaries = [sentence for sentences in places.values() for sentence in sentences]
    proposes = bool(paper.own_methods) or any("propose" in sentence.text for sentence in places["abstract"])
    genre = Genre(is_short=length < _SHORT_PAPER, proposes_method=proposes)
    ranked = ([] if genre.is_short else rank(summaries, genre)) or rank(summaries + body, genre)
    count = 1 + length // _CHARACTERS_PER_CLAIM
    count += any(
        extra.score >= _NEARLY_AS_GOOD * ranked[0].score and not extra.reads_out_numbers
        for extra in ranked[count : count + 1]
    )
    return [candidate.sentence for candidate in ranked[: min(count, _MAX_CLAIMS)]]


def _claim(sentence: Sentence, methods: Methods, scope: Scope) -> Claim:
    sides = find_sides(sentence, methods)
    reach = _reach(sentence)
    return Claim(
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


def _reach(sentence: Sentence) -> Extent:
    """In "the best on A, and competitive on B", the claim to be best does not reach B."""
    best = wording.BEST.search(sentence.text)
    lesser = best and wording.LESS_THAN_BEST.search(sentence.text, best.end())
    return sentence.start, sentence.start + lesser.start() if lesser else sentence.end


def _type(text: str) -> ClaimType:
    if wording.BEST.search(text):
        return "sota"
    if wording.SAVES.search(text):
        return "efficiency"
    is_comparison = any(cue.search(text) for cue in (wording.ABOVE, wording.BELOW, wording.LEVEL, wording.CONTRASTS))
    cause = wording.CAUSES.search(text)
    # "Leads to better results than" is only a way to compare.
    if cause and not (is_comparison and cause[0].endswith(("lead to", "leads to", "led to"))):
        return "causal"
    return "comparative" if is_comparison else "observational"
