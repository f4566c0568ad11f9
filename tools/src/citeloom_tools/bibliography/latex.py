"""The text that a field of BibTeX stands for."""

import regex
from pylatexenc import latex2text, latexwalker, macrospec

_SIGNS = {"textbraceleft": "{", "textbraceright": "}", "textbar": "|", "textquotedbl": '"', "textunderscore": "_"}
_SIGNS |= {"textless": "<", "textgreater": ">", "textasciitilde": "~", "textasciicircum": "^"}
_LOGOS = {name: name for name in ("TeX", "LaTeX", "BibTeX")}
# The library would drop these with the words in them.
_STYLES = ("url", "texttt", "textsf", "textup", "textmd", "textnormal", "mbox", "enquote", "mkbibquote")
_TEXTS = _SIGNS | _LOGOS | dict.fromkeys(_STYLES, "%s") | {"href": "%(2)s"}
_ARGUMENTS = dict.fromkeys(_STYLES, "{") | {"href": "{{"}

_PARSING = latexwalker.get_default_latex_context_db()
_PARSING.add_context_category(
    "bibtex", prepend=True, macros=[macrospec.MacroSpec(*each) for each in _ARGUMENTS.items()]
)
_WORDING = latex2text.get_default_latex_context_db()
_WORDING.add_context_category("bibtex", prepend=True, macros=[latex2text.MacroTextSpec(*e) for e in _TEXTS.items()])
_DECODER = latex2text.LatexNodes2Text(latex_context=_WORDING, math_mode="text")
# Mendeley writes a path as it would write prose: {\_} and {\"{o}}.
_ESCAPE_IN_PATH = regex.compile(r"\{\\(?:[^{}]|\{[^{}]*\})+\}|\$\\\w+\$")


def prose(latex: str) -> str:
    """People leave % and & bare, and never mean a comment or a column by them. Nor is a lone $ mathematics."""
    bare = "%&#" + "$" * (len(regex.findall(r"(?<!\\)\$", latex)) % 2)
    escaped = regex.sub(rf"(?<!\\)[{bare}]", r"\\\g<0>", " ".join(latex.split()))
    try:
        return str(_DECODER.latex_to_text(escaped, latex_context=_PARSING))
    except (LookupError, AttributeError, TypeError, ValueError, RecursionError):
        # The library fails in these ways on a command that lacks its argument.
        return regex.sub(r"[{}\\]", "", latex)


def path(latex: str) -> str:
    return _ESCAPE_IN_PATH.sub(lambda escape: "~" if escape[0] == r"{\~{}}" else prose(escape[0]), latex)


def verbatim(latex: str) -> str:
    """A DOI or a link, in which some programs escape signs all the same."""
    return regex.sub(r"\\([_%&#$~])", r"\1", path(regex.sub(r"^\\url\{(.*)\}$", r"\1", latex.strip())))
