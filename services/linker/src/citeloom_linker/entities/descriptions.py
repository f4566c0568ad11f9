"""An entity's fields, from its mentions."""

import json
from collections import Counter
from typing import NamedTuple

from citeloom_common.graph.store import Row
from citeloom_domain.research.families import family_key
from citeloom_domain.text.names import name_key

MAX_ALIASES = 20


class Usage(NamedTuple):
    """One way in which some sources write an entity."""

    name: str
    expansion: str | None
    kind: str
    sources: int
    type: str | None = None


def describe(usages: list[Usage], owners: list[Row], given_name: str | None = None, stays: str | None = None) -> Row:
    """Mentions with a part in the research graph outvote the rest. `owners` offer it as new, the chief one first.

    After a merge, `stays` is the key of the name that the user chose to keep.
    """
    kept = [
        usage for usage in usages if stays and stays in map(name_key, (usage.name, usage.expansion or ""))
    ] or usages
    typed = [usage for usage in kept if usage.type == owners[0]["type"]] if owners else []
    voters = typed or [usage for usage in kept if usage.type] or kept
    spellings = _commonest(voters, "name")
    # An author is known by more than an initial, and anything else by the name that its own paper gives it.
    preferred = [name for name in spellings if owners and name_key(name) == name_key(owners[0]["name"])]
    if voters[0].type == "Author":
        preferred = _commonest([usage for usage in voters if usage.expansion], "name")
    own_name = (preferred or spellings)[0]
    name = given_name or own_name
    aliases = dict.fromkeys([*_commonest(usages, "name"), *_commonest(usages, "expansion")])
    return {
        "name": name,
        "name_key": name_key(name),
        "family_key": family_key(own_name),
        "aliases": [alias for alias in aliases if alias != name][:MAX_ALIASES],
        "kind": _commonest(voters, "kind")[0],
        "type": next(iter(_commonest(voters, "type") or _commonest(usages, "type")), None),
        **_origin(owners[0] if owners else {}),
    }


def _origin(owner: Row) -> Row:
    terms = owner.get("terms_json")
    return {
        "paper_id": owner.get("paper_id"),
        "parent_keys": owner.get("parent_keys"),
        "terms_json": terms,
        "terms": sorted(json.loads(terms)) if terms else None,
    }


def _commonest(usages: list[Usage], field: str) -> list[str]:
    counts: Counter[str] = Counter()
    for usage in usages:
        if value := getattr(usage, field):
            counts[value] += usage.sources
    return sorted(counts, key=lambda text: (-counts[text], text))
