"""The parts that make a document a paper."""

import re

from pydantic import BaseModel

from citeloom_domain.parsed.spans import Extent

REFERENCES_HEADING = re.compile(
    r"[\W_]{0,4}(?:(?:[\dIVX]{1,4}|[A-Z])\.? ?)??(?:(?:supplementary|supplemental|additional|methods|main) )?"
    r"(?:r ?eferences?(?: and notes| cited| list)?|notes and references|bibliograph(?:y|ie)|bibliograf[ií]a"
    r"|(?:literature|works) cited|cited literature|literatur(?:verzeichnis)?|références|refer[eê]ncias"
    r"|(?:список )?литератур[аы]|参 ?考 ?文 ?献|참고 ?문헌)[\W_]{0,4}",
    re.IGNORECASE,
)


class Author(BaseModel):
    name: str
    start: int
    end: int
    affiliations: list[str] = []


class Header(BaseModel):
    authors: list[Author] = []
    # As precise as the document gives it: 2021, 2021-05 or 2021-05-10.
    date: str | None = None
    venue: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    abstract: Extent | None = None


class Section(BaseModel):
    """It runs from its heading to the next heading of any level."""

    title: str
    number: str | None
    level: int
    start: int
    end: int
    # An index into the document's sections.
    parent: int | None = None
    appendix: bool = False


class Reference(BaseModel):
    """One entry of the reference list. Where a float interrupts it, its extent is the part before the float."""

    start: int
    end: int
    # Its number or tag, in a list that has them.
    label: str | None = None
    authors: list[str] = []
    title: str | None = None
    year: int | None = None
    # The "a" of "2019a".
    year_letter: str | None = None
    venue: str | None = None
    # Its volume and first page, which tell apart entries that have no title.
    locator: str | None = None
    doi: str | None = None
    arxiv_id: str | None = None
    url: str | None = None


class Citation(BaseModel):
    """One citation of one entry. Those of a group or range share their marker's extent."""

    # An index into the document's references.
    reference: int
    start: int
    end: int
    # In a table, its row.
    sentence: Extent
