"""Cutting texts into sentences, and parsing those with a spaCy pipeline that no paper ever waits on or holds."""

import threading
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

import regex
import spacy
from spacy.language import Language
from spacy.tokens import Doc, Token

from citeloom_common.resources.english import PACKAGE
from citeloom_domain.text.sentences import split_sentences
from citeloom_extractor.assertions.lexicon import CONTRACTIONS
from citeloom_extractor.assertions.model import ParsedWord

# A longer run of text is parsed in pieces, so that the work on a sentence is bounded.
LONGEST_SENTENCE = 600
# The lock is given up after this many, so that a message gets in between the parts of a long document.
SENTENCES_AT_ONCE = 64

_PIECE = regex.compile(rf"(?s)\S(?:.{{0,{LONGEST_SENTENCE - 2}}}\S(?!\S)|\S{{0,{LONGEST_SENTENCE - 1}}})")
# Neither code nor a note on an attachment is the writer's own statement.
_ASIDE = regex.compile(r"(?s)```.*?(?:```|\Z)|(?m:^>[^\n]*)|\[(?:image|photo|file|attachment): [^\]\[]*\]")
_QUOTATION = regex.compile(r"""["«][^"«»\n]{1,600}["»]|(?<![\w'])'(?=\w)(?:[^'\n]|(?<=\w)'(?=\w)){1,600}'(?!\w)""")
_LONE_I = regex.compile(r"(?<![\w.-])i(?=m?\b(?![.-]\w)|ve\b)")
_CLINGING_DASH = regex.compile(r"(?<=\p{L})-(?= )")
_UNREADABLE = regex.compile(r"[\p{Cs}\p{Extended_Pictographic}\p{Emoji_Modifier}\ufe0f\u200d*`]|[^\P{Cc}\n]|\p{Zs}")
_PLAIN_MARKS = str.maketrans("’‘“”", "''\"\"")
# "My name's Orla".
NEVER_OWNERS = frozenset({"name", "number", "birthday", "address", "email", "favourite", "favorite"})

# A pipeline's vocabulary is not safe to share between threads.
_lock = threading.Lock()


class ParsedSentence(NamedTuple):
    start: int
    end: int
    words: list[ParsedWord]


class _Parser(NamedTuple):
    model: Language
    dictionary: frozenset[str]


def load_parser() -> None:
    with _lock:
        _parser()


@cache
def _parser() -> _Parser:
    model = spacy.load(PACKAGE, exclude=["senter"])
    lemmas = model.get_pipe("lemmatizer").lookups.get_table("lemma_index")  # type: ignore[attr-defined]
    known = frozenset(lemma for part in ("noun", "verb", "adj", "adv") for lemma in lemmas[part])
    return _Parser(model, known | model.Defaults.stop_words)


def parse(texts: Sequence[str]) -> list[list[ParsedSentence]]:
    plain = [_plain(text) for text in texts]
    spans = ((number, span) for number, text in enumerate(plain) for span in _spans(text))
    parsed: list[list[ParsedSentence]] = [[] for _ in texts]
    while batch := list(islice(spans, SENTENCES_AT_ONCE)):
        # The zone forgets each text's words, so that a long-running worker does not grow.
        with _lock, (parser := _parser()).model.memory_zone():
            docs = parser.model.pipe(plain[number][start:end].replace("\n", " ") for number, (start, end) in batch)
            for doc, (number, (start, end)) in zip(docs, batch, strict=True):
                if words := _words(doc, start, parser.dictionary):
                    parsed[number].append(ParsedSentence(start, end, words))
    for text, sentences in zip(plain, parsed, strict=True):
        _mark_quotations(text, sentences)
    return parsed


def _plain(text: str) -> str:
    """The text in the form that the model knows best, and of the same length."""
    text = _ASIDE.sub(lambda aside: " " * len(aside[0]), text.translate(_PLAIN_MARKS))
    if text.isupper() and text.isascii() and text.startswith(("I ", "I'", "MY ")):
        text = text.lower()
    return _LONE_I.sub("I", _CLINGING_DASH.sub(",", _UNREADABLE.sub(" ", text)))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    for start, end in split_sentences(text, informal=True):
        yield from (piece.span() for piece in _PIECE.finditer(text, start, end))


def _words(doc: Doc, offset: int, dictionary: frozenset[str]) -> list[ParsedWord]:
    groups: list[list[Token]] = []
    for token in doc:
        if groups and _is_joined(groups[-1][-1], token):
            groups[-1].append(token)
        elif not token.is_space:
            groups.append([token])
    places = {token.i: place for place, group in enumerate(groups) for token in group}
    words: list[ParsedWord] = []
    for place, group in enumerate(groups):
        main = next((token for token in reversed(group) if places.get(token.head.i) != place), group[-1])
        text, start = "".join(token.text for token in group), offset + group[0].idx
        low = text.lower()
        lemma = main.lemma_.lower() if len(group) == 1 else low
        is_contracted = "'" in low or (place > 0 and words[-1].end == start) or not group[-1].whitespace_
        words.append(
            ParsedWord(
                text=text,
                low=_written_out(low, main) if is_contracted else low,
                lemma=lemma,
                tag=_tag(main),
                dep=main.dep_,
                index=place,
                head=places.get(main.head.i, place),
                entity=main.ent_type_,
                start=start,
                end=start + len(text),
                in_dictionary=not dictionary.isdisjoint((low, lemma, low.removesuffix("s"))),
            )
        )
    return words


def _is_joined(before: Token, token: Token) -> bool:
    if before.idx + len(before) < token.idx or token.is_space:
        return False
    if token.text == "-":
        is_inside = not token.whitespace_ and token.i + 1 < len(token.doc) and token.nbor().text[0].isalnum()
        return is_inside and before.text[-1].isalnum()
    return (
        before.text == "-" and before.i > 0 and before.nbor(-1).text[-1].isalnum() and not before.nbor(-1).whitespace_
    )


def _tag(token: Token) -> str:
    """Where the tagger and the parser disagree, the parser is mostly right."""
    tag, role = token.tag_, token.dep_
    if role == "poss" and tag == "PRP":
        return "PRP$"
    if role in ("nsubj", "csubj") and tag.startswith("VB") and token.head.i == token.i + 1:
        return "NN" if tag == "VBG" else "NNP"
    is_object = role in ("dobj", "pobj", "attr") and not token.is_stop
    is_counted = tag == "JJ" and any(child.dep_ == "poss" or child.lower_ == "a" for child in token.children)
    return "NN" if is_object and (is_counted or tag in ("RB", "VB", "VBP")) else tag


def _written_out(low: str, token: Token) -> str:
    if low == "'s":
        before = [each.lower_ for each in token.doc[max(0, token.i - 2) : token.i]]
        return "'s" if token.tag_ == "POS" and NEVER_OWNERS.isdisjoint(before) else "is"
    return CONTRACTIONS.get(low, low) if token.pos_ not in ("NOUN", "PROPN") or "'" in low else low


def _mark_quotations(text: str, sentences: list[ParsedSentence]) -> None:
    quoted = {offset for quotation in _QUOTATION.finditer(text) for offset in range(*quotation.span())}
    for sentence in sentences:
        for word in sentence.words:
            word.is_quoted = word.start in quoted
