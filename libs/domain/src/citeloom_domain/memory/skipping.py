"""Why an episode yields no facts. It is kept all the same."""

from typing import Literal

Skip = Literal[
    "slight",
    "past_limit",
    "duplicate",
    "recalled",
    "system_prompt",
    "assistants_words",
    "transcript",
    "unreadable",
    "nothing_stated",
]
REASONS: dict[Skip, str] = {
    "slight": "It is low in both information and emotion.",
    "past_limit": "What it holds is past a limit. Its warnings say which.",
    "duplicate": "It repeats an earlier episode word for word.",
    "recalled": "It only repeats what was recalled from memory.",
    "system_prompt": "A system prompt gives instructions, and states no facts.",
    "assistants_words": "What an assistant says may be a guess or a recollection, and is no evidence.",
    "transcript": "It quotes a conversation, in which “I” need not be the user. Send each turn as an episode.",
    "unreadable": "The reader failed on it. The extractor's log has the cause.",
    "nothing_stated": "No statement was found in it. A question or a supposition is none.",
}
