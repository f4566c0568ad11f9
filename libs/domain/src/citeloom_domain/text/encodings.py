"""Decoding text files in the encodings that people save them in."""

import codecs
import re
from contextlib import suppress

from charset_normalizer import from_bytes

from citeloom_domain.errors import BadInput

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_LEGACY_ENCODINGS = [
    *("cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "koi8_r", "iso8859_2"),
    *("cp874", "gb18030", "big5", "cp932", "euc_jp", "cp949"),
]
# Pages that declare the first are written in the second. A label that was read as ASCII cannot be in UTF-16.
_SUPERSETS = {"iso8859-1": "cp1252", "gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949", "utf-16": "utf-8"}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_MAX_CONTROL_SHARE = 0.02
_MIN_UTF16_ZERO_SHARE = 0.1
# Western text has an accent here and there. Another script read as Windows-1252 is nothing but accents.
_ACCENT_RUN = re.compile(rb"[\x80-\xff]{3,}")
_NON_ASCII = re.compile(rb"[\x80-\xff]")
_MAX_WESTERN_RUN_SHARE = 0.2
# Central European letters read as Windows-1252 come out as signs in the middle of words.
_SIGN_IN_WORD = re.compile(rb"[A-Za-z][\xa3\xa5\xaf\xb3\xb9\xbe\xbf\x9f][a-z]")
_MIN_GOOD_PER_DAMAGED = 4


def looks_like_text(head: bytes) -> bool:
    text = opening_text(head)
    return len(_CONTROL.findall(text)) <= _MAX_CONTROL_SHARE * len(text)


def opening_text(head: bytes) -> str:
    """Enough of a decoding to look for ASCII in."""
    return head.decode(_wide_or_marked(head) or "latin-1", "replace")


def decode(data: bytes, declared: str | None = None) -> str:
    """A declared encoding counts only if the bytes are not UTF-8, since converting a file leaves its label behind."""
    if encoding := _wide_or_marked(data):
        return data.decode(encoding, "replace")
    text = data.decode("utf-8", "replace")
    damaged = text.count("\ufffd")
    intact = len(text) - len(text.encode("ascii", "ignore")) - damaged
    if intact >= _MIN_GOOD_PER_DAMAGED * damaged:
        return text
    if declared:
        with suppress(LookupError, ValueError):
            return data.decode(_as_browsers_read(declared))
    if _looks_western(data):
        return data.decode("cp1252", "replace")
    guess = from_bytes(data, cp_isolation=_LEGACY_ENCODINGS).best()
    if guess is None:
        raise BadInput("The file is not text in any known encoding. Save it as UTF-8.", code="corrupt_file")
    return str(guess)


def _as_browsers_read(label: str) -> str:
    name = codecs.lookup(label).name
    return _SUPERSETS.get(name, name)


def _wide_or_marked(data: bytes) -> str | None:
    for mark, encoding in _BYTE_ORDER_MARKS.items():
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows as zero bytes on one side of each pair.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > _MIN_UTF16_ZERO_SHARE * len(data) / 2 and min(even, odd) < max(even, odd) / 10:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _looks_western(data: bytes) -> bool:
    """Statistical detection mistakes short Western text for other code pages, so the common case is settled first."""
    in_runs = sum(map(len, _ACCENT_RUN.findall(data)))
    return in_runs <= _MAX_WESTERN_RUN_SHARE * len(_NON_ASCII.findall(data)) and not _SIGN_IN_WORD.search(data)
