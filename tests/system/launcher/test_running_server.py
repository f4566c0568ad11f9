"""One local server, used through its command line."""

import os
import signal
import stat
from pathlib import Path

import httpx
import neo4j
import pytest

from citeloom_common.settings import Settings
from citeloom_launcher.folder import join_local_server
from citeloom_launcher.serve import SEED_MARK
from tests.support.disks import small_disk
from tests.support.installs import from_git
from tests.support.library import Library, assert_problem
from tests.support.papers import FENBENCH, QUILLNET, numbered_paper
from tests.support.server import Server, alive
from tests.support.tokens import make_tokens
from tests.support.waiting import until


@pytest.fixture(scope="module")
def disk(tmp_path_factory):
    # Large enough for `doctor`. Only what is written takes memory.
    with small_disk(tmp_path_factory.mktemp("disk"), 4096) as disk:
        yield disk


@pytest.fixture(scope="module")
async def server(tmp_path_factory, command_of, disk):
    with Server(tmp_path_factory.mktemp("server"), command_of(from_git), disk and disk.path) as server:
        # As a user might have made them.
        (server.data_dir / "vectors").mkdir(mode=0o755, parents=True)
        server.start("--scale", "extractor=2", "--seed", Path("examples/papers").resolve(), until="Starting")
        settings = Settings(data_dir=server.data_dir)
        await until(lambda: join_local_server(settings).neo4j_url)
        await make_tokens(join_local_server(settings))
        server.wait_for("Citeloom is at")
        yield server
        family = server.stop(signal.SIGINT)
        assert (server.process.returncode, alive(family)) == (0, [])
        assert "Traceback" not in server.output


def test_the_first_start_gives_a_searchable_sample_library(server):
    hit = server.json("search", "Quillnet", "cross-references", "--year-to", "2021")["items"][0]

    assert server.json("status")["documents"] == {"done": 5}
    assert not (server.data_dir / SEED_MARK).exists()
    assert hit["filename"] == "quillnet.pdf"
    assert hit["title"] in server.run("search", "Quillnet", "--document", hit["document_id"]).stdout


def test_the_index_of_the_sample_library_agrees_with_the_graph(server):
    counts = server.json("reconcile", "-w", "default")

    assert (counts["added"], counts["sources"] >= 5) == (0, True)
    assert "already" in server.run("reembed").stdout


def test_status_shows_each_process_and_a_way_into_neo4j(server):
    local = server.json("status")["local"]
    access = local["neo4j"]

    names = "neo4j nats vectors query-api parser-1 extractor-1 extractor-2 linker-1 critic-1 consolidator-1"
    assert {process["name"] for process in local["processes"] if process["running"]} == set(names.split())
    with neo4j.GraphDatabase.driver(access["url"], auth=(access["user"], access["password"])) as driver:
        assert len(driver.execute_query("MATCH (d:Document {workspace: 'default'}) RETURN d").records) == 5
    assert access["password"] in server.run("status").stdout


def test_everything_listens_on_loopback_and_passwords_stay_private(server):
    password = server.json("status")["local"]["neo4j"]["password"]
    family = alive(server.family())
    addresses = {each.laddr.ip for process in family for each in process.net_connections() if each.status == "LISTEN"}

    assert {address.removeprefix("::ffff:") for address in addresses} == {"127.0.0.1"}
    assert not any(password in " ".join(process.cmdline()) for process in family)
    assert stat.S_IMODE((server.data_dir / "passwords.json").stat().st_mode) == 0o600
    assert {stat.S_IMODE(path.stat().st_mode) for path in server.data_dir.iterdir() if path.is_dir()} == {0o700}
    assert not any(password in log.read_text() for log in (server.data_dir / "logs").iterdir())


def test_a_folder_or_port_in_use_is_refused(server, tmp_path):
    same_folder = server.run("serve", "--port", "1")
    same_port = server.run("serve", "--port", str(server.port), "--data-dir", tmp_path)

    assert (same_folder.returncode, f"in use by process {server.process.pid}" in same_folder.stderr) == (1, True)
    assert (same_port.returncode, "--port" in same_port.stderr) == (1, True)
    assert server.json("status")["error"] is None


def test_add_takes_folders_and_exits_non_zero_when_a_part_fails(server, tmp_path):
    (tmp_path / "nested").mkdir()
    files = {"a.pdf": QUILLNET, "nested/B.PDF": FENBENCH, "cut.pdf": QUILLNET[:300], "photo.png": b"x", "._a.pdf": b"x"}
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)

    report = server.json("add", tmp_path, "-w", "mixed", status=1)

    outcomes = {Path(item["path"]).name: item["status"] for item in report["items"]}
    assert outcomes == {"a.pdf": "done", "B.PDF": "done", "cut.pdf": "failed", "photo.png": "skipped"}
    (letter,) = server.json("status", "-w", "mixed")["dead_letters"]
    assert letter["error"]["message"] in server.run("status", "-w", "mixed").stdout
    assert server.json("retry", "-w", "mixed") == {"queued": [letter["id"]], "refused": []}
    assert server.run("add", tmp_path / "nested", "-w", "mixed").returncode == 0


def test_an_id_that_is_refused_is_named_and_holds_up_no_other(server, tmp_path):
    (tmp_path / "a.pdf").write_bytes(QUILLNET)
    done = server.json("add", tmp_path, "-w", "again")["items"][0]["id"]

    not_failed = server.run("retry", done, "-w", "again")
    report = server.json("retry", "--reprocess", "doc_misspelt", done, "-w", "again", status=1)

    assert (not_failed.returncode, f"{done}: Only a failed" in not_failed.stdout) == (1, True)
    assert report["queued"] == [done]
    assert [(each["id"], each["code"]) for each in report["refused"]] == [("doc_misspelt", "document_not_found")]


def test_a_documents_text_is_not_taken_for_markup(server, tmp_path):
    (tmp_path / "[red]x.txt").write_text("A [bold]heron[/bold] stood still.")
    server.json("add", tmp_path, "-w", "markup")

    assert "[bold]heron[/bold]" in server.run("search", "heron", "-w", "markup").stdout


def test_errors_are_messages_and_not_tracebacks(server, tmp_path):
    assert server.json("search", "x", "-w", "misspelt", status=1)["error"]["code"] == "workspace_not_found"
    assert "No server is running" in server.run("search", "x", "--data-dir", tmp_path).stderr
    assert "CITELOOM_NEO4J_URL" in server.run("worker", "critic", "--data-dir", tmp_path).stderr
    assert server.run("serve", "--scale", "weaver=2").returncode == 2


def test_keys_are_made_used_and_revoked(server):
    key = server.json("keys", "create", "--read-only", "--name", "a dashboard")
    with_key = {"environment": {"CITELOOM_API_KEY": key["secret"]}}

    assert server.json("search", "Quillnet", **with_key)["items"]
    assert server.json("retry", status=1, **with_key)["error"]["code"] == "read_only_key"
    assert server.run("keys", "revoke", key["id"]).returncode == 0
    assert server.json("search", "Quillnet", status=1, **with_key)["error"]["code"] == "invalid_key"
    for command in (["search", "Quillnet"], ["status"]):
        assert "CITELOOM_API_KEY" in server.run(*command, **with_key).stderr
    assert server.json("keys", "list")["items"][0]["revoked_at"]


def test_doctor_passes_a_sound_server_and_names_a_fault(server):
    changed = server.json("doctor", status=1, environment={"CITELOOM_EMBEDDING_POOLING": "cls"})

    # Tesseract is fetched for the first scan, which another test may or may not have sent.
    assert {check["state"] for check in server.json("doctor")["checks"] if check["name"] != "tesseract"} == {"ok"}
    assert [check["name"] for check in changed["checks"] if check["state"] == "fault"] == ["embedding"]
    assert server.json("migrate")["applied"] == []


async def test_killed_stores_are_started_again_and_no_work_is_lost(server, disk):
    # A new Neo4j plans every statement again. With a small disk, the next test has it killed and started.
    victims = ["nats", "vectors", "linker-1", *([] if disk else ["neo4j"])]
    async with httpx.AsyncClient(base_url=server.url, timeout=60, trust_env=False) as http:
        library = Library(http, "outage")
        await library.call("PUT")
        for number in range(6):
            await library.upload(numbered_paper(number), f"{number}.pdf")
        before = server.pids()
        for name in victims:
            os.kill(before[name], signal.SIGKILL)

        await until(lambda: all(server.pids()[name] != before[name] for name in victims))
        await library.settle()

        assert (await library.get("/status"))["documents"] == {"done": 6}
        assert (await library.search("MarshNet4"))[0]["filename"] == "4.pdf"
        assert server.pids()["query-api"] == before["query-api"]


async def test_a_full_disk_refuses_writes_and_all_resumes_by_itself_even_after_a_torn_log(server, disk):
    if disk is None:
        pytest.skip("Only root can mount a small disk.")
    async with httpx.AsyncClient(base_url=server.url, timeout=60, trust_env=False) as http:
        library, access = Library(http, "full"), server.json("status")["local"]["neo4j"]
        await library.call("PUT")
        kept, doomed = [(await library.add(content))["id"] for content in (QUILLNET, FENBENCH)]
        disk.resize(640)
        disk.fill()
        # As a program would that never stops writing.
        await until(lambda: not (server.data_dir / "citeloom.reserve-1").exists())
        disk.fill()

        assert_problem(
            await library.request("POST", "/documents", files={"file": ("a.txt", b"Eels.")}), 507, "disk_full"
        )
        assert await library.search("bittern")
        await library.delete(doomed)
        await library.settle()
        assert {hit["document_id"] for hit in await library.search("bittern")} == {kept}

        await disk.halt_neo4j(access["url"], (access["user"], access["password"]))
        ready, checks = await http.get("/health/ready"), server.json("doctor", status=1)["checks"]
        assert (ready.status_code, "Neo4j has halted" in ready.text) == (503, True)
        assert {"free space", "neo4j"} <= {check["name"] for check in checks if check["state"] == "fault"}

        disk.free()
        await library.settle()
        added = await library.add(numbered_paper(1))

        assert {each["id"]: each["status"] for each in await library.all("/documents")} == {
            kept: "done",
            added["id"]: "done",
        }
        assert [copy.stat().st_size > 0 for copy in (server.data_dir / "neo4j" / "cut").iterdir()] == [True]
        assert "Logging error" not in server.output
