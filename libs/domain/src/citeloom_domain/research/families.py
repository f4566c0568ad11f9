"""Sizes and versions of one method or dataset. They stay distinct, and share a family."""

from functools import lru_cache
from typing import NamedTuple

import regex

from citeloom_domain.text.names import name_key, plain_name

SIZE_WORD = r"(?:nano|tiny|mini|small|base|medium|x*large|x+l|big|huge|giant)"
_NUMBER = r"v?\d+(?:\.\d+)*[KMBL]?"
# A word needs a separator or a change of case before it, so that "Database" has no size.
_JOINT = r"(?:[ _-]|(?<=\p{Lu})(?=\p{Ll}|[A-Z]{4})|(?=\p{Lu}\p{Ll}))"
_SIZE = rf"(?:{_JOINT}(?i:{SIZE_WORD})|[ _-]?(?i:{_NUMBER})|\+\+|-[TSBLH]\b)"
# What says how a method was run or ablated: "(K = 6)", "+ attention", "w/o dropout", "with more data", "-m".
_CHANGE = r"(?<=\d[KMB])\+\p{L}| [+−–-]| w/| (?i:with|without|no|only)\b"
_REMARK = rf"(?: ?\(|{_CHANGE}|(?<=\p{{L}}\p{{Lu}}.*)(?: \p{{Ll}}|-\p{{Ll}}{{1,2}}$)| \w+ ?=)"
_NAME = regex.compile(
    rf"(?:(?P<size>(?i:{SIZE_WORD})) (?=\p{{Lu}}{{2}}))?(?P<stem>\p{{L}}{{1,2}}\d++|.*?\p{{L}}{{3}}.*?)"
    rf"(?P<size>{_SIZE}| \((?i:{SIZE_WORD})\))*+(?P<remark>{_REMARK}.*)?",
    regex.DOTALL,
)
_LONGEST_NAME = 200
_CACHED_NAMES = 20_000


class FamilyMember(NamedTuple):
    """A name in its parts: "Quillnet-large (no links)" is Quillnet, large and "(no links)"."""

    stem: str
    size: str
    remark: str

    @property
    def family(self) -> str:
        return plain_name(self.stem)


@lru_cache(maxsize=_CACHED_NAMES)
def member_of(name: str) -> FamilyMember:
    match = _NAME.fullmatch(name) if len(name) <= _LONGEST_NAME else None
    if match is None:
        return FamilyMember(name, "", "")
    size = plain_name(" ".join(match.captures("size")).lower().lstrip(" _-v"))
    return FamilyMember(match["stem"], size, (match["remark"] or "").strip())


def family_key(name: str) -> str:
    return name_key(member_of(name).stem)


def may_be_one_size(first: str, second: str) -> bool:
    """A name that gives no size may mean any."""
    return len({member_of(first).size, member_of(second).size} - {""}) < 2
