"""A text with masks in place of its secrets. JSON stays valid, and all else stays character for character."""

import json
from collections import deque
from collections.abc import Iterable

import regex

from citeloom_domain.memory.markers import MASKS
from citeloom_domain.redaction.detection import Secret, find_secrets

_JSON_LITERAL = regex.compile(r'"(?:[^"\\]++|\\.)*+"|-?\d[\d.eE+-]*+')


def mask(text: str) -> str:
    """Blocks. Masking the result again changes nothing."""
    return _masked_json(text) if _is_json(text) else _masked(text, find_secrets(text))


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _masked(text: str, secrets: Iterable[Secret]) -> str:
    pieces: list[str] = []
    done = 0
    for secret in secrets:
        pieces += text[done : secret.start], MASKS[secret.kind]
        done = secret.end
    return "".join([*pieces, text[done:]])


def _masked_json(text: str) -> str:
    """The record is scanned whole, since a field's name tells what its value is, and unescaped, as a reader sees it."""
    secrets = deque(find_secrets(_JSON_LITERAL.sub(lambda match: _unescaped(match[0]), text) if "\\" in text else text))
    # How much shorter the scanned text is, up to the literal in hand.
    shift = 0

    def masked_literal(match: regex.Match[str]) -> str:
        nonlocal shift
        plain = _unescaped(match[0])
        is_string = plain.startswith('"')
        value, start = plain[1:-1] if is_string else plain, match.start() - shift + is_string
        shift += len(match[0]) - len(plain)
        within = _take_within(secrets, start, start + len(value))
        return _quoted(_masked(value, within)) if within else match[0]

    return _JSON_LITERAL.sub(masked_literal, text) if secrets else text


def _take_within(secrets: deque[Secret], start: int, end: int) -> list[Secret]:
    """Counted from `start`. What reaches past `end` is left for the next literal, as in a key's lines in an array."""
    within = []
    while secrets and secrets[0].start < end:
        secret = secrets.popleft()
        if max(secret.start, start) < min(secret.end, end):
            within.append(Secret(max(secret.start, start) - start, min(secret.end, end) - start, secret.kind))
        if secret.end > end:
            secrets.appendleft(secret)
            break
    return within


def _unescaped(literal: str) -> str:
    return f'"{json.loads(literal)}"' if "\\" in literal else literal


def _quoted(value: str) -> str:
    """Half a surrogate pair is escaped again, since it cannot be stored."""
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
