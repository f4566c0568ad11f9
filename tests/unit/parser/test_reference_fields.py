"""One entry in, its fields out."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_parser.paper.references.authors import usual_order
from citeloom_parser.paper.references.fields import read_reference

TITLE = "Counting herons from sluice gates"
FULL, SHORT = ["Maren Oskeby", "Tobin Reed"], ["M. Oskeby", "T. Reed"]
STYLES = {
    "acl": ("{g} {f} and {G} {F}. {y}. {t}. In Fen Letters, pages 11–19.", "full"),
    "natbib": ("{g} {f} and {G} {F}. {t}. Fen Letters, 4(2):1911–1919, {y}.", "full"),
    "chicago": ("{f}, {g}, and {G} {F}. {y}. “{t}.” Fen Letters 4 (2): 11–19.", "full"),
    "mla": ('{f}, {g}, and {G} {F}. "{t}." Fen Letters, vol. 4, no. 2, {y}, pp. 11-19.', "full"),
    "apa": ("{f}, {i}., & {F}, {I}. ({y}). {t}. Fen Letters, 4(2), 11–19.", "short"),
    "harvard": ("{f}, {i}. and {F}, {I}. ({y}) ‘{t}’, Fen Letters, 4(2), pp. 11–19.", "short"),
    "vancouver": ("{f} {i}, {F} {I}. {t}. Fen Letters. {y};4(2):11-9.", "short"),
    "springer": ("{f} {i}, {F} {I} ({y}) {t}. Fen Letters 4:11–19", "short"),
    "nature": ("{f}, {i}. & {F}, {I}. {t}. Fen Letters 4, 11–19 ({y}).", "short"),
    "acs": ("{f}, {i}.; {F}, {I}. {t}. Fen Letters {y}, 4, 11–19.", "short"),
    "ieee": ("{i}. {f} and {I}. {F}, “{t},” Fen Letters, vol. 4, no. 2, pp. 11–19, Mar. {y}.", "short"),
    "lncs": ("{f}, {i}., {F}, {I}.: {t}. In: Fen Letters. pp. 11–19 ({y})", "short"),
    "elsevier": ("{i}. {f}, {I}. {F}, {t}, Fen Letters 4 ({y}) 11–19.", "short"),
    "agu": ("{f}, {i}., and {I}. {F} ({y}), {t}, Fen Letters, 4, 11–19.", "short"),
    "copernicus": ("{f}, {i}. and {F}, {I}.: {t}, Fen Letters, 4, 11–19, {y}.", "short"),
}


def fields(entry):
    return read_reference(entry, (0, len(entry)), None, usual_order([entry]))


def typeset(style, names=FULL, title=TITLE, year=2019):
    (g, f), (other_given, other_family) = (name.split(" ", 1) for name in names)
    parts = {"g": g, "f": f, "i": g[0], "G": other_given, "F": other_family, "I": other_given[0]}
    return STYLES[style][0].format(t=title, y=year, **parts)


@pytest.mark.parametrize("style", STYLES)
def test_each_style_gives_the_same_fields(style):
    found = fields(typeset(style))
    assert found.authors == (FULL if STYLES[style][1] == "full" else SHORT)
    assert (found.title, found.year, found.venue) == (TITLE, 2019, "Fen Letters")


NAMES = st.builds(
    "{} {}".format,
    st.sampled_from(["Maren", "Émile", "Nkechi", "Bo"]),
    st.sampled_from(["Oskeby", "Ng", "O’Marrow", "Reed-Quennell", "van der Sluis", "Żuraw", "McFen"]),
)
TITLES = st.lists(st.sampled_from("herons of the 3D peat-free marsh: in winter".split()), min_size=2, max_size=9)  # noqa: SIM905


@given(st.sampled_from(sorted(STYLES)), st.tuples(NAMES, NAMES), TITLES, st.integers(1850, 2035))
def test_what_a_style_prints_reads_back(style, names, words, year):
    title = f"Counting {' '.join(words)} pools"
    found = fields(typeset(style, names, title, year))
    assert [name.split(" ", 1)[1] for name in found.authors] == [name.split(" ", 1)[1] for name in names]
    assert (found.title, found.year) == (title, year)


@given(st.text("AB ab.,;:()[]“”-&019/é等", max_size=80))
def test_any_text_gives_only_fields_that_it_holds(entry):
    found = fields(entry)
    assert all(set(field) <= set(entry) for field in (found.title, found.venue, found.doi) if field)
    assert found.year is None or str(found.year) in entry


@pytest.mark.parametrize(
    ("entry", "venue"),
    [
        ("M. Oskeby and T. Reed, Fen. Rev. D 53, 2236 (1996).", "Fen. Rev. D"),
        ("Oskeby M., Reed T., 1996, FenJ, 53, 2236", "FenJ"),
        ("Oskeby, M.; Reed, T. Mire Chem. Soc. 1996, 53, 2236.", "Mire Chem. Soc"),
    ],
)
def test_physics_and_chemistry_styles_have_no_title(entry, venue):
    found = fields(entry)
    assert (found.authors, found.title, found.year) == (SHORT, None, 1996)
    assert (found.venue, found.locator) == (venue, "53:2236")


@pytest.mark.parametrize(
    ("tail", "field", "value"),
    [
        ("(doi:10.5555/S01(00)12-4)", "doi", "10.5555/s01(00)12-4"),
        ("https://doi.org/10.5555/ fen.2031. URL x", "doi", "10.5555/fen.2031"),
        ("arXiv preprint arXiv:2103.01234v2.", "arxiv_id", "2103.01234"),
        ("[hep-ph/9501001].", "arxiv_id", "hep-ph/9501001"),
        ("URL https://example.org/fen/ notes.", "url", "https://example.org/fen/notes"),
    ],
)
def test_ids_are_whole_and_never_taken_for_the_year(tail, field, value):
    found = fields(f"M. Oskeby. {TITLE}, 2019. {tail}")
    assert (getattr(found, field), found.year, found.title) == (value, 2019, TITLE)


def test_an_organisation_may_be_the_author():
    found = fields(f"Board of Fen Wardens (2019b). {TITLE}.")
    assert (found.authors, found.year_letter, found.title) == (["Board of Fen Wardens"], "b", TITLE)


def test_a_chinese_entry():
    found = fields("林小苇,周大泽.湿地苍鹭的计数方法[J].沼泽学报,2015,51(19):114-118.")
    assert (found.authors, found.title, found.venue) == (["林小苇", "周大泽"], "湿地苍鹭的计数方法", "沼泽学报")
