"""An entity's fields, from its mentions."""

import json
from collections import Counter
from typing import NamedTuple

from citeloom_common.graph.store import Row
from citeloom_domain.research.families import family_key
from citeloom_domain.text.names import name_key

MAX_ALIASES = 20


class NameForm(NamedTuple):
    """One way in which some sources write an entity."""

    name: str
    expansion: str | None
    kind: str
    sources: int
    type: str | None = None


def describe(
    forms: list[NameForm], owners: list[Row], given_name: str | None = None, kept_key: str | None = None
) -> Row:
    """Mentions with a research type outvote the rest. `owners` are those that offer it as new, the main one first.

    After a merge, `kept_key` is the key of the name that the user chose to keep.
    """
    named = [form for form in forms if kept_key and kept_key in map(name_key, (form.name, form.expansion or ""))]
    kept = named or forms
    typed = [form for form in kept if form.type == owners[0]["type"]] if owners else []
    voters = typed or [form for form in kept if form.type] or kept
    spellings = _commonest(voters, "name")
    # The name that its own paper gives it is preferred, and for an author a name with more than an initial.
    preferred = [name for name in spellings if owners and name_key(name) == name_key(owners[0]["name"])]
    if voters[0].type == "Author":
        preferred = _commonest([form for form in voters if form.expansion], "name")
    own_name = (preferred or spellings)[0]
    name = given_name or own_name
    aliases = dict.fromkeys([*_commonest(forms, "name"), *_commonest(forms, "expansion")])
    return {
        "name": name,
        "name_key": name_key(name),
        "family_key": family_key(own_name),
        "aliases": [alias for alias in aliases if alias != name][:MAX_ALIASES],
        "kind": _commonest(voters, "kind")[0],
        "type": next(iter(_commonest(voters, "type") or _commonest(forms, "type")), None),
        **_origin(owners[0] if owners else {}),
    }


def only_confirms(form: NameForm, entity: Row) -> bool:
    """Whether one more vote for a form that an entity has already would leave its description as it is."""
    if form.name != entity["name"] or (form.expansion and len(entity["aliases"]) != 1):
        return False
    is_outvoted = form.type is None and entity["type"] is not None
    return is_outvoted or (form.type, form.kind) == (entity["type"], entity["kind"])


def _origin(owner: Row) -> Row:
    terms = owner.get("terms_json")
    return {
        "paper_id": owner.get("paper_id"),
        "parent_keys": owner.get("parent_keys"),
        "terms_json": terms,
        "terms": sorted(json.loads(terms)) if terms else None,
    }


def _commonest(forms: list[NameForm], field: str) -> list[str]:
    counts: Counter[str] = Counter()
    for form in forms:
        if value := getattr(form, field):
            counts[value] += form.sources
    return sorted(counts, key=lambda text: (-counts[text], text))
