"""DOIs, arXiv ids and web addresses, as they are printed."""

import re

# A line break may have left a space after a separator, or before a dot. What follows must then look like more of it.
_BROKEN = r"(?:(?<=[/_-]) (?=\w)|(?<=\.) (?=[a-z\d]\S*\d|\d)| (?=[./]\w|[\d.-]+\)|\(\d\d\)\d))"
_DOI = re.compile(rf"(?<![\d.])10\. ?\d{{4,9}} ?/ ?[^\s\"“”,]+(?:{_BROKEN}[^\s\"“”,]+){{0,3}}")
_TRAILING_YEAR = re.compile(r"\. (?:19|20)\d\d\.?$")
_ARXIV = re.compile(
    r"(?:arxiv|abs/|corr\b|\b\w+-(?:ph|th|qc|ex|mat)/)[^\d]{0,24}?(\d{4}\. ?\d{4,5})(?!\d)"
    r"|\b((?:astro-ph|cond-mat|gr-qc|hep-\w{2,3}|nucl-\w\w|quant-ph|math-ph|q-bio|physics|math|nlin|cs)"
    r"(?:\.[a-z]{2})?/\d{7})\b",
    re.IGNORECASE,
)
_URL = re.compile(r"(?:https?: ?//|www\.) ?[^\s<>]+(?:(?:(?<=[/_-]) (?=[a-z\d])| (?=[./]\w))[^\s<>]+){0,3}")
_CLOSERS = {")": "(", "]": "[", ">": "<"}


def find_doi(text: str) -> str | None:
    found = _DOI.search(text)
    return _tidy(_TRAILING_YEAR.sub("", found[0]).partition("](")[0]).lower() if found else None


def find_arxiv_id(text: str) -> str | None:
    """Without its version, so that all versions have one id."""
    found = _ARXIV.search(text)
    return (found[1] or found[2]).replace(" ", "") if found else None


def find_url(text: str) -> str | None:
    found = _URL.search(text)
    return _tidy(found[0].partition("](")[0]) if found else None


def without_identifiers(text: str) -> str:
    """Their digits are easily taken for years and pages."""
    return _ARXIV.sub("arXiv", _DOI.sub("", _URL.sub("", text)))


def _tidy(address: str) -> str:
    """Without the punctuation of the sentence around it. A bracket that it opened itself stays."""
    address = address.replace(" ", "").rstrip(".,;:")
    while (last := address[-1:]) in _CLOSERS and address.count(last) > address.count(_CLOSERS[last]):
        address = address[:-1].rstrip(".,;:")
    return address
