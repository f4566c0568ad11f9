"""Below the disk's floor. The free space is scripted here, and tests/system/launcher fills a real disk."""

import errno

import pytest

from citeloom_common.process.disk import MINIMUM_BYTES, Disk
from citeloom_query_api.memory import unit_of_work
from tests.support.library import assert_problem, steps
from tests.support.memory import Memory
from tests.support.papers import FENBENCH, QUILLNET
from tests.support.waiting import until


@pytest.mark.swept
async def test_work_pauses_at_no_cost_while_deletions_go_on_and_resumes_with_room(system, monkeypatch):
    failures = []

    async def meets_a_full_scratch_folder(run, work):
        if failures:
            raise failures.pop()
        return await run(work)

    async def has_status(**wanted):
        return wanted.items() <= (await library.get("/status")).items()

    system.configure(max_attempts=1)
    await system.start(without=["parser"])
    await system.start_altered("parser", meets_a_full_scratch_folder)
    library, disk = await system.workspace("lab"), Disk(system.settings())
    memory, doomed = Memory(library, "ilse"), await library.add(FENBENCH)
    await memory.say("I live in Leeds.", id="said")
    await memory.say("I have a dog called Biscuit. It rains today.")
    dog = await memory.fact("Biscuit")
    await system.stop("extractor")
    waiting = await library.upload(QUILLNET)

    with monkeypatch.context() as patch:
        patch.setattr(Disk, "free_bytes", lambda disk: disk.floor_bytes() - 1)
        await system.start("extractor")
        await until(lambda: has_status(paused=1))
        await system.stop("linker")
        monkeypatch.setattr(unit_of_work, "ERASURE_WAIT_SECONDS", 0)
        for owner, path in (
            (library, f"/documents/{doomed['id']}"),
            (memory, "/episodes/said"),
            (memory, f"/facts/{dog['id']}"),
        ):
            disk.note_scrubbed()
            await owner.call("DELETE", path)
            assert not disk.is_scrubbed
        # What is left of them has lost its messages.
        await system.purge_queue()
        await system.start("linker")
        await until(lambda: has_status(pending=0, paused=1))
        assert (await memory.facts(), (await library.document(waiting))["paused"]["code"]) == ([], "disk_full")

        patch.setattr(Disk, "free_bytes", lambda _: MINIMUM_BYTES - 1)
        assert_problem(await library.request("DELETE", f"/documents/{waiting}"), 507, "disk_full")
        assert await library.search("bittern")

    failures.append(OSError(errno.ENOSPC, "No space left on device"))
    later = await library.upload("Eels cross wet meadows at night.", "eels.txt")
    await until(lambda: has_status(documents={"done": 2}))
    assert [steps(await library.document(each), "retrying") for each in (waiting, later)] == [[], []]
    assert steps(await library.document(later), "paused") == ["parser"]


async def test_an_upload_that_would_cross_the_floor_is_refused(library, monkeypatch):
    monkeypatch.setattr(Disk, "free_bytes", lambda disk: disk.floor_bytes() + len(QUILLNET))

    assert_problem(await library.request("POST", "/documents", files={"file": ("a.pdf", QUILLNET)}), 507, "disk_full")
    assert (await library.add("Eels cross wet meadows.", "eels.txt"))["status"] == "done"
