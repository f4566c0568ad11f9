"""What the stages of the model pass share."""

from abc import abstractmethod

from citeloom_common.errors import CapReached, ModelUnavailable, Paused
from citeloom_common.jobs import ledger
from citeloom_common.jobs.job import ROUTES
from citeloom_common.llm import metrics
from citeloom_common.llm.models import Models
from citeloom_common.llm.usage import require_tokens_left
from citeloom_common.settings import Settings
from citeloom_common.worker.stage import Stage, Work
from citeloom_domain.parsed import Notice

THROTTLED = "model_throttled"


class ModelStage(Stage):
    """It runs with no model too, so that a job that was left on its topic still ends."""

    # A long source may wait hours for its turns under a rate limit. Each request has its own timeout and retries.
    is_timed = False

    def __init__(self, models: Models | None, settings: Settings) -> None:
        self.models = models
        self._default_cap = settings.llm_token_cap
        metrics.start_at_zero(ROUTES[self.topics[0]].stage, settings)

    async def admit(self, work: Work) -> None:
        """A job that waits at the token cap is not started again by every sweep."""
        job = await ledger.read_job(work.workspace.graph, work.source_id) if self.models else None
        if job and job.paused and job.paused.code == CapReached.code:
            await require_tokens_left(work.workspace.graph, self._default_cap)

    async def run(self, work: Work) -> list[Notice]:
        try:
            return await self.consult(work)
        except ModelUnavailable as error:
            # However long a provider holds us off, that is no fault of the source's, and uses no attempt.
            if error.code == THROTTLED:
                raise Paused(error.message, code=THROTTLED) from error
            raise

    @abstractmethod
    async def consult(self, work: Work) -> list[Notice]: ...
