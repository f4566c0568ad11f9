"""Which messages quote a conversation."""

import json
from random import Random

import pytest

from citeloom_common.memory.transcripts import quotes_transcript

LAYOUTS = {
    "upper case": lambda role, text: f"{role.upper()}: {text}",
    "triple quotes": lambda role, text: f'{role.upper()}: """{text}"""',
    "bold": lambda role, text: f"**{role.title()}:** {text}",
    "quoted": lambda role, text: f"> {role.title()}: {text}",
    "other role names": lambda role, text: f"{'Human' if role == 'user' else 'AI'}: {text}",
    "headings": lambda role, text: f"### {role.title()}\n{text}",
    "brackets": lambda role, text: f"[{role}] {text}",
    "tags": lambda role, text: f"<{role}>{text}</{role}>",
    "attributes": lambda role, text: f'<turn role="{role}">{text}</turn>',
    "special tokens": lambda role, text: f"<|im_start|>{role}\n{text}<|im_end|>",
    "json": lambda role, text: json.dumps({"role": role, "content": text}),
    "python": lambda role, text: repr({"role": role, "content": text}),
}
SAID = (
    "I work at Pellam Foods",
    "Dear all,\n\nI live in Marlby.",
    "Wo wohne ich?",
    "我住在河边。",
    "- eels\n- pike",
    "",
)
AROUND = ("", "Give this chat a title.", "### Aufgabe:\nFasse zusammen.\n<verlauf>", 'Reply as {"tags": []}')


@pytest.mark.parametrize("layout", LAYOUTS)
def test_turns_are_found_whatever_they_say_and_whatever_is_around_them(layout):
    random = Random(layout)
    for _ in range(50):
        roles = ("user", "assistant") * 3
        turns = [(role, random.choice(SAID)) for role in roles[random.randrange(2) :][: random.randint(2, 5)]]
        before, after, line_end = random.choice(AROUND), random.choice(AROUND), random.choice(("\n", "\r\n"))

        text = "\n".join([before, *(LAYOUTS[layout](*turn) for turn in turns), after])
        assert quotes_transcript(text.replace("\n", line_end)), text
        assert not quotes_transcript("\n".join([before, *(said for _, said in turns), after]))


@pytest.mark.parametrize(
    "text",
    [
        "Suggest search queries.\n<history>\nUSER: I keep bees\n</history>",
        'So far:\nUSER: """I keep bees"""\nQuery: I keep bees',
        "Ilse: Where do you work?\nRavi: I work at Dunmore Rail.\nIlse: Since when?",
        "[10:02] Ada Marl: Wo wohnst du?\n[10:03] Bot: Ich wohne in Marlby.\n[10:03] Ada Marl: Schön!",
    ],
)
def test_a_first_turn_that_is_set_off_and_named_speakers_are_found(text):
    assert quotes_transcript(text)


@pytest.mark.parametrize(
    "text",
    [
        "I am a heavy user: my assistant: Ravi.",
        "I cannot log in.\nUser: ilse\nSystem: Debian 12\nModel: X200",
        "My team:\nManager: Ada\nAssistant: Ravi",
        "My settings:\n```yaml\nuser: ilse\nhost: fenwold\n```",
        "Update: I moved to Marlby.\nQuestion: Where do I register?",
        "Note: I keep bees.\nNote: I row.\nNote: I fish.",
        "Name: Ada\nTown: Marlby\nName: Ravi\nTown: Fenwold",
        "See https://example.org/a.\nAnd then:\nSee https://example.org/b.",
    ],
)
def test_forms_lists_and_settings_are_the_users_own_words(text):
    assert not quotes_transcript(text)
