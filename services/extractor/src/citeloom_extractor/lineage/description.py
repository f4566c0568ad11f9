"""The words that say how a method works."""

from collections import defaultdict
from math import hypot, sqrt

import regex

from citeloom_domain.parsed import Extent
from citeloom_extractor.lineage.sections import PaperParts, Part
from citeloom_extractor.lineage.terms import Term, terms_in
from citeloom_extractor.mentions.shapes import COINED
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import Named
from citeloom_extractor.paper.roles import Roles

MAX_TERMS = 40

_TITLE_WEIGHT = 3.0
_PART_WEIGHTS: dict[Part, float] = {"opening": 1.0, "introduction": 0.3, "method": 1.0, "conclusion": 0.3}
# However long a part is, it weighs no more than this many sentences.
_PART_SENTENCES = 10
_NAMING_WEIGHT = 2.0
# Two methods for one task share its words, however differently they work.
_TASK_WEIGHT = 0.5
# A word's tenth use says less than its first.
_DAMPING = 0.7
# A few sentences agree by chance more easily than many. This many give a description half of its full strength.
_HALF_STRENGTH_SENTENCES = 4

_REFERENCES = regex.compile(r"\[[^\[\]]{0,120}\]|\([^()]{0,120}\d{4}[a-z]?\)|https?://\S+")
_OUTCOME = regex.compile(r"\d\.\d|\d%|state.of.the.art|outperform|surpass")
_PURPOSE = regex.compile(r"(?i) for (.*)")


def describe_method(paper: PaperContext, method: Named) -> dict[str, float]:
    """Heaviest first. As a vector the weights have a length below 1, and the more so the less the paper says."""
    sentences = _weighted_sentences(paper, method)
    counts: dict[Term, float] = defaultdict(float)
    for sentence, weight in sentences.items():
        for term in set(terms_in(_without_names(sentence, paper.roles))):
            counts[term] += weight
    of_task = _task_terms(paper)
    weights = {
        term.word: count**_DAMPING * term.rarity * (_TASK_WEIGHT if term in of_task else 1)
        for term, count in counts.items()
        if not _is_name(term.word, paper.roles)
    }
    heaviest = sorted(weights, key=lambda word: (-weights[word], word))[:MAX_TERMS]
    strength = sqrt(len(sentences) / (len(sentences) + _HALF_STRENGTH_SENTENCES))
    length = hypot(*(weights[word] for word in heaviest))
    return {word: round(weights[word] * strength / length, 4) for word in heaviest}


def _titles(paper: PaperContext) -> list[Extent]:
    return [(block.start, block.end) for block in paper.parsed.blocks if block.kind == "title"]


def _weighted_sentences(paper: PaperContext, method: Named) -> dict[Extent, float]:
    """The whole paper is about its chief method. Any other has only the sentences that name it."""
    text, parts, titles = paper.roles.text, PaperParts(paper.parsed), _titles(paper)
    is_chief = method in paper.own_methods[:1]
    by_part: dict[Part, list[Extent]] = defaultdict(list)
    for start, end in paper.roles.sentences:
        part = parts.at(start)
        is_title = any(first <= start < last for first, last in titles)
        if part in _PART_WEIGHTS and not (is_title or _OUTCOME.search(text[start:end])):
            by_part[part].append((start, end))
    weights = dict.fromkeys(titles if is_chief else [], _TITLE_WEIGHT)
    for part, sentences in by_part.items():
        weight = _PART_WEIGHTS[part] * min(1, _PART_SENTENCES / len(sentences))
        for sentence in sentences:
            if text.find(method.name, *sentence) >= 0:
                weights[sentence] = weight * _NAMING_WEIGHT
            elif is_chief:
                weights[sentence] = weight
    return weights


def _task_terms(paper: PaperContext) -> set[Term]:
    """What the title says that the work is for, and the words in it that name a task."""
    titles = [paper.roles.text[start:end] for start, end in _titles(paper)]
    phrases = [
        match[0]
        for title in titles
        for pattern in (_PURPOSE, paper.vocabulary.task_heads)
        for match in pattern.finditer(title)
    ]
    return set(terms_in(" ".join(phrases)))


def _without_names(sentence: Extent, roles: Roles) -> str:
    """Only coined names go here, because words in title case look like a name but describe."""
    pieces, (start, end) = [], sentence
    is_in_capitals = roles.text[start:end].isupper()
    for use in () if is_in_capitals else roles.names(start, end):
        if COINED.search(use.name) and not all(map(roles.is_ordinary, regex.split("[ -]", use.name))):
            pieces.append(roles.text[start : use.start])
            start = use.end
    return _REFERENCES.sub(" ", " ".join([*pieces, roles.text[start:end]]))


def _is_name(word: str, roles: Roles) -> bool:
    return roles.uses[word] > 0 and not roles.is_ordinary(word.capitalize())
