"""The id of an episode's passage in the vector index. It has no node, so its id holds its extent."""

from citeloom_domain.parsed import Extent


def passage_id(episode_id: str, extent: Extent) -> str:
    return f"{episode_id}:{extent[0]}:{extent[1]}"


def extent_of(passage: str) -> Extent:
    _, start, end = passage.split(":")
    return int(start), int(end)
