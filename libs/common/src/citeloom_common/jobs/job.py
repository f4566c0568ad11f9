"""A job's state, and every way in which it may change.

The job is stored on its source's node and is the truth about the work. A message only wakes a worker.
"""

from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel, Json

from citeloom_common.bus.events import Event, Topic
from citeloom_domain.errors import CiteloomError
from citeloom_domain.parsed import Notice
from citeloom_domain.text.storable import storable

Status = Literal["queued", "processing", "done", "partial", "failed"]
Happening = Literal["queued", "started", "finished", "retrying", "paused", "failed"]
UNFINISHED: tuple[Status, ...] = ("queued", "processing")
HISTORY_LENGTH = 100
ERASER = "eraser"


class Route(NamedTuple):
    stage: str
    then: Topic | None
    # Where the job goes instead if a language model is to work on it.
    with_model: Topic | None = None


ROUTES = {
    Topic.PDF_UPLOADED: Route("parser", Topic.CHUNKS_PARSED),
    Topic.FILE_UPLOADED: Route("parser", Topic.CHUNKS_PARSED),
    Topic.CHUNKS_PARSED: Route("extractor", Topic.ENTITIES_EXTRACTED),
    Topic.ENTITIES_EXTRACTED: Route("linker", Topic.LINKS_RESOLVED),
    Topic.LINKS_RESOLVED: Route("critic", None, with_model=Topic.RULES_APPLIED),
    Topic.RULES_APPLIED: Route("extractor", Topic.READINGS_STORED),
    Topic.READINGS_STORED: Route("linker", Topic.LINKS_JUDGED),
    Topic.LINKS_JUDGED: Route("critic", None),
    Topic.EPISODES_ADDED: Route("parser", Topic.EPISODES_INDEXED),
    Topic.EPISODES_INDEXED: Route("extractor", Topic.EPISODES_READ),
    Topic.EPISODES_READ: Route("linker", Topic.EPISODES_LINKED),
    Topic.EPISODES_LINKED: Route("critic", None, with_model=Topic.EPISODES_SETTLED),
    Topic.EPISODES_SETTLED: Route("extractor", Topic.EPISODES_REREAD),
    Topic.EPISODES_REREAD: Route("linker", Topic.EPISODES_RELINKED),
    Topic.EPISODES_RELINKED: Route("critic", None),
    Topic.SOURCE_DELETED: Route(ERASER, None),
    Topic.MEMORY_DELETED: Route(ERASER, None),
    Topic.WORKSPACE_DELETED: Route(ERASER, None),
}


class Cause(BaseModel):
    code: str
    message: str

    @classmethod
    def of(cls, error: Exception) -> "Cause":
        if isinstance(error, CiteloomError):
            return cls(code=error.code, message=error.message)
        # An unexpected error may quote text that no store accepts.
        message = storable(f"{type(error).__name__}: {error}"[:500])
        return cls(code=CiteloomError.code, message=message)


class StageNotice(Notice):
    stage: str


class Step(BaseModel):
    """One entry of a job's history."""

    number: int
    run: int
    stage: str
    event: Happening
    status: Status
    at: datetime
    cause: Cause | None = None


class Job(BaseModel):
    workspace: str
    id: str
    topic: Topic
    # Changes when the evidence must be replaced or erased. It never repeats within a workspace.
    generation: int
    correlation_id: str
    # Changes with each generation and each retry by the user.
    run: int = 1
    status: Status = "queued"
    # Failed attempts at the present stage, and starts of it that have not reported back.
    attempts: int = 0
    open_starts: int = 0
    # Neo4j cannot hold a map in a property, so these are stored as JSON.
    error: Json[Cause] | Cause | None = None
    paused: Json[Cause] | Cause | None = None
    warnings: list[Json[StageNotice] | StageNotice] = []
    history: list[Json[Step] | Step] = []

    @property
    def stage(self) -> str:
        return ROUTES[self.topic].stage

    @property
    def unfinished(self) -> bool:
        return self.status in UNFINISHED

    @property
    def erasing(self) -> bool:
        return self.topic.erases

    def event(self) -> Event:
        return Event(source_id=self.id, **self.model_dump(include=set(Event.model_fields)))

    def awaits(self, event: Event) -> bool:
        return self.unfinished and (self.topic, self.generation, self.run) == (event.topic, event.generation, event.run)

    def properties(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude={"error", "paused", "warnings", "history"}) | {
            "stage": self.stage,
            "error": self.error.model_dump_json() if self.error else None,
            "paused": self.paused.model_dump_json() if self.paused else None,
            "warnings": [warning.model_dump_json() for warning in self.warnings],
            "history": [step.model_dump_json(exclude_none=True) for step in self.history],
        }

    def enqueue(self) -> None:
        self.status, self.error, self.paused = "queued", None, None
        self.attempts = self.open_starts = 0
        self._record("queued")

    def retry(self, correlation_id: str) -> None:
        """Go on from the stage that failed, with fresh attempts."""
        self.run += 1
        self.correlation_id = correlation_id
        self.enqueue()

    def restart(self, topic: Topic, generation: int, correlation_id: str) -> None:
        """Start again at a topic. Workers that are busy with the old generation can write no more."""
        self.topic, self.generation, self.warnings = topic, generation, []
        self.retry(correlation_id)

    def extract_again(self, correlation_id: str) -> None:
        """Go back to the extractor. The parse and its vectors stay, and so does the generation."""
        self.topic = Topic.CHUNKS_PARSED
        self.warnings = [warning for warning in self.warnings if warning.stage == "parser"]
        self.retry(correlation_id)

    def start(self) -> None:
        self.status, self.paused = "processing", None
        self.open_starts += 1
        self._record("started")

    def finish(self, notices: list[Notice], *, with_model: bool = False) -> None:
        # A stage that runs again replaces its earlier warnings of the same code.
        repeated = {(self.stage, notice.code) for notice in notices}
        self.warnings = [warning for warning in self.warnings if (warning.stage, warning.code) not in repeated]
        self.warnings += [StageNotice(stage=self.stage, **notice.model_dump()) for notice in notices]
        self.attempts = self.open_starts = 0
        self.error = self.paused = None
        route = ROUTES[self.topic]
        following = route.with_model if with_model and route.with_model else route.then
        if following is None:
            self.status = "partial" if any(warning.partial for warning in self.warnings) else "done"
        self._record("finished")
        self.topic = following or self.topic

    def fail(self, cause: Cause, *, max_attempts: int) -> None:
        """Count a failed attempt. The last one makes the job a dead letter."""
        self.attempts += 1
        self.open_starts = 0
        self.paused = None
        if self.attempts >= max_attempts:
            self.status, self.error = "failed", cause
        self._record("retrying" if self.unfinished else "failed", cause)

    def pause(self, cause: Cause) -> None:
        self.open_starts = 0
        if self.paused != cause:
            self.paused = cause
            self._record("paused", cause)

    def hand_back(self) -> None:
        """The worker is shutting down in good order, so its start does not count as a crash."""
        self.open_starts = max(0, self.open_starts - 1)

    def _record(self, event: Happening, cause: Cause | None = None) -> None:
        step = Step(
            number=self.history[-1].number + 1 if self.history else 1,
            run=self.run,
            stage=self.stage,
            event=event,
            status=self.status,
            at=datetime.now(UTC),
            cause=cause,
        )
        self.history = [*self.history, step][-HISTORY_LENGTH:]
