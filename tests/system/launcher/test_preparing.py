"""What the launcher does before it starts anything."""

import functools
import hashlib
import json
import socket
import subprocess
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from citeloom_common.errors import CannotStart
from citeloom_common.process.terminal import printable
from citeloom_common.resources.cache import fetch_once
from citeloom_launcher import programs
from citeloom_launcher.child_logs import ChildLog
from citeloom_launcher.children import end_leftovers
from citeloom_launcher.folder import DataFolder, ProcessRecord, Runtime
from citeloom_launcher.jars import Jar, fetch_jar
from citeloom_launcher.plan import choose_ports
from tests.support.server import Server

CONTENT = b"a whole jar"
JAR = Jar("org.example", "loom", "1.0", "", hashlib.sha256(CONTENT).hexdigest())


@pytest.fixture
def repository(tmp_path):
    served = JAR.path(tmp_path / "remote")
    served.parent.mkdir(parents=True)
    handler = functools.partial(SimpleHTTPRequestHandler, directory=tmp_path / "remote")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield served, {"test": f"http://127.0.0.1:{server.server_port}"}
        server.shutdown()


def test_a_half_written_jar_is_fetched_again(repository, tmp_path):
    served, remote = repository
    served.write_bytes(CONTENT)
    JAR.path(tmp_path).parent.mkdir(parents=True)
    JAR.path(tmp_path).write_bytes(CONTENT[:4])

    fetch_jar(JAR, tmp_path, remote)

    assert JAR.path(tmp_path).read_bytes() == CONTENT


def test_a_jar_with_the_wrong_checksum_is_refused(repository, tmp_path):
    served, remote = repository
    served.write_bytes(b"something else")

    with pytest.raises(RuntimeError, match="checksum"):
        fetch_jar(JAR, tmp_path, remote)


def test_an_interrupted_fetch_is_done_again_and_a_finished_one_is_not(tmp_path):
    def breaks(folder):
        (folder / "half").touch()
        raise OSError("connection reset")

    fetch = functools.partial(fetch_once, tmp_path / "thing", what="the thing", advice="Or install it.")
    with pytest.raises(CannotStart, match=r"(?s)the thing.*connection reset.*Or install it"):
        fetch(breaks)

    assert not (fetch(lambda folder: None) / "half").exists()
    assert fetch(breaks) == tmp_path / "thing"


def test_with_no_network_a_first_start_says_what_to_do(tmp_path):
    closed = f"http://127.0.0.1:{choose_ports(['closed'], {})['closed']}"
    server = Server(tmp_path)
    environment = {"CITELOOM_CACHE_DIR": str(tmp_path / "cache"), "HF_ENDPOINT": closed}

    result = server.run("serve", "--port", str(server.port), environment=environment)

    assert result.returncode == 1
    assert "Could not fetch the embedding model" in result.stderr
    assert "CITELOOM_EMBEDDING_MODEL" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize(
    ("find", "name", "says", "usable"),
    [
        (programs.find_java, "java", 'openjdk version "21.0.4" 2024-07-16', True),
        (programs.find_java, "java", 'java version "1.8.0_392"', False),
        (programs.find_nats, "nats-server", "nats-server: v2.10.1", True),
        (programs.find_nats, "nats-server", "nats-server: v2.9.10", False),
    ],
)
def test_an_installed_program_is_used_only_if_it_is_new_enough(tmp_path, monkeypatch, find, name, says, usable):
    program = tmp_path / name
    program.write_text(f"#!/bin/sh\necho '{says}' >&2\n")
    program.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("JAVA_HOME", raising=False)

    assert find(tmp_path / "cache") == (program if usable else None)


def test_leftovers_are_ended_and_a_stranger_with_the_same_number_is_not():
    with subprocess.Popen(["sleep", "60"]) as leftover, subprocess.Popen(["sleep", "60"]) as stranger:
        reused = ProcessRecord(pid=stranger.pid, started=1.0)

        end_leftovers(Runtime(processes={"neo4j": ProcessRecord.of(leftover.pid), "nats": reused}))

        assert (leftover.poll() is None, stranger.poll() is None) == (False, True)
        stranger.kill()


def test_earlier_ports_are_kept_where_they_are_free():
    earlier = choose_ports(["neo4j", "nats"], {})
    with socket.create_server(("127.0.0.1", earlier["nats"])):
        ports = choose_ports(["neo4j", "nats"], earlier)

    assert (ports["neo4j"] == earlier["neo4j"], ports["nats"] == earlier["nats"]) == (True, False)


def test_a_folder_with_somebody_elses_scratch_files_is_not_cleared(tmp_path):
    (tmp_path / "tmp").mkdir()
    (tmp_path / "tmp/thesis.tex").touch()

    with pytest.raises(CannotStart, match="not Citeloom's"):
        DataFolder(tmp_path).prepare()
    assert (tmp_path / "tmp/thesis.tex").exists()


def test_a_slow_start_names_the_store_that_is_awaited(tmp_path):
    relay = ChildLog("parser-1", tmp_path)
    for cause in ("Neo4j does not answer.", "The embedding endpoint does not answer."):
        relay(json.dumps({"event": "store.awaited", "level": "info", "cause": cause}))
    relay.close()

    assert relay.still_waiting().startswith("Still waiting for parser-1. The embedding endpoint does not answer. Its")


def test_a_log_with_no_room_drops_lines_quietly_and_goes_on_later(tmp_path, capsys):
    relay = ChildLog("parser-1", tmp_path)
    relay.path.symlink_to("/dev/full")
    relay("Lost.")
    relay.path.unlink()
    relay("Kept.")
    relay.close()

    assert (relay.path.read_text(), capsys.readouterr().err) == ("Kept.\n", "")


def test_printed_text_cannot_drive_the_terminal():
    assert printable("a\x1b[2Jb\rc\nd") == "a?[2Jb?c\nd"


def test_a_damaged_store_is_named_last_though_neo4j_goes_on_starting(tmp_path):
    log, cause = ChildLog("neo4j", tmp_path), "java.lang.IllegalStateException: Failed to read current store version."
    later = ("\tat org.neo4j.Store.open(Store.java:1)", "\t... 9 more", "2030-01-01T10:00:00,000 INFO  [Boot] Started.")
    for line in (cause, *later * 20):
        log(line)
    log.close()

    assert log.failed_start().message.splitlines()[1:] == [cause]
