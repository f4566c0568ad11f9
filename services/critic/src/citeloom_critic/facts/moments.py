"""The moments at which an assertion says that a value holds, or stops holding."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import NamedTuple

from citeloom_critic.facts.model import SourcedAssertion
from citeloom_domain.text.periods import Precision

DAYS: dict[Precision, int] = {"instant": 0, "day": 1, "week": 7, "month": 31, "season": 92, "quarter": 92, "year": 366}


class Moment(NamedTuple):
    at: datetime
    said: SourcedAssertion
    opens: bool
    # Whether its time is the start of a period that the text names, and so may be too early.
    is_stated: bool = False

    @property
    def latest(self) -> datetime:
        return self.at + timedelta(days=DAYS[self.said.assertion.precision] if self.is_stated else 0)

    @property
    def order(self) -> tuple[datetime, int, tuple[datetime, str, int, str]]:
        """In "I quit my job and joined the mill" the ending comes first, and it names no value."""
        phase = 1 if self.opens else 2 if self.said.value_id else 0
        return self.at, phase, self.said.order


def moments_in_order(said: list[SourcedAssertion], *, one_at_a_time: bool) -> list[Moment]:
    moments = [moment for each in said for moment in _moments(each)]
    return sorted((_after_conflicts(each, moments, one_at_a_time) for each in moments), key=lambda each: each.order)


def _moments(said: SourcedAssertion) -> Iterator[Moment]:
    start, end = said.assertion.valid_at, said.assertion.invalid_at
    if said.assertion.stance == "holds":
        begins = start or (said.said_at if end is None or said.said_at < end else None)
        if begins:
            yield Moment(begins, said, opens=True, is_stated=start is not None)
        if start and start < said.said_at and said.assertion.is_ongoing and not (end and end <= said.said_at):
            yield Moment(said.said_at, said, opens=True)
        if end:
            yield Moment(max(end, start or end), said, opens=False)
        return
    if said.assertion.stance == "past" and start:
        yield Moment(start, said, opens=True, is_stated=True)
        yield Moment(max(start, end or said.said_at), said, opens=False)
    else:
        yield Moment(end or said.said_at, said, opens=False, is_stated=end is not None)


def _after_conflicts(moment: Moment, moments: list[Moment], one_at_a_time: bool) -> Moment:
    """ "I moved today" does not date from midnight, if this morning I still lived elsewhere."""
    if not moment.is_stated or moment.at >= moment.said.said_at:
        return moment
    latest = min(moment.latest, moment.said.said_at)
    is_conflicted = any(
        moment.at <= other.at < latest and other.said.said_at < moment.said.said_at
        for other in moments
        if _conflict(moment, other, one_at_a_time)
    )
    return moment._replace(at=latest, is_stated=False) if is_conflicted else moment


def _conflict(moment: Moment, other: Moment, one_at_a_time: bool) -> bool:
    is_same_value = moment.said.value_id == other.said.value_id or not (moment.said.value_id and other.said.value_id)
    if moment.opens == other.opens:
        return moment.opens and one_at_a_time and not is_same_value
    return is_same_value
