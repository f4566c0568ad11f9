"""The connection to NATS, which outlives any outage."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import nats.errors
import nats.js.errors
from faststream.nats import NatsBroker
from nats.aio.client import Client
from nats.js import JetStreamContext

from citeloom_common.errors import CannotStart, DiskFull, StoreDown
from citeloom_common.process.disk import NO_SPACE
from citeloom_common.settings import Settings

# Older servers ignore parts of our configuration without saying so.
OLDEST_SERVER = (2, 10)
REQUEST_SECONDS = 10.0
CONNECT_SECONDS = 3.0
RECONNECT_SECONDS = 0.5
CLOSE_SECONDS = 1.0
# A server that has lost its power or its network closes no connection. By default we would stay with it six minutes.
PING_SECONDS, MISSED_PINGS = 5, 3
# JetStream's codes for a server, or an account, that has reached its limit.
OUT_OF_STORAGE = (10002, 10023, 10047)
NO_SPACE_TEXT = "no space left on device"
OUTAGES = (
    OSError,
    nats.errors.ConnectionClosedError,
    nats.errors.ConnectionDrainingError,
    nats.errors.ConnectionReconnectingError,
    nats.errors.NoRespondersError,
    nats.errors.NoServersError,
    nats.errors.OutboundBufferLimitError,
    nats.errors.StaleConnectionError,
    nats.js.errors.NoStreamResponseError,
    nats.js.errors.ServiceUnavailableError,
)
# JetStream's codes, besides every 503, for errors that end once a cluster has elected its leaders or caught up.
UNSETTLED = {
    10006: "JetStream is not yet clustered",
    10007: "the server is not yet assigned",
    10009: "the server is not the leader",
    10041: "a Raft group is not ready",
    10118: "the stream is offline",
    10119: "the consumer is offline",
    10158: "the same message is still being stored",
    10167: "too many requests are waiting",
}


class Bus:
    def __init__(self, settings: Settings) -> None:
        if settings.nats_url is None:
            raise CannotStart("No NATS to use. Set CITELOOM_NATS_URL, or start `citeloom serve` first.")
        self.broker = NatsBroker(
            settings.nats_url.get_secret_value().split(","),
            max_reconnect_attempts=-1,
            reconnect_time_wait=RECONNECT_SECONDS,  # type: ignore[arg-type]
            ping_interval=PING_SECONDS,
            max_outstanding_pings=MISSED_PINGS,
            graceful_timeout=settings.drain_timeout,
            apply_types=False,
            logger=None,
            error_cb=self._keep_reconnecting,
        )
        self.replicas = settings.nats_replicas
        self._client: Client | None = None

    async def _keep_reconnecting(self, error: Exception) -> None:
        """A refused login may be temporary, as during a password change. FastStream knows one by its exact text, and
        would leave the service running and never try again."""
        if self._client is not None:
            error.args = (f"{error} (while reconnecting)",)

    @property
    def is_connected(self) -> bool:
        return self._client is not None and self._client.is_connected

    async def connect(self) -> None:
        if self._client is not None:
            return
        try:
            async with asyncio.timeout(CONNECT_SECONDS):
                self._client = await self.broker.connect()
        except OUTAGES as error:
            raise StoreDown("NATS does not answer.") from error
        except nats.errors.Error as error:
            raise StoreDown(f"NATS refused the connection: {error}", code="store_refused") from error
        version = self._client.connected_server_version
        if (version.major, version.minor) < OLDEST_SERVER:
            raise CannotStart(f"nats-server {version.major}.{version.minor} is too old. Use 2.10 or later.")

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        """The live connection. An outage before or during its use is raised as StoreDown."""
        if self._client is None or not self._client.is_connected:
            raise StoreDown("NATS does not answer.")
        try:
            yield self._client
        except nats.js.errors.APIError as error:
            if outage := _as_outage(error):
                raise outage from error
            raise
        except OUTAGES as error:
            if isinstance(error, OSError) and error.errno in NO_SPACE:
                raise DiskFull("This machine's temporary folder is full.") from error
            raise StoreDown("NATS does not answer.") from error

    @asynccontextmanager
    async def jetstream(self) -> AsyncIterator[JetStreamContext]:
        async with self.client() as client:
            yield client.jetstream(timeout=REQUEST_SECONDS)

    async def close(self) -> None:
        if self._client is None:
            return
        # Draining sends the last acknowledgements, and waits in vain when the server is gone.
        with suppress(nats.errors.Error, OSError):
            await asyncio.wait_for(self.broker.stop(), CLOSE_SECONDS)
        with suppress(nats.errors.Error, OSError):
            await asyncio.wait_for(self._client.close(), CLOSE_SECONDS)


def _as_outage(error: nats.js.errors.APIError) -> StoreDown | None:
    """None for an error of the request itself."""
    if error.err_code in OUT_OF_STORAGE or NO_SPACE_TEXT in (error.description or ""):
        return DiskFull("NATS has no room to store more.")
    if isinstance(error, nats.js.errors.ServiceUnavailableError):
        cause = f"NATS cannot store or serve data: {error.description}." if error.description else None
        return StoreDown(cause or "NATS does not answer.")
    if error.err_code in UNSETTLED:
        return StoreDown(f"NATS is not ready: {UNSETTLED[error.err_code]}.")
    return None
