"""Which records name the same paper."""

from itertools import permutations

from citeloom_domain.parsed import Reference
from citeloom_domain.research.paper_keys import PaperKeys, keys_of_reference
from citeloom_domain.research.works import Publication
from citeloom_domain.resolution.papers import RecordGroup, choose_papers


def cited(source="doc", **fields):
    return RecordGroup(keys_of_reference(source, Reference(start=0, end=1, **fields)), is_header=False)


def count_papers(*records):
    return len(set(choose_papers(records).values()))


def test_an_id_and_a_title_join_references_in_any_order():
    records = [
        cited(title="Counting herons from sluice gates"),
        cited(title="Counting Herons from Sluice-Gates", doi="10.5555/fen"),
        cited(authors=["M. Oskeby"], doi="10.5555/fen"),
    ]
    assert len({key for order in permutations(records) for key in choose_papers(order).values()}) == 1


def test_a_short_title_needs_its_author_too():
    first, same, other = (
        cited(title="Wading birds", authors=[name]) for name in ("M. Oskeby", "Maren Oskeby", "B. Ng")
    )
    assert (count_papers(first, same), count_papers(first, other)) == (1, 2)


def test_untitled_references_are_told_apart_by_where_they_appeared():
    place = {"authors": ["M. Oskeby"], "year": 1996, "venue": "Fen. Rev. D"}
    first = cited("one", locator="53:11", **place)
    assert count_papers(first, cited("two", locator="53:11", **place)) == 1
    assert count_papers(first, cited("two", locator="54:70", **place)) == 2


def test_a_reference_with_a_wrong_id_does_not_merge_two_library_papers():
    herons = RecordGroup(PaperKeys("doi", None, "herons", "heron title"), is_header=True)
    eels = RecordGroup(PaperKeys(None, None, "eels", "eel title"), is_header=True)
    muddled = RecordGroup(PaperKeys("doi", None, "eels", "eel title"), is_header=False)
    assert choose_papers([herons, eels, muddled]) == {herons: "herons", eels: "eels", muddled: "herons"}


def test_a_reference_with_a_typo_finds_its_paper_and_the_user_can_join_any_other():
    def record(key, title, is_header=False):
        return RecordGroup(PaperKeys(None, None, key, None), is_header, "oskeby", Publication(title, ("oskeby",), 2019))

    paper = record("paper", "Counting herons from sluice gates", is_header=True)
    typo, other = record("typo", "Countng herons from sluice gates"), record("other", "Counting eels from sluice gates")

    assert choose_papers([typo, other, paper]) == {paper: "paper", typo: "paper", other: "other"}
    assert set(choose_papers([typo, other, paper], [{"other", "paper"}]).values()) == {"paper"}


def test_a_version_may_have_another_first_author_and_a_second_erratum_is_no_version():
    def header(key, title, *authors):
        return RecordGroup(PaperKeys(None, None, key, title), True, authors[0], Publication(title, authors, 2019))

    title = "Counting herons from sluice gates"
    assert count_papers(header("a", title, "oskeby", "reed"), header("b", title, "reed", "oskeby")) == 1
    assert count_papers(header("a", title, "oskeby"), header("b", title, "reed")) == 2
    assert count_papers(*(header(key, f"Erratum: {title}", "oskeby") for key in "ab")) == 2
