"""Dense vectors, from a local ONNX model or an OpenAI-compatible endpoint."""

import asyncio
from collections.abc import Sequence
from http import HTTPStatus
from typing import Protocol

import httpx

from citeloom_common.errors import CiteloomError, StoreDown, Unanswered
from citeloom_common.settings import Settings

REQUEST_SECONDS = 60.0
TEMPORARY_STATUSES = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE)


class EmbeddingFailed(CiteloomError):
    code = "embedding_failed"


class Embedder(Protocol):
    model: str

    async def embed(self, texts: Sequence[str]) -> list[list[float]]: ...

    async def aclose(self) -> None: ...


async def open_embedder(settings: Settings) -> Embedder:
    if settings.embedding_url:
        return EndpointEmbedder(settings)
    # Imported here so that a process loads only the model that it uses.
    from citeloom_common.embedding.local import LocalEmbedder

    return await asyncio.to_thread(LocalEmbedder, settings)


class EndpointEmbedder:
    def __init__(self, settings: Settings) -> None:
        self.model = settings.embedding_model
        key = settings.embedding_api_key
        self._http = httpx.AsyncClient(
            base_url=settings.embedding_url or "",
            headers={"Authorization": f"Bearer {key.get_secret_value()}"} if key else {},
            timeout=REQUEST_SECONDS,
        )

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        try:
            response = await self._http.post("embeddings", json={"model": self.model, "input": list(texts)})
        except httpx.ReadTimeout as error:
            raise Unanswered(f"The embedding endpoint gave no answer within {REQUEST_SECONDS:g} seconds.") from error
        except httpx.TransportError as error:
            raise StoreDown("The embedding endpoint does not answer.") from error
        if response.status_code == HTTPStatus.GATEWAY_TIMEOUT:
            raise Unanswered("The embedding endpoint gave its gateway no answer in time.")
        if response.status_code in TEMPORARY_STATUSES:
            raise StoreDown(f"The embedding endpoint is not ready ({response.status_code}).")
        if not response.is_success:
            raise EmbeddingFailed(f"The embedding endpoint answered {response.status_code}: {response.text[:200]}")
        try:
            by_index = {item["index"]: item["embedding"] for item in response.json()["data"]}
            return [[float(value) for value in by_index[index]] for index in range(len(texts))]
        except (ValueError, KeyError, TypeError) as error:
            raise EmbeddingFailed("The embedding endpoint did not return one vector for each text.") from error

    async def aclose(self) -> None:
        await self._http.aclose()
