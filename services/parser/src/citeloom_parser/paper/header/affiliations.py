"""Which addresses belong to which author: by their marks, or else by where they stand."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from citeloom_domain.parsed import Box
from citeloom_parser.paper.header.marks import MARK, mark_plain_signs, marks_in
from citeloom_parser.paper.header.people import is_institution

_MARKS = re.compile(rf"((?:{MARK} ?)+)")
_UNFINISHED = re.compile(r"(?:[,&-]|\b(?:of|and|for|at|the|de))$")
_REMARK = re.compile(
    r"\b(?:work|intern\w{0,4}|while|done|contribut\w+|author|address|part|is|was|are)\b", re.IGNORECASE
)
_AFTER_ADDRESS = re.compile(r"\.? (?:Correspond|E-?mail|Contact).*|\S+@.*")
_MAX_CHARS = 300


class BylinePerson(NamedTuple):
    name: str
    marks: list[str]
    box: Box


class BylineAddress(NamedTuple):
    text: str
    box: Box


def affiliations_of(
    people: list[BylinePerson], addresses: list[BylineAddress], notes: Sequence[str]
) -> list[list[str]]:
    whole = _join_lines(addresses)
    by_mark: dict[str, str] = {}
    for note in notes:
        found = _marked(_AFTER_ADDRESS.sub("", mark_plain_signs(note)))
        by_mark |= {mark: text for mark, text in found if is_institution(text) and not _REMARK.search(text)}
    by_mark |= {mark: text for address in whole for mark, text in _marked(address.text)}
    unmarked = [address for address in whole if not _MARKS.search(address.text)]
    return [_by_marks(person, by_mark) or _by_place(person, people, unmarked) for person in people]


def _join_lines(addresses: list[BylineAddress]) -> list[BylineAddress]:
    joined: list[BylineAddress] = []
    for address in addresses:
        above = next((at for at in reversed(range(len(joined))) if _runs_on(joined[at], address)), None)
        if above is None:
            joined.append(address)
        else:
            text, box = joined[above]
            is_open = _UNFINISHED.search(text) or re.search(rf"{MARK}$", text)
            joined[above] = BylineAddress(f"{text}{' ' if is_open else ', '}{address.text}", (*box[:3], address.box[3]))
    return joined


def _runs_on(above: BylineAddress, address: BylineAddress) -> bool:
    left, top, right, bottom = address.box
    is_next_line = -(bottom - top) / 2 < top - above.box[3] < bottom - top
    return is_next_line and above.box[0] < right and left < above.box[2] and not _MARKS.match(address.text)


def _marked(text: str) -> Iterator[tuple[str, str]]:
    """Each mark with its address. Marks are either all before their addresses or all after them."""
    first, *parts = _MARKS.split(text)
    marks, texts = parts[::2], parts[1::2]
    for signs, address in zip(marks, [first, *texts] if first.strip() else texts, strict=False):
        if tidy := _tidy(address):
            yield from ((mark, tidy) for mark in marks_in(signs))


def _by_marks(person: BylinePerson, by_mark: dict[str, str]) -> list[str]:
    # "12" is two marks where there is no twelfth address.
    marks = [part for mark in person.marks for part in ([mark] if mark in by_mark else mark)]
    return list(dict.fromkeys(by_mark[mark] for mark in marks if mark in by_mark))


def _by_place(person: BylinePerson, people: list[BylinePerson], addresses: list[BylineAddress]) -> list[str]:
    """The nearest address beneath the name. A single address belongs to all the authors."""
    left, top, right, _ = person.box
    below = [address for address in addresses if address.box[1] > top - 1]
    if not below:
        return []
    nearest = min(address.box[1] for address in below)
    level = [address for address in below if address.box[1] < nearest + (person.box[3] - top) / 2]
    under = [address for address in level if address.box[0] < right and left < address.box[2]]
    in_grid = len(level) > 1 and sum(other.box == person.box for other in people) == 1
    return [tidy for address in (under if in_grid else level) if (tidy := _tidy(address.text))]


def _tidy(address: str) -> str:
    return re.sub(r"^and |,? and$", "", " ".join(address.split()).strip(" ,;."))[:_MAX_CHARS]
