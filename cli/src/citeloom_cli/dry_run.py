"""citeloom add --dry-run."""

from pathlib import Path
from typing import Any

from citeloom_cli.commands.inspect import read_locally
from citeloom_cli.output import announce, progress_bar, say, say_json, say_table
from citeloom_common.resources.vocabulary import load_vocabulary
from citeloom_common.settings import Settings
from citeloom_domain.errors import CiteloomError
from citeloom_domain.ids import digest
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_tools.estimate import Estimate, estimate

Entry = dict[str, Any]


def show_estimate(entries: list[Entry], settings: Settings, *, as_json: bool) -> bool:
    """Takes the files that `add` has found. Returns whether there were any, and all could be read."""
    vocabulary = load_vocabulary(settings.vocabulary_file)
    seen: set[str] = set()
    with progress_bar() as bar:
        for entry in bar.track([entry for entry in entries if entry["status"] == "found"], description="Reading"):
            entry |= _estimated(entry["path"], settings, vocabulary, seen)
    estimated = [entry for entry in entries if entry["status"] == "estimated"]
    total = _figures(Estimate(*(sum(entry[field] for entry in estimated) for field in Estimate._fields)))
    if as_json:
        say_json({"items": entries, "total": total})
    else:
        _say_figures(entries, estimated, total)
    if not estimated:
        announce("No readable documents were found there.")
    elif not settings.has_model:
        announce("No language model is configured here. A server that has none spends nothing.")
    return bool(estimated) and not any(entry["error"] for entry in entries)


def _estimated(path: Path, settings: Settings, vocabulary: Vocabulary, seen: set[str]) -> Entry:
    """A second file with the same words would be answered from the cache."""
    try:
        parsed = read_locally(path, settings)
    except CiteloomError as error:
        return {"status": "failed", "error": {"code": error.code, "message": error.message}}
    except OSError as error:
        return {"status": "failed", "error": {"code": "unreadable_file", "message": f"{error.strerror}."}}
    words = digest(parsed.text)
    figures = Estimate() if words in seen else estimate(parsed, vocabulary)
    seen.add(words)
    return {"status": "estimated", **_figures(figures)}


def _figures(figures: Estimate) -> dict[str, int]:
    return figures._asdict() | {"tokens": figures.input_tokens + figures.output_tokens}


def _say_figures(entries: list[Entry], estimated: list[Entry], total: dict[str, int]) -> None:
    rows = [[each["path"], *(each[field] for field in total)] for each in (*estimated, total | {"path": "In all"})]
    say_table([["File", "Requests", "Input tokens", "Output tokens", "Tokens"], *rows])
    for entry in (entry for entry in entries if entry["error"]):
        say(f"failed: {entry['path']}: {entry['error']['message']}")
    say("These are estimates. Nothing was uploaded, and no model was called.")
