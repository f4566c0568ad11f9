"""The backend on Qdrant Edge. It is synchronous, and allows one process for each folder."""

import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import qdrant_edge as edge
from filelock import FileLock, Timeout

from citeloom_common.errors import CannotStart
from citeloom_common.vectors import index
from citeloom_common.vectors.index import Hit, Payload, Point, PointPage, Probe, Search, Selection, SparseVector

COLLECTION_NAME = re.compile(r"\w+")
CONFIG_FILE = "edge_config.json"
# Every search reads all the vectors that it selects: Edge builds a graph index only while it answers nothing.
# From this many, it reads their 4-bit copies, nearly three times as fast, and then scores the best few in full.
COMPRESSED_FROM = 10_000
EXACT = edge.SearchParams(quantization=edge.QuantizationSearchParams(ignore=True))
COMPRESSED = edge.SearchParams(quantization=edge.QuantizationSearchParams(rescore=True, oversampling=3))


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    try:
        lock = FileLock(folder / "lock", blocking=False).acquire()
    except Timeout:
        raise CannotStart(f"Another vector process is using {folder}.") from None
    with lock:
        yield


class EdgeBackend:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._shards: dict[str, edge.EdgeShard] = {}
        self._unflushed: set[str] = set()

    async def create(self, collection: str, dimensions: int) -> None:
        if self._shard(collection) is not None:
            return
        # Built aside and renamed, so that a kill leaves no half-made collection.
        draft = self._folder / f"{collection}.draft"
        shutil.rmtree(draft, ignore_errors=True)
        draft.mkdir(parents=True)
        copies = edge.TurboQuantQuantizationConfig(bits=edge.TurboQuantBitSize.Bits4)
        config = edge.EdgeConfig(
            vectors={index.DENSE: edge.EdgeVectorParams(dimensions, edge.Distance.Cosine, quantization_config=copies)},
            sparse_vectors={index.SPARSE: edge.EdgeSparseVectorParams(modifier=edge.Modifier.Idf)},
        )
        shard = edge.EdgeShard.create(str(draft), config)
        for field in index.KEYWORD_FIELDS:
            shard.update(edge.UpdateOperation.create_field_index(field, edge.PayloadSchemaType.Keyword))
        for field in index.INTEGER_FIELDS:
            shard.update(edge.UpdateOperation.create_field_index(field, edge.PayloadSchemaType.Integer))
        shard.flush()
        shard.close()
        draft.rename(self._folder / collection)

    async def upsert(self, collection: str, points: list[Point]) -> None:
        shard = self._shard(collection)
        if shard is None:
            raise LookupError(f"There is no collection {collection}.")
        shard.update(edge.UpdateOperation.upsert_points([_point(point) for point in points]))
        self._unflushed.add(collection)

    async def search(
        self, collection: str, selection: Selection, vector: list[float] | SparseVector, limit: int
    ) -> list[Hit]:
        return (await self.search_all(collection, [Search(selection=selection, vector=vector, limit=limit)]))[0]

    async def search_all(self, collection: str, searches: list[Search]) -> list[list[Hit]]:
        return self._hits(collection, [_search(each, self._precision(collection, each.selection)) for each in searches])

    async def neighbours(
        self, collection: str, selection: Selection, probes: list[Probe], limit: int, min_score: float
    ) -> list[list[Hit]]:
        """Probes with one filter share one pass over the index. So their own sources, which are few, are read apart."""
        sources, precision = sorted({probe.source_id for probe in probes}), self._precision(collection, selection)

        def ask(filter_of: Callable[[Probe], edge.Filter]) -> list[list[Hit]]:
            requests = [_probe(probe, filter_of(probe), limit, min_score, precision) for probe in probes]
            return self._hits(collection, requests)

        outside = ask(lambda _: _filter(selection, none_of=sources))
        if len(sources) < 2:
            return outside
        within = ask(lambda probe: _filter(selection, any_of=[each for each in sources if each != probe.source_id]))
        return [sorted(a + b, key=lambda hit: -hit.score)[:limit] for a, b in zip(outside, within, strict=True)]

    async def count(self, collection: str, selection: Selection) -> int:
        shard = self._shard(collection)
        return 0 if shard is None else shard.count(edge.CountRequest(filter=_filter(selection)))

    async def delete(self, collection: str, selection: Selection) -> None:
        if (shard := self._shard(collection)) is not None:
            shard.update(edge.UpdateOperation.delete_points_by_filter(_filter(selection)))
            self._unflushed.add(collection)

    async def scroll(
        self, collection: str, selection: Selection | None, start: str | None, limit: int, *, whole: bool
    ) -> PointPage:
        if (shard := self._shard(collection)) is None:
            return PointPage()
        request = edge.ScrollRequest(
            offset=start,
            limit=limit,
            filter=_filter(selection) if selection else None,
            with_payload=True,
            with_vector=whole,
        )
        return index.page_of(*shard.scroll(request), whole=whole)

    async def remove(self, collection: str, payloads: list[Payload]) -> None:
        if (shard := self._shard(collection)) is not None:
            shard.update(edge.UpdateOperation.delete_points([payload.point_id for payload in payloads]))
            self._unflushed.add(collection)

    async def drop(self, collection: str) -> None:
        dropped = self._folder / f"{collection}.dropped"
        if self._shard(collection) is not None:
            self._unflushed.discard(collection)
            self._shards.pop(collection).close()
            # Renamed first, so that a kill leaves no half-deleted collection.
            (self._folder / collection).rename(dropped)
        shutil.rmtree(dropped, ignore_errors=True)

    async def ping(self) -> None:
        """The index is in this process, so it always answers."""

    def collections(self) -> dict[str, int]:
        """Each collection's dimensions, by its name."""
        files = [path for path in self._folder.glob(f"*/{CONFIG_FILE}") if COLLECTION_NAME.fullmatch(path.parent.name)]
        configs = {path.parent.name: json.loads(path.read_bytes()) for path in files}
        return {name: config["vectors"][index.DENSE]["size"] for name, config in configs.items()}

    def size(self, collection: str) -> int:
        shard = self._shard(collection)
        return 0 if shard is None else shard.count(edge.CountRequest())

    def flush(self) -> None:
        """The log carries writes through a kill. This shortens its replay, and guards against power loss."""
        while self._unflushed:
            self._shards[self._unflushed.pop()].flush()

    async def close(self) -> None:
        self.flush()
        while self._shards:
            self._shards.popitem()[1].close()

    def _precision(self, collection: str, selection: Selection) -> edge.SearchParams:
        """A collection that was made without the copies is searched in full either way."""
        shard, rough_count = self._shard(collection), edge.CountRequest(exact=False, filter=_filter(selection))
        return COMPRESSED if shard is not None and shard.count(rough_count) >= COMPRESSED_FROM else EXACT

    def _hits(self, collection: str, requests: list[edge.QueryRequest]) -> list[list[Hit]]:
        if not requests or (shard := self._shard(collection)) is None:
            return [[] for _ in requests]
        return [
            [Hit(payload=Payload.model_validate(hit.payload), score=hit.score) for hit in hits]
            for hits in shard.query_batch(edge.QueryBatchRequest(requests))
        ]

    def _shard(self, collection: str) -> edge.EdgeShard | None:
        if not COLLECTION_NAME.fullmatch(collection):
            raise ValueError(f"{collection!r} cannot name a collection.")
        if collection not in self._shards and (self._folder / collection).exists():
            self._shards[collection] = edge.EdgeShard.load(str(self._folder / collection))
        return self._shards.get(collection)


def _point(point: Point) -> edge.Point:
    sparse = edge.SparseVector(point.sparse.indices, point.sparse.values)
    return edge.Point(
        point.payload.point_id, {index.DENSE: point.dense, index.SPARSE: sparse}, point.payload.model_dump()
    )


def _search(search: Search, precision: edge.SearchParams) -> edge.QueryRequest:
    selection, vector = search.selection, search.vector
    if isinstance(vector, SparseVector):
        query = edge.Query.Nearest(edge.SparseVector(vector.indices, vector.values), using=index.SPARSE)
        params = edge.SearchParams(idf=edge.IdfParams(_filter(Selection(workspace=selection.workspace))))
    else:
        query, params = edge.Query.Nearest(vector, using=index.DENSE), precision
    return edge.QueryRequest(search.limit, query=query, filter=_filter(selection), params=params, with_payload=True)


def _probe(
    probe: Probe, only: edge.Filter, limit: int, min_score: float, precision: edge.SearchParams
) -> edge.QueryRequest:
    query = edge.Query.Nearest(probe.dense, using=index.DENSE)
    return edge.QueryRequest(
        limit, query=query, filter=only, params=precision, score_threshold=min_score, with_payload=True
    )


def _filter(selection: Selection, *, any_of: list[str] | None = None, none_of: list[str] | None = None) -> edge.Filter:
    """`any_of` and `none_of` are source ids."""
    matches = [_match(field, values) for field, values in selection.matches().items()]
    ranges = [
        edge.FieldCondition(field, range=edge.RangeFloat(gte=low, lte=high))
        for field, (low, high) in selection.ranges().items()
    ]
    wanted = [_match("source_id", any_of)] if any_of else []
    return edge.Filter(must=[*matches, *ranges, *wanted], must_not=[_match("source_id", none_of)] if none_of else None)


def _match(field: str, values: list[str]) -> edge.FieldCondition:
    """A search is a quarter faster with one value than with a list of one."""
    return edge.FieldCondition(field, match=edge.MatchValue(values[0]) if len(values) == 1 else edge.MatchAny(values))
