import asyncio

from citeloom_common.embedding.dense import open_embedder
from citeloom_common.resources.embedding_model import model_folder
from citeloom_common.settings import Settings


async def test_services_in_one_process_can_open_the_model_at_once(tmp_path):
    # Under a new path, so that no earlier test has loaded it.
    (tmp_path / "model").symlink_to(await asyncio.to_thread(model_folder, Settings()))
    settings = Settings(embedding_model=str(tmp_path / "model"))

    first, second = await asyncio.gather(open_embedder(settings), open_embedder(settings))

    assert await first.embed(["a heron"]) == await second.embed(["a heron"])
