"""Reading a gold graph from JSON, with errors that name the place and the fault."""

import json
from collections import Counter
from collections.abc import Iterator
from typing import Any

from pydantic import ValidationError

from citeloom_domain.errors import BadInput
from citeloom_domain.research.gold import LINK_SECTIONS, NODE_SECTIONS, Gold, Link

MAX_FAULTS_NAMED = 10
MAX_QUOTED_LENGTH = 60
_SHAPES = {"model_type": "Input should be an object", "list_type": "Input should be a list"}


class InvalidGold(BadInput):
    code = "invalid_gold"

    def __init__(self, *faults: str) -> None:
        more = [f"and {len(faults) - MAX_FAULTS_NAMED} more"] if len(faults) > MAX_FAULTS_NAMED else []
        super().__init__("\n  ".join(["The gold graph cannot be read:", *faults[:MAX_FAULTS_NAMED], *more]))


def read_gold(content: bytes) -> Gold:
    """Takes UTF-8, UTF-16 or UTF-32, with or without a byte order mark."""
    try:
        gold = Gold.model_validate(_parse(content))
    except ValidationError as error:
        raise InvalidGold(*map(_described, error.errors())) from None
    if not any(section for _, section in gold):
        raise InvalidGold(f"it has no item in any of these sections: {', '.join(Gold.model_fields)}")
    if faults := list(_repeated_ids(gold)) or [*_bad_links(gold), *_bad_statements(gold), *_bad_details(gold)]:
        raise InvalidGold(*faults)
    return gold


def _parse(content: bytes) -> Any:
    try:
        return json.loads(content, object_pairs_hook=_object)
    except UnicodeDecodeError as error:
        raise InvalidGold(f"byte {error.start} is not valid {error.encoding}. Save the file as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise InvalidGold(f"it is not JSON. {error.msg}: line {error.lineno}, column {error.colno}") from None
    except (RecursionError, ValueError):
        raise InvalidGold("it is nested too deeply, or has a number that is too long") from None


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A second section of one name would replace the first without a word."""
    values = dict(pairs)
    if len(values) < len(pairs):
        raise InvalidGold(f"one object has the key {Counter(key for key, _ in pairs).most_common(1)[0][0]!r} twice")
    return values


def _described(error: Any) -> str:
    place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in error["loc"]).removeprefix(".")
    found = "" if isinstance(error["input"], dict | list) else f" (found {error['input']!r:.{MAX_QUOTED_LENGTH}})"
    return f"{place or 'the file'}: {_SHAPES.get(error['type'], error['msg'])}{found}"


def _numbered(gold: Gold, *sections: str) -> Iterator[tuple[str, Any]]:
    return ((f"{name}[{index}]", item) for name in sections for index, item in enumerate(getattr(gold, name)))


def _repeated_ids(gold: Gold) -> Iterator[str]:
    first: dict[str, str] = {}
    for place, item in _numbered(gold, *NODE_SECTIONS):
        if first.setdefault(item.id, place) != place:
            yield f"{place}.id: {item.id!r} is already the id of {first[item.id]}"


def _dangling(known: dict[str, str], place: str, ids: list[str | None], *sections: str) -> Iterator[str]:
    for each in filter(None, ids):
        if known.get(each) not in sections:
            yield f"{place}: {each!r} is not an id in {' or '.join(dict.fromkeys(sections))}"


def _bad_links(gold: Gold) -> Iterator[str]:
    known = gold.sections_by_id()
    for section, joins in LINK_SECTIONS.items():
        for place, link in _numbered(gold, section):
            yield from _bad_ends(known, place, link, joins)
    intents: dict[tuple[str, str], str | None] = {}
    for place, citation in _numbered(gold, "cites"):
        if intents.setdefault((citation.src, citation.dst), citation.intent) != citation.intent:
            yield f"{place}: {citation.src!r} already cites {citation.dst!r} with another intent"


def _bad_ends(known: dict[str, str], place: str, link: Link, joins: list[tuple[str, str]]) -> Iterator[str]:
    yield from _dangling(known, f"{place}.src", [link.src], *(start for start, _ in joins))
    ends = [end for start, end in joins if start == known.get(link.src)] or [end for _, end in joins]
    yield from _dangling(known, f"{place}.dst", [link.dst], *ends)
    if link.src == link.dst:
        yield f"{place}: it joins {link.src!r} to itself"


def _bad_statements(gold: Gold) -> Iterator[str]:
    known = gold.sections_by_id()
    only_cited = {paper.id for paper in gold.papers if not paper.in_library}
    for place, statement in _numbered(gold, "results", "claims"):
        yield from _dangling(known, f"{place}.paper", [statement.paper], "papers")
        if statement.paper in only_cited:
            yield f"{place}.paper: {statement.paper!r} is not in the library, so nothing can be read from it"
    fields = {"method": "methods", "dataset": "datasets", "metric": "metrics", "quoted_from": "papers"}
    for place, result in _numbered(gold, "results"):
        for field, section in fields.items():
            yield from _dangling(known, f"{place}.{field}", [getattr(result, field)], section)


def _bad_details(gold: Gold) -> Iterator[str]:
    """These ids only add detail, so a partial gold may leave out the sections that they point into."""
    known = gold.sections_by_id()
    for place, paper in _numbered(gold, "papers"):
        if gold.has("authors"):
            yield from _dangling(known, f"{place}.author_ids", paper.author_ids, "authors")
        for field in ("author_ids", "affiliations"):
            if len(getattr(paper, field)) not in (0, len(paper.authors)):
                yield f"{place}.{field}: it should have one item for each of the {len(paper.authors)} in authors"
    for place, entity in _numbered(gold, "methods", "datasets") if gold.has("tasks") else ():
        yield from _dangling(known, f"{place}.task", [entity.task], "tasks")
    for place, claim in _numbered(gold, "claims") if gold.has("methods") and gold.has("datasets") else ():
        yield from _dangling(known, f"{place}.about", claim.about, "methods", "datasets", "metrics", "tasks")
        yield from _dangling(known, f"{place}.scope", [scope.dataset for scope in claim.scopes], "datasets")
        if gold.has("metrics"):
            yield from _dangling(known, f"{place}.scope", [scope.metric for scope in claim.scopes], "metrics")
