"""Header corrections as people type and paste them."""

import pytest
from pydantic import ValidationError

from citeloom_query_api.library.edits.requests import HeaderFields


@pytest.mark.parametrize(
    ("field", "typed", "stored"),
    [
        ("doi", " https://doi.org/10.5555%2FFen-2031 ", "10.5555/fen-2031"),
        ("arxiv_id", "https://arxiv.org/pdf/2003.01234v2.pdf", "2003.01234"),
        ("arxiv_id", "arXiv:2003.01234v2 [cs.CL]", "2003.01234"),
        ("authors", ["Oskeby, Maren", "Tobin Reed, Jr."], ["Maren Oskeby", "Tobin Reed, Jr."]),
        ("title", "Counting\n  Herons", "Counting Herons"),
        ("date", "2021-05", "2021-05"),
    ],
)
def test_a_field_is_stored_as_a_header_would_have_it(field, typed, stored):
    assert getattr(HeaderFields(**{field: typed}), field) == stored


@pytest.mark.parametrize(
    "fields",
    [
        {"arxiv_id": "hello"},
        {"doi": "10"},
        {"date": "2021-02-31"},
        {"date": "2022", "year": 2019},
        {"title": "A\x1b[2J"},
    ],
)
def test_what_cannot_be_meant_is_refused(fields):
    with pytest.raises(ValidationError):
        HeaderFields(**fields)
