"""The files that some paths name, and the line of the report that each gets."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from citeloom_domain.parsed.file_types import READABLE_EXTENSIONS

Line = dict[str, Any]
# Hidden files, and the lock files that office programs leave beside an open document.
IGNORED_PREFIXES = (".", "~$", "__MACOSX")
# In a folder, a JSON file is seldom a bibliography.
EXPORTS_IN_FOLDERS = (".bib", ".bibtex", ".ris")
EXPORT_EXTENSIONS = (*EXPORTS_IN_FOLDERS, ".json")


def line_for(path: Path | str, status: str, code: str = "", message: str = "") -> Line:
    error = {"code": code, "message": message} if code else None
    return {"path": Path(path), "id": None, "status": status, "error": error, "warnings": [], "sent": []}


def is_export(path: Path) -> bool:
    return path.suffix.lower() in EXPORT_EXTENSIONS and not path.is_dir()


def is_readable(name: str) -> bool:
    return name.lower().endswith(READABLE_EXTENSIONS)


def find_files(path: Path) -> Iterator[Line]:
    """A file that is named is always sent. In a folder, only the types that can be read are."""
    if not path.is_dir():
        yield line_for(path, "found")
        return
    faults: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=faults.append):
        subfolders[:] = sorted(name for name in subfolders if not name.startswith(IGNORED_PREFIXES))
        for name in sorted(name for name in names if not name.startswith(IGNORED_PREFIXES)):
            yield line_for(Path(folder, name), "found" if is_readable(name) else "skipped")
    for fault in faults:
        yield line_for(fault.filename, "failed", "unreadable_folder", f"{fault.strerror}.")
