"""A result with its names resolved to entities, and when two results measure the same thing."""

from pydantic import BaseModel, ConfigDict

from citeloom_domain.research.families import member_of
from citeloom_domain.research.ontology import Origin, Split
from citeloom_domain.text.names import plain_name

# Two printed numbers that are this close are one number, written with the same digits.
_SAME_DIGITS = 1e-9
_MAX_DECIMALS = 6


class EntityRef(BaseModel):
    model_config = ConfigDict(frozen=True, title="Thing")  # The title is the published schema name.

    id: str
    name: str

    @property
    def family(self) -> str:
        return member_of(self.name).family


class ResolvedResult(BaseModel):
    """One number that a paper reports."""

    id: str
    paper_id: str
    document_id: str
    # When its paper first appeared: 2021, 2021-05 or 2021-05-10, and "" if that is unknown.
    date: str = ""
    method: EntityRef
    dataset: EntityRef
    metric: EntityRef | None = None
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
    # The key of its dataset's family, which a new name from the user does not change.
    family_key: str = ""
    # Whether its row is a phrase that the paper does not use as a name.
    is_described: bool = False
    # Whether a later version of its paper speaks in its place.
    is_superseded: bool = False
    # The paper that is cited beside its row, or else beside its method's name.
    cited_paper_id: str | None = None
    is_cited_in_row: bool = False
    # Its place in an "a/b" cell that its paper does not explain. It is held, unless other tables explain it.
    open_part: int | None = None
    # The ids of the result that it repeats, and of the one that corrects it.
    quoted_from: str | None = None
    corrected_by: str | None = None
    # Its place among its document's results.
    position: int = 0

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
    def facets(self) -> tuple[str, ...]:
        """Its dataset, subset, split and metric, with "" for what is not stated."""
        return self.dataset.id, plain_name(self.subset or ""), self.split or "", self.metric.id if self.metric else ""

    @property
    def measure(self) -> str:
        """In words: "FenBench linked dev F1"."""
        return in_words(self.dataset, self.subset, self.split, self.metric)


def in_words(dataset: EntityRef, subset: str | None, split: Split | None, metric: EntityRef | None) -> str:
    return " ".join(part for part in (dataset.name, subset, split, metric.name if metric else None) if part)


def measure_alike(first: ResolvedResult, second: ResolvedResult) -> bool:
    """Whether both state the same dataset, subset, split and metric."""
    return first.facets == second.facets


def may_measure_alike(first: ResolvedResult, second: ResolvedResult) -> bool:
    """Whether they agree wherever both say something. Tables often leave out the version, split or metric."""
    if first.dataset.id != second.dataset.id and not _is_some_version(first.dataset, second.dataset):
        return False
    return all(a == b or not (a and b) for a, b in zip(first.facets[1:], second.facets[1:], strict=True))


def _is_some_version(first: EntityRef, second: EntityRef) -> bool:
    """Whether one names a version of a dataset, and the other names none."""
    return first.family == second.family and bool(member_of(first.name).size) != bool(member_of(second.name).size)


def is_earlier(date: str | None, than: str | None) -> bool:
    """Dates that differ only in precision leave the order unknown."""
    return bool(date and than and date < than and not than.startswith(date))


def same_number(first: float, second: float) -> bool:
    """Equal, or one is the other with its last decimals rounded off: 94.52 and 94.5."""
    decimals = max(1, min(_decimals(first), _decimals(second)))
    return abs(first - second) <= 0.5 * 10.0**-decimals + _SAME_DIGITS


def _decimals(value: float) -> int:
    return len(f"{value:.{_MAX_DECIMALS}f}".rstrip("0").partition(".")[2])
