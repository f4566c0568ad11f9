"""A claim's stance towards earlier work, which its subjects, rivals and direction do not capture."""

import regex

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
