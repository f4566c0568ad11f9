"""The commands for the analyses and for memory."""

import json
import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from citeloom_cli.main import app
from citeloom_common.clock import system_clock
from citeloom_consolidator.service import open_consolidator
from tests.support.command import Shell, invoke
from tests.support.research import FENBENCH, MARROWGATE, QUILLNET, add_all, board

# Each command line, and something that it must print. A table that may be empty here need only not fail.
ANALYSES = {
    "papers": "Aldermoor et al.",
    "papers --cited": "Peat Drainage",
    "paper quillnet": "61.2",
    "entities --type Method": "Marrowgate",
    "documents list": "paper.md",
    "leaderboard FenBench": "(higher is better)",
    "lineage Marrowgate": "extends Quillnet",
    "compare quillnet marrowgate": "Nkechi Aldermoor",
    "disagreements --paper quillnet": "There are none.",
    "check-citations marrowgate": "Nothing is missing",
    "influence --cited": "Peat Drainage",
    "wanted --min-citations 1": "Peat Drainage",
    "gaps": "",
    "authors bridges": "Aldermoor",
    "authors groups": "Tellenbach",
    "authors affiliations 'Nkechi Aldermoor'": "Saltings Research Station",
    "edit held": "",
    "edit near-misses": "",
    "session reading s quillnet --note Monday": "Monday",
    "session rename s Readers": "Renamed",
    "session list": "Readers",
    "session show s": "Monday",
    "session news s --since 2020-01-01": "Marrowgate",
    "session delete s": "Deleted",
}
HISTORY = [
    {"role": "user", "content": "I live in Brackwater. My sister Ada works at Pellam Foods.", "ts": "2021-02-01 10:00"},
    {"role": "assistant", "content": "Noted.", "ts": "2021-02-01 10:01"},
    {"role": "user", "content": "I moved to Fenwold.", "ts": "2023-06-01 10:00"},
]
MEMORY = {
    "users": "me",
    "episodes": "2021-02-01 09:00Z",
    "facts --valid-at 2022-01-01": "Brackwater",
    "entities": "Pellam Foods",
    "conversations": "old",
    "intents": "trip",
    "working": "",
    "themes": "",
    "summaries": "",
    "syntheses": "",
    "associations": "",
    "archive": "",
    "cycle daily --dry-run --no-wait": "daily",
    "cycles": "daily",
    "metrics": "",
    "clear-buffer old": "Erased",
}


async def test_every_analysis_prints_a_table_and_an_edit_is_made_and_undone(library, tmp_path):
    shell = Shell(library)
    _, quill, _ = await add_all(library, FENBENCH, QUILLNET, MARROWGATE)

    for line, expected in ANALYSES.items():
        assert expected in await shell.text(*shlex.split(line)), line

    assert "fits 2 papers" in str(await shell.error("paper", "notebooks"))
    assert "data set" in str(await shell.error("leaderboard", "Nothing")).replace("dataset", "data set")
    cell = next(each for each in (await shell.json("paper", "quillnet"))["results"] if each["value"] == 53.8)
    made = await shell.json("edit", "cell", cell["id"], "value=70")
    await shell.text("edit", "header", quill["id"], "authors=Ada Fen;Osric Reed", "year=2020")
    await shell.text("edit", "rename", cell["method"]["id"], "Reeds")
    await library.settle()
    assert ((await board(library))[0], "Ada Fen et al." in await shell.text("papers")) == (("Reeds", 70), True)
    await shell.text("edit", "undo", made["id"])
    assert len(await shell.items("edit", "list")) == 2

    assert "wet" in await shell.text("documents", "label", quill["id"], "--tag", "wet")
    await shell.text("documents", "save", quill["id"], tmp_path / "back.md")
    assert (tmp_path / "back.md").read_text() == QUILLNET.text
    (tmp_path / "draft.md").write_text(MARROWGATE.but(title="Gates Again", cites=()).text)
    assert "It introduces FenBench." in await shell.text("check-citations", tmp_path / "draft.md")
    await shell.text("documents", "delete", quill["id"])
    assert len(await shell.items("documents", "list")) == 2


async def test_a_history_comes_in_with_its_times_and_every_memory_action_is_reached(system, library, tmp_path):
    shell, path = Shell(library), tmp_path / "chats.jsonl"
    path.write_text("\n".join(map(json.dumps, HISTORY)))
    importing = ("memory", "import", path, "-s", "old", "--timezone", "Europe/Oslo")

    assert "Line 3: “2023-06-01 10:00” has no offset" in str(await shell.error(*importing[:3]))
    assert [await shell.json(*importing) for _ in range(2)] == [
        {"added": 3, "known": 0, "empty": 0, "warnings": []},
        {"added": 0, "known": 3, "empty": 0, "warnings": []},
    ]
    await shell.text("memory", "add", "Help me plan a trip to Saltings.", "-s", "new")
    settings = system.settings(consolidation_delay=0, consolidation_share=1)
    async with open_consolidator(settings, system.stores, system_clock) as consolidator:
        await consolidator.catch_up()

    for line, expected in MEMORY.items():
        assert expected in await shell.text("memory", *line.split()), line

    (home,) = [each for each in await shell.items("memory", "facts") if each["object"] in ("Fenwold", "Brackwater")]
    (intent,), (town,) = (
        await shell.items("memory", "intents"),
        await shell.items("memory", "entities", "--name", "Fenwold"),
    )
    assert re.search(r"Pinned +yes", await shell.text("memory", "fact", home["id"], "--pin"))
    assert re.search(r"Pinned +yes", await shell.text("memory", "entity", town["id"], "--pin"))
    assert "I moved to Fenwold." in await shell.text("memory", "episode", home["episode_ids"][0])
    assert "suspended" in await shell.text("memory", "set-intent", intent["id"], "suspended")

    await shell.text("memory", "export", "-o", path)
    await shell.text("memory", "delete-fact", home["id"])
    await shell.text("memory", "erase", "-u", "me", typed="n\n", exit_code=1)
    await shell.text("memory", "erase", "-u", "me", "--yes")
    await library.settle()
    assert (await shell.json("memory", "import", path, "-u", "ilse"))["added"] == 4
    assert "Brackwater" in await shell.text("memory", "facts", "-u", "ilse", "--valid-at", "2022-01-01")
    assert [each["user_id"] for each in await shell.items("memory", "users")] == ["ilse"]


def command_lines(command, words=()):
    yield words
    for name, each in getattr(command, "commands", {}).items():
        yield from command_lines(each, (*words, name))


def test_every_command_is_in_the_manual():
    manual = Path("docs/interfaces.md").read_text()

    for words in list(command_lines(get_command(app)))[1:]:
        assert re.search(rf"[` ]{words[-1]}[` ]", manual), words


@pytest.mark.parametrize(("typed", "offered"), [("lead", "leaderboard"), ("memory im", "import")])
async def test_the_shell_completes_a_command(monkeypatch, typed, offered):
    for name, value in {"COMP_WORDS": f"citeloom {typed}", "COMP_CWORD": str(len(typed.split()))}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("_CITELOOM_COMPLETE", "complete_bash")

    assert (await invoke()).stdout.split() == [offered]
