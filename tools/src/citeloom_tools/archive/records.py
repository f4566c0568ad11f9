"""One line of an archive: a node, an edge or a vector. None of them names its workspace.

JSON keeps integers and floats apart, but has no times. Those are kept as Neo4j's own text, since its driver cannot tell
the offset Z from the zone UTC, which Neo4j holds to be different.
"""

import base64
import json
import math
import re
import struct
from collections.abc import Callable
from datetime import date, datetime, time
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Row
from citeloom_common.vectors.index import Point, SparseVector
from citeloom_common.vectors.store import MemoryPart, Vectors
from citeloom_tools.archive.manifest import ArchiveCounts, Generation

# The labels of nodes that belong to the install. No node of a workspace has one.
INSTALL_LABELS = frozenset({"ApiKey", "Install", "Workspace"})
# The properties that point into the file store.
FILE_PROPERTIES = ("file", "parsed_file")
ERASURES = tuple(topic.value for topic in Topic if topic.erases)
LARGEST_INTEGER, LARGEST_KEYWORD = 2**63 - 1, 2**32 - 1

Name = Annotated[str, Field(pattern=r"^[A-Za-z][A-Za-z0-9_]{0,99}$")]
# The longest key that Neo4j indexes.
Id = Annotated[str, Field(min_length=1, max_length=8000)]
TimeKind = Literal["ZONED DATETIME", "LOCAL DATETIME", "DATE", "ZONED TIME", "LOCAL TIME", "DURATION"]
ZONE = re.compile(r"\[[\w/+-]+\]$")
DURATION = re.compile(r"P(?=.)(-?\d+Y)?(-?\d+M)?(-?\d+D)?(T(?=.)(-?\d+H)?(-?\d+M)?(-?\d+(\.\d+)?S)?)?")
TIME_READERS: dict[TimeKind, Callable[[str], object]] = {
    "ZONED DATETIME": lambda text: datetime.fromisoformat(ZONE.sub("", text)).tzinfo,
    "LOCAL DATETIME": lambda text: datetime.fromisoformat(text).tzinfo is None,
    "DATE": date.fromisoformat,
    "ZONED TIME": lambda text: time.fromisoformat(text).tzinfo,
    "LOCAL TIME": lambda text: time.fromisoformat(text).tzinfo is None,
    "DURATION": DURATION.fullmatch,
}


def _storable(value: Any) -> Any:
    items = value if isinstance(value, list) else [value]
    kinds = set(map(type, items))
    if len(kinds) > 1 or not kinds <= {bool, int, float, str}:
        raise ValueError("a property is a text, a number, a truth value, or a list of one of those")
    if int in kinds and not -LARGEST_INTEGER - 1 <= min(items) <= max(items) <= LARGEST_INTEGER:
        raise ValueError("an integer has over 64 bits")
    return value


class ArchiveRecord(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class TimeProperty(ArchiveRecord):
    key: Name
    kind: TimeKind
    texts: list[str]
    is_list: bool

    @model_validator(mode="after")
    def _readable(self) -> Self:
        if not (all(map(TIME_READERS[self.kind], self.texts)) and (self.is_list or len(self.texts) == 1)):
            raise ValueError(f"{self.key} is no {self.kind}")
        return self


class Element(ArchiveRecord):
    properties: dict[Name, Annotated[Any, AfterValidator(_storable)]]
    times: list[TimeProperty] = []


class NodeRecord(Element):
    id: Id
    # Besides Item.
    labels: list[Name]


class EdgeRecord(Element):
    start: Id
    type: Name
    end: Id
    # Whether it has a `workspace` property, as an edge that is indexed does.
    in_workspace: bool = False


class VectorRecord(ArchiveRecord):
    # Both are None for the library's chunks.
    owner: Annotated[str, Field(pattern=r"^[a-z0-9]{1,64}$")] | None
    part: MemoryPart | None
    source_id: Id
    chunk_id: Id
    generation: Generation
    year: Annotated[int, Field(ge=-LARGEST_INTEGER, le=LARGEST_INTEGER)] | None
    wording: str | None
    # Little-endian 32-bit floats, as the index holds them, in Base64.
    dense: str
    indices: list[Annotated[int, Field(ge=0, le=LARGEST_KEYWORD)]]
    values: list[Annotated[float, Field(allow_inf_nan=False)]]

    @model_validator(mode="after")
    def _whole(self) -> Self:
        if (self.owner is None) != (self.part is None):
            raise ValueError("an owner and a part go together")
        if not len(self.indices) == len(set(self.indices)) == len(self.values):
            raise ValueError("each keyword has one weight")
        return self

    @classmethod
    def of(cls, point: Point, owner: str | None, part: MemoryPart | None) -> Self:
        dense = base64.b64encode(struct.pack(f"<{len(point.dense)}f", *point.dense)).decode()
        fields = point.payload.model_dump(exclude={"workspace"}) | point.sparse.model_dump()
        return cls(owner=owner, part=part, dense=dense, **fields)

    def floats(self) -> list[float]:
        packed = base64.b64decode(self.dense, validate=True)
        floats = list(struct.unpack_from(f"<{len(packed) // 4}f", packed))
        if not math.isfinite(sum(floats)):
            raise ValueError("a vector is not finite")
        return floats

    def as_point(self, scope: Vectors) -> Point:
        payload = scope.payload(**self.model_dump(include={"source_id", "chunk_id", "generation", "year", "wording"}))
        return Point(
            payload=payload, dense=self.floats(), sparse=SparseVector(indices=self.indices, values=self.values)
        )


def rename_in_answer(node: Row, old: str | None, new: str | None) -> Row:
    """A saved answer shows its queries' parameters, of which the workspace is one. In an archive that is null."""
    if "SavedAnswer" in node["labels"] and isinstance(saved := node["properties"].get("json"), str):
        # Within a user's text the quotes would be escaped, so this is always the parameter.
        node["properties"]["json"] = saved.replace(f'"workspace":{json.dumps(old)}', f'"workspace":{json.dumps(new)}')
    return node


def as_line(record: Row) -> bytes:
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


def count_node(counts: ArchiveCounts, labels: list[str], properties: Row) -> None:
    is_erasure = properties.get("topic") in ERASURES
    counts.nodes += 1
    counts.documents += "Document" in labels and not is_erasure
    counts.episodes += "Episode" in labels
    counts.unfinished += "Job" in labels and properties.get("open") is True
    counts.erasures += is_erasure
