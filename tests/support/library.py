"""One workspace, as a user sees it over HTTP."""

import json

from tests.support.waiting import until


class Library:
    def __init__(self, http, name, key=None, await_work=None):
        """`await_work` returns when the work may be done. It spares `settle` most of its costly status requests."""
        self.name = name
        self.base = f"/v1/workspaces/{name}"
        self.url = str(http.base_url).rstrip("/")
        self._http = http
        self._await_work = await_work
        self._headers = {"Authorization": f"Bearer {key}"} if key else {}

    def with_key(self, key):
        return Library(self._http, self.name, key, self._await_work)

    async def request(self, method, path="", headers=None, **options):
        return await self._http.request(method, self.base + path, headers=self._headers | (headers or {}), **options)

    async def call(self, method, path="", **options):
        response = await self.request(method, path, **options)
        assert response.is_success, f"{method} {path}: {response.status_code} {response.text}"
        return response.json() if response.content else None

    async def get(self, path, **parameters):
        return await self.call("GET", path, params=parameters)

    async def all(self, path, **parameters):
        page = await self.get(path, **parameters)
        rest = await self.all(path, **parameters | {"cursor": page["next_cursor"]}) if page["next_cursor"] else []
        return page["items"] + rest

    async def upload(self, content, filename="paper.pdf"):
        content = content.encode() if isinstance(content, str) else content
        return (await self.call("POST", "/documents", files={"file": (filename, content)}))["id"]

    async def add(self, content, filename="paper.pdf"):
        """Upload, and return the finished document."""
        document_id = await self.upload(content, filename)
        await self.settle()
        return await self.document(document_id)

    async def document(self, document_id):
        return await self.get(f"/documents/{document_id}")

    async def delete(self, document_id):
        await self.call("DELETE", f"/documents/{document_id}")

    async def settle(self):
        async def is_idle():
            if self._await_work:
                await self._await_work()
            response = await self.request("GET", "/status")
            return response.is_success and response.json()["pending"] == 0

        await until(is_idle)

    async def search(self, query, **options):
        return (await self.call("POST", "/search", json={"query": query, **options}))["items"]

    async def entities(self):
        nodes = await self.all("/graph/nodes", type="Entity")
        return {node["properties"]["name"]: node["properties"] | {"id": node["id"]} for node in nodes}

    async def graph(self):
        return await self.all("/graph/nodes", limit=1000), await self.all("/graph/edges", limit=1000)

    async def events(self, path, **headers):
        async with self._http.stream("GET", self.base + path, headers=self._headers | headers) as response:
            assert response.headers["content-type"].startswith("text/event-stream")
            async for line in response.aiter_lines():
                if line.startswith("event: "):
                    name = line.removeprefix("event: ")
                elif line.startswith("data: "):
                    yield name, json.loads(line.removeprefix("data: "))


def steps(document, event):
    """The stages at which something happened, in order."""
    return [step["stage"] for step in document["history"] if step["event"] == event]


def assert_problem(response, status, code):
    assert (response.status_code, response.json()["code"]) == (status, code), response.text
    assert response.headers["content-type"] == "application/problem+json"
