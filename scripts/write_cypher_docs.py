"""Write build/cypher.md, a reference of the read queries, from the query files. `make docs` runs this."""

import re
from itertools import takewhile
from pathlib import Path

from citeloom_common.graph.store import Query, read_queries

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "build/cypher.md"
API = "services/query-api/src/citeloom_query_api"
SOURCES = (
    f"{API}/library/analyses/*.cypher",
    "libs/common/src/citeloom_common/records/results.cypher",
    f"{API}/library/papers/*.cypher",
    f"{API}/library/entities.cypher",
    f"{API}/answering/ask/lookups/*.cypher",
)
# A file with one of these names is known by its folder.
GENERAL_NAMES = ("records",)
# A value to start from, and the meaning. One name means the same in every query.
PARAMETERS = {
    "workspace": ("'default'", "The workspace's name"),
    "hidden": ("[]", "The ids of documents to leave out. The API gives those that are being erased"),
    "after": ("['']", "The `sort_key` of the last row of the page before"),
    "with_links": ("true", "Whether to say which result each one quotes, and which corrects it"),
    "limit": ("100", "The most rows to return"),
    "id": ("'…'", "A node's id, as the API shows it"),
    "ids": ("['…']", "Several of those"),
    "first": ("'paper_…'", "A paper's id"),
    "second": ("'paper_…'", "Another paper's id"),
    "paper_ids": ("['paper_…']", "Papers' ids, or null to choose by none"),
    "groups": ("[['paper_…']]", "Lists of papers' ids"),
    "document_id": ("'doc_…'", "The first of a paper's `document_ids`"),
    "source_id": ("'doc_…'", "A document's id"),
    "header_id": ("'header_…'", "A paper's `header_id`"),
    "key": ("'…'", "A paper's id without `paper_`"),
    "name_key": ("'…'", "A name's hash: the `name_key` of an entity or a mention"),
    "name_keys": ("['…']", "Several of those"),
    "family_key": ("'…'", "An entity's `family_key`, which its sizes and versions share"),
    "family_keys": ("null", "The `family_key` of some datasets, or null to choose by none"),
    "method_ids": ("null", "Methods' ids, or null for all methods"),
    "tenths": ("[]", "Values times ten, as whole numbers"),
    "type": ("'Method'", "Method, Dataset, Metric, Task, Author, Institution or Venue"),
    "types": ("['contradicts', 'beaten']", "Those, or supports, qualifies, misquotes, quotes, reproduces, corrects"),
    "records": ("[]", "Each `record` that `draft_records` returns"),
    "terms": ("['…']", "A method's `terms`"),
    "min_shared": ("5", "How many terms two methods must share"),
    "min_citations": ("2", "How many of the library's papers must cite a work"),
    "in_library": ("true", "False for works that are only cited"),
    "with_stubs": ("false", "Whether to include works that are only cited"),
    "down": ("false", "True for descendants and citers, false for ancestors and references"),
}
INTRODUCTION = """\
# Cypher queries

These are the read queries behind Ask, the analyses, results, papers and entities, as the server runs them. Some routes
finish the work in Python: leaderboards, PageRank, bridge authors, gaps and the citation check's scores. The
pipeline's own statements are left out.

## Running them

`citeloom status` prints the address and password of the local Neo4j. Connect with cypher-shell, Neo4j Browser or a
driver, as the user `neo4j`. Set a query's parameters with the `:param` line above it, replacing each `…`, then run it.
Only read: the pipeline derives this graph, and does not notice a change made by hand.

Every node of a workspace has the label `Item`, and its `workspace` and `id` are unique together. This finds ids:

```cypher
MATCH (n:Paper|Entity {workspace: 'default'})
WHERE toLower(coalesce(n.title, n.name)) CONTAINS 'quillnet'
RETURN n.id, labels(n), coalesce(n.title, n.name) AS name, n.family_key, n.document_ids, n.header_id;
```
"""


def render() -> str:
    files = {path: _reads_in(path) for pattern in SOURCES for path in sorted(ROOT.glob(pattern))}
    queries = [query for named in files.values() for query in named.values()]
    parts = [INTRODUCTION, _contents(files), _glossary(queries)]
    for path, named in files.items():
        source = path.relative_to(ROOT).as_posix()
        parts += [f"## {_title(path)}\n\nFrom [`{path.parent.name}/{path.name}`](../{source}).\n"]
        parts += map(describe, named.values())
    return "\n".join(parts)


def _reads_in(path: Path) -> dict[str, Query]:
    return {name: query for name, query in read_queries(path).items() if query.only_reads}


def _title(path: Path) -> str:
    name = path.parent.name if path.stem in GENERAL_NAMES else path.stem
    return (f"Ask about {path.stem}" if path.parent.name == "lookups" else name).replace("_", " ").capitalize()


def _contents(files: dict[Path, dict[str, Query]]) -> str:
    lines = ["## Contents\n", "| Subject | Queries |", "|---|---|"]
    for path, named in files.items():
        links = ", ".join(f"[`{name}`](#{name})" for name in named)
        lines.append(f"| [{_title(path)}](#{_title(path).lower().replace(' ', '-')}) | {links} |")
    return "\n".join(lines) + "\n"


def _glossary(queries: list[Query]) -> str:
    used = {name for query in queries for name in parameters(query)}
    rows = (f"| `${name}` | {meaning} |\n" for name, (_, meaning) in PARAMETERS.items() if name in used)
    return "## Parameters\n\n| Name | Meaning |\n|---|---|\n" + "".join(rows)


def _split(query: Query) -> tuple[str, str]:
    """Its purpose, which is its opening comment, and the statement."""
    lines = query.text.splitlines()
    comment = list(takewhile(lambda line: line.startswith("//"), lines))
    return "\n".join(line.removeprefix("//").strip() for line in comment), "\n".join(lines[len(comment) :])


def parameters(query: Query) -> list[str]:
    return list(dict.fromkeys(re.findall(r"\$(\w+)", _split(query)[1])))


def describe(query: Query) -> str:
    purpose, statement = _split(query)
    if unknown := [name for name in parameters(query) if name not in PARAMETERS]:
        raise SystemExit(f"{query.name} takes ${unknown[0]}. Add it to PARAMETERS in scripts/write_cypher_docs.py.")
    values = ", ".join(f"{name}: {PARAMETERS[name][0]}" for name in parameters(query))
    # Between two bare dollar signs, Markdown would be shown as mathematics.
    purpose = re.sub(r"(?<!`)\$\w+", r"`\g<0>`", purpose)
    blocks = (f"### {query.name}", purpose, f"```\n:param {{{values}}}\n```", f"```cypher\n{statement};\n```")
    return "\n\n".join(filter(None, blocks)) + "\n"


if __name__ == "__main__":
    PAGE.parent.mkdir(exist_ok=True)
    PAGE.write_text(render(), encoding="utf-8", newline="\n")
    print(f"Wrote {PAGE.relative_to(ROOT)}")
