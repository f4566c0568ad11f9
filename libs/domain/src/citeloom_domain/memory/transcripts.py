"""Whether a message quotes a conversation, by its layout alone.

Chat front ends put a whole chat into one user message to have it titled or tagged, and people paste chats. The "I" of
such a message is as often the assistant as the user.
"""

import re
from collections import defaultdict
from itertools import groupby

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
# A fence in which another label follows holds settings.
_LONE_ROLE = "(?-i:USER|ASSISTANT|User|Assistant|Human):"
_QUOTED_TURN = re.compile(
    rf"^<[\w-]{{1,40}}>\s{{0,8}}{_LONE_ROLE}"
    rf"|^```\w{{0,20}}\r?\n{_LONE_ROLE}(?![^\n]{{0,200}}\n[\w -]{{1,20}}:)"
    rf'|^{_ROLE}: ?"""',
    re.IGNORECASE | re.MULTILINE,
)
_NAME = r"(?P<name>[^\W\d_][\w.'-]{0,19}(?: [\w.'-]{1,20}){0,2})"
# As messengers export it: "[10:02] " or "12/03/2031, 10:02 - ".
_TIME = r"(?:\[[^\]\n]{1,30}\] |\d[\d/.,:\sAPMapm]{3,24} - )"
# "Q" marks a question, and names nobody.
_SPOKEN_LINE = re.compile(
    rf"^{_TIME}?[^\w\n]{{0,4}}(?!Q\b){_NAME}\*{{0,2}}(?::\*{{0,2}}[ \t]|：)(?P<words>.+)", re.MULTILINE
)
# A chat that is copied from its page has such a heading over each turn.
_SAID_HEADING = re.compile(rf"{_LINE_START}{_NAME} said:[* \r]{{0,4}}$", re.MULTILINE)
_QUESTION = re.compile(r"[?？](?!\w)")
_PERSONAL_PRONOUN = re.compile(r"\b(?:i(?![./])|me|my|we|our|you|your)\b", re.IGNORECASE)


def quotes_chat_roles(text: str) -> bool:
    """The strong signs, which programs write. Only these are reason enough not to store a message."""
    return _has_both_roles(text) or bool(_QUOTED_TURN.search(text))


def quotes_transcript(text: str) -> bool:
    """With the weaker signs, which a person's own notes may have too."""
    return quotes_chat_roles(text) or len(set(_SAID_HEADING.findall(text))) > 1 or _speakers_take_turns(text)


def _has_both_roles(text: str) -> bool:
    """One label alone is common in forms and settings, as in "User: admin"."""
    for mark in _TURN_MARKS:
        sides = {match["role"].lower() in _USER.split("|") for match in mark.finditer(text)}
        if len(sides) > 1:
            return True
    return False


def _speakers_take_turns(text: str) -> bool:
    """Two names each come back after another. So do the labels of a form or a log, but those do not converse."""
    turns = defaultdict(list)
    for name, lines in groupby(_SPOKEN_LINE.finditer(text), key=lambda line: line["name"]):
        turns[name].append(" ".join(line["words"] for line in lines))
    speeches = [" ".join(own) for own in turns.values() if len(own) > 1]
    is_asked = any(map(_QUESTION.search, speeches))
    return len(speeches) > 1 and (is_asked or sum(bool(_PERSONAL_PRONOUN.search(each)) for each in speeches) > 1)
