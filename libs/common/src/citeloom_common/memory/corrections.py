"""The user's correction of a fact. It is kept on the assertions behind the fact, and outranks what they say."""

from pydantic import AwareDatetime, BaseModel

from citeloom_common.memory.assertions import Assertion, Category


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


def corrected(assertion_json: str, correction_json: str | None) -> tuple[Assertion, Correction | None]:
    assertion = Assertion.model_validate_json(assertion_json)
    if correction_json is None:
        return assertion, None
    correction = Correction.model_validate_json(correction_json)
    return correction.applied_to(assertion), correction
