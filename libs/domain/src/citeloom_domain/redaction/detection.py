"""Where a text has secrets. `redact-secret` knows the issuers' formats, and the rules here add what it leaves out.

Nothing is sent anywhere to be verified, and the time is linear in the length of the text.
"""

import sys
from collections.abc import Iterator
from typing import NamedTuple

import redact_secret
import regex

from citeloom_domain.memory.markers import SecretKind, without_masks
from citeloom_domain.redaction.cards import LABEL_REACH, find_cards
from citeloom_domain.redaction.labels import VARIABLE, labelled_keys, labelled_passwords

# The size of a request is capped already.
NO_LIMITS = redact_secret.WholeInputLimits(max_input_bytes=sys.maxsize, max_findings=sys.maxsize)

# A full stop or a written-out "\n" would hide the key beside it, and the library refuses half a surrogate pair.
# It would also take all the prose after a mere mention of a private key's first line, and miss a label in bold.
_OBSTACLE = regex.compile(
    r"\.{1,3}(?![\w!#$%&*+./=@^-])|\\[nrt]|[\ud800-\udfff]|-----BEGIN(?= [A-Z ]{1,40}-----\W{0,5}\p{L}{1,20}[ ,])"
    r"|\*\*(?=[\w ]{1,30}(?::\*\*|\*\*:)\s)|(?<=\p{L}:)\*\*(?=\s)|(?<=\p{L})\*\*(?=:\s)"
)
# No key is this long, and the library's time for one word can grow with the square of its length.
_OVERLONG_WORD = regex.compile(r"(?a)(?<![\w-])[\w-]{8192,}+")
# Also a PGP block, and a key that was cut off before its last line.
_PRIVATE_KEY = regex.compile(
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:\s++[\w-]{1,20}: [^\n]{1,100}+){0,5}+"
    r"(?:\s*+[A-Za-z0-9+/=]{40,}+)++(?:(?:\s++[A-Za-z0-9+/=]++){0,2}\s*+-----END [A-Z ]{1,40}-----|\n[\w+/=]++$)?"
)
# Citeloom's own keys, those of OpenAI-compatible providers, Google's access tokens and Slack's webhooks.
_PREFIXED_KEY = regex.compile(
    r"(?a)\b(?:clk_[\w-]{43}|sk-[A-Za-z0-9]{32,}|ya29\.[\w-]{40,}|hooks\.slack\.com/services/\K[\w/]{40,})"
)
# The library reports only a part of one that holds another format by chance.
_JWT = regex.compile(r"(?a)(?<![\w-])eyJ[\w-]++\.eyJ[\w-]++\.[\w-]{16,}")
_WORD_BEFORE, _WORD_AFTER = regex.compile(r"(?ar)[\w-]+"), regex.compile(r"(?a)[\w-]+")
_PASSWORD_LABEL = regex.compile(r"(?ri)pass(?:word|phrase|wd)\W*\Z")
_ASSIGNMENT = regex.compile(r"(?r)=\s*[\"']?\Z")
_WORDS = regex.compile(r"(?:\p{L}\p{Ll}*+(?:[ ,'’!?.-]++|$))++")
_NEXT_WORD = regex.compile(r",? \p{L}")
# What a schema or a form's check says of a field. By its shape it could be a password of letters alone.
_FIELD_STATE = regex.compile(r"(?i)required|optional|missing|invalid|incorrect|expired")


class Secret(NamedTuple):
    start: int
    end: int
    kind: SecretKind


def find_secrets(text: str) -> list[Secret]:
    """In order. Those that overlap are joined, and a mask is never taken for one."""
    clear = _blanked(_OBSTACLE, text)
    found = [*_by_library(clear), *_by_shape(clear), *_by_label(clear)]
    found += (Secret(*extent, "card_number") for extent in find_cards(clear))
    joined: list[Secret] = []
    for secret in sorted(found, key=lambda each: (each.start, -each.end)):
        if joined and secret.start < joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(joined[-1].end, secret.end))
        elif any(map(str.isalnum, without_masks(text[secret.start : secret.end]))):
            joined.append(secret)
    return joined


def _blanked(pattern: regex.Pattern[str], text: str) -> str:
    return pattern.sub(lambda match: " " * len(match[0]), text)


def _by_library(text: str) -> Iterator[Secret]:
    for finding in redact_secret.scan(_blanked(_OVERLONG_WORD, text), limits=NO_LIMITS):
        start, end = finding.start, finding.end
        before = text[max(0, start - LABEL_REACH) : start]
        if finding.type == "private_key":
            yield Secret(start, end, "private_key")
        elif finding.type == "connection_string_password":
            yield Secret(start, end, "password")
        elif finding.type != "contextual_secret":
            # A long key may by chance hold a shorter format, and the library then reports that part alone.
            head, tail = _WORD_BEFORE.match(text, endpos=start), _WORD_AFTER.match(text, end)
            yield Secret(head.start() if head else start, tail.end() if tail else end, "key")
        elif _is_literal(before, text[start:end], text[end : end + LABEL_REACH]):
            yield Secret(start, end, "password" if _PASSWORD_LABEL.search(before) else "key")


def _is_literal(before: str, value: str, after: str) -> bool:
    """The library takes whatever follows a label, also in "The secret: patience" and `password = args.password`."""
    if _FIELD_STATE.fullmatch(value.strip("*")) or (before.endswith(" = ") and VARIABLE.fullmatch(value)):
        return False
    if not _WORDS.fullmatch(value):
        return True
    return bool(_ASSIGNMENT.search(before) or (_PASSWORD_LABEL.search(before) and not _NEXT_WORD.match(after)))


def _by_shape(text: str) -> Iterator[Secret]:
    yield from (Secret(*match.span(), "private_key") for match in _PRIVATE_KEY.finditer(text))
    yield from (Secret(*match.span(), "key") for shape in (_PREFIXED_KEY, _JWT) for match in shape.finditer(text))


def _by_label(text: str) -> Iterator[Secret]:
    yield from (Secret(*extent, "key") for extent in labelled_keys(text))
    yield from (Secret(*extent, "password") for extent in labelled_passwords(text))
