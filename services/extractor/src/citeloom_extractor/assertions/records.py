"""The fields of a JSON value, as assertions about the records that hold them."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

import regex

from citeloom_domain import limits
from citeloom_domain.limits import LeftOut
from citeloom_domain.memory.assertions import Assertion, EntityKind, Name
from citeloom_extractor.assertions.model import SourceText
from citeloom_extractor.assertions.relations import BY_NOUN
from citeloom_extractor.mentions.shapes import LONGEST_NAME

CONFIDENCE = 0.95
# In order of preference.
NAMING_FIELDS = ("name", "full_name", "title", "id")
KINDS: dict[str, EntityKind] = {"place": "place", "employer": "organisation"}

_SCALAR = regex.compile(r'"(?:[^"\\]++|\\.)*+"|[^\s"{}\[\],:]++')
_STRING_OR_BRACKET = regex.compile(r'"(?:[^"\\]++|\\.)*+"?|[{}\[\]]')
_KEY_WORD = regex.compile(r"\p{Lu}+(?!\p{Ll})|\p{L}[\p{Ll}\p{Lo}\p{M}]*|\p{N}+")
_PROPER = regex.compile(r"\p{Lu}[\p{L}\p{N}'.&-]*(?: [\p{Lu}\p{N}][\p{L}\p{N}'.&-]*){0,4}")


class _Scalar(NamedTuple):
    # Empty for null.
    text: str
    start: int
    end: int


class _Record(NamedTuple):
    fields: list[tuple[str, Any]]


def read_record(text: SourceText, left_out: LeftOut) -> Iterator[tuple[Assertion | None, Name | None]]:
    """Gives nothing for a text that is no JSON."""
    shallow, too_deep = _without_deep_values(text.text)
    try:
        # Pairs keep a repeated key, so that the values stay in step with the text's own tokens.
        value = json.loads(shallow, object_pairs_hook=_Record, parse_int=str, parse_float=str, parse_constant=str)
    except ValueError:
        return
    left_out.add(limits.JSON_DEPTH, too_deep)
    owner = text.title or text.speaker
    kind: EntityKind = "person" if owner == text.speaker else "thing"
    yield from _walk(_located(value, _SCALAR.finditer(shallow)), owner, kind, [], left_out)


def _without_deep_values(text: str) -> tuple[str, int]:
    """Empties each object or array that lies too deep to recurse into, and counts them. Offsets stay the same."""
    kept, depth, count, copied = [], 0, 0, 0
    for token in _STRING_OR_BRACKET.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
            if depth == limits.JSON_DEPTH.most + 1:
                kept.append(text[copied : token.end()])
                copied = token.end()
        elif token[0] in ("]", "}"):
            if depth == limits.JSON_DEPTH.most + 1:
                count += bool(text[copied : token.start()].strip())
                kept.append(" " * (token.start() - copied))
                copied = token.start()
            depth -= 1
    # A value that is never closed is cut off, which leaves the text as invalid as it was.
    return "".join(kept) + (text[copied:] if depth <= limits.JSON_DEPTH.most else ""), count


def _located(value: Any, tokens: Iterator[regex.Match[str]]) -> Any:
    if isinstance(value, _Record):
        return _Record([(_located(key, tokens).text, _located(each, tokens)) for key, each in value.fields])
    if isinstance(value, list):
        return [_located(each, tokens) for each in value]
    text = "" if value is None else value if isinstance(value, str) else json.dumps(value)
    # An escape may spell half a surrogate pair, which no store takes.
    return _Scalar(" ".join(text.encode(errors="ignore").decode().split()), *next(tokens).span())


def _walk(
    value: Any, owner: str | None, kind: EntityKind, path: list[str], left_out: LeftOut
) -> Iterator[tuple[Assertion | None, Name | None]]:
    if isinstance(value, _Record):
        naming = _naming_field(value)
        if naming:
            is_field = path and _fits(path, naming, left_out)
            yield (_field(owner, kind, path, naming)[0] if owner and is_field else None), _name(naming, "thing")
            owner, kind, path = naming.text, "thing", []
        for key, each in value.fields:
            if each is not naming:
                yield from _walk(each, owner, kind, [*path, key], left_out)
    elif isinstance(value, list):
        for each in value:
            yield from _walk(each, owner, kind, path, left_out)
    elif owner and value.text and _fits(path, value, left_out) and _words(path):
        yield _field(owner, kind, path, value)


def _fits(path: list[str], value: _Scalar, left_out: LeftOut) -> bool:
    """A key or a value that is cut short would say something else, so such a field is left out whole."""
    for limit, length in ((limits.JSON_PATH, sum(map(len, path))), (limits.JSON_VALUE, len(value.text))):
        if length > limit.most:
            left_out.add(limit)
            return False
    return True


def _naming_field(record: _Record) -> _Scalar | None:
    scalars = {"_".join(_words([key])): each for key, each in record.fields if isinstance(each, _Scalar)}
    return next(
        (scalars[key] for key in NAMING_FIELDS if key in scalars and 0 < len(scalars[key].text) <= LONGEST_NAME), None
    )


def _field(owner: str, kind: EntityKind, path: list[str], value: _Scalar) -> tuple[Assertion, Name | None]:
    label = " ".join(_words(path)) or "item"
    relation = BY_NOUN.get(label) if kind == "person" else None
    is_name = len(value.text) <= LONGEST_NAME and _PROPER.fullmatch(value.text) is not None
    value_kind = KINDS.get(relation.takes if relation else "", "thing") if is_name else None
    is_kept_as_named = label.startswith(("favourite ", "favorite ", "current "))
    predicate = label.replace("favorite", "favourite") if is_kept_as_named else f"has {label}"
    made = Assertion(
        start=value.start,
        end=value.end,
        text=f"{owner}'s {label} is {value.text.rstrip('.')}.",
        subject=owner,
        subject_kind=kind,
        predicate=relation.predicate if relation else predicate.replace(" ", "_"),
        object=value.text,
        value=value.text,
        value_kind=value_kind,
        category=relation.category if relation else "other",
        confidence=CONFIDENCE,
        is_ongoing=True,
    )
    return made, _name(value, value_kind) if value_kind else None


def _name(value: _Scalar, kind: EntityKind) -> Name:
    return Name(name=value.text, kind=kind, start=value.start, end=value.end)


def _words(path: list[str]) -> list[str]:
    return [word.lower() for key in path for word in _KEY_WORD.findall(key)]
