"""The methods that a paper sets out to reproduce."""

import regex

from citeloom_domain.parsed import Extent
from citeloom_extractor.findings.own_work import FIRST_PERSON
from citeloom_extractor.findings.used_work import distinct
from citeloom_extractor.lineage.other_methods import OtherMethods
from citeloom_extractor.lineage.sections import PaperParts
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import Named, PaperFindings
from citeloom_extractor.paper.roles import NameUse

_CUE_WORD = regex.compile(
    r"(?i)reproduc|replica|\bre-?(?:implement|r[au]n|evaluat|examin|assess|test)|\brepeat|\bagain\b|\[re\]"
)
_VERB = r"(?:reproduc|replicat|re-?(?:implement|r[au]nn?|evaluat|examin|assess|test))"
_FINDINGS = r"(?:results?|findings?|claims?|experiments?|gains?|numbers|study|work|paper|scores?|accuracy|performance)"
_PUBLISHED = r"(?:published|reported|claimed|original)"
_OBJECT = (
    rf"(?: and \w+)?(?:(?:(?: [\w-]+){{0,3}} {_FINDINGS}|(?: the)? {_PUBLISHED}(?: [\w-]+){{1,3}})"
    r"(?: reported)? (?:of|for|in|from|by|behind))?"
    r"(?: (?!(?:on|in|of|with|for|to|and|using|by|than)\b)[\w-]+){0,3} $"
)
_STUDY = r"(?:reproduction|replication|reproducibility|replicability|re-?implementation)(?: (?:study|report|attempt))?"
_A_STUDY = rf"(?:^|: |\b(?:an?|our|this) (?:[\w-]+ )?){_STUDY}"
_WE = r"\b(?:we|this (?:paper|work|study|report)|our (?:aim|goal) is to)(?: \w+ly| have| here| first)?"
_TRY = r"(?: (?:\w+ and|(?:attempt|tr[yi]|aim|seek|sought|sets? out|fail|\w+ (?:un)?able)\w* to|could not|cannot))?"
_REPEATS = r"repeat(?:s|ed)?(?= the (?:\w+ )?(?:experiments?|evaluation|study))"
_RUNS = r"(?:r[au]n|train|evaluat|test|measur)(?:e?s|e?d|e)?"
# In "we test it on maps and again find", it is the finding that is repeated.
_AGAIN = r"(?: (?!that |which |where )[^ .;:]{1,30}){0,8}(?<! and| we| once) again\b"
_WE_REPRODUCE = rf"{_WE}{_TRY} (?:{_VERB}(?:es?|ed|s)?|{_REPEATS}|{_RUNS}(?={_AGAIN}))"
_RUNS_BEFORE = regex.compile(rf"(?ri){_WE} {_RUNS}{_OBJECT}")
_AGAIN_FOLLOWS = regex.compile(rf",?{_AGAIN}")
_BEFORE = regex.compile(rf"(?ri)(?:{_WE_REPRODUCE}|{_A_STUDY} of|^(?:on )?{_VERB}ing|^\[re\]){_OBJECT}")
# "We re-evaluate six published retrievers" leaves their names to the tables.
_OTHERS_METHODS = (
    r"(?:published|existing|recent|popular|earlier|previous|prior|well-known|leading)(?: [\w-]+){0,3}"
    r" (?:methods|models|systems|approaches|algorithms|techniques|results|[a-z]{3,20}[eo]rs)\b"
)
_UNNAMED = regex.compile(rf"(?i)(?:{_WE_REPRODUCE}|{_A_STUDY} of)(?: [\w-]+){{0,4}} {_OTHERS_METHODS}")
# "Revisiting Quillnet: A Replication Study", "Is Quillnet Reproducible?"
_STUDY_TITLE = regex.compile(r"(?i)\b(?:reproduction|replication|reproducibility) (?:study|report)|reproducible\?")
_AS_BASELINE = regex.compile(r"(?i)\b(?:baselines?|for (?:a )?(?:fair )?comparison|to compare|outperform\w*|our own)\b")
_THIS_STUDY = regex.compile(r"\b[Tt]his (?:is|study|report|article|repro\w+|replication)\b")
_OWN_RUNS = ("reproduced", "baseline_run")
_CONTEXT = 160


def find_reproductions(paper: PaperContext, findings: PaperFindings) -> list[Named]:
    """A paper says in its title or abstract what it sets out to do, and in its introduction at the latest.

    A paper that has a method of its own reproduces its baselines, so there only the word "study" counts.
    """
    text, parts, others = paper.roles.text, PaperParts(paper.parsed), OtherMethods(paper, findings)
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
    named = [others.named(use) for use in found or _in_title(paper, others)]
    # A paper with a method or a dataset of its own runs the others in order to show that off.
    if not (findings.proposes or findings.introduces) and any(_UNNAMED.search(text, *each) for each in sentences):
        named += [each.method for each in findings.results if each.origin in _OWN_RUNS and not each.held]
    return distinct(named)


def _objects(sentence: Extent, text: str, others: OtherMethods) -> list[NameUse]:
    listed: list[NameUse] = []
    for use in others.names(sentence):
        is_listed = listed and others.continues(listed, use)
        before = text[max(sentence[0], use.start - _CONTEXT) : use.start]
        is_run_again = _RUNS_BEFORE.search(before) and _AGAIN_FOLLOWS.match(text, use.end, sentence[1])
        is_object = is_listed or is_run_again or _BEFORE.search(before)
        if is_object and others.is_method(use, whole=False):
            listed.append(use)
    return listed


def _in_title(paper: PaperContext, others: OtherMethods) -> list[NameUse]:
    titles = [(block.start, block.end) for block in paper.parsed.blocks if block.kind == "title"]
    if not any(_STUDY_TITLE.search(paper.roles.text, *title) for title in titles):
        return []
    return [use for title in titles for use in others.names(title) if others.is_method(use, whole=False)]
