"""Events: small, versioned facts that carry ids and never content."""

from enum import StrEnum

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from citeloom_domain.errors import CiteloomError
from citeloom_domain.ids import WORKSPACE_NAME

# Raise this only when an older worker would misread an event. Added fields are ignored by it.
EVENT_VERSION = 1
SUBJECT_ROOT = "citeloom.work"


class Topic(StrEnum):
    PDF_UPLOADED = "pdf.uploaded"
    FILE_UPLOADED = "file.uploaded"
    CHUNKS_PARSED = "chunks.parsed"
    ENTITIES_EXTRACTED = "entities.extracted"
    LINKS_RESOLVED = "links.resolved"
    # The model pass. With consumers of its own, a slow model holds up no source's rules.
    RULES_APPLIED = "rules.applied"
    READINGS_STORED = "readings.stored"
    LINKS_JUDGED = "links.judged"
    # The same for episodes, so that a message never waits behind documents.
    EPISODES_ADDED = "episodes.added"
    EPISODES_INDEXED = "episodes.indexed"
    EPISODES_READ = "episodes.read"
    EPISODES_LINKED = "episodes.linked"
    EPISODES_SETTLED = "episodes.settled"
    EPISODES_REREAD = "episodes.reread"
    EPISODES_RELINKED = "episodes.relinked"
    SOURCE_DELETED = "source.deleted"
    MEMORY_DELETED = "memory.deleted"
    WORKSPACE_DELETED = "workspace.deleted"

    @property
    def erases(self) -> bool:
        return self in (Topic.SOURCE_DELETED, Topic.MEMORY_DELETED, Topic.WORKSPACE_DELETED)

    @property
    def subjects(self) -> str:
        return f"{SUBJECT_ROOT}.{self}.>"

    @property
    def consumer(self) -> str:
        return self.replace(".", "-")


class UnreadableEvent(CiteloomError):
    code = "unreadable_event"


class NewerEvent(CiteloomError):
    code = "newer_event"


class _Versioned(BaseModel):
    model_config = ConfigDict(frozen=True)

    version: int = EVENT_VERSION


class Event(_Versioned):
    topic: Topic
    workspace: str = Field(pattern=WORKSPACE_NAME)
    source_id: str
    generation: int
    run: int
    correlation_id: str

    @property
    def subject(self) -> str:
        """One subject a source, so that the sweeper can ask whether its message is still queued."""
        return f"{SUBJECT_ROOT}.{self.topic}.{self.workspace}.{self.source_id}"

    @property
    def message_id(self) -> str:
        """Holds the generation and run, or the duplicate window would swallow a retry."""
        return f"{self.subject}:{self.generation}:{self.run}"


def decode_event(data: bytes) -> Event:
    try:
        if (version := _Versioned.model_validate_json(data).version) > EVENT_VERSION:
            raise NewerEvent(f"This release reads events up to version {EVENT_VERSION}, not {version}.")
        return Event.model_validate_json(data)
    except ValidationError as error:
        raise UnreadableEvent(f"Not an event: {error.errors()[0]['msg']}") from error
