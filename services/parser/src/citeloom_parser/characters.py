"""Unicode normalisation, and spacing between words in scripts that have no spaces."""

import re
import unicodedata

# Scripts that put no spaces between words: Thai, kana, Han, and their punctuation.
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3001-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f]")
# Ligatures, radicals, presentation and full-width forms, and maths letters. NFKC on everything would turn 10² into 102.
_VARIANT_FORMS = re.compile("[\u0132\u0133\u2e80-\u2fdf\ufb00-\ufdff\ufe70-\ufefc\uff01-\uffee\U0001d400-\U0001d7ff]+")
_INVISIBLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\u2060\ufeff\ufffd-\uffff]")
_SPACES = re.compile("[\xa0\u2000-\u200a\u202f\u205f\u3000]")
_HYPHENS = re.compile("[\u2010\u2011]")


def normalise(text: str) -> str:
    # The round trip joins surrogate pairs and drops lone halves, which no store accepts.
    text = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "ignore")
    text = _HYPHENS.sub("-", _SPACES.sub(" ", _INVISIBLE.sub("", text)))
    text = _VARIANT_FORMS.sub(lambda forms: unicodedata.normalize("NFKC", forms[0]), text)
    return unicodedata.normalize("NFC", text)


def is_unspaced(character: str) -> bool:
    return _UNSPACED.match(character) is not None


def separator(before: str, after: str) -> str:
    """What stands between two pieces of running text that were printed apart."""
    last, first = before[-1:], after[:1]
    if last.isascii() and first.isascii():
        return " "
    if is_unspaced(last):
        return "" if is_unspaced(first) or not first.isalnum() else " "
    return "" if is_unspaced(first) and not last.isalnum() else " "
