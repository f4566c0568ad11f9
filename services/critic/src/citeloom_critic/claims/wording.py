"""What the wording of claims shows: a claim's stance towards earlier work, and what two claims have in common."""

import regex

from citeloom_critic.claims.comparisons import have_common, is_among
from citeloom_critic.claims.model import LinkedClaim

_CLAIMED = r"(?:reported|published|claimed|believed|thought|assumed)"
_NOT = r"(?:not|cannot|no longer|never|unable to|fail(?:s|ed)? to)(?: be| able to)?(?: \w{1,20}ly)?"
_LEAD = r"(?:gains?|leads?|advantages?|improvements?|benefits?|superiority)"
_NOT_REPRODUCED = regex.compile(
    rf"(?i)\b(?:{_NOT} (?:reproduc|replicat)|(?:short of|below|lower than|worse than) (?:the|its|their) {_CLAIMED})"
)
_DENIES_GAIN = regex.compile(
    rf"(?i)\b(?:{_NOT} (?:outperform|beat|surpass|improve|better|help)s?"
    r"|no (?:\w{1,20} )?(?:better|advantage|gain|improvement)"
    rf"|(?:less|smaller|weaker) than(?: \w{{1,20}}){{0,3}} {_CLAIMED}"
    rf"|{_LEAD}(?: [^ ;:]{{1,30}}){{0,8}}? (?:shrinks?|narrows?|vanish(?:es)?|disappears?|{_NOT} hold))\b"
)
_GAIN = regex.compile(r"(?i)\b(?:improve[sd]|helps|boosts|benefits)\b")
_OF_EARLIER_WORK = regex.compile(rf"(?i)\b(?:contrary to|at odds with|contradict\w{{0,3}}|{_CLAIMED})\b")

# Lower case only, which leaves out the names of methods.
_WORD = regex.compile(r"(?<![\p{L}\d])\p{Ll}{4,}+(?![\p{L}\d])")
_ENDING = regex.compile(r"(?<=.{3})(?:ings?|ions?|ers?|ed|al|e?s|e)$")
_STEM_LENGTH = 6
# Words that occur in findings on any subject.
_GENERAL = """
    about above achieve across after also approach based because been behind being below benchmark best better both
    compared consistently data demonstrate does each even experiment find from further gain have higher improve
    including into large less like lower method model more most much obtain only other outperform over paper performance
    previous propose result same score show significant state such task than that their them then these they this
    those through train under used using various well were when where which while wide with work worse
"""


def says_not_reproduced(claim: LinkedClaim) -> bool:
    return bool(_NOT_REPRODUCED.search(claim.text))


def denies_gain(claim: LinkedClaim) -> bool:
    """Whether it says that a gain is absent, or smaller."""
    return bool(_DENIES_GAIN.search(claim.text))


def claims_gain(claim: LinkedClaim) -> bool:
    says_so = claim.direction > 0 or (claim.direction == 0 and bool(_GAIN.search(claim.text)))
    return says_so and not denies_gain(claim)


def disputes_gain(claim: LinkedClaim) -> bool:
    """Whether it denies a gain, and says that others had claimed it."""
    return denies_gain(claim) and bool(_OF_EARLIER_WORK.search(claim.text))


def doubts(claim: LinkedClaim) -> bool:
    """Such a sentence supports no gain, whatever the numbers elsewhere in its paper are."""
    return says_not_reproduced(claim) or denies_gain(claim)


def _stem(word: str) -> str:
    return _ENDING.sub("", word)[:_STEM_LENGTH]


_GENERAL_STEMS = frozenset(map(_stem, _GENERAL.split()))


def _words(claim: LinkedClaim) -> list[str]:
    """The first word is lower-cased, unless it is a name."""
    names = tuple(entity.name for entity in (*claim.subjects, *claim.rivals, *claim.datasets))
    text = claim.text if claim.text.startswith(names) else claim.text[:1].lower() + claim.text[1:]
    return _WORD.findall(text)


def shared_methods(new: LinkedClaim, old: LinkedClaim) -> list[str]:
    return [method.name for method in new.subjects if is_among(method, old.subjects + old.rivals)]


def shared_terms(new: LinkedClaim, old: LinkedClaim) -> list[str]:
    """The datasets and then the words that both claims have, as the newer one writes them."""
    theirs = set(map(_stem, _words(old))) - _GENERAL_STEMS
    words = {stem: word for word in _words(new) if (stem := _stem(word)) in theirs}
    return [*(dataset.name for dataset in new.datasets if is_among(dataset, old.datasets)), *words.values()]


def claim_overlap(new: LinkedClaim, old: LinkedClaim) -> tuple[int, ...]:
    """A sort key, for choosing among pairs of claims that the same numbers would relate."""
    parties = old.subjects + old.rivals
    in_common = have_common(new.datasets, old.datasets), have_common(new.rivals, parties), len(shared_terms(new, old))
    # A sentence that reports a failed reproduction ranks first, so that it carries that verdict.
    return says_not_reproduced(new), *in_common
