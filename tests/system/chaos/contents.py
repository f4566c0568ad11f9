"""All that the stores hold for a workspace, read from the stores themselves, in a form that two runs must share.

Every label, property and edge is compared unless it is named here.
"""

import json
from collections import Counter
from datetime import UTC, datetime

from citeloom_common.process.tasks import retry_with_backoff

NODES = """
    MATCH (n:Item {workspace: $workspace}) WHERE n.id IS NOT NULL
    RETURN labels(n) AS labels, properties(n) AS properties,
           [(n)-[edge]->(other) | [type(edge), properties(edge), other.id]] AS edges
"""
# When and by which request something was written.
STAMPS = {"workspace", "generation", "correlation_id", "history", "job_id", "created_at", "changed_at", "since"}
STAMPS |= {"written_in"}
# A text's list of its closest keeps an erased one until it is next read. The edges that it decides are compared.
CLOSEST = {"closest_ids", "closest_generations", "closest_weights"}
# Bookkeeping that is absent until it has once been true, and false after that.
FLAGS = {"is_merged", "has_vector", "has_fact_vectors"}
# A source's place in the order of arrival.
ARRIVAL = {"Document": {"position"}, "Episode": {"position"}}
# What the consolidator adds, with the locks, which are also its agendas.
CONSOLIDATED_LABELS = {"Community", "Conversation", "CycleRun", "Intent", "Summary", "Lock", "MemoryOwner"}
CONSOLIDATED_EDGES = {"ASSOCIATED", "IN_COMMUNITY", "PURSUES", "SYNTHESIZED_BY"}
CONSOLIDATED_PROPERTIES = {"fresh_in", "conversation_id", "tier", "strength", "archived_at", "archive_key"}
# What was asked of a model, and paid for. What was made of its answers is compared.
SPENDING_LABELS = {"ModelReply", "Usage", "Verdict"}


async def read_contents(deployment, workspace):
    """A line for each node, edge, vector and file."""
    rows = await deployment.cypher(NODES, workspace=workspace)
    vectors = await retry_with_backoff(lambda: _vectors(deployment.stores, workspace))
    stored = await retry_with_backoff(lambda: deployment.stores.files.stored_before(datetime.now(UTC)))
    files = [f"file of {name.partition('/')[0]}" for owner, name in stored if owner == workspace]
    return Counter([*graph_lines(rows), *vectors, *files])


def differences(ours, theirs):
    return sorted([*(f"{line} +" for line in ours - theirs), *(f"{line} -" for line in theirs - ours)])


def graph_lines(rows):
    names = _names(rows)
    left_out = {row["properties"]["id"] for row in rows} - names.keys()
    for row in rows:
        if (name := names.get(row["properties"]["id"])) is None:
            continue
        yield f"node {name} {sorted(row['labels'])} {_shown(row['properties'], row['labels'])}"
        for kind, properties, target in row["edges"]:
            if kind not in CONSOLIDATED_EDGES and target not in left_out and "until" not in properties:
                yield f"edge {name} {kind} {names.get(target, target)} {_shown(properties)}"


def _names(rows):
    """What to call each node that is compared. That is its id, except in a fact's record of what was known when:
    only its present version counts, and both are named for what that says."""
    names, versions = {}, {}
    for row in rows:
        labels, node = set(row["labels"]), row["properties"]
        if "FactVersion" in labels and "expired_at" not in node:
            versions[node["id"]] = node["signature"]
            names[node["id"]] = f"version:{node['signature']}"
        elif not labels & {"Fact", "FactVersion", *CONSOLIDATED_LABELS, *SPENDING_LABELS}:
            names[node["id"]] = node["id"]
    for row in rows:
        for kind, _, target in row["edges"]:
            if kind == "HAS_VERSION" and target in versions:
                names[row["properties"]["id"]] = f"fact:{versions[target]}"
    return names


def _shown(properties, labels=()):
    hidden = {"id", "version_count"} | STAMPS | CLOSEST | CONSOLIDATED_PROPERTIES
    hidden = hidden.union(*(ARRIVAL.get(label, ()) for label in labels))
    shown = {name: value for name, value in properties.items() if name not in hidden and (value or name not in FLAGS)}
    if "Document" in labels:  # A stored file's name is made up.
        shown |= {name: shown[name].partition("/")[0] for name in ("file", "parsed_file")}
    if "FactVersion" in labels:  # It ends with its fact's id.
        shown["position"] = shown["position"].split()[0]
    return json.dumps(shown, sort_keys=True, default=str)


async def _vectors(stores, workspace):
    collection, lines, start = (await stores.vectors.fingerprint()).collection, [], None
    while True:
        page = await stores.vectors.backend.scroll(collection, None, start, 1000, whole=False)
        for point in page.payloads:
            owner, _, part = point.workspace.partition("/")
            if owner == workspace and not part.endswith("/summaries"):
                lines.append(f"vector {part} {point.source_id} {point.chunk_id} {point.year}")
        if not (start := page.following):
            return lines
