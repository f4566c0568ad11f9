"""Evidence of skill in what someone has said about a topic. It is always their own words, never an inference."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

import regex

from citeloom_domain.memory.summaries import SummarySentence

DAYS_OF_DOING = 2
_I = r"(?i)\bI(?:['’](?:ve|m)| have| am)?(?: (?:just|now|also|finally|already|often|been))* "
_YEARS = r"(?:\d+|two|three|four|five|six|seven|eight|nine|ten|twelve|fifteen|twenty|many) years"
_PRACTICE = r"play|practi[sc]|us|do|writ|programm|cod|bak|cook|build|mak|paint|climb|runn|train|teach|stud[yi]|speak"
_ASKS = regex.compile(
    r"(?i)\b(?:how (?:do|does|can|should|would|to)|what (?:is|are|does)|can you (?:explain|show|teach))\b.*[?？]$"
    r"|\bI(?:['’]m| am) (?:new to|a beginner)|\bI (?:don['’]t|do not) (?:understand|know how)"
)
_DOES = regex.compile(
    _I + r"(?:built|made|wrote|written|fixed|solved|shipped|deployed|implemented|designed|debugged|finished|baked"
    r"|cooked|brewed|painted|performed|repaired|published|refactored|configured|set up|knitted|composed)\b"
)
_TEACHES = regex.compile(
    _I + r"(?:(?:teach(?:ing)?|taught)(?! myself)|(?:mentor|coach|tutor)(?:ed|ing)?"
    r"|(?:gave|give|ran|run|led) an? (?:\w+ )?(?:talk|class|workshop|lesson|course))\b"
)
_HAS_PRACTISED = regex.compile(
    _I + rf"(?:(?:(?:{_PRACTICE})(?:ed|ing)|done|written|spoken)\b.* for (?:over |about |nearly )?{_YEARS}"
    rf"|(?:over |about |nearly )?{_YEARS}['’]? (?:of )?(?:\w+ )?(?:experience|practice))"
)
_UNSURE = regex.compile(r"""(?i)\b(?:not|never|if|wish|would|might|maybe|says?|said)\b|n['’]t\b|["“?？]""")


class SkillEvidence(NamedTuple):
    # For the title.
    basis: str
    # The sentences that show it, in stages.
    groups: list[list[SummarySentence]]


def skill_evidence(sentences: Sequence[SummarySentence]) -> SkillEvidence | None:
    """`sentences` name the topic, oldest first. Each speaker's sentences are judged apart from the others'."""
    speakers = dict.fromkeys(each.sources[0].speaker for each in sentences)
    signs = (_sign([each for each in sentences if each.sources[0].speaker == speaker]) for speaker in speakers)
    return next(filter(None, signs), None)


def _sign(sentences: Sequence[SummarySentence]) -> SkillEvidence | None:
    stated = [each for each in sentences if not _UNSURE.search(each.text)]
    if teaching := [each for each in stated if _TEACHES.search(each.text)]:
        return SkillEvidence("teaches it", [teaching])
    if practice := [each for each in stated if _HAS_PRACTISED.search(each.text)]:
        return SkillEvidence("years of practice", [practice])
    asking = [each for each in sentences if _ASKS.search(each.text)]
    doing = [each for each in stated if asking and _day(each) > _day(asking[-1]) and _DOES.search(each.text)]
    return (
        SkillEvidence("from asking to doing", [asking, doing]) if len(set(map(_day, doing))) >= DAYS_OF_DOING else None
    )


def _day(sentence: SummarySentence) -> date:
    said_at = sentence.sources[0].said_at
    return said_at.date() if said_at else date.min
