"""People, institutions and venues, in the forms under which they are merged."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_domain.parsed import Header, ParsedDocument
from citeloom_domain.text.names import person_forms
from citeloom_extractor.evidence.byline import institutions, venue


def venue_of(printed):
    return venue(ParsedDocument(reader="text", text="", header=Header(venue=printed)))


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Maren T. Oskeby", ("M. Oskeby", "Maren Oskeby")),
        ("Maren Oskeby, Jr.", ("M. Oskeby", "Maren Oskeby")),
        ("M.T. Oskeby", ("M. Oskeby", None)),
        ("王芳", ("王芳", None)),
    ],
)
def test_a_person_is_filed_under_their_initial(name, forms):
    assert person_forms(name) == forms


@pytest.mark.parametrize(
    ("affiliation", "names"),
    [
        ("Department of Botany, Univ. of Withy Cross, Fenland", ["University of Withy Cross"]),
        ("Reed Lab, The Withy Cross University, Fenland", ["Withy Cross University"]),
        ("Kestrel Valley Research Institute (KVRI), Fenland", ["KVRI"]),
        ("Sluice Technologies Co., Ltd", ["Sluice Technologies"]),
        ("Sluiceworks, Fenland", ["Sluiceworks"]),
    ],
)
def test_an_affiliation_names_its_institution(affiliation, names):
    assert [place.name for place in institutions(affiliation)] == names


@pytest.mark.parametrize(
    ("printed", "series"),
    [
        ("CALP 2021", ("CALP", None)),
        (
            "Proceedings of the 12th Conference on Archival Papers (Long Papers)",
            ("Conference on Archival Papers", None),
        ),
        ("3rd Conference on Archival Papers (CAP 2019)", ("CAP", "Conference on Archival Papers")),
    ],
)
def test_a_venue_is_its_series(printed, series):
    found = venue_of(printed)
    assert (found.name, found.expansion) == series


@given(st.text("Univ. Ltd,The (AB)2019;-", max_size=50))
def test_any_text_gives_names_or_nothing(text):
    assert all(place.name for place in [*institutions(text), *filter(None, [venue_of(text)])])
    assert person_forms(text)[0] or not text.strip()
