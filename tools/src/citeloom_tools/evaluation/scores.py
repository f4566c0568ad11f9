"""Precision, recall and F1 for each section that a gold graph has."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from citeloom.connection import Json
from citeloom_domain.research.gold import LINK_SECTIONS, Gold
from citeloom_domain.text.names import plain_name
from citeloom_tools.evaluation.alignment import AlignedItem, Alignment, WorkspaceContents

# One thing that is right or wrong: an item, or items and the words that join or label them.
Fact = tuple[AlignedItem | str, ...]
ARROW = "->"
DIGITS = 4
# Where the report has another name for a section.
NAMES = {"cites": "citations", "conflicts_with_result": "conflicts"}


@dataclass(frozen=True)
class Score:
    """A ratio is None where its denominator is zero."""

    precision: float | None
    recall: float | None
    f1: float | None
    support: int
    found: int
    missed: list[str]
    extra: list[str]

    @classmethod
    def of(cls, found: set[Fact], wanted: set[Fact]) -> "Score":
        right = len(found & wanted)
        shares = _share(right, len(found)), _share(right, len(wanted)), _share(2 * right, len(found) + len(wanted))
        return cls(*shares, len(wanted), len(found), _in_words(wanted - found), _in_words(found - wanted))


def _share(part: int, whole: int) -> float | None:
    return round(part / whole, DIGITS) if whole else None


def _in_words(facts: set[Fact]) -> list[str]:
    return sorted(" ".join(map(str, fact)) for fact in facts)


def score(gold: Gold, contents: WorkspaceContents, read_paper: Callable[[str], Json]) -> dict[str, Score]:
    scorer = _Scorer(gold, contents, Alignment(gold, contents, read_paper))
    return dict([*scorer.papers(), *scorer.results(), *scorer.claims(), *scorer.links()])


def _labels(name: str, found: Mapping[Fact, str], wanted: Mapping[Fact, str | None]) -> Iterator[tuple[str, Score]]:
    """A label is judged only where the gold gives one, so an extra item does not count against the workspace twice."""
    if labelled := {(*fact, f"({label})") for fact, label in wanted.items() if label}:
        yield name, Score.of({(*fact, f"({label})") for fact, label in found.items() if wanted.get(fact)}, labelled)


class _Scorer:
    def __init__(self, gold: Gold, contents: WorkspaceContents, aligned: Alignment) -> None:
        self._gold, self._snapshot, self._aligned = gold, contents, aligned
        self._found, self._wanted = aligned.found, aligned.wanted
        self._only_cited = {self._wanted[paper.id] for paper in gold.papers if not paper.in_library}
        self._proposed = {method["id"] for paper in aligned.papers.values() for method in paper["proposes"]}

    def papers(self) -> Iterator[tuple[str, Score]]:
        library = [paper for paper in self._gold.papers if paper.in_library]
        if library:
            held = {self._found[paper["id"]] for paper in self._snapshot.papers if paper["in_library"]}
            found: set[Fact] = {(paper,) for paper in held - self._only_cited}
            yield "papers", Score.of(found, {(self._wanted[paper.id],) for paper in library})
        if bylines := {paper.id: paper.authors for paper in library if paper.authors}:
            yield "authors", self._authors(bylines)

    def _authors(self, bylines: dict[str, list[str]]) -> Score:
        wanted = {(paper, plain_name(name)): (f"{paper}:", name) for paper, names in bylines.items() for name in names}
        found: set[Fact] = {
            wanted.get((gold_id, plain_name(author["name"])), (f"{gold_id}:", author["name"]))
            for gold_id, paper in self._aligned.papers.items()
            for author in paper["authors"]
            if gold_id in bylines
        }
        return Score.of(found, set(wanted.values()))

    def results(self) -> Iterator[tuple[str, Score]]:
        return self._statements("results", self._aligned.results, "result_origins", "origin")

    def claims(self) -> Iterator[tuple[str, Score]]:
        return self._statements("claims", self._aligned.claims, "claim_types", "type")

    def _statements(self, section: str, items: list[Json], labels: str, field: str) -> Iterator[tuple[str, Score]]:
        found: dict[Fact, str] = {(self._found[each["id"]],): each[field] for each in items}
        wanted: dict[Fact, str | None] = {
            (self._wanted[each.id],): getattr(each, field) for each in getattr(self._gold, section)
        }
        if self._gold.has(section):
            yield section, Score.of(set(found), set(wanted))
            yield from _labels(labels, found, wanted)

    def links(self) -> Iterator[tuple[str, Score]]:
        for section in filter(self._gold.has, LINK_SECTIONS):
            found, wanted = self._edges(section), self._gold_links(section)
            yield NAMES.get(section, section), Score.of(set(found), set(wanted))
            if section == "cites":
                intents = {fact: edge["properties"].get("intent", "") for fact, edge in found.items()}
                yield from _labels("intents", intents, wanted)

    def _gold_links(self, section: str) -> dict[Fact, str | None]:
        """With their intents. What a paper outside the library says cannot be read, and is left out."""
        links = {}
        for link in getattr(self._gold, section):
            start, end = self._wanted[link.src], self._wanted[link.dst]
            if start not in self._only_cited:
                links[_link(section, start, getattr(link, "type", ""), end)] = getattr(link, "intent", None)
        return links

    def _edges(self, section: str) -> dict[Fact, Json]:
        """A gold that lists only results that reproduce others says nothing of papers that do, and so on."""
        listed = {
            (self._wanted[each.src].section, self._wanted[each.dst].section) for each in getattr(self._gold, section)
        }
        edges = {}
        for edge in self._snapshot.edges.get(section, []):
            start, end = self._found.get(edge["source"]), self._found.get(edge["target"])
            if start and end and (start.section, end.section) in (listed or LINK_SECTIONS[section]):
                speakers = (start, end) if section == "similar_to" else (start,)
                if all(map(self._is_covered, speakers)):
                    edges[_link(section, start, edge["type"].lower(), end)] = edge
        return edges

    def _is_covered(self, item: AlignedItem) -> bool:
        """Whether the gold covers it. A workspace may hold more papers than the gold describes."""
        if item.section == "papers":
            return item.in_gold and item.id in self._aligned.papers
        return item.section != "methods" or item.in_gold or item.id in self._proposed


def _link(section: str, start: AlignedItem, link_type: str, end: AlignedItem) -> Fact:
    if section == "similar_to":
        return min(start, end), "~", max(start, end)
    return start, link_type if section == "claim_relations" else ARROW, end
