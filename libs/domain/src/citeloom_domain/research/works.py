"""Whether two records with different titles name one work. Every rule is symmetric, and needs one first author."""

from typing import NamedTuple

import regex
from rapidfuzz import fuzz

from citeloom_domain.text.names import plain_name

# "Correction of motion artefacts" is an ordinary title, so the word must be followed by a mark or by "to".
_NOTICE = r"(?:(?:author|publisher)(?:['’]s)? )?(?:errat(?:um|a)|corrigend(?:um|a)|corrections?)"
_TO = r"(?: to\b:?| for(?: \S+ et al\.,|:|(?= [\"“‘'])))"
_NOTICE_TITLE = regex.compile(
    rf"(?is){_NOTICE}(?:{_TO}|\s?[:.–—]| -|(?<!corrections?) (?=[\"“‘'])|$)\s*(?P<title>.*)"
    rf"|(?P<title>.+?)\s?[:(\[–—]\s?{_NOTICE}[)\]]?"
)
_WHERE_PUBLISHED = regex.compile(r"\s*(?:\[[^\[\]]*|\([^()]*)\d{4}.*$")
_WORD = regex.compile(r"\p{Han}|[\p{L}\d]+")
_NUMBERING = regex.compile(r"\d+|\+|\b[IVX]{1,4}\b")
_LEADING_NAME = regex.compile(r"(?P<name>[^\s:]+): ")
_FUNCTION_WORDS = frozenset("a an and are as at by for from in is of on or that the this to via we with".split())  # noqa: SIM905
_PREPRINT = regex.compile(r"(?i)rxiv|preprint|\bcorr\b|ssrn|^10\.(?:48550|21203|2139|20944|3123\d)/|^10\.1101/\d")

# Words that differ by a typo or a spelling are this alike. "hypo" and "hyper" words are longer, and less so.
_SAME_WORD = 85
_LONGEST_TITLE = 400
# A journal's version may follow the preprint by years.
_VERSION_YEARS = 4
_REFERENCE_YEARS = 1
_MIN_SHARED_AUTHORS = 0.5
_MIN_AUTHORS_ALONE = 3
# Shares of words: for titles that may be one title edited, and for abstracts that are one, or are on one subject.
_EDITED_TITLE = 0.5
_SAME_ABSTRACT = 0.7
_RELATED_ABSTRACT = 0.4


class Publication(NamedTuple):
    """What a header or a reference says of a work."""

    title: str = ""
    family_names: tuple[str, ...] = ()
    year: int | None = None
    abstract: str = ""
    # Whether a DOI, or a volume and page, ties it to one publication.
    is_placed: bool = False

    @property
    def is_notice(self) -> bool:
        return corrected_title(self.title) is not None


def corrected_title(title: str) -> str | None:
    """The title that an erratum's own title quotes, or "" if it quotes none. None for any other paper."""
    match = _NOTICE_TITLE.fullmatch(title.strip()[:_LONGEST_TITLE])
    return _WHERE_PUBLISHED.sub("", match["title"]).strip(" \"“”‘’'.") if match else None


def is_preprint(*places: str | None) -> bool:
    """Whether any of these DOIs or venues is a preprint server's."""
    return any(place and _PREPRINT.search(place) for place in places)


def are_versions(first: Publication, second: Publication) -> bool:
    """For two documents. A series by one team has titles that are alike, so the abstracts must agree too."""
    if not (_may_be_one(first, second, _VERSION_YEARS) and _share_authors(first, second)):
        return False
    if _is_misspelt(first.title, second.title):
        return True
    abstracts = _overlap(first.abstract, second.abstract)
    if _lead_with_one_name(first, second):
        return abstracts >= _RELATED_ABSTRACT
    return abstracts >= _SAME_ABSTRACT and _overlap(first.title, second.title) >= _EDITED_TITLE


def are_spellings(first: Publication, second: Publication) -> bool:
    """For references: one title but for a typo, or one coined name from one team at one time."""
    if not _may_be_one(first, second, _VERSION_YEARS):
        return False
    is_retitled = _lead_with_one_name(first, second) and _may_be_one(first, second, _REFERENCE_YEARS)
    return _is_misspelt(first.title, second.title) or (is_retitled and _share_authors(first, second))


def may_be_retitled(reference: Publication, document: Publication) -> bool:
    """The last resort, for a reference that matches nothing else and names no publication of its own."""
    is_same_team = reference.family_names == document.family_names and len(document.family_names) >= _MIN_AUTHORS_ALONE
    is_dated_alike = bool(reference.year and document.year) and _may_be_one(reference, document, _REFERENCE_YEARS)
    is_alike = _overlap(reference.title, document.title) >= _EDITED_TITLE
    return is_same_team and is_dated_alike and is_alike and not reference.is_placed


def _may_be_one(first: Publication, second: Publication, years: int) -> bool:
    """An erratum is not its paper, and neither part II nor version 2 is the first."""
    if first.year and second.year and abs(first.year - second.year) > years:
        return False
    is_numbered_alike = _NUMBERING.findall(first.title) == _NUMBERING.findall(second.title)
    return bool(first.title and second.title) and first.is_notice == second.is_notice and is_numbered_alike


def _share_authors(first: Publication, second: Publication) -> bool:
    """Against the shorter list, which "et al." may have cut."""
    ours, theirs = set(first.family_names), set(second.family_names)
    return len(ours & theirs) > _MIN_SHARED_AUTHORS * min(len(ours), len(theirs))


def _lead_with_one_name(first: Publication, second: Publication) -> bool:
    ours, theirs = (_LEADING_NAME.match(work.title) for work in (first, second))
    return bool(ours and theirs and plain_name(ours["name"]) == plain_name(theirs["name"])) and not first.is_notice


def _is_misspelt(first: str, second: str) -> bool:
    """Word by word, since two long titles may differ in just the short word that matters."""
    ours, theirs = _words(first), _words(second)
    pairs = [pair for pair in zip(ours, theirs, strict=False) if pair[0] != pair[1]]
    return len(ours) == len(theirs) > 2 * len(pairs) and all(_is_typo(*pair) for pair in pairs)


def _is_typo(first: str, second: str) -> bool:
    """A prefix makes another word: supervised and unsupervised."""
    return first[:2] == second[:2] and fuzz.ratio(first, second) >= _SAME_WORD


def _overlap(first: str, second: str) -> float:
    ours, theirs = set(_words(first)), set(_words(second))
    return 2 * len(ours & theirs) / (len(ours) + len(theirs)) if ours and theirs else 0.0


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text.casefold().replace("-", "")) if word not in _FUNCTION_WORDS]
