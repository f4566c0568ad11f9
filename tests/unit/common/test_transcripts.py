"""Which messages quote a conversation."""

import json
from random import Random

import pytest

from citeloom_domain.memory.transcripts import quotes_chat_roles, quotes_transcript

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
        assert quotes_chat_roles(text.replace("\n", line_end)), text
        assert not quotes_transcript("\n".join([before, *(said for _, said in turns), after]))


@pytest.mark.parametrize(
    "text",
    [
        "Suggest search queries.\n<history>\nUSER: I keep bees\n</history>",
        'So far:\nUSER: """I keep bees"""\nQuery: I keep bees',
        "Name this chat.\n```\nUser: I keep bees\n```",
    ],
)
def test_a_first_turn_that_is_set_off_is_a_strong_sign(text):
    assert (quotes_chat_roles(text), quotes_transcript(text)) == (True, True)


@pytest.mark.parametrize(
    "text",
    [
        "Ilse: Where do you work?\nRavi: I work at Dunmore Rail.\nIlse: Since when?\nRavi: May.",
        "[10:02] Ada Marl: Wo wohnst du?\n[10:03] Bot: In Marlby.\n[10:03] Ada Marl: Schön!\n[10:04] Bot: Ja.",
        "**ilse:** where do you work\n**ravi:** i work at Dunmore Rail\n**ilse:** since when\n**ravi:** may",
        "".join(f"3/4/31, 9:02 PM - {line}\r\n" for line in ("Ada: I row", "Ravi: I fish", "Ada: ha", "Ravi: yes")),
        "伊尔莎：你住在哪里？\n拉维：我住在河边\n伊尔莎：真好\n拉维：是的",
        "You said:\nDraft a letter\nChatGPT said:\nI work at Pellam Foods",
    ],
)
def test_named_speakers_are_a_weak_sign(text):
    assert (quotes_chat_roles(text), quotes_transcript(text)) == (False, True)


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
        "I cannot log in.\n```\nUser: ilse\nHost: fenwold\n```",
        "Note: I keep bees.\nGoal: I want to sell honey.\nNote: I live in Marlby.",
        "I work at Pellam Foods.\n" + "Error: The disk is full.\nWarning: Your write failed.\n" * 2,
        "Pros: It is near.\nCons: I earn less.\nPros: It is quiet.\nCons: It is small.",
        "Q: Where do I live?\nA: I live in Marlby.\nQ: And work?\nA: I work at Pellam Foods.",
        "I read these.\n" + "https://example.org/my/a?\nhttp://example.org/my/b?\n" * 2,
        "My doctor said:\nRest more.",
    ],
)
def test_forms_lists_and_settings_are_the_users_own_words(text):
    assert not quotes_transcript(text)
