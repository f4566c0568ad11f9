"""Splitting one entry into authors, year, title, venue and ids."""

from collections.abc import Sequence

import regex

from citeloom_domain.parsed import Extent, Reference
from citeloom_domain.text.identifiers import find_arxiv_id, find_doi, find_url, without_identifiers
from citeloom_parser.paper.references.authors import Authors, Order, read_authors

_YEAR = r"(?P<year>(?:1[6-9]|20)\d\d)(?P<letter>[a-z])?"
YEAR = regex.compile(rf"(?<![\d/–-]|\d\.){_YEAR}(?![\d\p{{L}}]|[–-]\d{{3}}|\.\d)")
_BRACKETED_YEAR = regex.compile(rf"\((?:\p{{L}}+\.? )?{_YEAR}\)")
_YEAR_FIRST = regex.compile(
    rf"[.,:; ]*(?:[(\[]{_YEAR}[^()\[\]]{{0,24}}[)\]]|{_YEAR}(?=[.,:; ]|\p{{Lu}})|\(?(?:n\.d\.|in press|forthcoming)\)?)"
)
_ACCESS_DATE = regex.compile(r"\b(?:accessed|retrieved|cited)\b", regex.IGNORECASE)
_SAME_AUTHORS = regex.compile(r"[-–—_]{2,}|—")
# A change to italics may swallow the spaces around it.
_CRAMPED_OTHERS = regex.compile(r"(?<=\b\p{Lu}{1,3})et al\. ?")
_EMPHASIS = regex.compile(r"\*+|(?<!\S)_|_(?![^\s.,])")
_QUOTED = regex.compile(r"(?:[“\"]|‘‘|``)(.{3,400}?)(?:[”\"]|’’|'')(?=[ ,.]|$)|[‘'](.{3,400}?)[’'](?=[,.]|(?<=[,.]’))")
# A title may also merely begin with a quotation.
_AFTER_QUOTED_TITLE = regex.compile(r"(?<=[,.?][”\"’']{1,2})|[,.]|$| (?:in |\p{Lu}|\()")
# "[J]" and "[EB/OL]" give the kind of work in Chinese lists.
_TITLE_END = regex.compile(
    r"(?<!\b(?:vs|[Nn]o|St|Dr|Mr|e\.g|i\.e|U\.S|spp?|subsp)|(?:^| )\p{Lu}(?=\. \p{Ll}))\.(?= |$|(?<=\p{Ll}{2}\.)\p{Lu})"
    r"|(?<=[?!]) (?=In[: ]|arXiv|CoRR|Proc|(?:\p{Lu}[\p{L}.]*,? |of |and |the |for |in |on |& ){1,12}\(?\d)"
    r"|,? [Ii]n: |, in (?=\p{Lu})|, (?=arXiv|(?:19|20)\d\d[a-z]?(?:\.|$))"
    r"| \((?:[^()]{3,80}, )?(?:19|20)\d\d\)| ?\[ ?[A-Z/ ]{1,7}\]|。"
    # A comma alone, before a journal with its volume and pages.
    r"|, (?=(?:\p{Lu}[\p{L}.-]*+ ?|of |and ){1,8}, \d+(?:\(\d+\))?, \p{Lu}?\d)"
)
_COMMA_END = regex.compile(r", (?=\p{Lu}|\d)")
_JOURNAL_AND_VOLUME = regex.compile(
    r"(?P<name>(?:\p{Lu}[\p{L}&]*+(?:\. ?| |(?=,))|(?:of|and|the|&) ){1,8}),? ?(?:vol\. ?)?\(?\p{Lu}?\d++(?![\p{L}-])"
    r"(?= ?[,:(;)]| \d|\.?$)"
)
_JOURNAL_ABBREVIATION = regex.compile(r"\p{Lu}|Astron|Biol|Chem|Commun|Lett|Mater|Math|Med|Mod|Phys|Res|Rev|Sci|Trans")
_NO_TITLE = regex.compile(
    r"[\[(\d]*+(?:$|\.)|\p{Lu}{3,6}\d\d ?\(|\[|arXiv\b(?! \p{Ll}+ \p{Ll})|[Ii]n (?:Proc|press)|preprint|doi\b|URL\b"
)
_VENUE_START = regex.compile(
    r"(?:\[[A-Z/ ]{1,7}\]|[\s.,:;/?!”])*(?:[Ii]n:? (?:[^:]{0,200}?(?:\([Ee]ds?\.?\)|editors?)[.,:]? )?)?"
)
_VENUE_END = regex.compile(
    r"[,.:;]? ?\(?\b(?:pages?|pp?|[Vv]ol(?:ume)?|no|URL|doi|DOI|ISBN|ISSN|Available|Retrieved)\b(?=[.: ]|$)"
    r"|[,.;:] ?\(?\d|(?<!the|of|In) \(?\d+(?=[,.:;()–-]| ?\(| \d|$)"
    r"|(?<=\p{Ll})\d+,| ?\[|(?<=\p{Ll}{8}|\))\. (?!\p{Lu}\b|(?:\p{Lu}\p{L}*+\. ?){1,3}\d)|\($"
)
_NUMBER = regex.compile(r"\d+")
_MAX_VENUE_CHARS = 200
_MAX_TITLE_CHARS = 400
_PUNCTUATION = " .,:;"


def read_reference(
    entry: str, extent: Extent, label: str | None, order: Order, previous_authors: Sequence[str] = ()
) -> Reference:
    """`entry` is the text that follows the label."""
    plain = _CRAMPED_OTHERS.sub(" et al. ", _EMPHASIS.sub("", entry), count=1)
    dash = _SAME_AUTHORS.match(plain)
    authors = Authors(list(previous_authors), dash.end()) if dash else read_authors(plain, order)
    rest = without_identifiers(plain[authors.end :])
    dated = _YEAR_FIRST.match(rest)
    title, tail = _split_title(rest[dated.end() if dated else 0 :], by_commas=not dated and rest.startswith(","))
    year = dated or _find_year(tail) or _find_year(rest)
    venue, locator = _split_venue(tail)
    return Reference(
        start=extent[0],
        end=extent[1],
        label=label,
        authors=authors.names,
        title=title,
        year=int(year["year"]) if year and year["year"] else None,
        year_letter=year["letter"] if year else None,
        venue=venue,
        locator=locator,
        doi=find_doi(entry),
        arxiv_id=find_arxiv_id(entry),
        url=find_url(entry),
    )


def _find_year(text: str) -> regex.Match[str] | None:
    """A year in brackets is certain. Of the others, earlier ones tend to be part of a venue's name."""
    years = list(YEAR.finditer(_ACCESS_DATE.split(text, maxsplit=1)[0]))
    return _BRACKETED_YEAR.search(text) or (years[-1] if years else None)


def _split_title(text: str, *, by_commas: bool) -> tuple[str | None, str]:
    """The title and what follows it. In some styles only a comma parts them."""
    text = text.lstrip(_PUNCTUATION)
    quoted = _QUOTED.match(text)
    if quoted and _AFTER_QUOTED_TITLE.match(text, quoted.end()):
        return (quoted[1] or quoted[2]).strip(_PUNCTUATION), text[quoted.end() :]
    if _NO_TITLE.match(text) or _is_journal(text):
        return None, text
    ends = (_TITLE_END.search(text), _COMMA_END.search(text) if by_commas else None)
    end = min((found.start() for found in ends if found), default=len(text))
    return text[: min(end, _MAX_TITLE_CHARS)].strip(_PUNCTUATION) or None, text[end:]


def _is_journal(text: str) -> bool:
    """Whether no title comes first, as in "Phys. Rev. 85, 11". By contrast, "Wading Birds. Nature 85, 11" has one."""
    found = _JOURNAL_AND_VOLUME.match(text)
    if not found:
        return False
    first, stop, _ = found["name"].partition(".")
    words = first.split()
    if not stop:
        return not YEAR.fullmatch(found[0].rpartition(" ")[2]) or _NUMBER.search(text, found.end()) is not None
    return len(words) == 1 or _JOURNAL_ABBREVIATION.fullmatch(words[-1]) is not None


def _split_venue(tail: str) -> tuple[str | None, str | None]:
    """The venue's name, and the numbers that place the work within it."""
    opening = _VENUE_START.match(tail)
    text = tail[opening.end() if opening else 0 :]
    end = found.start() if (found := _VENUE_END.search(text)) else len(text)
    name = text[: min(end, _MAX_VENUE_CHARS)].strip(f"{_PUNCTUATION}(")
    numbers = _NUMBER.findall(YEAR.sub("", text[end:]))
    has_name = sum(map(str.isalpha, name)) > 1
    return ("arXiv" if name.startswith("arXiv") else name) if has_name else None, ":".join(numbers[:2]) or None
