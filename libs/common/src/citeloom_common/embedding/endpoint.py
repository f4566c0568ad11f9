"""An OpenAI-compatible embedding endpoint: its rate limit, its batch limit and its faults."""

from collections.abc import AsyncIterator, Sequence
from http import HTTPStatus
from typing import Any

import httpx
import structlog

from citeloom_common.embedding.dense import TEXTS_PER_BATCH, Embedder, EmbeddingFailed
from citeloom_common.errors import Paused, StoreDown, Unanswered
from citeloom_common.llm import wire
from citeloom_common.llm.addresses import key_headers, route_url
from citeloom_common.llm.outcomes import Failure
from citeloom_common.llm.pacing import BACKGROUND_WAIT_SECONDS, LONGEST_HOLD_SECONDS, Backoff, PacingClock
from citeloom_common.settings import Settings
from citeloom_domain.errors import CiteloomError

REQUEST_SECONDS = 60.0
# A search can do with keywords alone.
URGENT_WAIT_SECONDS = 2.0
OUTAGE_STATUSES = (HTTPStatus.BAD_GATEWAY, HTTPStatus.SERVICE_UNAVAILABLE)

log = structlog.get_logger()


class EndpointEmbedder(Embedder):
    """Raises Paused when the quota is spent, or a call would wait out more throttling than it is allowed."""

    def __init__(self, settings: Settings, clock: PacingClock | None = None) -> None:
        self.model = settings.embedding_model
        self._url = route_url(settings.embedding_url or "", "embeddings")
        self._key = settings.embedding_api_key.get_secret_value() if settings.embedding_api_key else ""
        self._http = httpx.AsyncClient(headers=key_headers(self._url, self._key), timeout=REQUEST_SECONDS)
        self._clock = clock or PacingClock()
        # Pause before `stage_timeout` is reached, since a timeout uses up an attempt and a pause does not.
        self._longest_wait = min(BACKGROUND_WAIT_SECONDS, settings.stage_timeout / 2)
        self._batch_size = TEXTS_PER_BATCH
        self._has_answered = False
        self._backoff = Backoff()
        self._held_until = 0.0
        self._hold_cause = ""

    async def embed_batches(self, texts: Sequence[str], *, urgent: bool = False) -> AsyncIterator[list[list[float]]]:
        # A process's first call is the check that its start, or `citeloom doctor`, waits for.
        wait_left = URGENT_WAIT_SECONDS if urgent or not self._has_answered else self._longest_wait
        done, size, refused_up_to = 0, self._batch_size, 0
        while batch := texts[done : done + size]:
            wait_left -= await self._wait_out_hold(wait_left)
            outcome = await self._send(batch)
            if not isinstance(outcome, Failure):
                done += len(batch)
                # Once all of a refused batch has passed in parts, its size was the cause, and not one of its texts.
                if 0 < refused_up_to <= done:
                    self._batch_size = min(self._batch_size, size)
                yield outcome
            elif outcome.is_quota_spent:
                message = f"The embedding endpoint's quota is spent. It {outcome.account}."
                raise Paused(message, code="embedding_quota_spent")
            elif _may_be_too_large(outcome) and len(batch) > 1:
                size, refused_up_to = (len(batch) + 1) // 2, max(refused_up_to, done + len(batch))
            elif outcome.is_throttled and not outcome.fault_of_request:
                self._hold(outcome)
            else:
                raise _error_of(outcome)

    async def aclose(self) -> None:
        await self._http.aclose()

    async def _send(self, texts: Sequence[str]) -> list[list[float]] | Failure:
        try:
            response = await self._http.post(self._url, json={"model": self.model, "input": list(texts)})
        except httpx.ReadTimeout as error:
            raise Unanswered(f"The embedding endpoint gave no answer within {REQUEST_SECONDS:g} seconds.") from error
        except httpx.TransportError as error:
            raise StoreDown("The embedding endpoint does not answer.") from error
        if not response.is_success:
            return wire.read_failure(response.status_code, _body_of(response), response.headers, self._key)
        self._has_answered, self._backoff = True, Backoff()
        return _read_vectors(_body_of(response), len(texts))

    def _hold(self, failure: Failure) -> None:
        """Keep all of this process's calls from sending for a time."""
        seconds = min(self._backoff.after(failure.retry_after), LONGEST_HOLD_SECONDS)
        log.info("embedding.throttled", seconds=round(seconds, 3))
        self._held_until = max(self._held_until, self._clock.now() + seconds)
        self._hold_cause = f"The embedding endpoint is limiting our rate. It {failure.account}."

    async def _wait_out_hold(self, allowed: float) -> float:
        """Returns the seconds waited. Another call may extend the hold meanwhile."""
        waited = 0.0
        while (wait := self._held_until - self._clock.now()) > 0:
            if waited + wait > allowed:
                raise Paused(self._hold_cause, code="embedding_throttled")
            await self._clock.sleep(wait)
            waited += wait
        return waited


def _may_be_too_large(failure: Failure) -> bool:
    """Each server words its batch limit in its own way, so any refusal of the request's content counts."""
    return failure.is_invalid_request or failure.fault_of_request == "context_too_long"


def _error_of(failure: Failure) -> CiteloomError:
    if failure.status == HTTPStatus.GATEWAY_TIMEOUT:
        return Unanswered("The embedding endpoint gave its gateway no answer in time.")
    if failure.status in OUTAGE_STATUSES:
        return StoreDown(f"The embedding endpoint is not ready ({failure.status}).")
    return EmbeddingFailed(f"The embedding endpoint {failure.account}.")


def _body_of(response: httpx.Response) -> Any:
    try:
        return response.json()
    except ValueError:
        return response.text


def _read_vectors(body: Any, count: int) -> list[list[float]]:
    try:
        # Gemini leaves out an index of 0. Where a server gives none at all, the stable sort keeps its order.
        items = sorted(body["data"], key=lambda item: item.get("index") or 0)
        if [item.get("index") or position for position, item in enumerate(items)] != list(range(count)):
            raise ValueError("The indexes are not those of the texts.")
        return [[float(value) for value in item["embedding"]] for item in items]
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise EmbeddingFailed("The embedding endpoint did not return one vector for each text.") from error
