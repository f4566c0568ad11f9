"""The one mechanism that merges and splits entities: clustering under must-link and cannot-link constraints.

A merge destroys nothing. Clusters are computed afresh from the matches and constraints that hold now, so removing an
edit, a verdict or a source undoes what it had joined.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, Generic, NamedTuple, TypeVar

from citeloom_domain.grouping import Groups

Member = TypeVar("Member")


@dataclass(frozen=True)
class Policy(Generic[Member]):
    """What differs between the library and memory."""

    # A sort key. The first member of a cluster is its root, whose id the whole cluster takes.
    precedence: Callable[[Member], Any]
    # Whether the evidence proves two members apart. No chain of matches then joins them, though the user may.
    cannot_link: Callable[[Member, Member], bool] = lambda _one, _other: False


class UserConstraints(NamedTuple):
    """The user's merges and splits, which outrank every match."""

    # By member id. Members of one group must link, and members of two groups cannot.
    groups: Mapping[str, str]
    # The members that the user merged others into. Each is the root of its cluster.
    kept_ids: Collection[str]


def resolve(
    policy: Policy[Member], members: Mapping[str, Member], matches: Iterable[tuple[str, str]], user: UserConstraints
) -> dict[str, str]:
    """The id of each member's root. `matches` are the pairs that a rule or a model's verdict takes for one entity."""
    clusters: Groups[str] = Groups()
    # Of two matches that exclude each other the first wins, so they are tried in an order that depends only on ids.
    for pair in sorted(map(sorted, matches)):
        ours, theirs = map(clusters.of, pair)
        is_users_decision = all(any(each in user.groups for each in cluster) for cluster in (ours, theirs))
        are_apart = any(policy.cannot_link(members[one], members[other]) for one, other in product(ours, theirs))
        if not (is_users_decision or are_apart):
            clusters.join(pair)

    must_link = defaultdict(list)
    for member_id, group in user.groups.items():
        must_link[group].append(member_id)
    for member_ids in must_link.values():
        clusters.join(member_ids)

    def rank(member_id: str) -> tuple[bool, Any, str]:
        return member_id not in user.kept_ids, policy.precedence(members[member_id]), member_id

    return {member_id: min(clusters.of(member_id), key=rank) for member_id in members}
