"""A reference manager's export file, in any of the formats."""

from pathlib import Path

import regex

from citeloom_domain.errors import BadInput
from citeloom_tools.bibliography.bibtex import read_bibtex
from citeloom_tools.bibliography.csl import read_csl_json
from citeloom_tools.bibliography.items import Bibliography
from citeloom_tools.bibliography.ris import read_ris
from citeloom_tools.text_files import read_text

# Some tens of thousands of entries with their abstracts.
MAX_MB = 100
READERS = {".bib": read_bibtex, ".bibtex": read_bibtex, ".ris": read_ris, ".json": read_csl_json}
_OPENINGS = {read_ris: regex.compile(r"(?m)^\h*TY\h+- "), read_bibtex: regex.compile(r"(?m)^\h*@\w+\s*[{(]")}


def read_export(path: Path) -> Bibliography:
    """Never raises. If the extension's reader finds nothing, the format is chosen by the content."""
    try:
        text = read_text(path, MAX_MB)
    except BadInput as error:
        return Bibliography(faults=[error.message])
    export = READERS[path.suffix.lower()](text)
    for reader in (reader for reader, opening in _OPENINGS.items() if not export.items and opening.search(text)):
        export = reader(text)
    return (
        export if export.items or export.faults else Bibliography(faults=["It has no BibTeX, RIS or CSL-JSON entry."])
    )
