"""API keys. Only their hashes are stored."""

import hashlib
import secrets
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from citeloom_common.graph.store import Graph, queries_beside

QUERIES = queries_beside(__file__)
EVERY_WORKSPACE = "*"
SECRET_PREFIX = "clk_"
SECRET_BYTES = 32
Access = Literal["read", "write"]


class Key(BaseModel):
    id: str
    name: str
    # A workspace's name, or EVERY_WORKSPACE.
    scope: str
    access: Access
    # Whose memory it reaches: one user's, or all users'. With neither, it has the library alone.
    user_id: str | None = None
    all_users: bool
    created_at: datetime
    revoked_at: datetime | None = None
    # None follows the setting of that name, and 0 is no limit.
    requests_per_minute: int | None = None


async def create_key(
    graph: Graph,
    scope: str,
    access: Access,
    name: str,
    requests_per_minute: int | None = None,
    *,
    user_id: str | None = None,
    all_users: bool = False,
) -> tuple[Key, str]:
    """The key and its secret, which cannot be read again."""
    secret = SECRET_PREFIX + secrets.token_urlsafe(SECRET_BYTES)
    properties = {
        "id": f"key_{secrets.token_hex(6)}",
        "name": name,
        "scope": scope,
        "access": access,
        "user_id": user_id,
        "all_users": all_users,
        "requests_per_minute": requests_per_minute,
    }
    row = await graph.one(QUERIES["create_key"], hash=_hash(secret), properties=properties)
    return Key.model_validate(row["key"]), secret


async def find_key(graph: Graph, secret: str) -> Key | None:
    row = await graph.first(QUERIES["find_key"], hash=_hash(secret))
    return Key.model_validate(row["key"]) if row else None


async def list_keys(graph: Graph) -> list[Key]:
    return [Key.model_validate(row["key"]) for row in await graph.rows(QUERIES["list_keys"])]


async def limit_key(graph: Graph, key_id: str, requests_per_minute: int | None) -> bool:
    return await graph.first(QUERIES["limit_key"], id=key_id, limit=requests_per_minute) is not None


async def revoke_key(graph: Graph, key_id: str) -> bool:
    return await graph.first(QUERIES["revoke_key"], id=key_id) is not None


def _hash(secret: str) -> str:
    # A secret is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode()).hexdigest()
