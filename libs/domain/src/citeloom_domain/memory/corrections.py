"""The user's correction or deletion of a fact. It is kept on the assertions behind the fact, and outranks them."""

from pydantic import AwareDatetime, BaseModel

from citeloom_domain.ids import digest
from citeloom_domain.memory.assertions import Assertion, Category, holds_one_value
from citeloom_domain.text.names import plain_name


class Correction(BaseModel):
    text: str | None = None
    object: str | None = None
    category: Category | None = None
    valid_at: AwareDatetime | None = None
    invalid_at: AwareDatetime | None = None
    # Whether the fact holds though its own words give it an end.
    is_reopened: bool = False
    # The values, and the ids of the endings, that the user has said do not end it.
    outlasts: list[str] = []

    def applied_to(self, assertion: Assertion) -> Assertion:
        changes = self.model_dump(include={"text", "object", "category", "valid_at", "invalid_at"}, exclude_none=True)
        if self.object:
            changes["value"] = self.object
        if self.valid_at:
            changes |= {"precision": "instant", "time_words": None}
        if self.is_reopened or self.invalid_at:
            changes |= {"stance": "holds", "invalid_at": self.invalid_at}
        return assertion.model_copy(update=changes)

    def wording_for(self, assertion: Assertion) -> str | None:
        """What is shown with the old sentence. None if that still holds, as after a new category or a reinstatement."""
        bounds = (("from", self.valid_at), ("until", self.invalid_at))
        period = " ".join(f"{word} {moment.date()}" for word, moment in bounds if moment)
        text = self.text or assertion.text
        if period:
            return f"{text.removesuffix('.')} ({period})."
        return text if text != assertion.text or self.object not in (None, assertion.object) else None


def corrected(assertion_json: str, correction_json: str | None) -> tuple[Assertion, Correction | None]:
    assertion = Assertion.model_validate_json(assertion_json)
    if correction_json is None:
        return assertion, None
    correction = Correction.model_validate_json(correction_json)
    return correction.applied_to(assertion), correction


def statement_key(assertion_json: str) -> str:
    """The same wherever in its source a statement stands, unlike its assertion's id."""
    said = Assertion.model_validate_json(assertion_json)
    parts = plain_name(said.subject), said.predicate, plain_name(said.value), said.stance, said.time_words
    return f"statement_{digest(*parts)}"


def tombstone(assertion_json: str, correction_json: str | None) -> dict[str, str | None]:
    """The properties of a deleted assertion. It makes no fact, and still ends those that it had ended.

    It keeps a link to its subject only where it can replace a value, so that it follows that subject's merges.
    """
    said = Assertion.model_validate_json(assertion_json)
    subject_kind = said.subject_kind if holds_one_value(said.predicate) else None
    unlinked = said.model_copy(update={"subject_kind": subject_kind, "value_kind": None})
    correction = Correction.model_validate_json(correction_json) if correction_json else None
    return {
        "quote": "",
        "assertion_json": unlinked.model_dump_json(),
        "correction_json": correction.model_dump_json(exclude={"text", "object"}) if correction else None,
    }
