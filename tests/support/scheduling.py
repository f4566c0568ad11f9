"""Which process runs a test, and when. Neo4j takes far longer to plan a statement than to run it, so
tests that run the same statements share a process, and a process that needs no Neo4j starts none."""

import inspect

# The first two have a Neo4j each, and the third starts whole servers. All other tests fill the gaps.
LANES = ("routes", "pipeline", "launcher")
# Of the tests on the stores, those that need only the documents' own path through the stages.
PIPELINE = {"pipeline", "api", "llm", "common"}
# These need more, and are there only to make the two lanes about as long.
PIPELINE |= {"backup", "monitoring", "deploy"}
ROUTES_TOO = {"test_model_pass.py"}


def lane_of(item):
    folder = item.path.parent.name
    if "servers" in item.fixturenames:
        return "pipeline" if folder in PIPELINE and item.path.name not in ROUTES_TOO else "routes"
    return "launcher" if folder in ("launcher", "chaos") else None


def group_of(item):
    """A file stays together, so that its fixtures are made once."""
    return lane_of(item) or "-".join(item.path.with_suffix("").parts[-3:])


def order_of(item):
    return (*LANES, None).index(lane_of(item)), not needs_only_a_workspace(item)


def needs_only_a_workspace(item):
    """Such a test sees its own workspace alone, over HTTP, and so can follow another on the same running services."""
    if item is None or list(inspect.signature(item.function).parameters) != ["library"]:
        return False
    return not any(item.get_closest_marker(name) for name in ("outage", "swept", "usefixtures"))
