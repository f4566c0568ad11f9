"""Which system a test runs on, in which process, and when."""

import os

from tests.support.servers import KEPT_VARIABLE

# A lane's tests follow each other in one process. Two systems cannot run on one Neo4j at once, since it holds one
# install: its keys, its vector index's model, and the jobs that any sweeper takes up. A lane keeps about one core busy,
# so the tests on the stores have two, with a Neo4j each. Those that start whole servers have the third.
STORES, LIBRARY, SERVERS = LANES = ("stores", "library", "servers")
# These integration tests are about half of the work and need few of memory's statements, so little is planned twice.
LIBRARY_FOLDERS = ("api", "common", "evaluation", "llm", "monitoring", "pipeline", "research")
SERVER_FOLDERS = ("launcher", "chaos")
# These change how a system is set up.
OWN_SYSTEM_MARKS = ("outage", "swept")


def shares_a_system(item):
    """Whether the test stays inside its own workspace, and so can follow another on the same running services."""
    if item is None or any(item.get_closest_marker(name) for name in OWN_SYSTEM_MARKS):
        return False
    return "library" in item.fixturenames and (
        "system" not in item.fixturenames or item.get_closest_marker("shared") is not None
    )


def lane_of(item):
    tier, folder = item.path.parts[-3:-1]
    if "servers" not in item.fixturenames:
        return SERVERS if tier == "system" and folder in SERVER_FOLDERS else None
    # Kept servers are one pair, whatever the number of processes.
    is_apart = tier == "integration" and folder in LIBRARY_FOLDERS and KEPT_VARIABLE not in os.environ
    return LIBRARY if is_apart else STORES


def group_of(item):
    """Tests outside the lanes fill the gaps. A file stays together, so that its fixtures are made once."""
    return lane_of(item) or "-".join(item.path.with_suffix("").parts[-3:])


def order_of(item):
    return (*LANES, None).index(lane_of(item)), not shares_a_system(item), item.get_closest_marker("last") is not None
