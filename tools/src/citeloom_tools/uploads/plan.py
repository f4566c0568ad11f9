"""What `citeloom add` will send: the files that some paths name, and the catalogue entry that each gets."""

import os
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from citeloom_domain.parsed import READABLE_EXTENSIONS
from citeloom_domain.research.catalogue import CatalogueEntry
from citeloom_tools.bibliography.attachments import file_name, is_snapshot, locate, main_file_first
from citeloom_tools.bibliography.exports import read_export
from citeloom_tools.bibliography.items import BibliographyItem

ReportLine = dict[str, Any]
# Hidden files, and the lock files that office programs leave beside an open document.
IGNORED_PREFIXES = (".", "~$", "__MACOSX")
# In a folder, a JSON file is seldom a bibliography.
EXPORTS_IN_FOLDERS = (".bib", ".bibtex", ".ris")
EXPORT_EXTENSIONS = (*EXPORTS_IN_FOLDERS, ".json")


@dataclass
class UploadPlan:
    # By the file's real path.
    files: dict[Path, ReportLine] = field(default_factory=dict)
    entries: dict[Path, CatalogueEntry] = field(default_factory=dict)
    # Items whose file was not found, each with its report line. The library may have their papers.
    loose: list[tuple[BibliographyItem, ReportLine]] = field(default_factory=list)
    faults: list[ReportLine] = field(default_factory=list)

    @property
    def lines(self) -> list[ReportLine]:
        return [*self.files.values(), *(line for _, line in self.loose), *self.faults]


def make_plan(paths: list[Path]) -> UploadPlan:
    plan, folders = UploadPlan(), [path for path in paths if path.is_dir()]
    for line in (line for path in paths if not _is_export(path) for line in _find_files(path)):
        plan.files.setdefault(line["path"].resolve(), line)
    named = {path.resolve(): path for path in paths if _is_export(path)}
    found = {real: line["path"] for real, line in plan.files.items() if real.suffix.lower() in EXPORTS_IN_FOLDERS}
    for real, path in (named | found).items():
        if _take_export(plan, path, folders, is_named=real in named):
            plan.files.pop(real, None)
    return plan


def line_for(path: Path | str, status: str, code: str = "", message: str = "") -> ReportLine:
    error = {"code": code, "message": message} if code else None
    return {"path": Path(path), "id": None, "status": status, "error": error, "warnings": [], "sent": []}


def _is_export(path: Path) -> bool:
    return path.suffix.lower() in EXPORT_EXTENSIONS and not path.is_dir()


def _is_readable(name: str) -> bool:
    return name.lower().endswith(READABLE_EXTENSIONS)


def _find_files(path: Path) -> Iterator[ReportLine]:
    """A file that is named is always sent. In a folder, only the types that can be read are."""
    if not path.is_dir():
        yield line_for(path, "found")
        return
    faults: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=faults.append):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(IGNORED_PREFIXES))
        for name in sorted(name for name in names if not name.startswith(IGNORED_PREFIXES)):
            yield line_for(Path(folder, name), "found" if _is_readable(name) else "skipped")
    for fault in faults:
        yield line_for(fault.filename, "failed", "unreadable_folder", f"{fault.strerror}.")


def _take_export(plan: UploadPlan, path: Path, folders: list[Path], *, is_named: bool) -> bool:
    """One found in a folder may be a manuscript's reference list, so it describes only found files.

    Returns whether it was used.
    """
    export, is_used = read_export(path), is_named
    names = Counter(file_name(each) for item in export.items for each in set(item.attachments))
    for item in export.items:
        wanted = [each for each in item.attachments if _is_readable(file_name(each))]
        places = {
            each: locate(each, [path.parent, *folders], by_name_alone=is_named and names[file_name(each)] == 1)
            for each in wanted
        }
        files = [file for file in places.values() if file and (is_named or file.resolve() in plan.files)]
        missing = [each for each, file in places.items() if file is None]
        # A saved web page is no substitute for the item's missing PDF.
        lacks_pdf = any(map(_is_pdf, missing)) and not any(_is_pdf(file.name) for file in files)
        if files and not lacks_pdf:
            _attach(plan, item, files, missing)
            is_used = True
        elif is_named:
            plan.loose.append((item, _line_of_loose(path, item, missing)))
    if is_used:
        plan.faults += [line_for(path, "failed", "invalid_export", fault) for fault in export.faults]
    return is_used


def _is_pdf(name: str) -> bool:
    return name.strip().lower().endswith(".pdf")


def _attach(plan: UploadPlan, item: BibliographyItem, files: list[Path], missing: list[str]) -> None:
    """A supplement gets its paper's labels but not its header, or the linker might take it for the paper."""
    files = main_file_first(files, item.entry.title or "")
    for position, file in enumerate(files):
        if is_snapshot(file, files[0]):
            plan.files[file.resolve()] = line_for(file, "skipped")
            continue
        real, labels = file.resolve(), CatalogueEntry(collections=item.entry.collections, tags=item.entry.tags)
        line = plan.files.setdefault(real, line_for(file, "found"))
        plan.entries[real] = joined(plan.entries.get(real), labels if position else item.entry)
        if not position:
            notes = [*item.faults, *(f"Its attachment {each} was not found." for each in missing)]
            line["warnings"] += [{"code": "entry_incomplete", "message": note} for note in notes]


def joined(first: CatalogueEntry | None, second: CatalogueEntry) -> CatalogueEntry:
    """Merges two entries of one document: the header of the first that has one, and the labels of both."""
    if first is None:
        return second
    labels = {name: [*getattr(first, name), *getattr(second, name)] for name in ("collections", "tags")}
    return CatalogueEntry.model_validate((first if first.kind else second).model_dump() | labels)


def _line_of_loose(export: Path, item: BibliographyItem, missing: list[str]) -> ReportLine:
    notes = [{"code": "entry_incomplete", "message": f"{item}: {fault}"} for fault in item.faults]
    advice = "Export with the files, or name the folder that has them too."
    line = line_for(export, "no_file")
    if missing:
        line = line_for(export, "failed", "file_missing", f"{item}: {missing[0]} was not found. {advice}")
    return line | {"entry": str(item), "warnings": notes}
