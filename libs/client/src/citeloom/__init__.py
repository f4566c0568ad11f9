"""The Python client."""

from citeloom.client import Client
from citeloom.connection import ApiError

__all__ = ["ApiError", "Client"]
