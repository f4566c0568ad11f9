"""Keys and passwords that only a label gives away, as people write and paste them: "my API key for Fenwold is …"."""

from collections.abc import Iterator

import regex

from citeloom_domain.parsed import Extent

# The least length, and changes of character class, of a random value after "API key" and after a bare "key".
SHORTEST_KEY, FEWEST_CHANGES = 16, 3
SHORTEST_BARE_KEY, FEWEST_BARE_CHANGES = 20, 5

# Every repeat between a label and its value is bounded, which keeps a search linear.
_PURPOSE = r"(?: for(?: [\w.-]{1,30}){1,3}?)?[\"'*`]{0,2}"
_SET = r"(?:changed?|(?:re)?set|updated?)"
_IS = rf" {{1,4}}(?:is(?: now)?|(?:is |was )?{_SET} to|(?<=\b{_SET}(?: [\w.-]{{1,30}}){{1,7}} )to)(?::|(?=\s))"
_GAP = r"\s{0,12}(?:```(?:\w{0,20}\r?\n)?\s{0,8})?"
# After "=", an empty line is an empty setting.
_GIVEN_AS = rf"(?:(?:{_IS}| {{0,4}}:)(?P<gap>{_GAP})| {{0,4}}=(?P<gap> {{0,4}}))"
_OPENING = r"(?:\*\*(?=\w)|[\"'`“‘])?"
_LABELLED_KEY = regex.compile(
    r"(?ai)\b(?:(?P<credential>(?P<compound>(?:api|access|account|auth|secret)[ _-]?(?:key|token))|secret)"
    rf"|(?<!public )key|token){_PURPOSE}(?:{_GIVEN_AS}|(?(compound)(?P<unjoined>\s{_GAP})|(*FAIL))){_OPENING}"
    rf"(?P<value>[\w+/=.~-]{{{SHORTEST_KEY - 1},}}[\w+/=])"
)
_LABELLED_PASSWORD = regex.compile(
    rf"(?ai)pass(?:word|phrase){_PURPOSE}{_GIVEN_AS}(?P<opening>{_OPENING})(?P<value>[!#-&(-_a-~]{{6,}}+)"
)

VARIABLE = regex.compile(r"[a-z_]++(?:\.[a-z_][a-z\d_]*+)++|[A-Z]++(?:_[A-Z]++)++")
_CLASS_CHANGE = regex.compile(r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])")
_HASH_OR_UUID = regex.compile(r"(?i)[0-9a-f-]+")
_CAMEL_CASE = regex.compile(r"[a-z]*+(?:[A-Z][a-z]++)++")
_PASSWORD_CHARACTER = regex.compile(r"[\d!@#%^&*]")
# Code, a template or an address, or a compound such as "256-bit".
_NO_PASSWORD = regex.compile(r"[(\[{<]|^\$|^\*+$|://|^(?:\d+-[a-z]+|[A-Z]+-\d+)$")
# What follows an empty field: the next setting, a shell's prompt or an e-mail address.
_NEXT_FIELD = regex.compile(r"[\w@.-]++(?::|=[^=])|[\w.+-]++@[\w-]++\.[a-z.]++$")
_LINE_END = regex.compile(r"[\"'`”’ \t\r]{0,8}(?:\n|\Z)")


def labelled_keys(text: str) -> Iterator[Extent]:
    return (match.span("value") for match in _LABELLED_KEY.finditer(text) if _is_key(match))


def _is_key(match: regex.Match[str]) -> bool:
    """A bare "key" may be a database's or a citation's, so its value must be more plainly random.

    So must a value that stands apart from its label, which may be the next word or the next setting.
    """
    value, is_apart = match["value"], bool(match["unjoined"]) or len(match["gap"]) > 1
    changes = len(_CLASS_CHANGE.findall(value))
    if is_apart and (_CAMEL_CASE.fullmatch(value) or _NEXT_FIELD.match(match.string, *_with_next_character(match))):
        return False
    if not match["credential"]:
        return len(value) >= SHORTEST_BARE_KEY and changes >= FEWEST_BARE_CHANGES and not _HASH_OR_UUID.fullmatch(value)
    return changes >= (FEWEST_BARE_CHANGES if is_apart else FEWEST_CHANGES)


def _with_next_character(match: regex.Match[str]) -> Extent:
    return match.start("value"), match.end() + match.string.startswith(":", match.end())


def labelled_passwords(text: str) -> Iterator[Extent]:
    for match in _LABELLED_PASSWORD.finditer(text):
        value, start = match["value"].rstrip(",;:?)"), match.start("value")
        value = value.removesuffix("**") if match["opening"] == "**" else value
        is_code = _NO_PASSWORD.search(value) or VARIABLE.fullmatch(value)
        if _PASSWORD_CHARACTER.search(value.rstrip("!")) and not (is_code or _is_after_empty_field(match)):
            yield start, start + len(value)


def _is_after_empty_field(match: regex.Match[str]) -> bool:
    """A password on a later line than its label has that line to itself."""
    is_below = "\n" in match["gap"]
    if is_below and not _LINE_END.match(match.string, match.end()):
        return True
    return (is_below or len(match["gap"]) > 1) and bool(_NEXT_FIELD.match(match["value"]))
