"""The methods that a paper sets out to reproduce."""

import regex

from citeloom_common.parsed import Extent
from citeloom_extractor.findings.borrowed import distinct
from citeloom_extractor.findings.model import Findings, Named
from citeloom_extractor.findings.own_work import FIRST_PERSON
from citeloom_extractor.findings.roles import NameUse
from citeloom_extractor.lineage.others import Others
from citeloom_extractor.lineage.parts import Parts
from citeloom_extractor.results.context import PaperContext

_CUE_WORD = regex.compile(r"(?i)reproduc|replica|re-?implement|\[re\]")
_VERB = r"(?:reproduc|replicat|re-?implement)"
_FINDINGS = r"(?:results?|findings?|claims?|experiments?|gains?|numbers|study|work|paper)"
_OBJECT = (
    rf"(?: and \w+)?(?:(?: [\w-]+){{0,3}} {_FINDINGS}(?: reported)? (?:of|for|in|from|by|behind))?"
    r"(?: (?!(?:on|in|of|with|for|to|and|using|by|than)\b)[\w-]+){0,3} $"
)
_STUDY = r"(?:reproduction|replication|reproducibility|replicability|re-?implementation)(?: (?:study|report|attempt))?"
_A_STUDY = rf"(?:^|: |\b(?:an?|our|this) (?:[\w-]+ )?){_STUDY}"
_WE = r"\b(?:we|this (?:paper|work|study|report)|our (?:aim|goal) is to)(?: \w+ly| have| here| first)?"
_TRY = r"(?: (?:\w+ and|(?:attempt|tr[yi]|aim|seek|sought|sets? out|fail|\w+ (?:un)?able)\w* to|could not|cannot))?"
_BEFORE = regex.compile(
    rf"(?ri)(?:{_WE}{_TRY} {_VERB}(?:es?|ed|s)?|{_A_STUDY} of|^(?:on )?{_VERB}ing|^\[re\]){_OBJECT}"
)
# "Revisiting Quillnet: A Replication Study", "Is Quillnet Reproducible?"
_STUDY_TITLE = regex.compile(r"(?i)\b(?:reproduction|replication|reproducibility) (?:study|report)|reproducible\?")
_AS_BASELINE = regex.compile(r"(?i)\b(?:baselines?|for (?:a )?(?:fair )?comparison|to compare|outperform\w*|our own)\b")
_THIS_STUDY = regex.compile(r"\b[Tt]his (?:is|study|report|article|repro\w+|replication)\b")
_CONTEXT = 160


def find_reproductions(paper: PaperContext, findings: Findings) -> list[Named]:
    """A paper says in its title or abstract what it sets out to do, and in its introduction at the latest.

    A paper that has a method of its own reproduces its baselines, so there only the word "study" counts.
    """
    text, parts, others = paper.roles.text, Parts(paper.parsed), Others(paper, findings)
    title_end = max((block.end for block in paper.parsed.blocks if block.kind == "title"), default=0)
    sentences = [
        sentence
        for sentence in paper.roles.sentences
        if parts.at(sentence[0]) in ("opening", "introduction")
        and _CUE_WORD.search(text, *sentence)
        and not _AS_BASELINE.search(text, *sentence)
        and (FIRST_PERSON.search(text, *sentence) or _THIS_STUDY.search(text, *sentence) or sentence[1] <= title_end)
        and (not findings.proposes or "study" in text[slice(*sentence)].lower())
    ]
    found = [use for sentence in sentences for use in _objects(sentence, text, others)]
    return distinct(map(others.named, found or _in_title(paper, others)))


def _objects(sentence: Extent, text: str, others: Others) -> list[NameUse]:
    listed: list[NameUse] = []
    for use in others.names(sentence):
        is_listed = listed and others.continues(listed, use)
        is_object = is_listed or _BEFORE.search(text[max(sentence[0], use.start - _CONTEXT) : use.start])
        if is_object and others.is_method(use, whole=False):
            listed.append(use)
    return listed


def _in_title(paper: PaperContext, others: Others) -> list[NameUse]:
    titles = [(block.start, block.end) for block in paper.parsed.blocks if block.kind == "title"]
    if not any(_STUDY_TITLE.search(paper.roles.text, *title) for title in titles):
        return []
    return [use for title in titles for use in others.names(title) if others.is_method(use, whole=False)]
