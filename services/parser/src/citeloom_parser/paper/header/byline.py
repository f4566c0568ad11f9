"""Authors and their affiliations, from the pieces of text between a title and an abstract."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from citeloom_domain.parsed import Author, Box
from citeloom_parser.paper.header.affiliations import BylineAddress, BylinePerson, affiliations_of
from citeloom_parser.paper.header.marks import MARK, mark_plain_signs, marks_in
from citeloom_parser.paper.header.people import in_usual_case, is_institution, is_place, is_role, person_in

_EMAIL = re.compile(r"(?:[Ee]-?mails?: ?)?(?:[{\[(][^{}@]*[}\])] ?|[^\s@]*)@\S*|\{[^}]*$|(?:https?://|www\.)\S+")
# An ORCID, or the letters of its logo.
_ORCID = re.compile(r"[\[(]?(?:\d{4}[-−–]){3}\d{3}[\dX][\])]?|(?<=[a-z])ID(?![A-Za-z])|\b(?:iD|ID)\b")
_SEPARATOR = re.compile(rf"((?:{MARK}| (?={MARK}))+)|(?<![^ ,])(?:and|AND|&)(?![^ ])|[,;·•|、■]")
_NOTE = re.compile(
    r"\b(?:Received|Accepted|Published|Publication|Dated|Editor|Proceedings|[Cc]orrespond\w+|contribut\w+)\b"
)
# In line heights: an address goes on in the next line only if that follows this closely.
_MAX_ADDRESS_GAP = 0.6


class BylinePiece(NamedTuple):
    """A line, or one column's part of a line. Its raised marks are set off as `marks.as_mark` does."""

    text: str
    # Equal for pieces that are set in the same type.
    style: Hashable
    box: Box


@dataclass
class _Phrase:
    text: str
    start: int
    marks: list[str] = field(default_factory=list)


def read_byline(pieces: Sequence[BylinePiece], notes: Sequence[str], text: str) -> list[Author]:
    """`notes` are the footnotes that may hold addresses, and `text` the opening of the document's text."""
    people: list[BylinePerson] = []
    addresses: list[BylineAddress] = []
    name_style: Hashable = None
    for piece in _without_subtitle(_rejoin_names([_cleaned(piece) for piece in pieces])):
        is_alike = piece.style == name_style and not _continues_address(piece, addresses)
        may_name = not people or is_alike or _extends_row(piece, people[-1])
        named, rest = _split(piece) if may_name else ([], piece.text)
        if named and not people:
            name_style = piece.style
        people += named
        if people and any(map(str.isalpha, re.sub(MARK, "", rest))) and not _NOTE.search(rest):
            addresses.append(BylineAddress(rest, piece.box))
    affiliations = affiliations_of(people, addresses, notes)
    authors = (_place(person, own, text) for person, own in zip(people, affiliations, strict=True))
    return list({author.name: author for author in authors if author}.values())


def names_people(text: str) -> bool:
    return bool(_split(_cleaned(BylinePiece(text, None, (0, 0, 0, 0))))[0])


def _cleaned(piece: BylinePiece) -> BylinePiece:
    return piece._replace(text=mark_plain_signs(_ORCID.sub("", _EMAIL.sub("", piece.text))).strip())


def _phrases(text: str) -> list[_Phrase]:
    """The text between separators, each phrase with the marks that follow it."""
    phrases: list[_Phrase] = []
    position = 0
    for separator in [*_SEPARATOR.finditer(text), None]:
        end = separator.start() if separator else len(text)
        if (words := text[position:end].strip()) and not is_role(words):
            phrases.append(_Phrase(words, position))
        if separator and separator[1] and phrases:
            phrases[-1].marks += marks_in(separator[1])
        position = separator.end() if separator else end
    return phrases


def _split(piece: BylinePiece) -> tuple[list[BylinePerson], str]:
    """The people that a piece starts with, and the address that may follow them."""
    phrases = _phrases(piece.text)
    if not phrases or (re.match(MARK, piece.text) and any(is_institution(phrase.text) for phrase in phrases)):
        return [], piece.text
    people = []
    for phrase in phrases:
        if name := person_in(phrase.text):
            people.append(BylinePerson(name, phrase.marks, piece.box))
        elif is_institution(phrase.text) or is_place(phrase.text) or not people:
            # "Long Marsh, UK" is a town, though it has the shape of a name.
            is_town = len(people) == 1 and not people[0].marks and not is_institution(piece.text[phrase.start :])
            return ([], piece.text) if is_town else (people, piece.text[phrase.start :] if people else piece.text)
    return people, ""


def _without_subtitle(pieces: list[BylinePiece]) -> list[BylinePiece]:
    """Drops a subtitle that looks like one name, which is known by the list of authors after it in another font."""
    if len(pieces) < 2 or pieces[0].style == pieces[1].style:
        return pieces
    (first, _), (second, rest) = _split(pieces[0]), _split(pieces[1])
    is_list = not rest and (any(person.marks for person in second) or (len(second) > 1 and " and " in pieces[1].text))
    return pieces[1:] if is_list and not any(person.marks for person in first) and len(first) == 1 else pieces


def _rejoin_names(pieces: list[BylinePiece]) -> list[BylinePiece]:
    """A list of names that wraps may break within one of them."""
    joined: list[BylinePiece] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        is_next_line = last and last.style == piece.style and piece.box[1] > last.box[1] + 1
        if last and is_next_line and _breaks_name(last.text, piece.text):
            glue = "" if last.text.endswith("-") else " "
            joined[-1] = last._replace(text=last.text + glue + piece.text, box=(*last.box[:3], piece.box[3]))
        else:
            joined.append(piece)
    return joined


def _breaks_name(line: str, following: str) -> bool:
    before, after = _phrases(line), _phrases(following)
    if len(before) < 2 or not after or after[0].start or not line.endswith(before[-1].text):
        return False
    halves = before[-1].text, after[0].text
    is_listing = person_in(before[-2].text) is not None
    return is_listing and not all(map(person_in, halves)) and person_in(" ".join(halves)) is not None


def _extends_row(piece: BylinePiece, last: BylinePerson) -> bool:
    """A scan's type is only estimated, so a marked name beside another counts whatever its type."""
    is_level = abs(piece.box[3] - last.box[3]) < (last.box[3] - last.box[1]) / 2
    return is_level and any(person.marks for person in _split(piece)[0])


def _continues_address(piece: BylinePiece, addresses: list[BylineAddress]) -> bool:
    """Where names and addresses share one type, the line under an address is more of it unless it lists people."""
    people, rest = _split(piece)
    if (len(people) > 1 and not rest) or any(person.marks for person in people):
        return False
    left, top, right, bottom = piece.box
    return any(
        -1 <= top - box[3] < _MAX_ADDRESS_GAP * (bottom - top) and box[0] < right and left < box[2]
        for _, box in addresses
    )


def _place(person: BylinePerson, affiliations: list[str], text: str) -> Author | None:
    printed = re.search(r"[-\s]*".join(map(re.escape, re.split(r"[-\s]+", person.name))), text)
    if printed is None:
        return None
    name = in_usual_case(re.sub(r"- ", "-", person.name))
    return Author(name=name, start=printed.start(), end=printed.end(), affiliations=affiliations)
