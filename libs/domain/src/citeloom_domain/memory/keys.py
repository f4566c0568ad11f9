"""The ids of memory's nodes. Each holds its user's key, so no two users ever share a node."""

from citeloom_domain.ids import BATCH_PREFIX, digest
from citeloom_domain.memory.assertions import holds_one_value
from citeloom_domain.parsed import Extent
from citeloom_domain.text.names import name_key

# In place of a user's key, for what the workspace's documents assert.
LIBRARY = "library"
EPISODE_PREFIX = "episode_"


def user_key(user_id: str) -> str:
    return digest(user_id)


def owner_of(node_id: str) -> str:
    return node_id.split("_")[1]


def owner_id(user: str) -> str:
    """The node that is locked by whoever changes this user's memory."""
    return "lock_library" if user == LIBRARY else f"memory_{user}"


def episode_node_id(user: str, episode_id: str) -> str:
    return f"{EPISODE_PREFIX}{user}_{digest(episode_id)}"


def turn_prefix(user: str) -> str:
    """Starts the ids of the turns of read-only chats, which are not episodes."""
    return f"turn_{user}_"


def memory_entity_id(user: str, name: str) -> str:
    return f"thing_{user}_{name_key(name)}"


def batch_id(user: str, generation: int, number: int) -> str:
    return f"{BATCH_PREFIX}{user}_{generation}_{number}"


def slot_key(subject_id: str, predicate: str, value_id: str) -> str:
    """The assertions of one slot are the only ones that can repeat or end each other."""
    parts = (subject_id, predicate) if holds_one_value(predicate) else (subject_id, predicate, value_id)
    return f"slot_{owner_of(subject_id)}_{digest(*parts)}"


def conversation_id(user: str, session_id: str | None) -> str:
    """Some Cypher statements build this id too."""
    return f"conversation_{user}_{session_id or ''}"


def community_id(owner: str, number: str) -> str:
    """The number is unique among one owner's communities, at any level."""
    return f"community_{owner}_{number}"


def community_number(node_id: str) -> str:
    return node_id.rpartition("_")[2]


def community_summary_name(number: str) -> str:
    return f"community-{number}"


def summary_id(owner: str, name: str) -> str:
    return f"summary_{owner}_{name}"


def passage_id(episode_id: str, extent: Extent) -> str:
    """An episode's passage has a vector but no node, so its id holds its extent."""
    return f"{episode_id}:{extent[0]}:{extent[1]}"


def extent_of(passage: str) -> Extent:
    _, start, end = passage.split(":")
    return int(start), int(end)
