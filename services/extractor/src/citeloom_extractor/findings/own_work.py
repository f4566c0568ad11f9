"""The methods and datasets that a paper offers as new."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple

import regex
from rapidfuzz.distance import Prefix

from citeloom_domain.parsed import ParsedDocument
from citeloom_domain.text.names import plain_name
from citeloom_extractor.paper.model import Kind, Named
from citeloom_extractor.paper.roles import CITATION_FOLLOWS, STRONG, NameUse, Roles, family

CLEAR, LIKELY, FAINT = 3, 2, 1
FIRST_PERSON = regex.compile(r"\b(?:[Ww]e|[Oo]ur|[Tt]his (?:paper|work))\b")
_WE_PROPOSE = (
    r"\b(?:[Ww]e|paper|work|report|study|article)(?: (?:also|then|first|further|now|here|have|thus|\w+ly))? "
    r"(?:propos|introduc|present|develop|design|describ|releas|creat|build|construct)\w*"
)
_CALLED = regex.compile(
    r"(?r)\b(?:called|named|dubbed|termed|coined|[Ww]e (?:call|name|term|dub)(?: \w+){0,3}"
    r"|refer(?:red)? to(?: \w+){0,5} as),? (?:as )?(?:the )?[“\"]?$"
)
# Cues just before a name, each with its weight as evidence that the name is the paper's own.
_CUES = [
    (regex.compile(rf"(?r){_WE_PROPOSE} (?:an? |the )?(?:new |novel )?$"), CLEAR),
    (_CALLED, CLEAR),
    (regex.compile(rf"(?r){_WE_PROPOSE} (?:(?!\b(?:on|of|to|than|using|with)\b)[^.;:()]){{3,90}} \($"), CLEAR),
    (regex.compile(rf"(?r){_WE_PROPOSE} (?:an?|the|our|two) [^.;:(),]{{3,90}}?(?:, (?:the )?|: )$"), LIKELY),
    (regex.compile(r"(?r)\b(?:[Oo]ur|[Tt]he) proposed (?:\w+ )?(?:\w+, )?$"), LIKELY),
    (regex.compile(r"(?r)\b[Oo]ur (?:new )?(?:model|method|approach|system|framework|architecture),? \(?$"), LIKELY),
]
_SHORT_FORM_FOLLOWS = regex.compile(r"(?: [\p{L}-]+){0,5}[”\"]? \((?P<short>\p{Lu}[\p{L}\d-]{1,11})\)")
_SUFFIX = regex.compile(r"-\p{Ll}+\b")
# In "a Quillnet pruning method", the name only says what the new thing is for.
_MODIFIES_NOUN = regex.compile(
    r" (?!(?:representation|solution|attention|implementation|formulation|using|achieving|outperforming)\b)"
    r"(?:\p{Ll}{3,20}(?:tion|sion|ment)|variant|version|baseline"
    r"|\p{Ll}{3,20}ing(?= (?:method|approach|scheme|strategy)))\b"
)
_TITLE_NAME = regex.compile(r"(?P<name>[^:, ]+(?: [^:, ]+)?)(?::|, an? | [-–—] )")
_DATASET_NOUN = r"(?:data ?set|benchmark|corpus|test suite|treebank)"
_IS_A_DATASET = regex.compile(
    rf"(?i)\)?(?:[:,]| is) (?:an?|the) (?:(?!for|on|that|of)[\w,-]+ ){{0,6}}{_DATASET_NOUN}\b"
)
_DATASET_CALLED = regex.compile(rf"(?r)(?i){_DATASET_NOUN}(?: \w+){{0,2}},? (?:called |named |\()?$")
_MARKED_OURS = regex.compile(r"(?P<name>.{3,60}?) ?[(\[](?i:ours|our \w+|this work|proposed)[)\]]")
_MIN_USES = 3
_MIN_UNANNOUNCED_USES = 10
_MAX_CITED_SHARE = 0.05
_FIRST_USES = 2
_SURELY_DATASET = 3 * STRONG
_MAX_OWN = 3
# A paper says what it offers near its start.
_OPENING_CHARACTERS = 9000
_CONTEXT = 140


class _Signal(NamedTuple):
    named: Named
    weight: int


def find_own_work(parsed: ParsedDocument, roles: Roles) -> list[Named]:
    """The paper's main contribution comes first."""
    weights: Counter[str] = Counter()
    first: dict[str, Named] = {}
    titled = list(_in_title(parsed, roles))
    for named, weight in (*titled, *_in_sentences(roles), *_in_tables(parsed)):
        key = plain_name(named.name)
        weights[key] += weight
        if key not in first or (named.kind, first[key].kind) == ("dataset", "method"):
            first[key] = named
    own: list[Named] = []
    chief = {plain_name(sign.named.name) for sign in titled}
    for key in sorted(weights, key=lambda key: (key not in chief, -weights[key], -roles.uses[key])):
        is_variant = any(family(first[key].name) == family(other.name) for other in own)
        is_clear = weights[key] >= CLEAR and roles.uses[key] >= _MIN_USES
        is_cited = key not in chief and _is_cited(first[key].name, roles)
        if not (is_variant or is_cited) and (is_clear if own else weights[key] >= LIKELY):
            own.append(first[key])
    return [*own, *_siblings(own, roles)][:_MAX_OWN] or _unannounced(parsed, roles)


def _uses_of(name: str, roles: Roles) -> Iterator[NameUse]:
    return (use for extent in roles.sentences for use in roles.names(*extent) if use.name == name)


def _is_cited(name: str, roles: Roles) -> bool:
    """A well-known method is cited once, where the paper first names it, however often it is named later."""
    key = plain_name(name)
    if not roles.cited[key]:
        return False
    is_cited_at_once = any(
        CITATION_FOLLOWS.match(roles.text, use.end) for use in islice(_uses_of(name, roles), _FIRST_USES)
    )
    return is_cited_at_once or roles.cited[key] > _MAX_CITED_SHARE * roles.uses[key]


def _siblings(own: list[Named], roles: Roles) -> Iterator[Named]:
    """The chief method applied to another base: TinyReedRank, in "TinyQuillnet and TinyReedRank"."""
    known = {named.name for named in own}
    for chief in own[:1]:
        opening = (roles.names(*extent) for extent in roles.sentences if extent[0] < _OPENING_CHARACTERS)
        for one, other in (pair for uses in opening for pair in pairwise(uses)):
            if one.name != chief.name or other.name in known or roles.text[one.end : other.start] != " and ":
                continue
            prefix = one.name[: Prefix.similarity(one.name, other.name)]
            is_cited = [
                roles.cited[plain_name(name)] > 0 for name in (one.name[len(prefix) :], other.name[len(prefix) :])
            ]
            if prefix and all(is_cited) and not roles.cited[plain_name(other.name)]:
                known.add(other.name)
                yield Named(name=other.name, kind=chief.kind, start=other.start, end=other.end)


def _unannounced(parsed: ParsedDocument, roles: Roles) -> list[Named]:
    """A method that the paper keeps naming, calls its own in prose, puts in its tables, and never cites."""
    labels = {plain_name(cell.text) for table in parsed.tables for cell in table.cells if cell.column == 0}
    for key, uses in roles.uses.most_common(_MAX_OWN):
        if uses >= _MIN_UNANNOUNCED_USES and key in labels and not roles.cited[key]:
            use = next(use for extent in roles.sentences for use in roles.names(*extent) if plain_name(use.name) == key)
            is_called_ours = any(roles.text.endswith(("our ", "Our "), 0, u.start) for u in _uses_of(use.name, roles))
            if roles.leaning(use.name) < 0 and is_called_ours:
                return [Named(name=use.name, kind="method", start=use.start, end=use.end)]
    return []


def _in_title(parsed: ParsedDocument, roles: Roles) -> Iterator[_Signal]:
    for block in (block for block in parsed.blocks if block.kind == "title"):
        match = _TITLE_NAME.match(parsed.text, block.start, block.end)
        if match and roles.is_name(match["name"]):
            # A title may be set in capitals, so the body's spelling is preferred.
            later = (use.name for extent in roles.sentences if extent[0] > block.end for use in roles.names(*extent))
            name = next((name for name in later if plain_name(name) == plain_name(match["name"])), match["name"])
            is_dataset = _IS_A_DATASET.match(parsed.text, match.end("name"), block.end) or _is_measured_on(
                name, parsed, roles
            )
            kind: Kind = "dataset" if is_dataset else "method"
            named = Named(name=name, kind=kind, start=match.start(), end=match.end("name"))
            yield _Signal(_by_short_form(named, roles), CLEAR)


def _by_short_form(named: Named, roles: Roles) -> Named:
    """A title may spell out a name that the body shortens."""
    for use in _uses_of(named.name, roles):
        short = _SHORT_FORM_FOLLOWS.match(roles.text, use.end)
        if short and short.start("short") == use.end + len(" (") and short["short"][0] == named.name[0]:
            return Named(name=short["short"], kind=named.kind, start=short.start("short"), end=short.end("short"))
    return named


def _is_measured_on(name: str, parsed: ParsedDocument, roles: Roles) -> bool:
    """Whether a name is a dataset's. A method has its own rows, while a dataset is named in captions and headers."""
    cells = [(table, cell) for table in parsed.tables for cell in table.cells if name in cell.text]
    if any(cell.column == 0 and cell.row >= table.header_rows for table, cell in cells):
        return roles.leaning(name) > _SURELY_DATASET
    captions = (parsed.text[slice(*table.caption)] for table in parsed.tables if table.caption)
    return roles.leaning(name) > 0 or any(f" on {name}" in caption for caption in captions)


def _in_sentences(roles: Roles) -> Iterator[_Signal]:
    for start, end in roles.sentences:
        for use in roles.names(start, end) if FIRST_PERSON.search(roles.text, start, end) else ():
            before = roles.text[max(start, use.start - _CONTEXT) : use.start]
            weight = max((weight for cue, weight in _CUES if cue.search(before)), default=0)
            if weight and not CITATION_FOLLOWS.match(roles.text, use.end) and (named := _named(use, before, roles)):
                is_early = start < _OPENING_CHARACTERS
                yield _Signal(named, weight if is_early else LIKELY if _CALLED.search(before) else FAINT)


def _named(use: NameUse, before: str, roles: Roles) -> Named | None:
    """The proposed name, by its abbreviation if it has one. "An X-based method" does not propose X."""
    start, end = use.start, use.end
    if suffix := _SUFFIX.match(roles.text, end):
        if not _CALLED.search(before):
            return None
        end = suffix.end()
    elif (short := _SHORT_FORM_FOLLOWS.match(roles.text, end)) and short["short"][0] == use.name[0]:
        start, end = short.span("short")
    elif _MODIFIES_NOUN.match(roles.text, end) and not _CALLED.search(before):
        return None
    name = regex.sub(r"(?<=\p{Lu}{2})s$", "", roles.text[start:end])
    is_dataset = use.as_dataset >= STRONG or _IS_A_DATASET.match(roles.text, end) or _DATASET_CALLED.search(before)
    return Named(name=name, kind="dataset" if is_dataset else "method", start=start, end=end)


def _in_tables(parsed: ParsedDocument) -> Iterator[_Signal]:
    marked: dict[str, Named] = {}
    for cell in (cell for table in parsed.tables for cell in table.cells):
        if match := _MARKED_OURS.fullmatch(cell.text):
            named = Named(name=match["name"], kind="method", start=cell.start, end=cell.end)
            marked.setdefault(family(named.name), named)
    return (_Signal(named, LIKELY) for named in marked.values())
