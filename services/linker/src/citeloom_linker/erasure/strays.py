"""Removes stored files that the graph does not point at. A process that dies between the two writes leaves one."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta

import structlog

from citeloom_common.graph.schema import install_id
from citeloom_common.graph.store import queries_beside
from citeloom_common.stores import Stores
from citeloom_domain.grouping import batches

QUERIES = queries_beside(__file__)
# Far longer than any living process takes from storing a file to recording it.
STRAY_AFTER = timedelta(hours=1)
NAMES_PER_QUERY = 500

log = structlog.get_logger()


async def remove_stray_files(stores: Stores, older_than: timedelta = STRAY_AFTER) -> None:
    # To a graph that is new, or being restored, every file would look like a stray.
    if await stores.files.install_id() != await install_id(stores.graph):
        log.warning("files.not_swept", cause="The file store was made with another graph.")
        return
    moment = datetime.now(UTC) - older_than
    names_by_workspace = defaultdict(list)
    for workspace_name, name in await stores.files.stored_before(moment):
        names_by_workspace[workspace_name].append(name)
    for workspace_name, names in names_by_workspace.items():
        workspace = stores.workspace(workspace_name)
        for batch in batches(names, NAMES_PER_QUERY):
            source_ids = [name.partition("/")[0] for name in batch]
            in_use = await workspace.graph.one(QUERIES["files_in_use"], source_ids=source_ids)
            if strays := set(batch).difference(in_use["names"]):
                # One may be a copy of a document that has been deleted since.
                stores.disk.note_erasure()
                await workspace.files.delete(*strays)
    await stores.files.purge_unfinished(moment)
