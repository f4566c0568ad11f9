"""Which method a table's row or column is about, and whether its numbers are proposed, rerun or quoted."""

from dataclasses import dataclass, field

import regex

from citeloom_domain.research.families import member_of
from citeloom_domain.research.ontology import Origin
from citeloom_extractor.paper.context import PaperContext
from citeloom_extractor.paper.model import Named
from citeloom_extractor.results.labels import TableLabel

METHOD_HEADING = regex.compile(
    r"(?i)\b(?:models?|methods?|systems?|approach(?:es)?|algorithms?|architectures?|networks?|backbones?|classifiers?)"
    r"(?: names?)?\W*$"
)
_OURS = r"(?:ours?|this (?:work|paper)|proposed)(?: (?:full )?(?:model|method|approach|system))?"
_RUN_BY_US = regex.compile(rf"(?i){_OURS}(?:$|,| \()|.*\b(?:our runs?|re-?run)\b")
_MARKED_OURS = regex.compile(rf"(?i) ?[(\[]{_OURS}[)\]]|, ours$")
_OPENS_WITH_OURS = regex.compile(rf"(?i)(?:the )?(?:{_OURS}(?=$| ?[(,+:–-]| w/| with)|full model\b)")
_OUR_COPY = regex.compile(r"(?i)our (?!baseline)\w")
_REPRODUCED = regex.compile(r"(?i)\b(?:re-?produc|re-?imp|repro\b|replicat|our (?:own )?impl)")
_TAKEN = regex.compile(
    r"(?i)\b(?:reported (?:by|in)|taken from|quoted|(?:results|numbers|scores|figures) (?:[\w-]+ ){0,6}?from)\b"
)
_QUOTED = regex.compile(rf"{_TAKEN.pattern}|\b(?:reported|published|leaderboard|previous|prev|prior)\b")
_CORRECTED = regex.compile(r"(?i)\bcorrected\b")
# Brackets that say how a method was run, and not which method it is.
_CONDITION = regex.compile(
    r"(?i) ?[(\[]((?:single|ensemble|ens\.|teacher|\d+x\b|re-?impl|our impl|repro"
    r"|zero-shot|few-shot|corrected|as published)[^()\[\]]*)[)\]]"
)
_LEADING_CONDITION = regex.compile(r"(?i)^(single|ensemble) ?[-–:] (?=\w)")
_REBUILT = regex.compile(r"(?i)-re-?imp\w*")
_VARIANT = regex.compile(r"(?i)[+−–-] ?\S|w/|(?:with|without|no|only) ")
SIZE = regex.compile(r"\d+(?:\.\d+)?[BM]\b")
_USUAL_BASELINE = regex.compile(r"(?i)\b(?:human|random|majority|oracle|baseline|ground truth|chance)")
# A phrase that starts with a capital, or an identifier such as "tf-idf".
_COULD_NAME = regex.compile(r"(?:\d+\w* )?\p{Lu}[^=]*\p{L}[^=]*|\p{Ll}+[-\d][^ =]+")


@dataclass
class TableMethod:
    method: Named
    label: str
    origin: Origin
    settings: list[str] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)


def is_ours(label: TableLabel, paper: PaperContext) -> bool:
    return paper.is_own(label.text) or bool(_OPENS_WITH_OURS.match(label.text) or _MARKED_OURS.search(label.text))


def is_known_method(label: TableLabel, paper: PaperContext) -> bool:
    """Whether the paper, or the label itself, says that it is one."""
    is_used_as_one = paper.roles.leaning(label.text) < 0 and paper.roles.is_name(label.text)
    return is_used_as_one or is_ours(label, paper) or bool(_USUAL_BASELINE.search(label.text))


def looks_like_method(label: TableLabel, paper: PaperContext) -> bool:
    if is_known_method(label, paper):
        return True
    if SIZE.match(label.text) or not any(map(str.isalpha, label.text)):
        return False
    return paper.roles.leaning(label.text) <= 0 and (label.cited or paper.roles.is_name(label.text))


def is_variant(label: TableLabel) -> bool:
    """Whether a label only says how its row differs from another: "+ attention", "w/o dropout"."""
    return _VARIANT.match(label.text) is not None


def read_subject(
    label: TableLabel, base: TableLabel | None, notes: list[TableLabel], paper: PaperContext, *, among_methods: bool
) -> TableMethod:
    """`base` is the method that a variant belongs to. `notes` are the row's source, group and footnotes."""
    name, printed, doubts = _method_name(label, paper), label.text, []
    if _OPENS_WITH_OURS.match(name):
        doubts.append("method_unnamed")
    elif is_variant(label) or not looks_like_method(label, paper):
        could_name = among_methods and not is_variant(label) and _COULD_NAME.fullmatch(name)
        if could_name and paper.roles.leaning(name) <= 0:
            doubts.append("method_described")
        elif base:
            name, printed = f"{_method_name(base, paper)} {name}", f"{base.text} {printed}"
            doubts.append("method_inherited")
        else:
            own = [named.name for named in paper.own_methods[:1] if is_variant(label) or SIZE.match(name)]
            name = " ".join([*own, name])
            doubts.append("method_unnamed")
    method = Named(name=name, kind="method", start=label.start, end=label.end)
    origin = _origin(label, notes, is_own=is_ours(label, paper) or paper.is_own(name))
    if origin == "proposed" and _is_borrowed(name, paper):
        origin = "reproduced"
    is_marked_ensemble = any(note.marks and "ensemble" in note.text.lower() for note in notes)
    conditions = _CONDITION.findall(label.text) + _LEADING_CONDITION.findall(label.text)
    return TableMethod(method, printed, origin, conditions + ["ensemble"] * is_marked_ensemble, doubts)


def _is_borrowed(name: str, paper: PaperContext) -> bool:
    """An "(ours)" after a method that the paper cites marks the paper's own run of it."""
    return bool(paper.own_methods and not paper.is_own(name) and paper.roles.cited[member_of(name).family])


def _method_name(label: TableLabel, paper: PaperContext) -> str:
    name = _REBUILT.sub("", _CONDITION.sub("", _MARKED_OURS.sub("", label.text))).strip() or label.text
    name = _LEADING_CONDITION.sub("", name)
    if name.lower().startswith(("our ", "ours ")) and (paper.is_own(name) or paper.roles.is_name(name[4:])):
        return name.partition(" ")[2]
    ours = _OPENS_WITH_OURS.match(name)
    if ours is None or not paper.own_methods:
        return name
    rest = name[ours.end() :]
    return rest.strip(" ():,–-") if paper.is_own(rest) else paper.own_methods[0].name + rest


def tells_origin(text: str) -> bool:
    return bool(_TAKEN.search(text) or _REPRODUCED.search(text))


def _origin(label: TableLabel, notes: list[TableLabel], *, is_own: bool) -> Origin:
    said = [label.text, *(note.text for note in notes)]
    has_source = any(note.cited for note in notes)
    if any(map(_CORRECTED.search, said)):
        return "corrected"
    if is_own and not has_source:
        return "proposed"
    if any(map(_REPRODUCED.search, said)) or _OUR_COPY.match(label.text):
        return "reproduced"
    if any(_RUN_BY_US.match(note.text) for note in notes):
        return "baseline_run"
    return "quoted" if label.cited or has_source or any(map(_QUOTED.search, said)) else "baseline_run"
