"""A reference manager's entry for one document, in CSL's terms, and the header fields that a user may type."""

from contextlib import suppress
from datetime import date
from typing import Annotated, Any, Literal, NamedTuple
from urllib.parse import unquote

import regex
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from citeloom_domain.fields import MAX_NAME_LENGTH
from citeloom_domain.text.identifiers import find_arxiv_id, find_doi
from citeloom_domain.text.names import plain_name

MAX_AUTHORS = 5000
MAX_TITLE_LENGTH = 1000
MAX_LABELS = 500
MAX_URL_LENGTH = 2000
Kind = Literal["article-journal", "paper-conference", "chapter", "book", "thesis", "report", "webpage", "article"]


def on_one_line(text: str) -> str:
    line = " ".join(text.split())
    if not line:
        raise ValueError("it is blank")
    if regex.search(r"\p{Cc}", line):
        raise ValueError("it has a control character")
    return line


def _has_words(text: str) -> str:
    if not plain_name(text):
        raise ValueError("it has no letter or digit")
    return on_one_line(text)


def _bare_doi(text: str) -> str:
    """As a header has it, whether it was copied as a link or with its prefix."""
    if doi := find_doi(unquote(text)):
        return doi
    raise ValueError("a DOI has the form 10.1234/abc")


def _bare_arxiv_id(text: str) -> str:
    if arxiv_id := find_arxiv_id(f"arXiv:{text}"):
        return arxiv_id
    raise ValueError("an arXiv id has the form 2101.00001")


def _real_date(text: str) -> str:
    with suppress(ValueError):
        if regex.fullmatch(r"[12]\d{3}(-\d\d){0,2}", text) and date.fromisoformat(f"{text}-01-01"[:10]):
            return text
    raise ValueError("a date has the form 2021, 2021-05 or 2021-05-10")


Name = Annotated[str, StringConstraints(max_length=MAX_NAME_LENGTH), AfterValidator(_has_words)]
Title = Annotated[str, StringConstraints(max_length=MAX_TITLE_LENGTH), AfterValidator(_has_words)]
Date = Annotated[Name, AfterValidator(_real_date)]
Doi = Annotated[Name, AfterValidator(_bare_doi)]
ArxivId = Annotated[Name, AfterValidator(_bare_arxiv_id)]
Line = Annotated[str, StringConstraints(max_length=MAX_NAME_LENGTH), AfterValidator(on_one_line)]


class KindNames(NamedTuple):
    """The first of each is the one that is written."""

    bibtex: tuple[str, ...]
    ris: tuple[str, ...]


# Any other is an `article`, which in CSL is a work that stands alone, such as a preprint.
KINDS: dict[Kind, KindNames] = {
    "article-journal": KindNames(("article",), ("JOUR", "EJOUR", "JFULL", "MGZN")),
    "paper-conference": KindNames(("inproceedings", "conference"), ("CONF", "CPAPER")),
    "chapter": KindNames(("incollection", "inbook"), ("CHAP", "ECHAP")),
    "book": KindNames(("book", "collection", "proceedings"), ("BOOK", "EBOOK", "EDBOOK")),
    "thesis": KindNames(("phdthesis", "mastersthesis", "thesis"), ("THES",)),
    "report": KindNames(("techreport", "report"), ("RPRT",)),
    "article": KindNames(("misc",), ("GEN",)),
    "webpage": KindNames(("misc", "online", "electronic", "www"), ("ELEC", "BLOG", "ICOMM")),
}


def _each_once(labels: list[str]) -> list[str]:
    """In one order, so that an export which only shuffles them is no change."""
    return sorted({label.casefold(): label for label in reversed(labels)}.values(), key=str.casefold)


Labels = Annotated[list[Line], Field(max_length=MAX_LABELS), AfterValidator(_each_once)]


class Person(BaseModel):
    model_config = ConfigDict(extra="forbid")

    family: Name = Field(description="Or the whole name of a body.")
    given: Name | None = None
    suffix: Name | None = None

    def __str__(self) -> str:
        return " ".join(filter(None, (self.given, self.family, self.suffix)))


class CatalogueEntry(BaseModel):
    """What is given ranks above what was read from the file, and below a correction by hand."""

    # The title is the published schema name.
    model_config = ConfigDict(extra="forbid", title="Entry")

    citation_key: Line | None = None
    kind: Kind | None = None
    title: Title | None = None
    authors: list[Person] = Field([], max_length=MAX_AUTHORS)
    editors: list[Person] = Field([], max_length=MAX_AUTHORS)
    date: Date | None = Field(None, description="2021, 2021-05 or 2021-05-10.")
    venue: Name | None = None
    volume: Line | None = None
    issue: Line | None = None
    pages: Line | None = None
    publisher: Line | None = None
    doi: Doi | None = None
    arxiv_id: ArxivId | None = None
    url: Annotated[str, StringConstraints(max_length=MAX_URL_LENGTH), AfterValidator(on_one_line)] | None = None
    collections: Labels = Field([], description="A slash parts a collection from one within it.")
    tags: Labels = []

    @property
    def year(self) -> int | None:
        return int(self.date[:4]) if self.date else None

    def header_fields(self) -> dict[str, Any]:
        """A year alone leaves the file's own date, which may say more."""
        date = self.date if self.date != str(self.year) else None
        fields = {"authors": list(map(str, self.authors)), "year": self.year, "date": date}
        fields |= self.model_dump(include={"title", "venue", "doi", "arxiv_id"})
        return {name: value for name, value in fields.items() if value}
