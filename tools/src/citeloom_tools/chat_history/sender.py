"""Sends episodes to the server, and reports those that it could not read."""

from typing import Any

from citeloom import Client, types
from citeloom.wire import in_requests
from citeloom_common.process.terminal import progress_bar
from citeloom_domain import limits
from citeloom_domain.errors import CiteloomError

Fields = dict[str, Any]


def with_stored_ids(client: Client, episodes: list[Fields], unmasked: list[Fields]) -> list[Fields]:
    """A message that is stored under the digest of its unmasked text keeps that id, so it is not added twice.

    The stored ids are listed, since asking for such an id would put it in a log.
    """
    pairs = list(zip(episodes, unmasked, strict=True))
    users = {new["user_id"] for new, old in pairs if new != old}
    stored = {(user, each["id"]) for user in users for each in client.episodes(user)}
    return [old if (old["user_id"], old["id"]) in stored else new for new, old in pairs]


def send_episodes(client: Client, episodes: list[Fields], wait: bool) -> list[types.Receipt]:
    parts = list(in_requests(episodes))
    with progress_bar() as bar:
        receipts = [each for part in bar.track(parts, description="Sending") for each in client.add_episodes(part)]
        # One episode stands for its whole batch.
        batches = {each["job_id"]: each for each in receipts if each["job_id"]} if wait else {}
        ended = {
            j: client.wait_for_episode(e["user_id"], e["id"])
            for j, e in bar.track(batches.items(), description="Reading")
        }
    for receipt in receipts:
        if outcome := ended.get(receipt["job_id"] or ""):
            receipt["status"], receipt["error"] = outcome["status"], outcome["error"]
    require_read(receipts)
    for sent, receipt in zip(episodes, receipts, strict=True):
        # A receipt is written before its episode is read. Only JSON or a long text can pass a limit.
        if wait and (sent.get("kind") == "json" or len(sent["text"]) > limits.GOAL_CHARACTERS.most):
            receipt["warnings"] = client.episode(receipt["user_id"], receipt["id"])["warnings"]
    return receipts


def require_read(receipts: list[types.Receipt]) -> None:
    if stuck := [each for each in receipts if each["status"] in ("failed", "paused")]:
        first, error = stuck[0], stuck[0]["error"] or {"code": "failed", "message": ""}
        message = (
            f"All is stored, but {len(stuck)} could not be read. {first['id']} is {first['status']}: {error['message']}"
        )
        raise CiteloomError(f"{message} `citeloom retry` takes failed work up again.", code=error["code"])
