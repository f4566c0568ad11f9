"""What a call does when its request fails: adapt, wait, try again, or give up with the cause."""

import structlog

from citeloom_common.llm import metrics
from citeloom_common.llm.dialect import Dialect
from citeloom_common.llm.endpoint import Endpoint
from citeloom_common.llm.errors import BadReply, ModelUnavailable
from citeloom_common.llm.outcomes import Failure
from citeloom_common.llm.pacing import BACKGROUND_WAIT_SECONDS, URGENT_WAIT_SECONDS, Backoff

OUTAGE_ATTEMPTS = 3
URGENT_OUTAGE_ATTEMPTS = 2
URGENT_RETRY_SECONDS = 0.5

log = structlog.get_logger()


class Recovery:
    """The state of one call's failures."""

    def __init__(self, endpoint: Endpoint, *, urgent: bool, is_structured: bool = True) -> None:
        self._endpoint = endpoint
        self._urgent = urgent
        self._is_structured = is_structured
        self._outages = 0
        self._guess: Dialect | None = None
        self._backoff = Backoff()
        self._throttled_since: float | None = None
        self._waiting_since = endpoint.clock.now()

    @property
    def dialect(self) -> Dialect:
        return self._guess or self._endpoint.dialect

    @property
    def deadline(self) -> float | None:
        """Until when an urgent call waits for a turn."""
        return self._waiting_since + URGENT_WAIT_SECONDS if self._urgent else None

    async def note_success(self, sent: Dialect) -> None:
        self._guess, self._throttled_since, self._waiting_since = None, None, self._endpoint.clock.now()
        if sent.follows(self._endpoint.dialect):
            await self._endpoint.learn(sent, is_proven=True)

    async def after(self, failure: Failure, sent: Dialect) -> float:
        """The seconds to wait before the next request. Raises ModelFailed if there is to be none."""
        message = f"{self._endpoint.address} {failure.account}."
        metrics.ERRORS.labels(self._endpoint.address.model, _cause(failure)).inc()
        if failure.is_quota_spent:
            raise ModelUnavailable(message, code="model_quota_spent")
        if code := failure.fault_of_request:
            raise BadReply(message, code=code)
        if failure.is_throttled:
            await self._hold_all(failure)
            return 0
        if await self._adapt(failure, sent):
            return 0
        if not failure.is_temporary:
            raise ModelUnavailable(message, code="model_refused")
        if failure.retry_after:
            await self._hold_all(failure)
        return self._wait_out(failure, message)

    async def _hold_all(self, failure: Failure) -> None:
        seconds = self._backoff.after(failure.retry_after)
        self._throttled_since = self._throttled_since or self._endpoint.clock.now()
        log.info("model.throttled", model=self._endpoint.address.model, seconds=round(seconds, 3))
        await self._endpoint.pacer.hold(seconds, failure.account)
        if self._endpoint.clock.now() + seconds > (self.deadline or self._throttled_since + BACKGROUND_WAIT_SECONDS):
            raise ModelUnavailable(f"{self._endpoint.address} {failure.account}.", code="model_throttled")

    async def _adapt(self, failure: Failure, sent: Dialect) -> bool:
        endpoint = self._endpoint
        if lesser := sent.after(failure, endpoint.settings):
            if self._guess:
                self._guess = lesser
            elif sent == endpoint.dialect:  # Otherwise another call has adapted it since.
                await endpoint.learn(lesser, is_proven=False)
            return True
        if failure.is_invalid_request and self._is_structured and not endpoint.is_proven:
            # The likeliest cause of a refusal that names none. It is remembered only if it helps.
            self._guess = sent.lesser("llm_structured_output", endpoint.settings)
            return self._guess is not None
        return False

    def _wait_out(self, failure: Failure, message: str) -> float:
        self._outages += 1
        allowed = URGENT_OUTAGE_ATTEMPTS if self._urgent else OUTAGE_ATTEMPTS
        if self._outages >= allowed or (self._urgent and failure.timed_out):
            raise ModelUnavailable(message, code="model_timed_out" if failure.timed_out else None)
        delay = self._endpoint.settings.retry_wait(self._outages)
        return min(delay, URGENT_RETRY_SECONDS) if self._urgent else delay


def _cause(failure: Failure) -> str:
    return str(failure.status or ("timed_out" if failure.timed_out else "no_answer"))
