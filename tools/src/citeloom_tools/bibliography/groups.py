"""The tree of groups that JabRef and Better BibTeX write in a comment. An entry names only its own group."""

from collections import defaultdict
from dataclasses import dataclass, field

import regex

# As in "2 StaticGroup:Readers\;0\;". An ExplicitGroup goes on to list its entries' keys.
_GROUP = regex.compile(r"(?m)^(\d{1,2}) (Static|Explicit)Group:(.+?)\\;\d\\;((?s:.*?))(?<!\\);$")


@dataclass
class GroupTree:
    paths: dict[str, str] = field(default_factory=dict)
    by_key: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))

    def of(self, key: str, named: list[str]) -> list[str]:
        return [*(self.paths.get(name.strip(), name) for name in named), *self.by_key.get(key, ())]


def read_groups(text: str) -> GroupTree:
    groups, outer = GroupTree(), [""]
    for depth, kind, name, rest in _GROUP.findall(regex.sub(r"\h+\n", "\n", text)):
        outer = [*outer[: int(depth)], name]
        groups.paths[name] = "/".join(filter(None, outer))
        for key in rest.replace("\n", "").split("\\;") if kind == "Explicit" else ():
            groups.by_key[key].append(groups.paths[name])
    return groups
