"""Telling a torn tail from other damage. test_running_server.py has a log that a real full disk tore."""

import struct
from random import Random

import google_crc32c
import pytest

from citeloom_common.errors import CannotStart
from citeloom_launcher.transaction_log import HEADER_BYTES, repair_logs

HEADER = b"\x09".ljust(HEADER_BYTES, b"\0")
TIME = 1_700_000_000_000


def summed(data):
    return data + struct.pack("<I", google_crc32c.value(data))


def transaction(number, had_committed=None):
    """Its commands hold what looks like a commit entry and a start entry, as a user's text may."""
    had_committed = number - 1 if had_committed is None else had_committed
    start = b"\x14\x01" + struct.pack("<qqiqi", TIME, had_committed, 0, number, 0)
    decoys = b"\x14\x05" + struct.pack("<qq", number, TIME) + b"\x14\x01" + struct.pack("<qq", TIME, number + 1)
    return summed(start + decoys + Random(number).randbytes(200) + b"\x14\x05" + struct.pack("<qq", number, TIME))


def log_of(numbers):
    return HEADER + b"".join(map(transaction, numbers))


def checkpoint(version, offset, last_id):
    return summed(b"\x14\x09" + struct.pack("<16xqq72xq114x", version, offset, last_id))


def home_with(home, logs, checkpoints=b""):
    folder = home / "data" / "transactions" / "neo4j"
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "checkpoint.0").write_bytes(HEADER + checkpoints)
    for version, content in logs.items():
        (folder / f"neostore.transaction.db.{version}").write_bytes(content)
    return folder


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_torn_tail_is_cut_wherever_the_write_stopped_and_a_copy_is_kept(tmp_path):
    whole, pending = log_of(range(2, 6)), transaction(6) + transaction(7, had_committed=5)
    for cut in range(1, len(transaction(6)), 7):
        # As it stops, Neo4j writes its buffer again, after the part that fitted.
        for tail in (pending[:cut], pending[:cut] + pending):
            folder = home_with(tmp_path, {0: whole + tail})

            (copy,) = repair_logs(tmp_path)

            assert ((folder / "neostore.transaction.db.0").read_bytes(), copy.read_bytes()) == (whole, tail)


def test_damage_before_committed_work_stops_the_start_and_changes_nothing(tmp_path):
    whole, random = log_of(range(2, 6)), Random(1)
    for _ in range(60):
        damaged = bytearray(whole)
        damaged[random.randrange(HEADER_BYTES, len(whole) - len(transaction(5)))] ^= 1 << random.randrange(8)
        folder = home_with(tmp_path, {0: damaged})
        before = contents(folder)

        with pytest.raises(CannotStart, match=r"db\.0 is damaged: the transaction at byte \d+ cannot be read"):
            repair_logs(tmp_path)

        assert contents(folder) == before


@pytest.mark.parametrize(
    ("logs", "checkpoints", "cause"),
    [
        ({0: log_of([2, 3])[:-9], 1: log_of([4])}, b"", "committed ones follow it"),
        ({0: log_of([2]), 2: log_of([4])}, b"", r"db\.1 is damaged: the file is missing"),
        ({0: log_of([2])}, checkpoint(0, len(log_of([2, 3])), 3), "before work that was committed"),
        ({3: log_of([9])}, b"", "no checkpoint"),
    ],
)
def test_other_damage_is_named(tmp_path, logs, checkpoints, cause):
    home_with(tmp_path, logs, checkpoints)

    with pytest.raises(CannotStart, match=cause):
        repair_logs(tmp_path)


@pytest.mark.parametrize(
    ("logs", "checkpoints"),
    [
        ({0: log_of([2, 3]), 1: log_of([4]), 2: HEADER}, b""),
        ({0: log_of([2, 3]) + bytes(500)}, b""),
        ({4: HEADER + b"recovery never reads this" + transaction(9)}, checkpoint(4, HEADER_BYTES + 25, 8)),
    ],
)
def test_a_sound_log_is_left_alone(tmp_path, logs, checkpoints):
    folder = home_with(tmp_path, logs, checkpoints)
    before = contents(folder)

    assert (repair_logs(tmp_path), contents(folder)) == ([], before)


def test_a_torn_checkpoint_is_cut_and_the_one_before_it_counts(tmp_path):
    first = checkpoint(0, len(log_of([2])), 2)
    folder = home_with(tmp_path, {0: log_of([2, 3])}, first + checkpoint(0, len(log_of([2, 3])), 3)[:100])

    assert len(repair_logs(tmp_path)) == 1
    assert contents(folder) == {"checkpoint.0": HEADER + first, "neostore.transaction.db.0": log_of([2, 3])}
