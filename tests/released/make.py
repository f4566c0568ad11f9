"""Writes this folder's fixtures with a released Citeloom: `python -m tests.released.make CHECKOUT`.

The committed ones were written by e452a9a, and stand for what its users have. Never write them again with later code.
All their text is invented, and their passwords and key open nothing else.
"""

import asyncio
import json
import lzma
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import psutil

from tests.released.fixtures import ANSWERS, ARCHIVES, DATA_FOLDER, NOTE, PAPERS, QUEUED_PAPERS, scripted_answer
from tests.support.library import Library
from tests.support.llm import ScriptedModel
from tests.support.memory import Memory
from tests.support.research import edit
from tests.support.server import Server
from tests.support.waiting import until

CONVERSATIONS = {
    ("ilse", "spring", "2024-03-03"): [
        "I live in Marlby.",
        "I work at Corven Glas.",
        "I have a dog called Biscuit. The marsh path floods in March.",
        "Tavi Orrin lives in Ellingford.",
        "Help me plan a trip to Oxlode.",
    ],
    ("ilse", "autumn", "2025-10-12"): [
        "I moved to Fenwold last week.",
        "Tavi works at Tarnwell Cycles.",
        "I use Quillnet every day, and I like FenBench.",
        "Orla Venn works at Pellam Foods.",
        "Venny lives in Brackwater.",
    ],
    ("osric", "eels", "2023-04-03"): ["I work at Pellam Foods.", "We count eels at the weir on most nights."],
    ("osric", "labs", "2024-10-14"): ["I work at Saltmarsh Labs now.", "I like herons."],
}
LIBRARY_LISTS = "documents labels papers edits disagreements citation-map influence wanted-papers gaps authors/bridges"
LIBRARY_LISTS += " authors/groups review/results dead-letters communities summaries usage usage/sources"
USER_LISTS = "episodes facts memory/entities memory/graph memory/sessions memory/syntheses memory/intents communities"
USER_LISTS += " memory/associations summaries sessions"
WITH_DETAILS = {"papers", "entities", "episodes", "facts", "memory/entities", "communities"}


async def add_library(lab):
    for name, content in (PAPERS | NOTE | {"cut.pdf": PAPERS["quillnet.pdf"][:300]}).items():
        await lab.upload(content, name)
    await lab.settle()
    documents = {each["filename"]: each["id"] for each in await lab.all("/documents")}
    labels = {"collections": ["Thesis/Readers"], "tags": ["read"], "entry": {"citation_key": "aldermoor2021"}}
    await lab.call("PATCH", f"/documents/{documents['quillnet.pdf']}", json=labels)
    await lab.settle()
    entities = await lab.entities()
    await edit(lab, "merge", ids=[entities[name]["id"] for name in ("TermMatch", "TermMatch-G")])
    await edit(lab, "split", id=entities["Ilse Varnhagen"]["id"], document_ids=[documents["second-look.pdf"]])
    await edit(lab, "rename", id=entities["Withy Cross College"]["id"], name="Withy Cross University")
    await edit(lab, "correct_header", document_id=documents["reedrank.pdf"], fields={"doi": "10.5555/reed-1"})
    paper = await lab.get(f"/papers/{(await lab.document(documents['quillnet.pdf']))['paper_id']}")
    result = next(each for each in paper["results"] if each["value"] == 61.2)
    await edit(lab, "correct_cell", result_id=result["id"], fields={"value": 61.3})

    ilse = Memory(lab, "ilse")
    question = {"question": "What is the best method on FenBench?", "use_model": False}
    await lab.call("POST", "/ask", json=question | {"user_id": "ilse", "session_id": "review"})
    (asked,) = await ilse.all("/sessions/review/questions")
    insight = {"text": "Quillnet's lead is disputed.", "question_id": asked["id"], "facts": [1]}
    await ilse.call("POST", "/sessions/review/insights", insight)
    await ilse.call("PUT", f"/sessions/review/reading-list/{paper['id']}", {"note": "For Monday."})


async def add_memory(lab):
    for (user, session, day), texts in CONVERSATIONS.items():
        for minute, text in enumerate(texts):
            await Memory(lab, user).say(text, f"{day}T10:0{minute}:00+01:00", session_id=session)
    ilse = Memory(lab, "ilse")
    await ilse.call("PATCH", f"/facts/{(await ilse.fact('Corven'))['id']}", {"object": "Corven Glassworks"})
    await ilse.call("DELETE", f"/facts/{(await ilse.fact('Biscuit'))['id']}")
    await ilse.call("PATCH", f"/facts/{(await ilse.fact('Fenwold'))['id']}", {"pinned": True})
    ids = {each["name"]: each["id"] for each in await ilse.all("/memory/entities")}
    await ilse.call("POST", f"/memory/entities/{ids['Venny']}/merge", {"into": ids["Orla Venn"]})
    await ilse.call("POST", f"/memory/entities/{ids['Tavi Orrin']}/split", {"name": "Tavi"})
    await lab.call("POST", "/chat", json={"user_id": "ilse", "session_id": "chat", "message": "Where do I live?"})
    await lab.settle()
    await ilse.call("POST", "/memory/sessions/chat/end", {"wait": True})


async def until_consolidated(lab):
    async def summaries():
        return [await lab.all("/summaries", **whose) for whose in ({}, {"user_id": "ilse"}, {"user_id": "osric"})]

    async def are_steady():
        before = await summaries()
        await asyncio.sleep(30)
        return all(before) and before == await summaries()

    await until(are_steady)


async def record_answers(lab):
    """Each request with its answer, for the tests to send again."""
    answers = []

    async def read(path, body=None, **params):
        request = {"method": "POST" if body else "GET", "path": f"/{path}", "params": params, "json": body}
        response = (await lab.request(**request)).raise_for_status()
        answer = response.json() if "json" in response.headers["content-type"] else response.text
        answers.append({"request": request, "answer": answer})
        if path in WITH_DETAILS:
            for item in answer["items"]:
                await read(f"{path}/{item['id']}", **{key: params[key] for key in params.keys() & {"user_id"}})

    for path in LIBRARY_LISTS.split():
        await read(path)
    for kind in ("Method", "Dataset", "Task", "Metric", "Author", "Institution", "Venue"):
        await read("entities", type=kind)
    await read("papers", in_library=False)
    await read("graph/nodes", limit=1000)
    await read("graph/edges", limit=1000)
    await read("leaderboard", dataset="FenBench", metric="F1")
    await read("lineage", method="Quillnet")
    await read("export/references", format="bibtex")
    await read("memory/users")
    for user in ("ilse", "osric"):
        for path in USER_LISTS.split():
            await read(path, user_id=user)
        await read("facts", user_id=user, all_times=True)
        await read("facts", user_id=user, valid_at="2024-06-01T00:00:00Z")
    await read("chat/buffer", user_id="ilse", session_id="chat")
    for part in ("questions", "insights", "reading-list"):
        await read(f"sessions/review/{part}", user_id="ilse")
    await read("export/sessions/review", user_id="ilse")
    for question in ("What is the best method on FenBench?", "Who cites ReedRank?"):
        await read("ask", {"question": question, "use_model": False})
    return answers


async def leave_queued(server, inbox):
    """A paper and a message wait at each stage."""
    for year, (stage, (name, content)) in enumerate(QUEUED_PAPERS.items(), 2021):
        psutil.Process(server.pids()[f"{stage}-1"]).suspend()
        await inbox.upload(content, name)
        episode = Memory(inbox, "ravi").episode(f"I live in {stage.title()}ham.", f"{year}-01-01")
        await inbox.call("POST", "/episodes", json={"episodes": [episode]})

        async def have_arrived(stage=stage):
            return (await inbox.get("/status"))["stages"].get(stage) == 2

        await until(have_arrived)


def pack(folder):
    """Without the logs, which name this machine's paths."""
    shutil.rmtree(folder / "logs")
    shutil.rmtree(folder / "neo4j" / "logs")
    options = ["--sparse", "--sort=name", "--owner=0", "--group=0", "--numeric-owner", "-I", "xz -9e"]
    subprocess.run(["tar", "--create", *options, "--file", DATA_FOLDER, "--directory", folder, "."], check=True)


async def make(checkout, folder):
    sources = [str(path) for pattern in ("*/src", "*/*/src") for path in checkout.glob(pattern)]
    os.environ["PYTHONPATH"] = os.pathsep.join(sources)
    with Server(folder) as server, ScriptedModel(scripted_answer) as model:
        server.data_dir.mkdir()
        (server.data_dir / "passwords.json").write_text(json.dumps(dict.fromkeys(("neo4j", "nats"), "not-a-secret")))
        options = model.settings() | {"consolidation_share": "1", "drain_timeout": "1"}
        server.start(environment={f"CITELOOM_{name.upper()}": value for name, value in options.items()})
        async with httpx.AsyncClient(base_url=server.url, timeout=300, trust_env=False) as http:
            lab, inbox = Library(http, "lab"), Library(http, "inbox")
            for library in (lab, inbox):
                await library.call("PUT")
            await add_library(lab)
            await add_memory(lab)
            await until_consolidated(lab)
            key = server.json("keys", "create", "--workspace", "lab", "--name", "a script")["secret"]
            recorded = {"key": key, "answers": await record_answers(lab)}
            await leave_queued(server, inbox)
        for name, path in ARCHIVES.items():
            server.json("export", path, "--workspace", name)
        server.stop(signal.SIGTERM)
    ANSWERS.write_bytes(lzma.compress(json.dumps(recorded, indent=1).encode()))
    pack(server.data_dir)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(Path(sys.argv[1]).resolve(), Path(scratch)))
