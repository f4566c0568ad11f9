import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel

from citeloom_common.llm.prompts import Prompt, prompt_beside
from citeloom_common.llm.replies import Unreadable, read_reply
from tests.support.prompts import ENTITIES, NOTE, PEAT, Entities, Entity

JSON = json.dumps(PEAT)
LIST = json.dumps(PEAT["entities"], indent=2)
DECOY = '{"entities": [{"name": "Captain Verrow", "kind": "person"}]}'
SCHEMA = json.dumps(ENTITIES.json_schema)


class Reading(BaseModel):
    entities: list[Entity] = []
    open_relations: list[str] = []


class Verdict(BaseModel):
    same: bool
    reason: str


class Described(BaseModel):
    type: str = ""
    title: str = ""


def read(text, schema=None):
    return read_reply(text, Prompt("test", "", schema) if schema else ENTITIES).model_dump()


@pytest.mark.parametrize(
    "text",
    [
        f"Sure! As in [1] and {{this}}:\n```json\n{JSON}\n```\nAnything else? [2, 3]",
        LIST,
        f"Here they are:\n```json\n{LIST}\n```",
        f"<think>Perhaps {DECOY}, or {{ broken</think>\n{JSON}",
        f"</think>{JSON}",
        f'Perhaps {DECOY}, or {{"entities": [ no.\n</think>\n\n{JSON}',
        f"[THINK]{DECOY}[/THINK]{JSON}",
        f"The schema is {SCHEMA}, so: {JSON}",
        f"{JSON}\n{JSON}",
        JSON.replace("entities", "Entities").replace("name", "NAME"),
        JSON.replace("entities", "extractedEntities").replace("name", "entity_name"),
        JSON.replace("entities", "items").replace("kind", "type"),
        json.dumps({"reasoning": "Captain Verrow?"} | PEAT),
    ],
)
def test_what_has_one_reading_is_repaired(text):
    assert read(text) == PEAT


@pytest.mark.parametrize(
    ("text", "schema"),
    [
        (SCHEMA, None),
        (json.dumps(ENTITIES.json_schema["properties"]), None),
        (json.dumps(Described.model_json_schema()), Described),
        ("", None),
        ("{}", None),
        ("I found nothing [] to say.", None),
        ('{"errors": []}', None),
        ('{"items": []}', None),
        (f'{{"rejected_entities": {LIST}}}', None),
        ('{"entities":\n[]\n, "more": "cut o', None),
        ("{'entities':\n[]\n}", None),
        (f"<think>{JSON}", None),
        (f"{JSON}</think>", None),
        (f'For example {{"entities": []}}. Mine: {JSON}', None),
        ('{"entities": [{"label": "Fen", "sort": "place"}]}', None),
        ('{"entities": [{"name": "\\ud835", "kind": "half a letter"}]}', None),
        pytest.param("[" * 5000, None, id="deep"),
        ("[]", Reading),
        ('{"entities": [], "links": ["drains"]}', Reading),
        ('{"different": true, "reason": "x"}', Verdict),
        ('{"not_same": true, "reason": "x"}', Verdict),
        ('{"same": true, "reasoning": "Captain Verrow?"}', Verdict),
    ],
)
def test_what_is_in_doubt_never_passes_as_an_answer(text, schema):
    with pytest.raises(Unreadable):
        read(text, schema)


def test_an_empty_answer_that_is_given_is_one():
    assert read('{"entities": []}') == read("```\n[]\n```") == {"entities": []}
    assert read('{"Open-Relations": ["drains"]}', Reading) == {"entities": [], "open_relations": ["drains"]}


PIECES = ["<think>", "</think>", "```", "\n[]\n", '{"entities": []}', "{", "}", "[", "]", '"', "\\", "\n", " ", "é白"]
NASTY = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)
REPLIES = st.lists(st.fixed_dictionaries({"name": NASTY, "kind": NASTY}), max_size=3).map(lambda got: {"entities": got})
BEFORE = st.sampled_from(["", "Here [1]:\n", "```json\n", f"<think>{DECOY} {{</think>", f"{DECOY}</think>\n"])
INDENTS = st.sampled_from([None, 2])


@given(REPLIES, BEFORE, st.sampled_from(["", "\n```", "\nDone [2]."]), INDENTS)
def test_a_whole_reply_is_read_exactly_whatever_its_strings_hold(reply, before, after, indent):
    assert read(before + json.dumps(reply, indent=indent) + after) == reply


@given(REPLIES, BEFORE, INDENTS, st.booleans())
def test_a_reply_that_is_cut_anywhere_is_refused(reply, before, indent, bare):
    text = json.dumps(reply["entities"] if bare else reply, indent=indent)
    for end in range(len(text)):
        with pytest.raises(Unreadable):
            read(before + text[:end])


@given(st.lists(st.sampled_from([*PIECES, "NaN", ":", ",", '"name"', "1", "null"]), max_size=12).map("".join))
def test_any_text_is_read_or_refused(text):
    try:
        assert read(text) == {"entities": []}
    except Unreadable:
        assert text != '{"entities": []}'


def test_a_prompts_version_follows_its_words_and_its_schema(tmp_path):
    (tmp_path / "entities.txt").write_text("List the things that the text names.\n")

    assert prompt_beside(str(tmp_path / "entities.py"), Entities).version == ENTITIES.version
    assert prompt_beside(str(tmp_path / "entities.py"), Reading).version != ENTITIES.version
    assert Prompt("entities", "List {other} things.", Entities).version != ENTITIES.version
    assert ENTITIES.version.startswith("entities@")


def test_an_estimate_grows_with_the_data_up_to_the_output_budget():
    short, long = ENTITIES.estimate(NOTE), ENTITIES.estimate({"text": NOTE["text"] + "peat" * 10_000})

    assert long.input - short.input == 10_000
    assert short.output < long.output == ENTITIES.max_output_tokens
