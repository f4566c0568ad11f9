"""The fields of a paper's header, as a user may type or paste them."""

from contextlib import suppress
from datetime import date
from typing import Annotated
from urllib.parse import unquote

import regex
from pydantic import AfterValidator, StringConstraints

from citeloom_domain.text.identifiers import find_arxiv_id, find_doi
from citeloom_domain.text.names import plain_name
from citeloom_query_api.base.fields import MAX_NAME_LENGTH

MAX_AUTHORS = 5000
MAX_TITLE_LENGTH = 1000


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
