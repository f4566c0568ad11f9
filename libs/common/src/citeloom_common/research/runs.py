"""A result with its names resolved to entities, and when two of them measure the same thing."""

from pydantic import BaseModel

from citeloom_common.names import plain_name
from citeloom_common.research.families import member_of
from citeloom_common.research.terms import Origin, Split

# Two printed numbers that are this close are one number, written with the same digits.
_SAME_DIGITS = 1e-9
_MAX_DECIMALS = 6


class Thing(BaseModel, frozen=True):
    id: str
    name: str

    @property
    def family(self) -> str:
        return member_of(self.name).family


class Run(BaseModel):
    """One number that a paper reports."""

    id: str
    paper_id: str
    document_id: str
    # When its paper first appeared: 2021, 2021-05 or 2021-05-10, and "" if that is unknown.
    date: str = ""
    method: Thing
    dataset: Thing
    metric: Thing | None = None
    higher_is_better: bool | None = None
    split: Split | None = None
    subset: str | None = None
    setting: str | None = None
    value: float
    origin: Origin
    table: str | None = None
    page: int = 1
    quote: str = ""
    # Whether its row only says how it differs from another, as "+ attention" does.
    is_variant: bool = False
    # Whether a later version of its paper speaks in its place.
    is_superseded: bool = False
    # The paper that is cited beside its row, or else beside its method's name.
    cited_paper_id: str | None = None
    # The ids of the result that it repeats, and of the one that corrects it.
    quoted_from: str | None = None
    corrected_by: str | None = None

    @property
    def is_measured(self) -> bool:
        """Whether its paper ran the method, rather than copy the number."""
        return self.origin != "quoted" and self.quoted_from is None

    @property
    def is_ensemble(self) -> bool:
        return any(word in f"{self.setting} {self.method.name}".lower() for word in ("ensemble", "ens."))

    @property
    def score(self) -> float:
        """The value, turned so that more is better."""
        return -self.value if self.higher_is_better is False else self.value

    @property
    def measure(self) -> str:
        """In words: "FenBench linked dev F1"."""
        return " ".join(filter(None, (self.dataset.name, self.subset, self.split, self.metric and self.metric.name)))


def measure_alike(first: Run, second: Run) -> bool:
    """Whether both state the same data set, subset, split and metric."""
    return _facets(first) == _facets(second)


def may_measure_alike(first: Run, second: Run) -> bool:
    """Whether they agree wherever both say something. Tables often leave the split or the metric out."""
    return all(a == b or not (a and b) for a, b in zip(_facets(first), _facets(second), strict=True))


def same_number(first: float, second: float) -> bool:
    """Equal, or one is the other with its last decimals rounded off: 94.52 and 94.5."""
    decimals = max(1, min(_decimals(first), _decimals(second)))
    return abs(first - second) <= 0.5 * 10**-decimals + _SAME_DIGITS


def _decimals(value: float) -> int:
    return len(f"{value:.{_MAX_DECIMALS}f}".rstrip("0").partition(".")[2])


def _facets(run: Run) -> tuple[str | None, ...]:
    return run.dataset.id, plain_name(run.subset or ""), run.split, run.metric.id if run.metric else None
