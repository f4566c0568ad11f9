"""The ids of a community and of its summary. Its number is its own among all of one owner's, at any level."""


def community_id(owner: str, number: str) -> str:
    return f"community_{owner}_{number}"


def number_of(node_id: str) -> str:
    return node_id.rpartition("_")[2]


def summary_name(number: str) -> str:
    return f"community-{number}"
