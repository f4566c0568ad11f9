"""The forms under which one person publishes."""

import regex

_INITIALS = regex.compile(r"(?:\p{Lu}\.?-?){1,3}")
_SUFFIX = regex.compile(r",? (?:Jr\.?|Sr\.?|II|III)$")


def person_forms(name: str) -> tuple[str, str | None]:
    """The initial and family name, and the name without middle initials. "M. Oskeby" has only the first."""
    *given, family = _SUFFIX.sub("", name).split() or [name]
    if not given:
        return name, None
    spelt = [word for word in given if not _INITIALS.fullmatch(word)]
    if not spelt:
        return f"{given[0][0]}. {family}", None
    return f"{given[0][0]}. {family}", " ".join([*spelt, family])
