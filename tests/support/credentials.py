"""Random credentials in the issuers' formats. They are put together at run time, so that no scanner finds one here."""

import base64
import json
import string
import textwrap
import zlib
from itertools import pairwise

ALNUM = string.ascii_letters + string.digits
URL_SAFE = ALNUM + "-_"
BASE64 = ALNUM + "+/"
HEX = "0123456789abcdef"
BASE62 = string.digits + string.ascii_uppercase + string.ascii_lowercase
# Prefix and length of Visa, Mastercard in both its ranges, American Express, Discover, JCB and UnionPay.
ISSUERS = [("4", 16), ("53", 16), ("2305", 16), ("37", 15), ("6011", 16), ("3530", 16), ("62", 16)]


def drawn(rng, length, alphabet=ALNUM):
    return "".join(rng.choices(alphabet, k=length))


def _github(rng):
    body = drawn(rng, 30)
    checksum = "".join(BASE62[zlib.crc32(body.encode()) // 62**place % 62] for place in reversed(range(6)))
    return "gh" + "p_" + body + checksum


def _jwt(rng):
    parts = ({"alg": "HS256", "typ": "JWT"}, {"sub": drawn(rng, 10), "iat": 1_700_000_000})
    encoded = [json.dumps(part, separators=(",", ":")).encode() for part in parts] + [rng.randbytes(32)]
    return ".".join(base64.urlsafe_b64encode(part).decode().rstrip("=") for part in encoded)


def _openai(rng, prefix, half, alphabet):
    return prefix + drawn(rng, half, alphabet) + "T3Blb" + "kFJ" + drawn(rng, half, alphabet)


def private_key(rng, kind="RSA "):
    body = "\n".join(textwrap.wrap(base64.b64encode(b"\x30\x82\x04" + rng.randbytes(600)).decode(), 64))
    label = f"{kind}PRIVATE" + " KEY"
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----"


def with_check_digit(digits):
    doubled = (int(digit) * (2 - place % 2) for place, digit in enumerate(reversed(digits)))
    return digits + str(-sum(each // 10 + each % 10 for each in doubled) % 10)


def card(rng, separator=""):
    prefix, length = rng.choice(ISSUERS)
    number = with_check_digit(prefix + drawn(rng, length - len(prefix) - 1, string.digits))
    cuts = (0, 4, 10, 15) if length == 15 else (0, 4, 8, 12, 16)
    return separator.join(number[start:end] for start, end in pairwise(cuts))


# Those that are known by their own shape.
KEYS = {
    "openai project": lambda rng: _openai(rng, "sk-" + "proj-", 74, URL_SAFE),
    "openai service account": lambda rng: _openai(rng, "sk-" + "svcacct-", 74, URL_SAFE),
    "openai legacy": lambda rng: _openai(rng, "sk-", 20, ALNUM),
    "anthropic": lambda rng: "sk-" + "ant-api03-" + drawn(rng, 93, URL_SAFE) + "AA",
    "github": _github,
    "github fine-grained": lambda rng: "github" + "_pat_11" + drawn(rng, 20) + "_" + drawn(rng, 59),
    "gitlab": lambda rng: "gl" + "pat-" + drawn(rng, 20),
    "aws key id": lambda rng: "AK" + "IA" + drawn(rng, 16, string.ascii_uppercase + "234567"),
    "google": lambda rng: "AI" + "zaSy" + drawn(rng, 33, URL_SAFE),
    "slack": lambda rng: "-".join(["xo" + "xb", *(drawn(rng, 12, string.digits) for _ in "ab"), drawn(rng, 24)]),
    "stripe": lambda rng: "sk_" + "live_51" + drawn(rng, 97),
    "hugging face": lambda rng: "hf" + "_" + drawn(rng, 34, string.ascii_letters),
    "groq": lambda rng: "gs" + "k_" + drawn(rng, 20) + "WGdy" + "b3FY" + drawn(rng, 24),
    "openrouter": lambda rng: "sk-" + "or-v1-" + drawn(rng, 64, HEX),
    "npm": lambda rng: "np" + "m_" + drawn(rng, 36),
    "sendgrid": lambda rng: "SG" + "." + drawn(rng, 22) + "." + drawn(rng, 43),
    "jwt": _jwt,
    "rsa key": private_key,
    "pkcs8 key": lambda rng: private_key(rng, ""),
    "openssh key": lambda rng: private_key(rng, "OPENSSH "),
}
# Those that are known by what stands around them.
SETTINGS = {
    "database url": "postgres://app:{}@db.example.org:5432/main",
    "web url": "https://ilse:{}@git.example.org/notes.git",
    "environment": "DB_PASSWORD={}",
    "bearer": "Authorization: Bearer {}",
    "assignment": 'api_key = "{}"',
}
