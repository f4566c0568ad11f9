"""The Python client."""

from citeloom.client import ApiError, Client

__all__ = ["ApiError", "Client"]
