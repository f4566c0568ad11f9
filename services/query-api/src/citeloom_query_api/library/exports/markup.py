"""Text as LaTeX or Markdown, in which none of it can be a command."""

import re

import regex
from pylatexenc.latexencode import RULE_REGEX, UnicodeToLatexConversionRule, UnicodeToLatexEncoder

_OWN_RULES = [
    # BibTeX counts a brace even after a backslash.
    (re.compile(r"\{"), r"\\textbraceleft"),
    (re.compile(r"\}"), r"\\textbraceright"),
    (re.compile(r"\|"), r"\\textbar"),
    # The library's own rule gives a closing quotation mark for each.
    (re.compile('"'), r"\\textquotedbl"),
    # At the start of a line it would begin an entry.
    (re.compile("@"), "@"),
]
# Its commands need a font encoding that few documents load, while XeLaTeX and LuaLaTeX read the letters themselves.
_CYRILLIC = [(re.compile(r"[\u0400-\u052f]+"), r"\g<0>")]
_ENCODER = UnicodeToLatexEncoder(
    conversion_rules=[
        UnicodeToLatexConversionRule(RULE_REGEX, _OWN_RULES),
        UnicodeToLatexConversionRule(RULE_REGEX, _CYRILLIC, replacement_latex_protection="none"),
        "defaults",
    ],
    # BibTeX sorts {\"o} as a letter, but not \"o.
    replacement_latex_protection="braces-all",
    unknown_char_warning=False,
)
# With $ and @, which pandoc reads as mathematics and as a citation.
_SIGN = regex.compile(r"[\\`*_\[\]<>|&#~$@^{}]")
_BEGINS_A_BLOCK = regex.compile(r"^\d*\K[-+=.):]")


def as_markdown(text: str) -> str:
    """One line, in which no character is markup."""
    return _BEGINS_A_BLOCK.sub(r"\\\g<0>", escape_markdown(" ".join(text.split())))


def escape_markdown(text: str) -> str:
    return _SIGN.sub(r"\\\g<0>", text)


def as_latex(text: str) -> str:
    return str(_ENCODER.unicode_to_latex(" ".join(text.split())))
