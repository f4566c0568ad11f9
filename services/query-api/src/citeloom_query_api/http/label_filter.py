"""Collections and tags in a route's query."""

from typing import Annotated

from fastapi import Depends, Query

from citeloom_common.stores import Workspace
from citeloom_domain.research.catalogue import MAX_LABELS, Line
from citeloom_query_api.http.access.callers import Readable
from citeloom_query_api.library.catalogue.labels import LabelFilter, narrow

LabelNames = Annotated[list[Line] | None, Query(max_length=MAX_LABELS)]


async def _narrowed(handle: Readable, collection: LabelNames = None, tag: LabelNames = None) -> Workspace:
    return await narrow(handle, LabelFilter(collections=collection or [], tags=tag or []))


Filtered = Annotated[Workspace, Depends(_narrowed)]
