"""Extracts assertions, names and salience scores from texts, with no LLM."""

from collections.abc import Iterable, Iterator, Sequence

from citeloom_domain import limits
from citeloom_domain.limits import LeftOut
from citeloom_domain.memory.assertions import Assertion, Name
from citeloom_domain.text.names import plain_name
from citeloom_extractor.assertions.model import Extraction, SourceText
from citeloom_extractor.assertions.names import distinct, names_in
from citeloom_extractor.assertions.prose import prose_assertions
from citeloom_extractor.assertions.records import read_record
from citeloom_extractor.assertions.salience import emotion, information
from citeloom_extractor.assertions.sentences import ParsedSentence, parse
from citeloom_extractor.assertions.times import mark_times

NAMED_KINDS = ("person", "organisation", "place")


def extract_texts(texts: Sequence[SourceText]) -> list[Extraction]:
    """Blocks, and may be called from several threads. No text's extraction depends on the others."""
    if any(text.said_at.tzinfo is None for text in texts):
        raise ValueError("said_at has no time zone")
    parsed = parse(["" if text.kind == "json" else text.text for text in texts])
    return [
        _read_json(text) if text.kind == "json" else _read_prose(text, sentences)
        for text, sentences in zip(texts, parsed, strict=True)
    ]


def _read_prose(text: SourceText, sentences: list[ParsedSentence]) -> Extraction:
    for sentence in sentences:
        mark_times(sentence.words, text.said_at)
    found = [name for sentence in sentences for name in names_in(sentence.words)]
    left_out = LeftOut()
    assertions = left_out.within(limits.EPISODE_FACTS, _first_of_each(prose_assertions(text, sentences)))
    names = left_out.within(limits.EPISODE_NAMES, distinct(found, _names_by_role(text, assertions)))
    words = [sentence.words for sentence in sentences]
    felt = emotion([word for sentence in words for word in sentence])
    return Extraction(assertions, names, information(assertions, words), felt, left_out.notices())


def _read_json(text: SourceText) -> Extraction:
    left_out = LeftOut()
    found = list(read_record(text, left_out))
    assertions = left_out.within(limits.EPISODE_FACTS, _first_of_each(assertion for assertion, _ in found if assertion))
    names = left_out.within(limits.EPISODE_NAMES, distinct([name for _, name in found if name], []))
    return Extraction(assertions, names, information(assertions, []), 0.0, left_out.notices())


def _first_of_each(assertions: Iterable[Assertion]) -> list[Assertion]:
    first: dict[tuple[object, ...], Assertion] = {}
    for each in assertions:
        key = (each.subject, each.predicate, plain_name(each.value), each.stance, each.valid_at, each.invalid_at)
        first.setdefault(key, each)
    return list(first.values())


def _names_by_role(text: SourceText, assertions: list[Assertion]) -> Iterator[Name]:
    """Where one lives is a place, whatever the model took it for and however it is typed."""
    for each in assertions:
        for name, kind in ((each.subject, each.subject_kind), (each.value, each.value_kind)):
            start = text.text.find(name, each.start, each.end)
            is_proper = not name.islower() or not each.object.lower().startswith(("a ", "an ", "the "))
            is_named = kind in NAMED_KINDS or (name == each.subject and kind == "thing" and name.istitle())
            if kind and is_named and start >= 0 and name and is_proper and each.stance != "denied":
                yield Name(name=name, kind=kind, start=start, end=start + len(name))
