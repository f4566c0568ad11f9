"""BibTeX and BibLaTeX, as Zotero, Better BibTeX, Mendeley and JabRef write them."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import bibtexparser
import regex
from bibtexparser import model
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names

from citeloom_tools.bibliography import items, latex
from citeloom_tools.bibliography.items import Bibliography, BibliographyItem

# As in "2 StaticGroup:Readers\;0\;". An ExplicitGroup goes on to list its entries' keys.
_GROUP = regex.compile(r"(?m)^(\d{1,2}) (Static|Explicit)Group:(.+?)\\;\d\\;((?s:.*?))(?<!\\);$")
Fields = dict[str, str]
VENUE_FIELDS = ("journal", "journaltitle", "booktitle", "eventtitle", "howpublished")
PUBLISHER_FIELDS = ("publisher", "school", "institution")
ARXIV_FIELDS = ("doi", "url", "journal", "journaltitle", "volume", "number")
# What an entry takes from the volume that it names in `crossref`.
INHERITED_FIELDS = ("booktitle", "year", "month", "date", "editor", "publisher", "volume")
# "Title:path:type". A colon within a part has a backslash before it, except that of a Windows drive.
_FILE_PARTS = regex.compile(r"(?<!\\|(?:^|:)[A-Za-z](?=:[\\/]))(?<!\bfile(?=://)):")
_FILE_TYPE = regex.compile(r"[\w.+-]*(?:/[\w.+-]+)?")
_BRACED = r"(?P<braced>\{(?:[^{}]|(?&braced))*\})"
# The parts of a value that # joins: braced, quoted, or an abbreviation or a number.
_PART = regex.compile(rf"""{_BRACED}|"(?:[^"{{}}]|(?&braced))*"|[^\s#]+""")
_COMMENTED_LINE = regex.compile(r"(?m)^\h*%\h*(?:@\w+\s*\{|\w+\s*=).*$")
# BibLaTeX's other way to write a name.
_NAME_PART = regex.compile(rf"\b(family|given|prefix|suffix)\s*=\s*((?:[^,{{}}]|{_BRACED})*)")


@dataclass
class GroupTree:
    """The tree of groups that JabRef and Better BibTeX write in a comment. An entry names only its own group."""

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


def read_bibtex(text: str) -> Bibliography:
    # It would print each fault, which is reported here with the others.
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    library, export = bibtexparser.parse_string(_COMMENTED_LINE.sub("", text), parse_stack=[]), Bibliography()
    entries: list[model.Entry] = []
    for block in library.blocks:
        # Mendeley often gives two entries one key.
        entry = block.ignore_error_block if isinstance(block, model.ParsingFailedBlock) else block
        if isinstance(entry, model.Entry):
            entries.append(entry)
        elif entry is None:
            opening = " ".join(str(block.raw).split())[:40]
            line = (block.start_line or 0) + 1
            export.faults.append(f"Line {line}: “{opening}…” is cut off, or lacks a brace or a comma.")
    strings: Fields = {}
    for string in library.strings:
        strings[string.key.lower()] = _value(string.value, strings)
    fields, groups = [_fields_of(entry, strings) for entry in entries], read_groups(text)
    by_key = {entry.key.casefold(): own for entry, own in zip(entries, fields, strict=True)}
    for entry, own in zip(entries, fields, strict=True):
        volume = by_key.get(own.get("crossref", "\0").casefold(), {})
        inherited = {"booktitle": volume.get("title", "")} | {n: volume[n] for n in INHERITED_FIELDS if n in volume}
        export.items.append(_item(entry, inherited | own, groups))
    return export


def _fields_of(entry: model.Entry, strings: Fields) -> Fields:
    """Of a field that is given twice, the first counts."""
    return {field.key.strip().lower(): _value(str(field.value), strings) for field in reversed(entry.fields)}


def _value(written: str, strings: Fields) -> str:
    """With abbreviations spelt out, its parts joined, and their braces or quotation marks taken off."""
    parts = (part[0] for part in _PART.finditer(written))
    return "".join(part[1:-1] if part[0] in '{"' else strings.get(part.lower(), part) for part in parts)


def _item(entry: model.Entry, raw: Fields, groups: GroupTree) -> BibliographyItem:
    def first(*names: str) -> str:
        return next((latex.prose(raw[name]) for name in names if raw.get(name)), "")

    is_arxiv = first("archiveprefix", "eprinttype").lower() in ("", "arxiv")
    eprints = [f"arXiv:{latex.verbatim(raw.get(name, ''))}" for name in ("eprint", "arxivid") if is_arxiv]
    fields = {
        "citation_key": entry.key,
        "kind": items.kind_called(entry.entry_type.lower(), "bibtex"),
        "title": ": ".join(filter(None, (first("title"), first("subtitle")))),
        "authors": list(_people(raw.get("author", ""))),
        "editors": list(_people(raw.get("editor", ""))),
        "date": items.date_in(
            first("date") or regex.sub(r"^(\d{4})/\d\d$", r"\1", first("year")),
            raw.get("month", ""),
            raw.get("day", ""),
        ),
        "venue": regex.sub(r"^https?://\S+$", "", first(*VENUE_FIELDS)),
        "volume": first("volume"),
        "issue": first("number", "issue"),
        "pages": first("pages"),
        "publisher": first(*PUBLISHER_FIELDS),
        "doi": latex.verbatim(raw.get("doi", "")),
        "arxiv_id": items.arxiv_id_in(
            *eprints, *(raw.get(name, "") for name in ARXIV_FIELDS), *items.own_notes(raw.get("note", ""))
        ),
        # Mendeley joins several links with spaces.
        "url": latex.verbatim(raw.get("url", "")).strip().partition(" ")[0],
        "collections": groups.of(
            entry.key, [*_labels(raw.get("groups", "")), *_labels(raw.get("mendeley-groups", ""))]
        ),
        "tags": [name for each in ("keywords", "keyword", "mendeley-tags") for name in _labels(raw.get(each, ""))],
    }
    return items.item_of(fields, [path for name in ("file", "pdf", "local-url") for path in _paths(raw.get(name, ""))])


def _labels(written: str) -> list[str]:
    """Better BibTeX puts braces around a name that has a comma."""
    hidden, shown = str.maketrans(",;", "\0\1"), str.maketrans("\0\1", ",;")
    kept = regex.sub(_BRACED, lambda group: group[0].translate(hidden), " ".join(written.split()))
    return [name.translate(shown) for name in items.labels_in(latex.prose(kept))]


def _people(names: str) -> Iterator[dict[str, str]]:
    for name in split_multiple_persons_names(" ".join(names.split())):
        if "family" in (named := {part[1]: latex.prose(part[2]) for part in _NAME_PART.finditer(name)}):
            yield {"family": f"{named.pop('prefix', '')} {named.pop('family')}", **named}
            continue
        parts = parse_single_name_into_parts(name, strict=False)
        if name.lower() not in ("others", "et al.") and parts.last:
            words = {"family": [*parts.von, *parts.last], "given": parts.first, "suffix": parts.jr}
            yield {part: latex.prose(" ".join(each)) for part, each in words.items()}


def _paths(field: str) -> Iterator[str]:
    plain = latex.path(regex.sub(r"\s*\n\s*", " ", field))
    for attachment in regex.split(r"(?<!\\);", plain):
        # JabRef adds the link from which it fetched the file.
        parts = _FILE_PARTS.split(regex.sub(r"(?<=:\w*):https?\\?://\S*$", "", attachment.strip()))
        # Zotero does not always escape a colon in the title, so the path is counted from the end.
        path = parts[-2] if len(parts) > 2 and _FILE_TYPE.fullmatch(parts[-1]) else ":".join(parts)
        yield regex.sub(r"\\([\\:;$])", r"\1", path)
