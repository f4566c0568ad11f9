"""Which relations hold one value at a time. Only for those does a new value end the one before."""

ONE_AT_A_TIME = frozenset(
    {"named", "aged", "born_in", "born_on", "lives_in", "works_at", "works_as", "studies_at", "partner_is"}
)
# As in `favourite_editor` and `current_phone_number`.
ONE_AT_A_TIME_PREFIXES = ("favourite_", "current_")


def holds_one_value(predicate: str) -> bool:
    return predicate in ONE_AT_A_TIME or predicate.startswith(ONE_AT_A_TIME_PREFIXES)
