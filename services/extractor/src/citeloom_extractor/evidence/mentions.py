"""A source's mentions: one for each name, whichever extractors find it."""

from citeloom_common.graph.store import Row
from citeloom_common.records import dirty
from citeloom_domain import limits
from citeloom_domain.grouping import distinct_by
from citeloom_domain.ids import stable_id
from citeloom_domain.limits import LeftOut
from citeloom_domain.parsed import Extent, ParsedDocument
from citeloom_domain.research.families import member_of
from citeloom_domain.research.ontology import EntityType, kind_of
from citeloom_domain.text.names import name_key, names_a_method
from citeloom_extractor.mentions.model import Mention
from citeloom_extractor.paper.model import Named

TYPES: dict[str, EntityType] = {"method": "Method", "dataset": "Dataset", "metric": "Metric", "task": "Task"}
# Every extraction sets all of these, so that no value is left over from an earlier one.
_UNSET = ("type", "roles", "rank", "task_of", "written", "work_key", "owner_key", "cited_key", "reference_id")
_UNSET_FOR_METHODS = ("parents_json", "parent_keys", "terms_json")


class Mentions:
    def __init__(self, source_id: str, parsed: ParsedDocument, found: dict[str, Mention]) -> None:
        self._source_id = source_id
        self._parsed = parsed
        self._found = dict(found)
        self._rows = {key: self._of_mention(mention) for key, mention in found.items()}
        self._by_expansion = {name_key(row["expansion"]): key for key, row in self._rows.items() if row["expansion"]}

    def key_of(self, name: str) -> str | None:
        key = name_key(name)
        return key if key in self._rows else self._by_expansion.get(key)

    def add(self, mention: Mention) -> Row:
        """A name that the source already has stays as it is."""
        key = self.key_of(mention.candidate.name) or name_key(mention.candidate.name)
        if key not in self._rows:
            self._found[key], self._rows[key] = mention, self._of_mention(mention)
        return self._rows[key]

    def named(self, named: Named) -> Row:
        return self.typed(named.name, TYPES[named.kind], (named.start, named.end), "rule:findings")

    def typed(self, name: str, entity_type: EntityType, extent: Extent, origin: str) -> Row:
        """The row of a name with a research type. The first type that it is given stays."""
        key = self.key_of(name) or name_key(name)
        if key not in self._rows:
            # The words that stand for the name, such as "Ours".
            self._rows[key] = self._new(name, extent, origin) | {"written": self._parsed.text[slice(*extent)]}
        row = self._rows[key]
        if row["type"] is None:
            if entity_type == "Dataset" and names_a_method(row["expansion"] or ""):
                # The source uses one abbreviation for both a method and a dataset. Its tables mean the dataset.
                row |= {"expansion": None, "written": row["quote"]}
                self._found.pop(key, None)
            # Prefers the table's spelling, since running text joins a size subscript to its name with no hyphen.
            if name_key(name) == row["name_key"] and member_of(name).size and len(name) > len(row["name"]):
                row["name"] = name
            row |= {"type": entity_type, "kind": kind_of(entity_type), "roles": []}
        return row

    def give_role(self, row: Row, role: str, rank: int = 0) -> None:
        row["roles"] = [*dict.fromkeys([*row["roles"], role])]
        row["rank"] = rank if row["rank"] is None else row["rank"]

    def of_type(self, *types: EntityType) -> dict[str, Row]:
        return {key: row for key, row in self._rows.items() if not types or row["type"] in types}

    def rows(self, left_out: LeftOut) -> list[Row]:
        return [
            {"properties": _keyed(row), "places": self._places(key, left_out)}
            for key, row in sorted(self._rows.items())
        ]

    def _of_mention(self, mention: Mention) -> Row:
        candidate, first = mention.candidate, mention.occurrences[0]
        return self._new(candidate.name, (first.start, first.end), candidate.origin) | {
            "kind": candidate.kind,
            "expansion": candidate.expansion,
            "uses": len(mention.occurrences),
        }

    def _new(self, name: str, extent: Extent, origin: str) -> Row:
        return dict.fromkeys((*_UNSET, *_UNSET_FOR_METHODS, "expansion")) | {
            "id": stable_id("mention", self._source_id, name_key(name)),
            "name": name,
            "name_key": name_key(name),
            "origin": origin,
            "uses": 1,
            "quote": self._parsed.text[slice(*extent)],
            **self._parsed.locate(*extent)._asdict(),
        }

    def _places(self, key: str, left_out: LeftOut) -> list[Row]:
        occurrences = self._found[key].occurrences if key in self._found else ()
        passages = self._parsed.passages
        return [
            {"chunk_id": passages[place.passage].chunk_id(self._source_id), "start": place.start, "end": place.end}
            for place in left_out.within(limits.MENTION_CHUNKS, distinct_by(occurrences, lambda each: each.passage))
        ]


def _keyed(row: Row) -> Row:
    expansion_key = name_key(row["expansion"]) if row["expansion"] else None
    return row | {
        "expansion_key": expansion_key,
        "dirty_keys": dirty.dirty_keys(dirty.NAME, (row["name_key"], expansion_key)),
    }
