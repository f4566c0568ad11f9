"""What one text asserts and names. Facts are derived from the assertions of all texts together."""

from typing import Literal

from pydantic import AwareDatetime, BaseModel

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
