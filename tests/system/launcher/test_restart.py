"""One server starts on the data folder of release e452a9a, is killed after some erasures, and is started again."""

import os
import signal
import socket
import tarfile
from contextlib import suppress

import httpx
import psutil
import pytest

from tests.released import checks
from tests.released.fixtures import DATA_FOLDER
from tests.support.folders import store_folder
from tests.support.installs import from_wheel
from tests.support.library import Library
from tests.support.papers import FENBENCH, QUILLNET, numbered_paper
from tests.support.server import Server, alive
from tests.support.waiting import LIMIT_SECONDS, until

PAPERS = {f"{number}.pdf": numbered_paper(number) for number in range(6)}
ERASED_WORDS, KEPT_WORD = ("Quokkaville", "Wombatine", "Numbatford", "Bilbyton"), "Dunnartham"
# The queue is not kept through a scrub, and a sweep brings its jobs back.
BRISK_SWEEPS = {"CITELOOM_SWEEP_INTERVAL": "5"}


@pytest.fixture(scope="module")
def server(tmp_path_factory, command_of):
    folder = tmp_path_factory.mktemp("restart")
    (folder / "seed.pdf").write_bytes(FENBENCH)
    (folder / "later.pdf").write_bytes(QUILLNET)
    with store_folder(folder) as data_in, Server(folder, command_of(from_wheel), data_in) as server:
        with tarfile.open(DATA_FOLDER) as packed:
            packed.extractall(server.data_dir, filter="data")
        # What a consolidator changes depends on the date. The second start has one.
        server.start("--scale", "consolidator=0", environment=BRISK_SWEEPS)
        yield server


@pytest.fixture
async def http(server):
    async with httpx.AsyncClient(base_url=server.url, timeout=LIMIT_SECONDS, trust_env=False) as http:
        yield http


async def test_the_released_data_folder_opens_whole(server, http):
    lab, inbox = Library(http, "lab", checks.RECORDED["key"]), Library(http, "inbox")
    await checks.assert_queued_work_is_finished(inbox)
    await lab.settle()

    await checks.assert_same_answers(lab)
    await checks.assert_files_and_index_are_whole(lab)
    assert (await inbox.with_key(checks.RECORDED["key"]).request("GET", "/status")).status_code == 404
    repairs = server.json("reconcile")
    assert (repairs["added"], repairs["removed"], repairs["sources"] > 20) == (0, 0, True)
    await checks.assert_new_work_joins_the_old(lab)


async def test_a_server_killed_mid_ingestion_restarts_offline_and_ends_as_a_clean_run(server, http):
    default, crashed, clean = (Library(http, name) for name in ("default", "crashed", "clean"))
    await store_and_erase(default, Library(http, "erased"))
    assert words_in(server.data_dir) >= {"Quokkaville", "Wombatine", "Numbatford", KEPT_WORD}
    facts = await default.all("/facts", user_id="stays")
    await crashed.call("PUT")
    # With the critic frozen, no document can finish before the kill, however fast the machine.
    psutil.Process(server.pids()["critic-1"]).suspend()
    files = [("file", entry) for entry in PAPERS.items()]
    await crashed.call("POST", "/documents", files=files)

    async def is_under_way():
        return "critic" in (await crashed.get("/status"))["stages"]

    await until(is_under_way)
    family = server.stop(signal.SIGKILL)
    await until(lambda: not alive(family))

    with socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        offline = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"), address) | {"NO_PROXY": "", "no_proxy": ""}
        server.start("--seed", "seed.pdf", "later.pdf", environment=offline | BRISK_SWEEPS, until="Citeloom is at")
        await clean.call("PUT")
        await clean.call("POST", "/documents", files=files)
        for library in (default, crashed, clean):
            await library.settle()

        assert words_in(server.data_dir) == {KEPT_WORD}
        assert await default.all("/facts", user_id="stays") == facts != []
        assert (await crashed.get("/status"))["documents"] == {"done": len(PAPERS)}
        assert await crashed.graph() == await clean.graph()
        assert await crashed.search("MarshNet5 eels", k=40) == await clean.search("MarshNet5 eels", k=40)
        # The seed is for the first start alone, and a path is added at any.
        assert [document["filename"] for document in await default.all("/documents")] == ["later.pdf"]
        assert server.json("status")["documents"] == {"done": 1}
        assert "bittern" in server.json("search", "bittern")["items"][0]["text"]
        assert not has_caller(proxy)
    family = server.stop(signal.SIGTERM)
    assert (server.process.returncode, alive(family)) == (0, [])

    *_, log = sorted((server.data_dir / "neo4j/data/transactions/neo4j").glob("neostore.transaction.db.*"))
    os.truncate(log, log.stat().st_size - 100)
    refused = server.run("serve", "--port", str(server.port))
    assert (refused.returncode, f"{log} is damaged: it ends at byte" in refused.stderr) == (1, True)


async def store_and_erase(library, workspace):
    """A user, a document, a workspace and one episode."""
    said = {"leaves": "I live in Quokkaville.", "stays": f"I live in {KEPT_WORD}."}
    episodes = [
        {"user_id": user, "text": text, "occurred_at": "2024-03-01T10:00:00+05:30"} for user, text in said.items()
    ]
    episodes.append({"id": "slip", "user_id": "stays", "text": "My sister lives in Bilbyton."})
    await library.call("POST", "/episodes", json={"episodes": episodes})
    await workspace.call("PUT")
    await workspace.add("Herons nest at Numbatford, by the weir.", "herons.txt")
    await library.delete((await library.add("Wombatine is a dye that is made from reeds.", "dyes.txt"))["id"])
    await library.call("DELETE", "/memory", params={"user_id": "leaves"})
    await library.call("DELETE", "/episodes/slip", params={"user_id": "stays"})
    await workspace.call("DELETE")
    await library.settle()


def words_in(folder):
    found = set()
    for path in folder.rglob("*"):
        with suppress(FileNotFoundError, IsADirectoryError):
            content = path.read_bytes().lower()
            found |= {word for word in (*ERASED_WORDS, KEPT_WORD) if word.lower().encode() in content}
    return found


def has_caller(listener):
    listener.setblocking(False)
    try:
        listener.accept()
    except BlockingIOError:
        return False
    return True
