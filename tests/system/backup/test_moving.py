"""A knowledge base is moved to another install, with no parsing and no call to a model."""

import asyncio
import json
import os
import subprocess
from contextlib import aclosing, asynccontextmanager
from datetime import UTC, datetime

import pytest

from citeloom_common.embedding.dense import PROBE_TEXT
from citeloom_common.records.api_keys import create_key
from citeloom_launcher.plan import CITELOOM
from citeloom_launcher.services import API, VECTORS
from citeloom_tools.archive import snapshot
from citeloom_tools.archive.manifest import ArchiveRefused
from tests.support.library import Library, steps
from tests.support.llm import ScriptedModel
from tests.support.memory import Memory
from tests.support.papers import numbered_paper
from tests.support.research import FENBENCH, HEADER, MARROWGATE, QUILLNET, Written, board, edit, undo
from tests.support.system import System
from tests.support.waiting import until
from tests.system.backup.archives import (
    assert_same_vectors,
    consolidate,
    export,
    graph_of,
    members_of,
    restore,
    vectors_of,
)

HOME, AWAY = "withy-cross-lab", "saltings-lab"
WORKERS = ("parser", "extractor", "linker", "critic")
QUESTIONS = ("What is the best method on FenBench?", "Who cites Quillnet?")
NOW = "2030-01-01T00:00:00Z"


def proposing(method, score):
    table = (HEADER, (f"{method} (ours)", score))
    abstract = f"We propose {method}, a reader of notes. We use the FenBench dataset."
    return Written(f"{method}: Reading Notes", ("Dario Quennell",), 2023, abstract, table=table, cites=(FENBENCH,))


def answer(name, data):
    if "questions" in data:
        verdict = {"intents": "background", "relations": "unrelated"}.get(name, "different")
        return {"answers": [{"number": each["number"], "answer": verdict} for each in data["questions"]]}
    return {"summary": {"sentences": []}, "facts": {"facts": []}}.get(
        name, {"entities": [], "relations": [], "claims": []}
    )


@asynccontextmanager
async def install(servers, folder, *scripts):
    """The stores are emptied when it ends."""
    folder.mkdir()
    async with aclosing(await System(servers, folder).open()) as system:
        for script in scripts:
            system.configure(**script.settings())
        yield system


async def furnish(library):
    """Ten papers, a manual merge and a superseded fact."""
    for paper in (FENBENCH, QUILLNET, MARROWGATE, proposing("Sedgenet", "58.1"), proposing("Rushgate", "59.4")):
        await library.upload(paper.text, "paper.md")
    for number in range(5):
        await library.upload(numbered_paper(number))
    memory = Memory(library, "ilse")
    await memory.say("I live in Marlby.", "2024-03-03T10:00:00+01:00", session_id="spring")
    known_then = datetime.now(UTC).isoformat()
    await memory.say("I moved to Fenwold last week.", "2025-05-12T09:30:00-04:00", session_id="spring")
    past_limit = memory.episode(json.dumps({"note": "x" * 2001}), kind="json", id="long")
    await library.call("POST", "/episodes", json={"episodes": [past_limit]})
    await Memory(library, "osric").say("I work at Saltings Research Station, where we count eels.")
    await library.settle()
    entities = await library.entities()
    merge = await edit(library, "merge", ids=[entities["Sedgenet"]["id"], entities["Rushgate"]["id"]])
    await library.call("POST", "/ask", json={"question": QUESTIONS[0], "session_id": "saved", "use_model": False})
    return merge, known_then


async def answers_of(library, known_then):
    memory = Memory(library, "ilse")
    asked = [
        await library.call("POST", "/ask", json={"question": each, "user_id": "ilse", "use_model": False})
        for each in QUESTIONS
    ]
    recalled = await library.call(
        "POST", "/recall", json={"query": "Where do I live?", "user_id": "ilse", "asked_at": NOW}
    )
    hits = await library.search("Which reader follows links between notebook entries?")
    return {
        "search": [(hit["chunk_id"], hit["text"], round(hit["score"], 4)) for hit in hits[:3]],
        "ask": [(each["answer"], each["facts"]) for each in asked],
        "recall": [(item["id"], item["text"]) for item in recalled["items"][:3]],
        "board": await library.get("/leaderboard", dataset="FenBench", metric="F1"),
        "edits": await library.all("/edits"),
        "saved": json.dumps(await library.all("/sessions/saved/questions")).replace(library.name, "its own"),
        "warning": (await memory.call("GET", "/episodes/long"))["warnings"][0],
        "now": await memory.facts(origin="user"),
        "valid then": await memory.facts("2024-06-01", origin="user"),
        "known then": await memory.facts(known_at=known_then, origin="user"),
    }


async def citeloom(system, *arguments, **options):
    environment = os.environ | system.settings().as_environment()
    return await asyncio.to_thread(
        subprocess.run, [*CITELOOM, *arguments], env=environment, capture_output=True, **options
    )


async def test_a_workspace_is_exported_during_an_upload_and_lives_on_elsewhere(servers, readers, embedder, tmp_path):
    archive = tmp_path / "lab.zip"
    with ScriptedModel(answer) as model:
        # Export a workspace with ten papers, a manual merge and a superseded fact while an upload is running.
        async with install(servers, tmp_path / "home", model, embedder) as home:
            may_link = asyncio.Event()
            may_link.set()

            async def link_when_allowed(run, work):
                await may_link.wait()
                return await run(work)

            await home.start(without=["linker"])
            await home.start_altered("linker", link_when_allowed)
            library = await home.workspace(HOME)
            merge, known_then = await furnish(library)
            await (await home.workspace("neighbour")).add("The otters of Ellingford are a secret.", "otters.txt")
            await consolidate(home)
            may_link.clear()
            running = await library.upload(proposing("Tarnwell", "66.6").text, "paper.md")

            async def is_half_way():
                return "linker" in steps(await library.document(running), "started")

            await until(is_half_way)
            key, secret = await create_key(home.stores.graph, HOME, "write", "the warden's key")
            piped = await citeloom(home, "export", "-", "-w", HOME, "--json")
            await home.cypher("MATCH (key:ApiKey) DELETE key")
            assert piped.returncode == 0, piped.stderr
            archive.write_bytes(piped.stdout)
            graph, vectors = await graph_of(home, HOME), await vectors_of(home, HOME)
            may_link.set()
            await library.settle()
            answers = await answers_of(library, known_then)

        # One versioned, checksummed archive, with nothing of the install in it.
        exported, members = json.loads(piped.stderr), members_of(piped.stdout)
        manifest = json.loads(members.pop("manifest.json"))
        assert (manifest["format"], manifest["embedding"]["model"], exported["warnings"]) == (1, "scripted", [])
        assert manifest["members"].keys() == members.keys() - {"manifest.sha256"}
        sizes = {"nodes": len(graph[0]), "edges": graph[1].total(), "vectors": len(vectors), "files": 22}
        assert manifest["counts"] == sizes | {"documents": 11, "episodes": 4, "unfinished": 1, "erasures": 0}
        assert [word for word in (HOME, "otters", key.id, secret) if word.encode() in b"".join(members.values())] == []
        labels = set().union(*(node[":"] for node in graph[0].values()))
        assert {"Edit", "FactVersion", "ModelReply", "Usage", "Agenda", "DirtyKeys", "Community", "Question"} <= labels
        assert {"", "episodes", "facts", "concepts", "summaries"} <= {key[0].rpartition("/")[2] for key in vectors}

        # Import it into an empty install under another name.
        async with install(servers, tmp_path / "away", model, embedder) as away:
            await away.start(VECTORS, API)
            assert await away.cypher("MATCH (n:Item) RETURN n.id LIMIT 1") == []
            calls = len(model.requests)
            embedder.texts.clear()
            piped = await citeloom(away, "import", "-", "-w", AWAY, "--json", input=archive.read_bytes())
            assert (piped.returncode, json.loads(piped.stdout)["outcome"]) == (0, "imported"), piped.stderr
            # It restores files, graph and vectors. No parser runs, no model is called, and only the probe is embedded.
            assert await graph_of(away, AWAY) == graph
            assert_same_vectors(await vectors_of(away, AWAY), vectors)
            assert (len(model.requests), set(embedder.texts)) == (calls, {PROBE_TEXT})

            # The second import adds nothing.
            library = Library(away.http, AWAY)
            held = await away.holdings(library)
            assert (await restore(away, archive, AWAY)).outcome == "unchanged"
            assert (await graph_of(away, AWAY), await away.holdings(library)) == (graph, held)

            # The truncated one is refused before any write.
            everything = "RETURN COUNT { () } AS nodes, COUNT { ()-->() } AS edges"
            before = await away.cypher(everything)
            (tmp_path / "cut.zip").write_bytes(archive.read_bytes()[:-5000])
            cut = await citeloom(away, "import", tmp_path / "cut.zip", "-w", "cut", "--json")
            assert (cut.returncode, json.loads(cut.stdout)["error"]["code"]) == (1, "archive_truncated")
            assert await away.cypher(everything) == before
            assert await away.holdings(Library(away.http, "cut")) == {"nodes": 0, "vectors": 0, "files": 0}

            # The upload that was running finishes, and only it is shown to the model.
            await away.start(*WORKERS)
            await library.settle()
            assert {each["status"] for each in await library.all("/documents")} == {"done"}
            prose = [str(each.data) for each in model.requests[calls:] if each.name == "prose"]
            assert prose
            assert not [each for each in prose if "Tarnwell" not in each]

            # It gives the same answers, with the edits and both timelines.
            assert await answers_of(library, known_then) == answers
            timelines = [[fact["object"] for fact in answers[when]] for when in ("now", "valid then", "known then")]
            assert timelines == [["Fenwold"], ["Marlby"], ["Marlby"]]
            assert all(facts for _, facts in answers["ask"])
            assert all(answers[each] for each in ("search", "recall", "edits"))
            assert '"workspace": "its own"' in answers["saved"]
            assert "Rushgate" not in dict(await board(library))

            # It lives on.
            await undo(library, merge)
            await library.add(proposing("Mirewalk", "70.2").text, "paper.md")
            await library.delete(running)
            await Memory(library, "ilse").say("I moved to Brackwater.")
            await library.settle()
            await consolidate(away)
            methods = [method for method, _ in await board(library)]
            assert methods == ["Mirewalk", "Marrowgate", "Quillnet", "Rushgate", "Sedgenet", "ReedRank"]
            assert await Memory(library, "ilse").objects(origin="user") == ["Brackwater"]
            assert await away.cypher("MATCH (n:Item) WHERE n.fresh_in IS NOT NULL RETURN n.id") == []

            # What was deleted there stays deleted, and no other archive is laid over it.
            assert (await restore(away, archive, AWAY)).outcome == "unchanged"
            assert (await library.request("GET", f"/documents/{running}")).status_code == 404
            await export(away, "default", tmp_path / "empty.zip")
            with pytest.raises(ArchiveRefused, match="holds other content"):
                await restore(away, tmp_path / "empty.zip", AWAY)


async def settled(system, library):
    """What does not depend on when, or in which order, the work was done."""
    await library.settle()
    nodes, edges = await graph_of(system, library.name)
    lasting = {key: node[":"] for key, node in nodes.items() if not node[":"] & {"FactVersion", "Fact", "Lock"}}
    return {
        "nodes": lasting,
        "edges": {edge[:3] for edge in edges if {edge[0], edge[2]} <= lasting.keys() and edge[1] != "RELATES_TO"},
        "vectors": {key[:2] for key in await vectors_of(system, library.name)},
        "files": (await system.holdings(library))["files"],
        "board": await board(library),
        "facts": await Memory(library, "ilse").objects(all_times=True),
        "failed": await library.all("/dead-letters"),
    }


async def test_an_export_at_any_moment_of_the_work_settles_to_the_same_graph(system, embedder, tmp_path, monkeypatch):
    monkeypatch.setattr(snapshot, "ERASURE_SECONDS", 0)
    monkeypatch.setattr(snapshot, "NODES_PER_READ", 40)
    monkeypatch.setattr(snapshot, "EDGES_PER_READ", 40)
    system.configure(**embedder.settings())
    await system.start()
    library = await system.workspace(HOME)
    doomed = await library.add(proposing("Tarnwell", "66.6").text, "paper.md")
    reread = await library.add(FENBENCH.text, "paper.md")
    await Memory(library, "osric").say("I keep ferrets in Ellingford.")

    # All the work is accepted first, so that every archive has one right outcome.
    await system.stop(*WORKERS)
    memory = Memory(library, "ilse")
    towns = enumerate(("Marlby", "Fenwold", "Brackwater"), 2021)
    episodes = [memory.episode(f"I live in {town}.", f"{year}-01-01") for year, town in towns]
    await library.call("POST", "/episodes", json={"episodes": episodes})
    for paper in (QUILLNET, MARROWGATE):
        await library.upload(paper.text, "paper.md")
    await library.delete(doomed["id"])
    await library.call("POST", f"/documents/{reread['id']}/reprocess")
    forgetting = asyncio.create_task(Memory(library, "osric").request("DELETE", "/memory"))
    await until(lambda: system.cypher("MATCH (owner:MemoryOwner {erasing: true}) RETURN owner.id"))

    first = await export(system, HOME, tmp_path / "0.zip")
    assert (first.counts.unfinished, first.counts.erasures, len(first.warnings)) == (6, 2, 1)
    assert not [name for name in members_of((tmp_path / "0.zip").read_bytes()) if doomed["id"] in name]
    exports, starting = [first], asyncio.create_task(system.start(*WORKERS))
    while exports[-1].counts.unfinished:
        exports.append(await export(system, HOME, tmp_path / f"{len(exports)}.zip"))
        await asyncio.sleep(0.1)
    await asyncio.gather(starting, forgetting)
    expected = await settled(system, library)
    assert not [word for word in ("Tarnwell", "ferrets") if word in str(await graph_of(system, HOME))]

    moments = list({each.counts.model_dump_json(): number for number, each in enumerate(exports[:-1])}.values())
    for number in {0, moments[len(moments) // 3], moments[2 * len(moments) // 3]}:
        await restore(system, tmp_path / f"{number}.zip", f"copy{number}")
        assert await settled(system, Library(system.http, f"copy{number}")) == expected, exports[number]
