"""What must hold once the release's data is open, whether it came as a folder or as an archive."""

import json
import lzma

import pytest

from tests.released.fixtures import ANSWERS, NOTE, PAPERS
from tests.support.memory import Memory
from tests.support.research import MARROWGATE, board

RECORDED = json.loads(lzma.decompress(ANSWERS.read_bytes()))
# These depend on when they are read.
AGEING_FIELDS = {"strength", "tier", "archived_at", "weight", "last_visit"}
UNORDERED_FIELDS = {"cites", "paper_ids", "ties"}
# A new answer is held to its facts. Its wording, and the statements that it shows, are the code's own.
ASK_FIELDS = {"answer", "queries"}
# The upgrade withholds the sentence of ilse's deleted fact, and erases what was consolidated from it.
WITHHELD = "Biscuit"
CONSOLIDATED = tuple(f"/{path}" for path in ("communities", "summaries"))
CONSOLIDATED += tuple(f"/memory/{path}" for path in ("sessions", "syntheses", "associations", "graph"))


def differences(found, released, place, ignored):
    """A field that the release lacked is no difference."""
    if isinstance(found, dict) and isinstance(released, dict):
        for key in released.keys() - ignored:
            pair = (found.get(key, "no such field"), released[key])
            if key in UNORDERED_FIELDS:
                pair = [sorted(each or (), key=str) for each in pair]
            yield from differences(*pair, f"{place}.{key}", ignored)
    elif isinstance(found, list) and isinstance(released, list) and len(found) == len(released):
        for index, pair in enumerate(zip(found, released, strict=True)):
            yield from differences(*pair, f"{place}[{index}]", ignored)
    elif found != (pytest.approx(released) if isinstance(released, float) else released):
        yield f"{place} is {found!r:.300}, and was {released!r:.300}"


async def assert_same_answers(lab, ignored=()):
    changed = []
    for recorded in RECORDED["answers"]:
        request, released = recorded["request"], recorded["answer"]
        if request["params"].get("user_id") == "ilse" and request["path"].startswith(CONSOLIDATED):
            continue
        response = await lab.request(**request)
        answer = response.text if isinstance(released, str) else response.json()
        if WITHHELD in str(released):
            ids = {each["id"] for each in released.get("items", ()) if WITHHELD in str(each)}
            answer, released = (
                [item for item in each.get("items", ()) if item["id"] not in ids] for each in (answer, released)
            )
        left_out = {*AGEING_FIELDS, *ignored, *(ASK_FIELDS if request["path"] == "/ask" else ())}
        changed += differences(answer, released, f"{request['path']} {request['params']} ", left_out)
    assert not changed, "\n".join(changed)


async def assert_files_and_index_are_whole(lab):
    documents = {each["filename"]: each["id"] for each in await lab.all("/documents")}
    for name, content in (PAPERS | NOTE).items():
        assert (await lab.request("GET", f"/documents/{documents[name]}/file")).content == content
    assert (await lab.search("When do eels pass the weir?"))[0]["filename"] == "weir.txt"
    assert {hit["filename"] for hit in await lab.search("retrieval", tags=["read"])} == {"quillnet.pdf"}

    async def recalled(user_id, query):
        return (await lab.call("POST", "/recall", json={"user_id": user_id, "query": query}))["context"]

    ilse, osric = [await recalled(user, "Where do I live and work, and what is my dog?") for user in ("ilse", "osric")]
    assert [word in ilse for word in ("Fenwold", "Corven Glassworks", WITHHELD, "Saltmarsh")] == [
        True,
        True,
        False,
        False,
    ]
    assert ("Saltmarsh Labs" in osric, "Fenwold" in osric) == (True, False)


async def assert_queued_work_is_finished(inbox):
    await inbox.settle()
    assert [each["status"] for each in await inbox.all("/documents")] == ["done"] * 4
    assert (await board(inbox))[:2] == [("Marrowgate", 64.0), ("Quillnet", 61.2)]
    assert await inbox.all("/disagreements")
    towns = [await Memory(inbox, "ravi").objects(f"{year}-06-01") for year in range(2021, 2025)]
    assert towns == [["Criticham"], ["Linkerham"], ["Extractorham"], ["Parserham"]]


async def assert_new_work_joins_the_old(lab):
    methods, ilse = await lab.all("/entities", type="Method"), Memory(lab, "ilse")
    added = await lab.add(MARROWGATE.text, "marrowgate.md")
    await ilse.say("I moved to Brackwater.")

    names = {each["id"]: each["name"] for each in await lab.all("/entities", type="Method")}
    assert [names.pop(each["id"]) for each in methods] == [each["name"] for each in methods]
    assert (added["status"], list(names.values())) == ("done", ["Marrowgate"])
    assert "Marrowgate" in json.dumps(await lab.get("/lineage", method="Quillnet"))
    assert await ilse.objects(subject="ilse", predicate="lives_in") == ["Brackwater"]
