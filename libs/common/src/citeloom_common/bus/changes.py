"""Signals that a job has changed, so that whoever waits for it need not poll. A signal may be lost."""

from contextlib import suppress

import nats.errors

from citeloom_common.bus.connection import Bus
from citeloom_common.errors import StoreDown

SUBJECT_ROOT = "citeloom.changed"


async def signal_change(bus: Bus, workspace: str, job_id: str) -> None:
    with suppress(StoreDown, nats.errors.Error):
        async with bus.client() as client:
            await client.publish(f"{SUBJECT_ROOT}.{workspace}", job_id.encode())
