"""Which system a test runs on, in which process, and when."""

# Neo4j holds one install: its keys, its vector index's model, and the jobs that any sweeper takes up. So the tests on
# the stores follow each other in one lane. Those that start whole servers have another, and the rest fill the gaps.
STORES, SERVERS = LANES = ("stores", "servers")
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
    if "servers" in item.fixturenames:
        return STORES
    return SERVERS if item.path.parent.name in SERVER_FOLDERS else None


def group_of(item):
    """Outside the lanes a file stays together, so that its fixtures are made once."""
    return lane_of(item) or "-".join(item.path.with_suffix("").parts[-3:])


def order_of(item):
    return (*LANES, None).index(lane_of(item)), not shares_a_system(item), item.get_closest_marker("last") is not None
