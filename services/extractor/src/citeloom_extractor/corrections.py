"""Applying the user's corrections to an extracted header and results."""

from collections.abc import Iterable
from typing import Any

from citeloom_domain.parsed import Author, Extent, ParsedDocument
from citeloom_domain.research.edits import CellAnchor, Change, CorrectCell, CorrectHeader
from citeloom_domain.research.paper_keys import family_names
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_domain.text.names import name_key
from citeloom_extractor.paper.model import ExtractedResult, Named


def with_corrected_header(parsed: ParsedDocument, changes: Iterable[Change], fallback: Extent) -> ParsedDocument:
    """`fallback` is the span for an author whom the page does not name."""
    fields: dict[str, Any] = {}
    for change in (change for change in changes if isinstance(change, CorrectHeader)):
        fields |= {str(name): value for name, value in change.fields.items()}
    if "authors" in fields:
        fields["authors"] = [_author(name, parsed.header.authors, fallback) for name in fields["authors"] or []]
    # A date in another year than the user's is wrong too.
    if fields.get("year") and not (fields.get("date", parsed.header.date) or "").startswith(str(fields["year"])):
        fields["date"] = None
    own = {name: fields.pop(name) for name in ("title", "year") if name in fields}
    return parsed.model_copy(update=own | {"header": parsed.header.model_copy(update=fields)})


def _author(name: str, read: list[Author], fallback: Extent) -> Author:
    """An author whose name was only misspelt keeps their span and affiliations."""
    same = [author for author in read if name_key(author.name) == name_key(name)]
    akin = [author for author in read if family_names([author.name]) == family_names([name])]
    known = next(iter(same or akin), Author(name=name, start=fallback[0], end=fallback[1]))
    return known.model_copy(update={"name": name})


def correct_cells(
    results: list[ExtractedResult], changes: dict[str, Change], vocabulary: Vocabulary
) -> list[CorrectCell]:
    """Changes the results in place, and returns the corrections whose cells are no longer found."""
    unplaced = []
    for edit_id, change in changes.items():
        if not isinstance(change, CorrectCell):
            continue
        if result := find_cell(results, change.anchor):
            _correct(result, change, vocabulary)
            result.edit_ids.append(edit_id)
        else:
            unplaced.append(change)
    return unplaced


def find_cell(results: list[ExtractedResult], anchor: CellAnchor) -> ExtractedResult | None:
    def distance(result: ExtractedResult) -> tuple[bool, float]:
        if result.box and anchor.box:
            return False, abs(result.box[0] - anchor.box[0]) + abs(result.box[1] - anchor.box[1])
        return result.label != anchor.label, abs(result.start - anchor.start)

    printed = (anchor.page, anchor.quote, anchor.part)
    return min(
        (each for each in results if (each.page, each.printed, each.part) == printed), key=distance, default=None
    )


def _correct(result: ExtractedResult, change: CorrectCell, vocabulary: Vocabulary) -> None:
    """A cell that the user has reviewed is no longer held, unless they hold it themselves."""
    fields = change.fields.model_dump(exclude_unset=True)
    if known := vocabulary.metric_called(fields.get("metric") or ""):
        fields = {"higher_is_better": known.higher_is_better} | fields | {"metric": known.name}
    for kind in ("method", "dataset", "metric"):
        if fields.get(kind):
            fields[kind] = Named(name=fields[kind], kind=kind, start=result.start, end=result.end)
    # If they confirmed the LLM's interpretation and this run has none, the rules' guess stays in doubt.
    is_unseen = change.anchor.read_by_llm and not result.read_by and "dataset" not in fields
    confirmed = {} if is_unseen else {"held": False, "confidence": 1.0, "doubts": []}
    for name, value in (confirmed | fields).items():
        setattr(result, name, value)
    result.held = result.held or result.dataset is None
