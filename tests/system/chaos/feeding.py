"""A client of one workspace, who uploads, talks and deletes, and sends again whatever got no answer."""

import asyncio
from collections import Counter
from contextlib import suppress
from http import HTTPStatus

import httpx

from tests.support.library import Library
from tests.support.waiting import until
from tests.system.chaos.sources import Sources

DELETION_CHANCE = 0.3
# So that there is something left to compare.
FEWEST_KEPT = 2
TRY_AGAIN = (HTTPStatus.SERVICE_UNAVAILABLE, HTTPStatus.INSUFFICIENT_STORAGE)


class Feeder:
    def __init__(self, http, name, random):
        self.library = Library(http, name)
        # What the API has accepted, and has not been asked to delete.
        self.documents = {}
        self.episodes = {}
        self.accepted = Counter()
        self.in_flight = False
        self.cut_off = 0
        self._random = random
        self._sources = Sources(random)
        self._step = None

    @property
    def is_busy(self):
        if self._step and self._step.done():
            self._step.result()
        return bool(self._step and not self._step.done())

    def feed(self):
        """Begin the next step, unless one is under way."""
        if not self.is_busy:
            self._step = asyncio.create_task(self._take_step())

    async def finish(self):
        await until(lambda: not self.is_busy)

    async def send_survivors(self, library):
        """The clean run: what is left, sent once, with nothing deleted."""
        await library.call("PUT")
        for filename, content in self.documents.values():
            await library.upload(content, filename)
        await library.call("POST", "/episodes", json={"episodes": list(self.episodes.values())})

    async def _take_step(self):
        file = self._sources.document()
        self.documents[(await self._send("POST", "/documents", files={"file": file})).json()["id"]] = file
        episodes = self._sources.episodes()
        await self._send("POST", "/episodes", json={"episodes": episodes})
        self.episodes |= {episode["id"]: episode for episode in episodes}
        self.accepted.update(documents=1, episodes=len(episodes))
        if document_id := self._doomed(self.documents):
            del self.documents[document_id]
            await self._send("DELETE", f"/documents/{document_id}")
        if episode_id := self._doomed(self.episodes):
            user = self.episodes.pop(episode_id)["user_id"]
            await self._send("DELETE", f"/episodes/{episode_id}", params={"user_id": user})

    def _doomed(self, kept):
        """Often the newest, which is still on its way through the stages."""
        if self._random.random() > DELETION_CHANCE or len(kept) <= FEWEST_KEPT:
            return None
        self.accepted.update(deletions=1)
        return self._random.choice([list(kept)[-1], self._random.choice(list(kept))])

    async def _send(self, method, path, **options):
        tries = 0

        async def answered():
            nonlocal tries
            tries += 1
            response = await self._try(method, path, **options)
            return response is not None and response.status_code not in TRY_AGAIN and [response]

        (response,) = await until(answered)
        was_done_before = method == "DELETE" and tries > 1 and response.status_code == HTTPStatus.NOT_FOUND
        assert response.is_success or was_done_before, f"{method} {path}: {response.status_code} {response.text}"
        return response

    async def _try(self, method, path, **options):
        self.in_flight = True
        try:
            with suppress(httpx.ConnectError):
                return await self.library.request(method, path, **options)
        except httpx.TransportError:
            self.cut_off += 1
        finally:
            self.in_flight = False
        return None
