"""What one text asserts and names. Facts are derived from the assertions of all texts together."""

from typing import Literal

from pydantic import AwareDatetime, BaseModel

from citeloom_domain.ids import digest
from citeloom_domain.text.names import plain_name
from citeloom_domain.text.periods import Precision

Category = Literal["personal", "work", "preference", "hobby", "relationship", "goal", "other"]
EntityKind = Literal["person", "organisation", "place", "topic", "preference", "event", "emotion", "thing"]
# holds: it is so, or will be from `valid_at`. past: it was so, and is not now. denied: it is not so.
Stance = Literal["holds", "past", "denied"]

ONE_AT_A_TIME = frozenset(
    {"named", "aged", "born_in", "born_on", "lives_in", "works_at", "works_as", "studies_at", "partner_is"}
)
# As in `favourite_editor` and `current_phone_number`.
ONE_AT_A_TIME_PREFIXES = ("favourite_", "current_")


class Name(BaseModel, frozen=True):
    """Something that a text names, and the first place where it does."""

    name: str
    kind: EntityKind
    start: int
    end: int


class Assertion(BaseModel):
    # The sentence that bears it out.
    start: int
    end: int
    # It stands alone, with names in place of pronouns: "Orla lives in Fenwold."
    text: str
    # The speaker's name, where the text says "I".
    subject: str
    # None only once its fact is deleted, so that it keeps no entity alive.
    subject_kind: EntityKind | None
    # Lower case with underscores. All wordings of one relation have one predicate, such as `lives_in`.
    predicate: str
    # Empty only where a relation with one value ends without naming it: "I quit my job."
    object: str
    # The core of the object, by which a repeat or an ending is known: "chess" for "chess on Sundays".
    value: str
    # Set if the value is an entity of its own, and not a number, a quality or a clause.
    value_kind: EntityKind | None = None
    category: Category
    confidence: float
    stance: Stance = "holds"
    # Something that happened once. It has a time, and never stops having happened.
    is_event: bool = False
    # Whether the text says that it holds as it is written: "I have lived here since May", but not "I moved in May".
    is_ongoing: bool = False
    # Only where the text states them. Each is the start of the period named, in the writer's zone.
    valid_at: AwareDatetime | None = None
    invalid_at: AwareDatetime | None = None
    # Of `valid_at`, or else of `invalid_at`.
    precision: Precision = "instant"
    # The words that give the time, such as "next month".
    time_words: str | None = None


def holds_one_value(predicate: str) -> bool:
    return predicate in ONE_AT_A_TIME or predicate.startswith(ONE_AT_A_TIME_PREFIXES)


# The user's correction or deletion of a fact. It is kept on the assertions behind the fact, and outranks them.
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
