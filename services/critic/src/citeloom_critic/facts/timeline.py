"""The intervals of one slot, swept from the moments at which its assertions say that a value holds or stops holding.

They depend on what was said and when, and never on the order in which it arrived.
"""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, get_args

from citeloom_critic.facts.model import Authority, Ending, Interval, SourcedAssertion
from citeloom_domain.memory.assertions import holds_one_value
from citeloom_domain.text.names import name_key, plain_name
from citeloom_domain.text.periods import Precision

DAYS: dict[Precision, int] = {"instant": 0, "day": 1, "week": 7, "month": 31, "season": 92, "quarter": 92, "year": 366}

EARLIEST, LATEST = datetime.min.replace(tzinfo=UTC), datetime.max.replace(tzinfo=UTC)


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


def timeline(said: list[SourcedAssertion]) -> list[Interval]:
    """Each authority has its own timeline, which yields to higher authorities and can never end their facts."""
    if not said:
        return []
    said = sorted(said, key=lambda each: each.order)
    echoes = _echoes(said)
    one_at_a_time = holds_one_value(said[0].assertion.predicate)
    intervals: list[Interval] = []
    endings_above: list[SourcedAssertion] = []
    for authority in get_args(Authority):
        own = [each for each in said if each.authority == authority and each not in echoes]
        found = _Sweep(one_at_a_time).run([*own, *endings_above]) if own else []
        found = [each for each in found if each.lead.authority == authority]
        intervals += [kept for each in found if (kept := _yield_to_higher(each, intervals, one_at_a_time))]
        endings_above += [each for each in own if each.assertion.stance != "holds" or each.is_deleted]
    for echo, original in echoes.items():
        for interval in [each for each in intervals if original in each.support][:1]:
            interval.echoes.append(echo)
    return sorted(intervals, key=lambda each: (each.valid_at or EARLIEST, each.lead.order))


def _echoes(said: list[SourcedAssertion]) -> dict[SourcedAssertion, SourcedAssertion]:
    """Maps each echo to its original. An echo quotes our own wording of an earlier assertion, so it was recalled."""
    worded: dict[str, SourcedAssertion] = {}
    echoes = {}
    for each in (each for each in said if not each.is_deleted):
        original = worded.get(plain_name(each.quote))
        if original and original.source_id != each.source_id and each.correction is None:
            echoes[each] = original
        elif (text := plain_name(each.assertion.text)) != plain_name(each.quote):
            worded.setdefault(text, each)
    return echoes


class _Sweep:
    """Walks through the moments, keeping the intervals that are open."""

    def __init__(self, one_at_a_time: bool) -> None:
        self._one_at_a_time = one_at_a_time
        self._intervals: list[Interval] = []
        self._open: list[Interval] = []

    def run(self, said: list[SourcedAssertion]) -> list[Interval]:
        for moment in moments_in_order(said, one_at_a_time=self._one_at_a_time):
            if moment.opens:
                self._holds(moment)
            else:
                self._ends(moment)
        return self._intervals

    def _holds(self, moment: Moment) -> None:
        said = moment.said
        if not said.is_deleted:
            self._open_or_continue(moment)
        if self._one_at_a_time:
            rivals = (each for each in self._open if each.value_id != said.value_id)
            self._close([each for each in rivals if not _is_said_together(each, moment)], moment, "replaced")

    def _open_or_continue(self, moment: Moment) -> None:
        said = moment.said
        if same := next((each for each in self._open if _is_continued_by(each, moment)), None):
            same.support += [] if said in same.support else [said]
        else:
            precision = said.assertion.precision if moment.is_stated else "instant"
            self._open.append(Interval(said.value_id, moment.at, precision, [said]))
            self._intervals.append(self._open[-1])

    def _ends(self, moment: Moment) -> None:
        said = moment.said
        meant = [each for each in self._open if said.value_id in ("", each.value_id)]
        self._close(meant, moment, "ended")
        is_known = any(each.value_id == said.value_id for each in self._intervals)
        if said.value_id and said.assertion.stance != "denied" and not (is_known or said.is_deleted):
            self._intervals.append(self._past_interval(moment))

    def _past_interval(self, moment: Moment) -> Interval:
        """ "I used to live in Marlby" tells of a time before any other home that we know of."""
        said = moment.said
        starts = [each.valid_at for each in self._intervals if each.valid_at and self._one_at_a_time]
        end = moment.at if said.assertion.invalid_at else min([moment.at, *starts])
        return Interval(said.value_id, None, said.assertion.precision, [said], end, _own_ending(said), said)

    def _close(self, intervals: list[Interval], moment: Moment, ending: Ending) -> None:
        for interval in intervals:
            is_own = moment.said in interval.support and not moment.opens
            if not _survives(interval, moment, is_own):
                interval.close(moment.at, _own_ending(moment.said) if is_own else ending, moment.said)
                self._open.remove(interval)


def _own_ending(said: SourcedAssertion) -> Ending:
    return "edited" if said.correction and said.correction.invalid_at else "stated"


def _is_continued_by(interval: Interval, moment: Moment) -> bool:
    """To go to the coast in May and again in July is two facts."""
    if interval.value_id != moment.said.value_id:
        return False
    if not (moment.said.assertion.is_event and moment.is_stated and interval.valid_at):
        return True
    return (moment.at - interval.valid_at).days < max(1, DAYS[interval.precision])


def _is_said_together(interval: Interval, moment: Moment) -> bool:
    """ "I work at the mill and at the school" means both."""
    if moment.said.assertion.stance != "holds":
        return False
    beside = (each for each in interval.support if each.source_id == moment.said.source_id)
    return any(_times(each) == _times(moment.said) for each in beside)


def _times(said: SourcedAssertion) -> tuple[object, ...]:
    return said.assertion.start, said.assertion.stance, said.assertion.valid_at


def _survives(interval: Interval, moment: Moment, is_own: bool) -> bool:
    """Whether the interval stays open, because the user has undone this ending or has set the end themselves."""
    cause = moment.said
    corrections = [each.correction for each in interval.support if each.correction]
    marks = {cause.id, *((cause.value_id, name_key(cause.assertion.value)) if moment.opens else ())}
    is_undone = any(marks.intersection(each.outlasts) for each in corrections)
    is_fixed = any(each.invalid_at for each in corrections)
    return (is_fixed and not (is_own and _own_ending(cause) == "edited")) or (is_undone and not is_own)


def _yield_to_higher(interval: Interval, above: list[Interval], one_at_a_time: bool) -> Interval | None:
    """Cuts the interval where a higher authority's rival begins. None if nothing is left of it."""
    for other in _overlapping(interval, above, one_at_a_time):
        is_same = other.value_id == interval.value_id
        if is_same or other.valid_at is None or other.valid_at <= (interval.valid_at or EARLIEST):
            return None
        interval.close(other.valid_at, "replaced", other.lead)
        break
    return interval


def _overlapping(interval: Interval, others: list[Interval], one_at_a_time: bool) -> Iterator[Interval]:
    start, end = interval.valid_at or EARLIEST, interval.invalid_at or LATEST
    for other in sorted(others, key=lambda each: each.valid_at or EARLIEST):
        is_rival = one_at_a_time or other.value_id == interval.value_id
        if is_rival and (other.valid_at or EARLIEST) < end and start < (other.invalid_at or LATEST):
            yield other
