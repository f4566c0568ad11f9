"""Text in Markdown, LaTeX and GraphML."""

import re
from html import unescape

import networkx
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from citeloom_query_api.library.exports.graphml import as_graphml
from citeloom_query_api.library.exports.markup import as_latex, as_markdown
from citeloom_query_api.library.graph import Edge, Node

PIECES = [*"\\`*_[]()<>|&#~$%^{}!-+=.:1a \n", "<script>", "&amp;", "[a](b)", "![a](b)", "\\input{x}", "~~"]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join).filter(str.strip)


@given(TEXTS)
def test_markdown_shows_any_text_as_it_is(text):
    html = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(as_markdown(text))

    assert unescape(re.fullmatch(r"<p>([^<]*)</p>\n", html)[1]) == " ".join(text.split())


@given(TEXTS)
def test_latex_has_no_sign_or_command_of_the_texts_own(text):
    escapes = r"\{\\(?:text[a-z]+|ensuremath\{[<>]\}|[&#$%_])\}"

    assert not re.search(r"[\\{}&#$%_^~]", re.sub(escapes, "", as_latex(text)))


def test_graphml_reads_back_with_odd_text_lists_and_parallel_edges():
    title = 'Eels & <b>"Pike"</b>\x0c'
    nodes = [
        Node(id="a", type="Paper", properties={"title": title, "year": 2021, "authors": ["Ø"], "doi": None}),
        Node(id="b", type="Entity", properties={"name": "F1", "year": "n.d."}),
    ]
    edges = [Edge(type=kind, source="a", target=to, properties={}) for kind, to in zip("XYZ", "bbc", strict=True)]

    graph = networkx.parse_graphml(as_graphml(nodes, edges))

    assert (graph.nodes["a"]["label"], graph.nodes["a"]["authors"]) == (title[:-1] + "\ufffd", '["Ø"]')
    assert sorted(label for *_, label in graph.edges(data="label")) == ["X", "Y"]
