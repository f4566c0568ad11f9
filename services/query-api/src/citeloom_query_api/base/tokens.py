"""Counting tokens as cl100k_base does. Its vocabulary ships with the package, so nothing is ever downloaded."""

import gzip
from base64 import b64decode
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import regex
from tiktoken import Encoding

VOCABULARY = Path(__file__).parent / "vocabulary" / "cl100k_base.tiktoken.gz"
# Part of cl100k_base's definition, which tiktoken offers only together with a download.
PIECES = (
    r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
    r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s"
)
# tiktoken slows down on an unbroken run of letters, spaces or signs, and overflows its stack on a very long one. So a
# run may be counted in parts of this length, which can add a token for each.
RUN_LENGTH = 1000
RUN = regex.compile(r"\p{L}++|\s++|[^\s\p{L}\p{N}]++")
SURROGATE = regex.compile(r"[\ud800-\udfff]")
GRAPHEME = regex.compile(r"\X")
LONGEST_TOKEN_BYTES = 128


@cache
def load_tokenizer() -> Encoding:
    """It has no special tokens, so `<|endoftext|>` is text like any other."""
    lines = gzip.decompress(VOCABULARY.read_bytes()).splitlines()
    ranks = {b64decode(token): int(rank) for token, rank in map(bytes.split, lines)}
    return Encoding("cl100k_base", pat_str=PIECES, mergeable_ranks=ranks, special_tokens={})


def count_tokens(text: str) -> int:
    return len(_encode(text))


def cut_to_tokens(text: str, limit: int) -> str:
    """The start of a text, of at most `limit` tokens. It never ends within a character or a grapheme."""
    if limit <= 0:
        return ""
    # No more than this can fit, and one character more shows whether a grapheme goes on.
    start = text[: limit * LONGEST_TOKEN_BYTES + 1]
    # A start can take more tokens alone than it did within the text, so it is counted again.
    while len(tokens := _encode(start)) > limit:
        fitting = load_tokenizer().decode_bytes(tokens[:limit]).decode(errors="ignore")
        start = start[: _last_boundary(start, len(fitting))]
    return start


def _encode(text: str) -> list[int]:
    tokenizer, tokens = load_tokenizer(), []
    # One character for one, so that lengths still hold.
    for part in _parts(SURROGATE.sub("\N{REPLACEMENT CHARACTER}", text)):
        tokens += tokenizer.encode_ordinary(part)
    return tokens


def _parts(text: str) -> Iterator[str]:
    start = 0
    for end in range(RUN_LENGTH, len(text), RUN_LENGTH):
        if RUN.fullmatch(text, end - RUN_LENGTH, end + 1):
            yield text[start:end]
            start = end
    yield text[start:]


def _last_boundary(text: str, position: int) -> int:
    """Where the grapheme at a position begins."""
    # Graphemes begin anew after a line break, so the lines before need not be read.
    line = text.rfind("\n", 0, position) + 1
    return max(grapheme.start() for grapheme in GRAPHEME.finditer(text, line, position + 1))
