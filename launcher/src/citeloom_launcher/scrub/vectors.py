"""Copies the local vector index. A deleted point's vectors stay in its files, and reveal much about its text."""

from citeloom_common.process.disk import make_private
from citeloom_common.settings import Settings
from citeloom_domain.errors import CiteloomError
from citeloom_launcher.folder import DataFolder
from citeloom_vectors.edge import EdgeBackend, locked

POINTS_AT_ONCE = 1000


async def copy(_: Settings, old: DataFolder, new: DataFolder) -> bool:
    make_private(new.vectors)
    source, target = EdgeBackend(old.vectors), EdgeBackend(new.vectors)
    with locked(old.vectors):
        try:
            for collection, dimensions in source.collections().items():
                await target.create(collection, dimensions)
                await _copy_points(collection, source, target)
        finally:
            await source.close()
            await target.close()
    return True


async def _copy_points(collection: str, source: EdgeBackend, target: EdgeBackend) -> None:
    start = None
    while True:
        page = await source.scroll(collection, None, start, POINTS_AT_ONCE, whole=True)
        if page.points:
            await target.upsert(collection, page.points)
        if (start := page.following) is None:
            break
    if target.size(collection) != source.size(collection):
        raise CiteloomError(f"The copy of the vector index has {target.size(collection)} points, which is not all.")
