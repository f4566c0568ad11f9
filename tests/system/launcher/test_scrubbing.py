"""What a scrub leaves alone, and how it fails. test_restart.py scrubs a whole server."""

import pytest

from citeloom_common.errors import CannotStart
from citeloom_common.process.disk import Disk
from citeloom_common.settings import Settings
from citeloom_common.vectors.index import Payload, Point, Selection, SparseVector
from citeloom_launcher.folder import DataFolder
from citeloom_launcher.scrub.files import _connected, _reach
from citeloom_launcher.scrub.rewrite import WORK_FOLDER, scrub
from citeloom_launcher.scrub.server_pair import running_pair
from citeloom_vectors.edge import EdgeBackend

COLLECTION = "citeloom_0"


@pytest.fixture
def folder(tmp_path):
    folder = DataFolder(tmp_path / "data")
    folder.path.mkdir()
    folder.prepare()
    return folder


async def is_scrubbed_after_a_start(folder, **options):
    settings = Settings(data_dir=folder.path, **options)
    await scrub(settings, folder)
    return Disk(settings).is_scrubbed


def point(workspace):
    payload = Payload(workspace=workspace, source_id="doc", chunk_id="chunk", generation=1)
    return Point(payload=payload, dense=[1, 0], sparse=SparseVector(indices=[7], values=[2]))


async def test_a_store_on_another_disk_is_scrubbed_there_and_the_users_own_files_stay(folder, tmp_path):
    elsewhere = tmp_path / "elsewhere"
    elsewhere.mkdir()
    folder.vectors.symlink_to(elsewhere)
    own = [elsewhere / "mine.npy", folder.logs / "app.log"]
    for path in (*own, folder.logs / "parser-1.log.2"):
        path.write_text("Quokka")
    index = EdgeBackend(elsewhere)
    await index.create(COLLECTION, 2)
    await index.upsert(COLLECTION, [point("Quokka"), point("kept")])
    await index.delete(COLLECTION, Selection(workspace="Quokka"))
    await index.close()

    assert await is_scrubbed_after_a_start(folder)

    assert {path for path in tmp_path.rglob("*") if path.is_file() and b"Quokka" in path.read_bytes()} == set(own)
    assert (await index.scroll(COLLECTION, None, None, 9, whole=True)).points == [point("kept")]
    await index.close()


@pytest.mark.parametrize(("is_replaced", "expected"), [(False, "old"), (True, "new")])
async def test_a_scrub_that_was_cut_off_leaves_one_whole_store(folder, is_replaced, expected):
    work, store = folder.nats / WORK_FOLDER, folder.nats / "jetstream"
    for path, age in ((work / "jetstream.old", "old"), (store if is_replaced else work / "nats" / "jetstream", "new")):
        path.mkdir(parents=True)
        (path / age).touch()
    Disk(Settings(data_dir=folder.path)).note_scrubbed()

    await is_scrubbed_after_a_start(folder)

    assert ([path.name for path in store.iterdir()], work.exists()) == ([expected], False)


async def test_a_scrub_that_fails_keeps_the_old_store_and_is_still_due(folder, capsys):
    (folder.vectors / COLLECTION / "segments").mkdir(parents=True)

    assert not await is_scrubbed_after_a_start(folder)
    assert (folder.vectors / COLLECTION / "segments").exists()
    assert "Erased text stays" in capsys.readouterr().err


async def test_files_that_nats_cannot_open_stop_a_server_that_uses_them_and_are_kept(folder, tmp_path):
    settings, other = Settings(data_dir=folder.path), folder.twin_in(tmp_path / "other")
    async with running_pair("nats", settings, folder, other, _reach) as (own, _), _connected(own) as files:
        await files.provision("install")
        await files.put("lab/paper", b"Herons.")
    (meta,) = folder.nats.rglob("meta.inf")
    meta.write_text("Damaged.")

    with pytest.raises(CannotStart, match="NATS cannot open"):
        await is_scrubbed_after_a_start(folder)
    assert not await is_scrubbed_after_a_start(folder, nats_url="nats://127.0.0.1:1")
    assert any(b"Herons." in path.read_bytes() for path in folder.nats.rglob("*.blk"))
