"""Uploads the files and catalogue entries that the server lacks."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from http import HTTPStatus
from pathlib import Path
from typing import Any

from rapidfuzz import fuzz

from citeloom import ApiError, Client, types
from citeloom_common.process.terminal import progress_bar
from citeloom_domain.ids import stable_id
from citeloom_domain.research.catalogue import CatalogueEntry
from citeloom_domain.research.paper_keys import family_names
from citeloom_domain.text.names import plain_name
from citeloom_tools.uploads.plan import ReportLine, UploadPlan, joined, line_for

# Errors that concern one file. Any other would recur for every file, so it ends the command.
FILE_REFUSALS = (HTTPStatus.CONFLICT, HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY)
# Keys such as Oskeby2021 recur, so one counts only with a title that has at least this similarity, out of 100.
MIN_TITLE_SIMILARITY = 70
# A shorter title, such as "Introduction", must also have an author in common.
DISTINCTIVE_TITLE_WORDS = 4


@dataclass
class Uploader:
    client: Client
    # Added to what each document has.
    labels: dict[str, list[str]]
    wait: bool
    # By document id. Copies of a file are one document, so its entry is known only when all have been seen.
    _entries: dict[str, CatalogueEntry] = field(default_factory=dict)

    def send(self, plan: UploadPlan) -> None:
        """Fills in the plan's lines."""
        wanted = {real: line for real, line in plan.files.items() if line["status"] == "found"}
        with progress_bar() as self._bar:
            if plan.entries or plan.loose:
                for real, line in self._bar.track(wanted.items(), description="Comparing "):
                    self._identify(line, plan.entries.get(real))
                # Before any entry is sent, or each run would first send it without a duplicate's labels.
                self._find_papers(plan)
            for line in self._bar.track(wanted.values(), description="Uploading "):
                self._attempt(line, is_file=True)
            self._wait_for(list(wanted.values()))
            if plan.loose:
                self._match(plan)

    def _identify(self, line: ReportLine, entry: CatalogueEntry | None) -> None:
        try:
            with line["path"].open("rb") as file:
                line["id"] = stable_id("doc", hashlib.file_digest(file, "sha256").hexdigest())
        except OSError:
            return  # The upload reports it.
        if entry:
            self._entries[line["id"]] = joined(self._entries.get(line["id"]), entry)

    def _find_papers(self, plan: UploadPlan) -> None:
        unplaced = [(item, line) for item, line in plan.loose if not line["id"]]
        matcher = PaperMatcher(self.client.papers() if unplaced else ())
        for item, line in unplaced:
            if document_id := matcher.document_of(item.entry):
                self._entries[document_id] = joined(self._entries.get(document_id), item.entry)
                line["id"] = document_id

    def _match(self, plan: UploadPlan) -> None:
        self._find_papers(plan)
        matched = [line for _, line in plan.loose if line["id"]]
        for line in self._bar.track(matched, description="Describing"):
            self._attempt(line, is_file=False)
        self._wait_for(matched)
        # A file that was given with the export is one document, and is reported once.
        by_id = {line["id"]: line for line in plan.files.values()}
        for line in (line for line in matched if line["id"] in by_id):
            own = by_id[line["id"]]
            own |= {"status": line["status"], "error": line["error"], "sent": own["sent"] + line["sent"]}
            own["warnings"] += [warning for warning in line["warnings"] if warning not in own["warnings"]]
            plan.loose = [each for each in plan.loose if each[1] is not line]

    def _attempt(self, line: ReportLine, *, is_file: bool) -> None:
        try:
            document = self._known(line["id"])
            # A file that has failed may have been given a better name.
            if is_file and (document is None or document["status"] == "failed"):
                document = self.client.add_document(line["path"])
                line["sent"].append("file")
            _note(line, document and self._describe(line, document))
        except OSError as error:
            _fail(line, "unreadable_file", f"{error.strerror}.")
        except ApiError as error:
            if error.status not in FILE_REFUSALS:
                raise
            _fail(line, error.code, str(error))

    def _describe(self, line: ReportLine, document: types.Document) -> types.Document:
        changes: dict[str, Any] = {}
        entry = self._entries.get(document["id"])
        if entry and (fields := _merged_fields(entry, document["entry"])) != document["entry"]:
            changes["entry"] = fields
        for name, has in (("collections", document["collections"]), ("tags", document["tags"])):
            if new := [label for label in self.labels[name] if label.casefold() not in map(str.casefold, has)]:
                changes[name] = [*has, *new]
        line["sent"] += list(changes)
        return self.client.change_document(document["id"], **changes) if changes else document

    def _known(self, document_id: str | None, *, wait: bool = False) -> types.Document | None:
        try:
            read = self.client.wait_for if wait else self.client.document
            return read(document_id) if document_id else None
        except ApiError as error:
            if error.code != "document_not_found":
                raise
            return None

    def _wait_for(self, lines: list[ReportLine]) -> None:
        if self.wait:
            for line in self._bar.track([line for line in lines if line["id"]], description="Processing"):
                _note(line, self._known(line["id"], wait=True))


def _merged_fields(entry: CatalogueEntry, earlier: types.Entry | None) -> dict[str, Any]:
    """Keeps the earlier citation key and collections where the entry has none, since many exports omit them."""
    kept = {"citation_key": earlier["citation_key"], "collections": earlier["collections"]} if earlier else {}
    return entry.model_dump() | {name: value for name, value in kept.items() if not getattr(entry, name)}


def _note(line: ReportLine, document: types.Document | None) -> None:
    if document is None:
        line |= {"status": "failed", "error": {"code": "deleted", "message": "It was deleted meanwhile."}}
        return
    line["id"], line["status"] = document["id"], "paused" if document["paused"] else document["status"]
    line["error"] = document["error"] or document["paused"]
    line["warnings"] = [*(each for each in line["warnings"] if "stage" not in each), *document["warnings"]]


def _fail(line: ReportLine, code: str, message: str) -> None:
    line |= line_for(Path(line["path"]), "failed", code, message)


class PaperMatcher:
    """Finds the document that an entry describes, where the entry names no file."""

    def __init__(self, papers: Iterable[types.PaperSummary]) -> None:
        self._papers: dict[tuple[str, str], list[types.PaperSummary]] = defaultdict(list)
        for paper in papers:
            keys = _keys(paper["doi"], paper["arxiv_id"], paper["title"], paper["citation_key"])
            for key in keys if paper["document_ids"] else ():
                self._papers[key].append(paper)

    def document_of(self, entry: CatalogueEntry) -> str | None:
        """By the most reliable key that matches exactly one paper."""
        for key in _keys(entry.doi, entry.arxiv_id, entry.title, entry.citation_key):
            papers = [paper for paper in self._papers.get(key, ()) if _is_confirmed(key[0], entry, paper)]
            if len(papers) == 1:
                return papers[0]["document_ids"][0]
        return None


def _keys(doi: str | None, arxiv_id: str | None, title: str | None, citation_key: str | None) -> list[tuple[str, str]]:
    keys = {"doi": doi, "arxiv": arxiv_id, "title": plain_name((title or "").lower()), "key": citation_key}
    return [(kind, value) for kind, value in keys.items() if value]


def _is_confirmed(kind: str, entry: CatalogueEntry, paper: types.PaperSummary) -> bool:
    if kind in ("doi", "arxiv"):
        return True
    ours = set(family_names([person.family for person in entry.authors]))
    theirs = set(family_names([author["name"] for author in paper["authors"]]))
    # A preprint and its published form differ in DOI, so only different authors rule a match out.
    if ours and theirs and not ours & theirs:
        return False
    if kind == "key":
        return fuzz.ratio((entry.title or "").lower(), (paper["title"] or "").lower()) >= MIN_TITLE_SIMILARITY
    return bool(ours & theirs) or len((entry.title or "").split()) >= DISTINCTIVE_TITLE_WORDS
