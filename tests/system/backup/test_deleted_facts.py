"""Facts that were deleted or corrected under schema version 5, which kept only the ids of deleted assertions."""

import json
from pathlib import Path

import pytest

from citeloom_common.graph import schema
from citeloom_tools.archive import upgrades
from tests.support.library import Library
from tests.support.memory import Memory
from tests.system.backup.archives import consolidate, export, restore

# Written by that release, with the scripted embedder in 16 dimensions. Four facts are deleted: one that had replaced
# another, one that a reply echoes, a model's and a document's. One is corrected, and an erased paper has left an edit.
ARCHIVE = Path(__file__).with_name("deleted-facts-schema-5.zip")


async def assert_revised(library):
    memory = Memory(library, "ilse")
    request = {"user_id": "ilse", "query": "dog bees home work ROI winter eels pottery wheel"}
    context = (await library.call("POST", "/recall", json=request))["context"]
    shown = json.dumps([context, await memory.all("/summaries"), await memory.facts(all_times=True)])
    assert not [word for word in ("Biscuit", "Fenwold", "bees", "24%") if word in shown]
    rest = ("pottery classes at the old mill", "Enjoy the wheel", "Winter came early", "count eels")
    assert all(words in context for words in rest)
    assert "[Outdated. Corrected to: ilse works at Corven Glassworks.] I work at Corven Glas." in context
    assert (await memory.fact("Marlby"))["invalid_at"] == "2025-03-03T10:00:00Z"
    assert "Biscuit" in (await memory.call("GET", "/episodes/dog"))["text"]
    assert await library.all("/edits") == []


@pytest.mark.swept
async def test_they_are_withheld_after_an_import_a_migration_and_a_move(system, embedder, monkeypatch, tmp_path):
    embedder.dimensions = 16
    system.configure(**embedder.settings())
    await system.start()
    with monkeypatch.context() as patch:
        patch.setattr(upgrades, "QUERIES", {})
        await restore(system, ARCHIVE, "migrated")
    migrated, imported = Library(system.http, "migrated"), Library(system.http, "imported")
    assert (await Memory(migrated, "ilse").fact("Marlby"))["invalid_at"] is None
    await system.stores.graph.rows(schema.QUERIES["write_version"], version=5)
    await schema.migrate(system.stores.graph)
    await restore(system, ARCHIVE, "imported")
    for library in (migrated, imported):
        await library.settle()
        await assert_revised(library)

    await consolidate(system)
    await export(system, "imported", tmp_path / "moved.zip")
    await restore(system, tmp_path / "moved.zip", "moved")
    await assert_revised(Library(system.http, "moved"))

    # The rules give one assertion for both sentences, so the second also needs a new reading and a sweep.
    memory = Memory(imported, "osric")
    await memory.say("I have a dog called Rusk. The marsh is wet. My dog's name is Rusk.")
    await memory.call("DELETE", f"/facts/{(await memory.fact('Rusk'))['id']}")
    await imported.settle()
    recalled = await imported.call("POST", "/recall", json={"user_id": "osric", "query": "dog marsh"})
    assert ("Rusk" in recalled["context"], "The marsh is wet." in recalled["context"]) == (False, True)
