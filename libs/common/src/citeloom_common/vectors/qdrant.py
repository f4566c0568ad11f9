"""The backend for a Qdrant server."""

import re
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from http import HTTPStatus

from qdrant_client import AsyncQdrantClient, models
from qdrant_client.common.client_exceptions import ResourceExhaustedResponse
from qdrant_client.http.exceptions import ResponseHandlingException, UnexpectedResponse

from citeloom_common.errors import StoreDown
from citeloom_common.settings import Settings
from citeloom_common.vectors import index
from citeloom_common.vectors.index import Hit, Payload, Point, PointPage, Probe, Search, Selection, SparseVector

REQUEST_SECONDS = 20
PASSING_STATUSES = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS)
# Qdrant answers 500 while a new collection's shards come up, and when its disk is full.
PASSING_FAULTS = (b"read operations failed", b"No space left")
# A proxy answers 404 too, while it has no Qdrant to route to. Only these words mean that a collection is missing.
NO_SUCH_COLLECTION = re.compile(rb'"error":\s*"Not found: Collection')
# Earlier releases ignore a search's IDF corpus, so one workspace's or user's words would weigh on another's scores.
OLDEST_VERSION = (1, 19)
PAYLOAD_INDEXES: dict[str, models.PayloadFieldSchema] = {
    **dict.fromkeys(index.KEYWORD_FIELDS, models.PayloadSchemaType.KEYWORD),
    **dict.fromkeys(index.INTEGER_FIELDS, models.PayloadSchemaType.INTEGER),
    # Every search names one, and Qdrant keeps a tenant's points together.
    "workspace": models.KeywordIndexParams(type=models.KeywordIndexType.KEYWORD, is_tenant=True),
}


class QdrantBackend:
    def __init__(self, client: AsyncQdrantClient) -> None:
        self._client = client
        self._known: set[str] = set()
        self._is_supported = False

    @classmethod
    def open(cls, settings: Settings) -> "QdrantBackend":
        key = settings.qdrant_api_key.get_secret_value() if settings.qdrant_api_key else None
        # Plain HTTP is usual inside a private network, and the warning would be the one log line that is not JSON.
        warnings.filterwarnings("ignore", "Api key is used with an insecure connection")
        return cls(
            AsyncQdrantClient(settings.qdrant_url, api_key=key, timeout=REQUEST_SECONDS, check_compatibility=False)
        )

    async def create(self, collection: str, dimensions: int) -> None:
        with _outages():
            if not await self._client.collection_exists(collection):
                await self._create_collection(collection, dimensions)
            indexed = (await self._client.get_collection(collection)).payload_schema
            for field in PAYLOAD_INDEXES.keys() - indexed:
                await self._client.create_payload_index(collection, field, PAYLOAD_INDEXES[field])

    async def _create_collection(self, collection: str, dimensions: int) -> None:
        try:
            await self._client.create_collection(
                collection,
                {index.DENSE: models.VectorParams(size=dimensions, distance=models.Distance.COSINE)},
                {index.SPARSE: models.SparseVectorParams(modifier=models.Modifier.IDF)},
            )
        except UnexpectedResponse as error:
            if error.status_code != HTTPStatus.CONFLICT:  # Another replica made it first.
                raise

    async def upsert(self, collection: str, points: list[Point]) -> None:
        structs = [
            models.PointStruct(
                id=point.payload.point_id,
                vector={index.DENSE: point.dense, index.SPARSE: models.SparseVector(**point.sparse.model_dump())},
                payload=point.payload.model_dump(),
            )
            for point in points
        ]
        with _outages():
            await self._client.upsert(collection, structs, wait=True)

    async def search(
        self, collection: str, selection: Selection, vector: list[float] | SparseVector, limit: int
    ) -> list[Hit]:
        (hits,) = await self.search_all(collection, [Search(selection=selection, vector=vector, limit=limit)])
        return hits

    async def search_all(self, collection: str, searches: list[Search]) -> list[list[Hit]]:
        return await self._query(collection, list(map(_request, searches)))

    async def neighbours(
        self, collection: str, selection: Selection, probes: list[Probe], limit: int, min_score: float
    ) -> list[list[Hit]]:
        requests = [
            models.QueryRequest(
                query=probe.dense,
                using=index.DENSE,
                filter=_filter(selection, other_than=probe.source_id),
                limit=limit,
                score_threshold=min_score,
                with_payload=True,
            )
            for probe in probes
        ]
        return await self._query(collection, requests)

    async def _query(self, collection: str, requests: list[models.QueryRequest]) -> list[list[Hit]]:
        await self._require_supported()
        with self._unless_lost(collection):
            if requests and await self._exists(collection):
                return [_hits(found.points) for found in await self._client.query_batch_points(collection, requests)]
        return [[] for _ in requests]

    async def count(self, collection: str, selection: Selection) -> int:
        with self._unless_lost(collection):
            if await self._exists(collection):
                return (await self._client.count(collection, _filter(selection), exact=True)).count
        return 0

    async def delete(self, collection: str, selection: Selection) -> None:
        with self._unless_lost(collection):
            if await self._exists(collection):
                await self._client.delete(collection, models.FilterSelector(filter=_filter(selection)), wait=True)

    async def scroll(
        self, collection: str, selection: Selection | None, start: str | None, limit: int, *, whole: bool
    ) -> PointPage:
        with self._unless_lost(collection):
            if await self._exists(collection):
                only = _filter(selection) if selection else None
                records, following = await self._client.scroll(
                    collection, only, limit, offset=start, with_vectors=whole
                )
                return index.page_of(records, following, whole=whole)
        return PointPage()

    async def remove(self, collection: str, payloads: list[Payload]) -> None:
        with self._unless_lost(collection):
            if payloads and await self._exists(collection):
                await self._client.delete(collection, [payload.point_id for payload in payloads], wait=True)

    async def drop(self, collection: str) -> None:
        with _outages():
            await self._client.delete_collection(collection)
        self._known.discard(collection)

    async def _exists(self, collection: str) -> bool:
        if collection not in self._known and await self._client.collection_exists(collection):
            self._known.add(collection)
        return collection in self._known

    @contextmanager
    def _unless_lost(self, collection: str) -> Iterator[None]:
        """A collection that was there can go: a re-embed drops it, or the server loses its disk."""
        try:
            with _outages():
                yield
        except UnexpectedResponse as error:
            if error.status_code != HTTPStatus.NOT_FOUND:
                raise
            self._known.discard(collection)

    async def ping(self) -> None:
        with _outages():
            await self._client.get_collections()
        await self._require_supported()

    async def _require_supported(self) -> None:
        """Raised as an outage, so that work waits for the upgrade. Deletions do not ask."""
        if self._is_supported:
            return
        with _outages():
            version = (await self._client.info()).version
        if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_VERSION:
            oldest = ".".join(map(str, OLDEST_VERSION))
            message = f"Qdrant is {version}, and only {oldest} and later keep workspaces' keyword scores apart."
            raise StoreDown(f"{message} Upgrade Qdrant.", code="store_too_old")
        self._is_supported = True

    async def close(self) -> None:
        await self._client.close()


def _request(search: Search) -> models.QueryRequest:
    request = models.QueryRequest(filter=_filter(search.selection), limit=search.limit, with_payload=True)
    if isinstance(search.vector, SparseVector):
        corpus = models.IdfCorpusParams(corpus=_filter(Selection(workspace=search.selection.workspace)))
        request.query, request.using = models.SparseVector(**search.vector.model_dump()), index.SPARSE
        request.params = models.SearchParams(idf=corpus)
    else:
        request.query, request.using = search.vector, index.DENSE
    return request


def _hits(points: list[models.ScoredPoint]) -> list[Hit]:
    return [Hit(payload=Payload.model_validate(point.payload), score=point.score) for point in points]


def _filter(selection: Selection, other_than: str | None = None) -> models.Filter:
    conditions: list[models.Condition] = []
    for field, values in selection.matches().items():
        match = models.MatchValue(value=values[0]) if len(values) == 1 else models.MatchAny(any=values)
        conditions.append(models.FieldCondition(key=field, match=match))
    for field, (low, high) in selection.ranges().items():
        conditions.append(models.FieldCondition(key=field, range=models.Range(gte=low, lte=high)))
    if other_than is None:
        return models.Filter(must=conditions)
    own = models.FieldCondition(key="source_id", match=models.MatchValue(value=other_than))
    return models.Filter(must=conditions, must_not=[own])


@contextmanager
def _outages() -> Iterator[None]:
    try:
        yield
    except ResourceExhaustedResponse as error:
        raise StoreDown("Qdrant is limiting our rate.") from error
    except ResponseHandlingException as error:
        raise StoreDown("Qdrant does not answer.") from error
    except UnexpectedResponse as error:
        if error.status_code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            raise StoreDown("Qdrant refused the key.", code="store_refused") from error
        if error.status_code == HTTPStatus.NOT_FOUND and not NO_SUCH_COLLECTION.search(error.content):
            raise StoreDown(
                "Qdrant's address answers 404. Qdrant is down behind a proxy, or the URL is wrong."
            ) from error
        if _is_passing(error):
            raise StoreDown(f"Qdrant is not ready ({error.status_code}).") from error
        raise


def _is_passing(error: UnexpectedResponse) -> bool:
    if error.status_code == HTTPStatus.INTERNAL_SERVER_ERROR:
        return any(words in error.content for words in PASSING_FAULTS)
    return error.status_code in PASSING_STATUSES or (error.status_code or 0) > HTTPStatus.INTERNAL_SERVER_ERROR
