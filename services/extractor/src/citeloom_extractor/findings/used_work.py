"""The methods and datasets of others that a paper works with."""

from collections.abc import Iterable

import regex

from citeloom_domain.grouping import distinct_by
from citeloom_domain.text.names import plain_name
from citeloom_extractor.findings.own_work import FIRST_PERSON
from citeloom_extractor.mentions.shapes import COINED
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import ExtractedResult, Kind, Named
from citeloom_extractor.paper.roles import CITATION_FOLLOWS, STRONG, family

_WE_USE = regex.compile(
    r"(?r)(?:\b[Ww]e (?:\w+ )?(?:use|used|adopt|employ|apply|utili[sz]e|fine-?tune)|\b(?:builds?|built|based) (?:up)?on"
    r"|\binitiali[sz]ed? (?:\w+ ){0,3}(?:with|from)|\bextends?|\btrain(?:ed)? (?:\w+ ){0,2}(?:with|on|using))"
    r" (?:an? |the )?(?:pre-?trained )?$"
)
_WE_EVALUATE = regex.compile(r"\b(?:[Ww]e (?:\w+ )?(?:evaluat|test|experiment|report|benchmark)|[Ee]xperiments on)")
# N/A, L2, and a word cut short.
_SYMBOL = regex.compile(r"\p{L}(?:/\p{L}|\d)?|\p{L}+\.")
# Software that implements methods, and is not one.
SOFTWARE = regex.compile(r"(?i)(?:(?:Py)?Torch|TensorFlow|JAX|Keras|Caffe|Theano|MXNet|CUDA|Python|NumPy)[ \d.]*")
_DATASET_NAME = regex.compile(r"(?:Corpus|[Bb]ank|Bench)$")
_CONTEXT = 80


def find_uses(paper: PaperContext, results: list[ExtractedResult]) -> list[Named]:
    """The methods and datasets that the paper says it uses, and the methods that it runs itself."""
    roles = paper.roles
    measured_on = {family(result.dataset.name) for result in results if result.dataset and not result.held}
    stated = [
        paper.named(use, _kind(use.name, measured_on, paper))
        for start, end in roles.sentences
        if FIRST_PERSON.search(roles.text, start, end) or any(paper.is_own(u.name) for u in roles.names(start, end)[:1])
        for use in roles.names(start, end)
        if _WE_USE.search(roles.text[max(start, use.start - _CONTEXT) : use.start])
        and (COINED.search(use.name) or CITATION_FOLLOWS.match(roles.text, use.end))
        and (roles.leaning(use.name) > 0 or _is_name(use.name, paper))
    ]
    run = distinct(result.method for result in results if result.origin in ("baseline_run", "reproduced"))
    methods = [
        named
        for named in run
        if roles.uses[plain_name(named.name)]
        and _kind(named.name, measured_on, paper) == "method"
        and _is_name(named.name, paper)
    ]
    used = distinct(stated + methods)
    return [named for named in used if not (paper.is_own(named.name) or paper.is_metric(named.name))]


def _kind(name: str, measured_on: set[str], paper: PaperContext) -> Kind:
    leaning = paper.roles.leaning(name)
    is_dataset = leaning > 0 or (leaning == 0 and family(name) in measured_on) or _DATASET_NAME.search(name)
    return "dataset" if is_dataset else "method"


def _is_name(label: str, paper: PaperContext) -> bool:
    """Options and ablations are plain words that the prose never cites. A name in square brackets is a token."""
    roles = paper.roles
    if _SYMBOL.fullmatch(label) or SOFTWARE.fullmatch(label) or f"[{label}]" in roles.text:
        return False
    if roles.cited[plain_name(label)]:
        return True
    words = regex.findall(r"[\p{L}\d]+", label)
    return not all(_is_plain_word(word, paper) for word in words)


def _is_plain_word(word: str, paper: PaperContext) -> bool:
    """Case is ignored: MEAN is a plain word if the paper also writes "mean"."""
    is_one_case = word.isupper() or word[1:].islower() or word.islower()
    is_word = word.isalpha() and is_one_case and paper.roles.is_ordinary(word.capitalize())
    return is_word and not paper.roles.cited[plain_name(word)]


def find_evaluations(paper: PaperContext, results: list[ExtractedResult]) -> list[Named]:
    roles = paper.roles
    measured = distinct(result.dataset for result in results if result.dataset and not result.held)
    stated = [
        paper.named(use, "dataset")
        for start, end in roles.sentences
        if _WE_EVALUATE.search(roles.text, start, end)
        for use in roles.names(start, end)
        if use.as_dataset and roles.leaning(use.name) >= STRONG
    ]
    known = {family(named.name) for named in measured}
    return measured + [named for named in distinct(stated) if family(named.name) not in known]


def distinct(names: Iterable[Named]) -> list[Named]:
    return distinct_by(names, lambda named: plain_name(named.name))
