"""Tokens are cl100k_base's, in any script, and nothing is fetched to count them."""

import gzip
import hashlib
import os
import subprocess
import sys
from itertools import accumulate

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st
from tiktoken_ext import openai_public

from citeloom_query_api.base import tokens
from citeloom_query_api.base.tokens import count_tokens, cut_to_tokens, load_tokenizer

SHA_256 = "223921b76ee99bde995b7ff738513eef100fb51d18c93597a113bcffe865b2a7"
AWKWARD = [
    "👩‍👩‍👧‍👦",
    "🇳🇴🇸🇪",
    "e\u0301\u0323",
    "क्षि",
    "한국어",
    "鷺が待つ",
    "مَرْحَبًا",
    "\r\n",
    "  ",
    "\ud83d",
    "<|endoftext|>",
    " heron",
]
TEXTS = st.lists(st.text(max_size=8) | st.sampled_from(AWKWARD), max_size=20).map("".join)
# The hook stops a connection before it is made.
COUNT_WATCHED = """
import sys

attempts = []

def refuse(event, arguments):
    if event.startswith("socket.") and event != "socket.__new__" or event == "urllib.Request":
        attempts.append(event)
        raise OSError("no network")

sys.addaudithook(refuse)
from citeloom_query_api.base.tokens import count_tokens, cut_to_tokens
print(count_tokens("hello world"), cut_to_tokens("hello world", 1), attempts)
"""


def test_the_vocabulary_and_its_pattern_are_those_that_tiktoken_pins(monkeypatch):
    monkeypatch.setattr(openai_public, "load_tiktoken_bpe", lambda _url, expected_hash: expected_hash)
    pinned = openai_public.cl100k_base()

    assert hashlib.sha256(gzip.decompress(tokens.VOCABULARY.read_bytes())).hexdigest() == SHA_256
    assert (pinned["mergeable_ranks"], pinned["pat_str"]) == (SHA_256, tokens.PIECES)
    assert max(map(len, load_tokenizer().token_byte_values())) == tokens.LONGEST_TOKEN_BYTES
    assert load_tokenizer().encode_ordinary("hello world") == [15339, 1917]


def test_a_special_token_is_ordinary_text():
    assert count_tokens("<|endoftext|>") == 7


@given(TEXTS, st.integers(-1, 60))
def test_a_cut_is_a_start_of_whole_graphemes_within_the_limit(text, limit):
    cut = cut_to_tokens(text, limit)

    assert text.startswith(cut)
    assert count_tokens(cut) <= max(limit, 0)
    assert len(cut) in {0, *accumulate(map(len, regex.findall(r"\X", text)))}
    assert (cut == text) == (count_tokens(text) <= max(limit, 0))


def test_a_cut_keeps_all_that_fits():
    assert cut_to_tokens("one two three four", 3) == "one two three"


@given(st.text(max_size=200))
def test_ordinary_text_is_counted_as_tiktoken_counts_it(text):
    assert count_tokens(text) == len(load_tokenizer().encode_ordinary(text))


@pytest.mark.parametrize("unit", ["a", " ", "\n", "=", "7", "鷺", "\u0301", "🇳", "\ud800"])
def test_a_very_long_run_is_counted_and_cut(unit):
    text = unit * (1_100_000 if unit == " " else 50_000) + "x"

    assert count_tokens(text) >= len(text) / tokens.LONGEST_TOKEN_BYTES
    assert count_tokens(cut_to_tokens(text, 100)) <= 100


def test_counting_needs_no_network_and_no_cache(tmp_path):
    empty = dict.fromkeys(("HOME", "TMPDIR", "TIKTOKEN_CACHE_DIR", "CITELOOM_CACHE_DIR"), str(tmp_path))

    result = subprocess.run(
        [sys.executable, "-c", COUNT_WATCHED], env=os.environ | empty, capture_output=True, text=True
    )

    assert (result.stdout, result.stderr, list(tmp_path.iterdir())) == ("2 hello []\n", "", [])
