"""Whether a message quotes a conversation, by its layout alone.

Chat front ends put a whole chat into one user message to have it titled or tagged, and people paste chats. The "I" of
such a message is as often the assistant as the user.
"""

import re

# The roles of the chat protocols. These are identifiers, which programs print the same in every language.
_USER, _ASSISTANT = "user|human", "assistant|ai"
_ROLE = f"(?P<role>{_USER}|{_ASSISTANT})"
# Markdown or other marks before a label. The bounds in these patterns keep a search linear.
_LINE_START = r"^[^\w\n]{0,8}"
_TURN_MARKS = tuple(
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        rf"{_LINE_START}{_ROLE}[*\]]{{0,2}} ?[:：]",  # USER: and **User**:
        rf"^[#*\[]{{1,6}} ?{_ROLE}(?:\]|\*{{0,2}}[ \r]{{0,4}}$)",  # ## User and [user]
        rf"<\|?{_ROLE}\|?>",  # <user> and <|user|>
        rf"\|>{_ROLE}\b",  # <|im_start|>user
        rf"""\brole\\?["']? ?[:=] ?\\?["']?{_ROLE}\b""",  # "role": "user" and role="user"
    )
)
# Before the first reply a quoted chat has one turn. A tag, a fence or triple quotes set it off from the message.
_QUOTED_TURN = re.compile(
    rf'^(?:<[\w-]{{1,40}}>\s{{0,8}}|```\w{{0,20}}\r?\n)(?-i:USER|ASSISTANT|User|Assistant|Human):|^{_ROLE}: ?"""',
    re.IGNORECASE | re.MULTILINE,
)
# A name of up to three words, perhaps after a time in brackets, and then words that end as a sentence does.
_SPOKEN_LINE = re.compile(
    r"^(?:\[[^\]\n]{1,30}\] )?[^\w\n]{0,4}(?P<name>[^\W\d_][\w.'-]{0,19}(?: [\w.'-]{1,20}){0,2})\*{0,2}[:：]"
    r".*[.?!。？！][ \r]{0,4}$",
    re.MULTILINE,
)


def quotes_transcript(text: str) -> bool:
    return _has_both_roles(text) or bool(_QUOTED_TURN.search(text)) or _speakers_take_turns(text)


def _has_both_roles(text: str) -> bool:
    """One label alone is common in forms and settings, as in "User: admin"."""
    for mark in _TURN_MARKS:
        sides = {match["role"].lower() in _USER.split("|") for match in mark.finditer(text)}
        if len(sides) > 1:
            return True
    return False


def _speakers_take_turns(text: str) -> bool:
    """Somebody speaks, another answers, and the first speaks again."""
    last_turn: dict[str, int] = {}
    for turn, match in enumerate(_SPOKEN_LINE.finditer(text)):
        if last_turn.get(match["name"], turn) < turn - 1:
            return True
        last_turn[match["name"]] = turn
    return False
