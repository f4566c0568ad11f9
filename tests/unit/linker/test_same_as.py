"""Which node of the library a name in memory stands for."""

import pytest

from citeloom_domain.resolution.memory import SOLE, MemoryName
from citeloom_domain.resolution.same_as import LibraryNode, choose_library_node

TITLE = "Counting herons from sluice gates"


@pytest.mark.parametrize(
    ("memory", "library_type", "is_linked"),
    [
        (MemoryName("id", "Quillnet", "thing"), "Method", True),
        (MemoryName("id", "Quillnet", "place"), "Method", True),
        (MemoryName("id", "Marlby", "place", contexts=frozenset({f"{SOLE}home"})), "Dataset", False),
        (MemoryName("id", "Tavi", "person"), "Method", False),
        (MemoryName("id", "heron", "thing"), "Method", False),
        (MemoryName("id", "Maren Oskeby", "person"), "Author", True),
        (MemoryName("id", "Maren Oskeby", "organisation", contexts=frozenset({f"{SOLE}employer"})), "Author", False),
        (MemoryName("id", "Oskeby", "person"), "Author", False),
        (MemoryName("id", TITLE.lower(), "thing"), "Paper", True),
    ],
)
def test_a_name_is_linked_only_where_its_kind_and_spelling_fit(memory, library_type, is_linked):
    candidate = LibraryNode("node", library_type, memory.name)
    assert choose_library_node(memory, [candidate]) == ("node" if is_linked else None)


def test_a_name_that_two_nodes_fit_is_linked_to_neither():
    method, dataset = LibraryNode("a", "Method", "Heron"), LibraryNode("b", "Dataset", "Heron")
    assert choose_library_node(MemoryName("id", "Heron", "thing"), [method, dataset]) is None


def test_a_paper_is_named_only_by_the_title_that_it_is_shown_under():
    assert choose_library_node(MemoryName("id", TITLE, "thing"), [LibraryNode("a", "Paper", "Counting egrets")]) is None
