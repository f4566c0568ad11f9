"""An assertion with its source, and an interval during which one value held."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal

from citeloom_domain.memory.assertions import Assertion, Correction
from citeloom_domain.text.periods import Precision

Authority = Literal["user", "document", "model"]
# replaced: by another value. ended: by a later statement. stated: by its own words. edited: by the user.
Ending = Literal["replaced", "ended", "stated", "edited"]


@dataclass(frozen=True, eq=False)
class SourcedAssertion:
    id: str
    source_id: str
    said_at: datetime
    authority: Authority
    # The same for all names of one entity. Empty for an ending that names no value.
    value_id: str
    # With the user's correction applied.
    assertion: Assertion
    quote: str = ""
    # The same for episodes that repeat each other word for word.
    text_key: str | None = None
    correction: Correction | None = None
    # The user deleted its fact. It creates no fact, but still ends those that it would have ended.
    is_deleted: bool = False

    @property
    def order(self) -> tuple[datetime, str, int, str]:
        """A sort key that does not depend on the order of arrival."""
        return self.said_at, self.source_id, self.assertion.start, self.id


@dataclass(eq=False)
class Interval:
    value_id: str
    # None if it is not known when it began.
    valid_at: datetime | None
    precision: Precision
    # The first assertion gives the fact its wording.
    support: list[SourcedAssertion]
    invalid_at: datetime | None = None
    ending: Ending | None = None
    ended_by: SourcedAssertion | None = None
    # Assertions that only repeat the recalled fact, and so are no evidence.
    echoes: list[SourcedAssertion] = field(default_factory=list)

    @property
    def lead(self) -> SourcedAssertion:
        return self.support[0]

    @property
    def evidence(self) -> list[SourcedAssertion]:
        """Of episodes that are duplicates, only the first counts."""
        first: dict[str, str] = {}
        return [
            each
            for each in self.support
            if first.setdefault(each.text_key or each.id, each.source_id) == each.source_id
        ]

    def close(self, at: datetime, ending: Ending, by: SourcedAssertion) -> None:
        self.invalid_at, self.ending, self.ended_by = at, ending, by
