"""Which node of the library a name in memory stands for."""

import pytest

from citeloom_domain.resolution.same_as import LibraryNode, MemoryName, choose_library_node

TITLE = "Counting herons from sluice gates"


@pytest.mark.parametrize(
    ("memory", "library_type", "is_linked"),
    [
        (MemoryName("Quillnet", "thing"), "Method", True),
        (MemoryName("Quillnet", "place"), "Method", True),
        (MemoryName("Marlby", "place", is_sole_value=True), "Dataset", False),
        (MemoryName("Tavi", "person"), "Method", False),
        (MemoryName("heron", "thing"), "Method", False),
        (MemoryName("Maren Oskeby", "person"), "Author", True),
        (MemoryName("Maren Oskeby", "organisation"), "Author", False),
        (MemoryName("Oskeby", "person"), "Author", False),
        (MemoryName(TITLE.lower(), "thing"), "Paper", True),
    ],
)
def test_a_name_is_linked_only_where_its_kind_and_spelling_fit(memory, library_type, is_linked):
    candidate = LibraryNode("node", library_type, memory.name)
    assert choose_library_node(memory, [candidate]) == ("node" if is_linked else None)


def test_a_name_that_two_nodes_fit_is_linked_to_neither():
    method, dataset = LibraryNode("a", "Method", "Heron"), LibraryNode("b", "Dataset", "Heron")
    assert choose_library_node(MemoryName("Heron", "thing"), [method, dataset]) is None


def test_a_paper_is_named_only_by_the_title_that_it_is_shown_under():
    assert choose_library_node(MemoryName(TITLE, "thing"), [LibraryNode("a", "Paper", "Counting egrets")]) is None
