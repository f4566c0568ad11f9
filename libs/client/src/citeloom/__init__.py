"""The Python client."""

from citeloom import types
from citeloom.aio.client import AsyncClient
from citeloom.client import Client
from citeloom.wire import ApiError

__all__ = ["ApiError", "AsyncClient", "Client", "types"]
