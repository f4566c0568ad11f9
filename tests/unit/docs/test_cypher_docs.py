"""The Cypher reference is written on demand, so its script must follow the query files."""

import pytest

from citeloom_common.graph.store import Query
from scripts.write_cypher_docs import ROOT, SOURCES, describe, render


def test_every_listed_query_can_be_described():
    assert all(list(ROOT.glob(pattern)) for pattern in SOURCES)
    assert render().count("\n### ") > 40


def test_a_query_is_shown_with_its_purpose_and_the_parameters_that_it_takes():
    statement = "MATCH (n {workspace: $workspace}) RETURN n LIMIT $limit"

    assert describe(Query("some_nodes", f"// Ignores $after.\n{statement}")) == (
        "### some_nodes\n\nIgnores `$after`.\n\n```\n:param {workspace: 'default', limit: 100}\n```\n\n"
        f"```cypher\n{statement};\n```\n"
    )


def test_a_parameter_must_be_explained():
    with pytest.raises(SystemExit, match=r"takes \$tide"):
        describe(Query("tides", "RETURN $tide"))
