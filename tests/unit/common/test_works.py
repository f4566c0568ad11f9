"""Whether two titles name one work."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_domain.research.works import Publication, are_spellings, are_versions, corrected_title, may_be_retitled

TEAM = ("oskeby", "marrow", "reed")
ABSTRACT = "We count herons from the gates of nine sluices over three winters and find fewer each year."
PAPER = Publication("Counting Herons from Sluice Gates", TEAM, 2019, ABSTRACT)


@pytest.mark.parametrize(
    ("title", "corrected"),
    [
        ("Erratum: Counting Herons", "Counting Herons"),
        ("Corrigendum to “Counting Herons” [Fen Lett. 4 (2019) 11–19]", "Counting Herons"),
        ("Author Correction: Counting Herons", "Counting Herons"),
        ("Correction to: Counting Herons", "Counting Herons"),
        ("Counting Herons (erratum)", "Counting Herons"),
        ("ERRATUM", ""),
        ("Correction of Drift in Water Gauges", None),
        ("Correction for Drift in Water Gauges", None),
        ("Spelling Correction", None),
        ("Old Notebooks: Correction and Repair", None),
    ],
)
def test_an_erratum_is_known_by_its_title(title, corrected):
    assert corrected_title(title) == corrected


@pytest.mark.parametrize(
    ("changes", "is_version"),
    [
        ({"title": "Counting Wintering Herons from Sluices and Gates", "year": 2021}, True),
        ({"title": "Counting Herons from Sluice Gates II"}, False),
        ({"title": "Erratum: Counting Herons from Sluice Gates"}, False),
        ({"title": "Counting Eels from Sluice Gates", "abstract": "Eels pass under the gates at night."}, False),
        ({"family_names": ("oskeby", "ng", "quennell")}, False),
        ({"year": 2009}, False),
    ],
)
def test_versions_share_a_team_a_title_and_an_abstract(changes, is_version):
    assert are_versions(PAPER, PAPER._replace(**changes)) == is_version


@pytest.mark.parametrize(
    ("first", "second", "is_one"),
    [
        ("Modelling herons at sluice gates", "Modeling herons at sluice gates", True),
        ("HeronNet: Counting from gates", "HeronNet: A counter of wading birds", True),
        ("Supervised counting of herons at gates", "Unsupervised counting of herons at gates", False),
        ("Effects of salt on eel growth", "Effects of silt on eel growth", False),
    ],
)
def test_references_differ_by_a_typo_but_not_by_a_word(first, second, is_one):
    assert are_spellings(Publication(first, TEAM, 2019), Publication(second, TEAM, 2019)) == is_one


def test_a_reference_that_names_a_publication_of_its_own_is_not_taken_for_a_retitled_one():
    reference = Publication("Counting Herons with Cameras at Gates", TEAM, 2019)
    assert may_be_retitled(reference, PAPER)
    assert not may_be_retitled(reference._replace(is_placed=True), PAPER)


TITLES = st.lists(st.sampled_from(["Erratum:", "HeronNet:", "herons", "heron", "gates", "II", "2", "(", "“"])).map(
    " ".join
)
WORKS = st.builds(
    Publication, TITLES, st.sampled_from([TEAM, TEAM[:1], ()]), st.sampled_from([None, 2019, 2022]), TITLES
)


@given(WORKS, WORKS)
def test_the_rules_are_symmetric(first, second):
    assert are_versions(first, second) == are_versions(second, first)
    assert are_spellings(first, second) == are_spellings(second, first)
