"""BibTeX and BibLaTeX, as Zotero, Better BibTeX, Mendeley and JabRef write them."""

import logging
from collections.abc import Iterator

import bibtexparser
import regex
from bibtexparser import middlewares, model
from bibtexparser.middlewares.names import parse_single_name_into_parts, split_multiple_persons_names
from pylatexenc import latex2text

from citeloom_cli.bibliography.items import Export, Item, arxiv_id_in, date_in, item_of, kind_called, labels_in

Fields = dict[str, str]
VENUE_FIELDS = ("journal", "journaltitle", "booktitle", "eventtitle", "howpublished")
PUBLISHER_FIELDS = ("publisher", "school", "institution")
ARXIV_FIELDS = ("doi", "url", "note", "journal", "journaltitle", "volume", "number")
# What an entry takes from the volume that it names in `crossref`.
INHERITED_FIELDS = ("booktitle", "year", "month", "date", "editor", "publisher", "volume")
_SIGNS = {"textbraceleft": "{", "textbraceright": "}", "textbar": "|", "textquotedbl": '"', "textunderscore": "_"}
_SIGNS |= {"textless": "<", "textgreater": ">", "textasciitilde": "~", "textasciicircum": "^", "url": "%s"}
_CONTEXT = latex2text.get_default_latex_context_db()
_CONTEXT.add_context_category(
    "bibtex", prepend=True, macros=[latex2text.MacroTextSpec(name, text) for name, text in _SIGNS.items()]
)
_DECODER = latex2text.LatexNodes2Text(latex_context=_CONTEXT, math_mode="text")
# "Title:path:type". A colon within a part has a backslash before it, except that of a Windows drive.
_FILE_PARTS = regex.compile(r"(?<!\\|(?:^|:)[A-Za-z](?=:[\\/]))(?<!\bfile(?=://)):")
_FILE_TYPE = regex.compile(r"[\w.+-]*(?:/[\w.+-]+)?")
# Mendeley writes a path as it would write prose: {\_} and {\"{o}}.
_ESCAPE_IN_PATH = regex.compile(r"\{\\(?:[^{}]|\{[^{}]*\})+\}|\$\\\w+\$")


def read_bibtex(text: str) -> Export:
    # It would print each fault, which is reported here with the others.
    logging.getLogger("bibtexparser").setLevel(logging.CRITICAL)
    logging.getLogger("pylatexenc").setLevel(logging.CRITICAL)
    library, export = bibtexparser.parse_string(text, parse_stack=[]), Export()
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
    fields = [_fields_of(entry, library.strings) for entry in entries]
    by_key = {entry.key.casefold(): own for entry, own in zip(entries, fields, strict=True)}
    for entry, own in zip(entries, fields, strict=True):
        volume = by_key.get(own.get("crossref", "\0").casefold(), {})
        inherited = {"booktitle": volume.get("title", "")} | {n: volume[n] for n in INHERITED_FIELDS if n in volume}
        export.items.append(_item(entry, inherited | own))
    return export


def _fields_of(entry: model.Entry, strings: list[model.String]) -> Fields:
    """With abbreviations spelt out and the outer braces taken off. Of a field that is given twice, the first counts."""
    alone = bibtexparser.Library([*strings, model.Entry(entry.entry_type, "key", entry.fields)])
    resolved = middlewares.ResolveStringReferencesMiddleware().transform(alone).entries[0]
    bare = middlewares.RemoveEnclosingMiddleware().transform(bibtexparser.Library([resolved])).entries[0]
    return {field.key.strip().lower(): str(field.value) for field in reversed(bare.fields)}


def _item(entry: model.Entry, raw: Fields) -> Item:
    def first(*names: str) -> str:
        return next((_prose(raw[name]) for name in names if raw.get(name)), "")

    is_arxiv = first("archiveprefix", "eprinttype").lower() in ("", "arxiv")
    eprints = [f"arXiv:{_verbatim(raw.get(name, ''))}" for name in ("eprint", "arxivid") if is_arxiv]
    fields = {
        "citation_key": entry.key,
        "kind": kind_called(entry.entry_type.lower(), "bibtex"),
        "title": ": ".join(filter(None, (first("title"), first("subtitle")))),
        "authors": list(_people(raw.get("author", ""))),
        "editors": list(_people(raw.get("editor", ""))),
        "date": date_in(first("date", "year"), raw.get("month", ""), raw.get("day", "")),
        "venue": regex.sub(r"^https?://\S+$", "", first(*VENUE_FIELDS)),
        "volume": first("volume"),
        "issue": first("number", "issue"),
        "pages": first("pages"),
        "publisher": first(*PUBLISHER_FIELDS),
        "doi": _verbatim(raw.get("doi", "")),
        "arxiv_id": arxiv_id_in(*eprints, *(raw.get(name, "") for name in ARXIV_FIELDS)),
        # Mendeley joins several links with spaces.
        "url": _verbatim(raw.get("url", "")).strip().partition(" ")[0],
        "collections": [name for each in ("groups", "mendeley-groups") for name in _labels(raw.get(each, ""))],
        "tags": [name for each in ("keywords", "keyword", "mendeley-tags") for name in _labels(raw.get(each, ""))],
    }
    return item_of(fields, [path for name in ("file", "pdf", "local-url") for path in _paths(raw.get(name, ""))])


def _prose(latex: str) -> str:
    """People leave % and & bare, and never mean a comment or a column by them. Nor is a lone $ mathematics."""
    bare = "%&#" + "$" * (len(regex.findall(r"(?<!\\)\$", latex)) % 2)
    return str(_DECODER.latex_to_text(regex.sub(rf"(?<!\\)[{bare}]", r"\\\g<0>", " ".join(latex.split()))))


def _verbatim(text: str) -> str:
    """A DOI or a link, in which some programs escape signs all the same."""
    bare = regex.sub(r"^\\url\{(.*)\}$", r"\1", text.strip())
    return regex.sub(r"\\([_%&#$~])", r"\1", _ESCAPE_IN_PATH.sub(lambda escape: _unescaped(escape[0]), bare))


def _unescaped(escape: str) -> str:
    return "~" if escape == r"{\~{}}" else _prose(escape)


def _labels(latex: str) -> list[str]:
    """Better BibTeX puts braces around a name that has a comma."""
    kept = regex.sub(r"\{[^{}]*\}", lambda group: group[0].replace(",", "\0"), " ".join(latex.split()))
    return [name.replace("\0", ",") for name in labels_in(_prose(kept))]


def _people(names: str) -> Iterator[dict[str, str]]:
    for name in split_multiple_persons_names(" ".join(names.split())):
        parts = parse_single_name_into_parts(name, strict=False)
        if name.lower() not in ("others", "et al.") and parts.last:
            words = {"family": [*parts.von, *parts.last], "given": parts.first, "suffix": parts.jr}
            yield {part: _prose(" ".join(each)) for part, each in words.items()}


def _paths(field: str) -> Iterator[str]:
    plain = _ESCAPE_IN_PATH.sub(lambda escape: _unescaped(escape[0]), regex.sub(r"\s*\n\s*", " ", field))
    for attachment in regex.split(r"(?<!\\);", plain):
        parts = _FILE_PARTS.split(attachment.strip())
        # Zotero does not always escape a colon in the title, so the path is counted from the end.
        path = parts[-2] if len(parts) > 2 and _FILE_TYPE.fullmatch(parts[-1]) else ":".join(parts)
        yield regex.sub(r"\\([\\:;$])", r"\1", path)
