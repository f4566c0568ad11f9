"""Finding an item's files. An export gives their paths on the computer that made it, which may be another."""

import os
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

import regex

_SCHEME = regex.compile(r"(?i)^(?:file://(?:localhost)?|internal-pdf://|attachments:)")
_DRIVE = regex.compile(r"^/?([A-Za-z]):/")
_SUPPLEMENT = regex.compile(r"(?i)suppl|supporting|appendi|slides|poster|mmc\d|moesm|[\W_]si\.")


def spellings(attachment: str) -> list[str]:
    """The ways to read a path: as written or URL-decoded, with forward slashes, in either Unicode form."""
    path = _SCHEME.sub("", attachment.strip())
    slashed = (each.replace("\\", "/") for each in (path, unquote(path)))
    forms = (unicodedata.normalize(form, each) for each in slashed for form in ("NFC", "NFD"))
    return list(dict.fromkeys([path, *forms]))


def file_name(attachment: str) -> str:
    return unicodedata.normalize("NFC", unquote(attachment).replace("\\", "/")).rpartition("/")[2].strip()


def locate(attachment: str, folders: Iterable[Path], *, by_name_alone: bool) -> Path | None:
    """The first folder is the export's own. A bare name will do only if no other attachment has it."""
    candidates = (each for path in spellings(attachment) for each in _places(path, list(folders), by_name_alone))
    # Unlike Path's, this is false for a name that is too long or has a NUL.
    return next(filter(os.path.isfile, candidates), None)


def _places(path: str, folders: list[Path], by_name_alone: bool) -> Iterator[Path]:
    yield folders[0] / path
    # Mendeley leaves out the first slash, and WSL has Windows' drives under /mnt.
    yield Path("/", _DRIVE.sub(lambda drive: f"mnt/{drive[1].lower()}/", path))
    steps = [step for step in path.split("/") if step]
    for start in range(len(steps) - (not by_name_alone)):
        yield from (folder.joinpath(*steps[start:]) for folder in folders)


def main_file_first(files: Iterable[Path], title: str) -> list[Path]:
    """The main file is a PDF that is not named as a supplement. Words of the title in a file's name are ignored."""

    def is_supplement(file: Path) -> bool:
        return any(word.lower() not in title.lower() for word in _SUPPLEMENT.findall(file.name))

    return sorted(dict.fromkeys(files), key=lambda file: (file.suffix.lower() != ".pdf", is_supplement(file)))


def is_snapshot(file: Path, main: Path) -> bool:
    """A saved web page beside a PDF is only the publisher's page about it."""
    return main.suffix.lower() == ".pdf" and file.suffix.lower() in (".html", ".htm", ".xhtml")
