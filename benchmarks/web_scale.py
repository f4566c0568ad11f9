"""How the web app's lists and graphs answer at 1,000 papers, against 25, in real Chromium.

    python -m benchmarks.web_scale [URL]

It needs a running server, into which it loads two invented libraries as gold graphs, and erases them afterwards.
A gold graph has no documents, so the browser is given a list of them in the server's place.
"""

import asyncio
import random
import re
import statistics
import sys
import time
from collections.abc import Awaitable, Callable
from typing import Any

import httpx
from playwright.async_api import expect

from tests.support.browser import Visitor, chromium, visiting

SIZES = (25, 1000)
CITATIONS_PER_PAPER = 12
INTENTS = ("background",) * 6 + ("uses_method", "uses_dataset", "compares_against", "extends")
REPEATS = 5
PAINTED = "() => new Promise(done => requestAnimationFrame(() => setTimeout(done)))"


def library(size: int) -> dict[str, Any]:
    """Early papers are cited most, and each proposes a method with a number on one board."""
    dice, ids = random.Random(size), [f"p{number}" for number in range(size)]
    papers, cites, results = [], [], []
    for number, paper in enumerate(ids):
        authors = [f"Ilse Varn{dice.randrange(size)}" for _ in range(3)]
        title = f"Reed{number}: Counting Birds in Marsh {number}"
        papers.append({"id": paper, "title": title, "year": 2005 + 20 * number // size, "authors": list(set(authors))})
        cited = {ids[int(number * dice.random() ** 2)] for _ in range(CITATIONS_PER_PAPER * bool(number))}
        cites += [{"src": paper, "dst": other, "intent": dice.choice(INTENTS)} for other in sorted(cited)]
        value = round(40 + 40 * number / size + dice.gauss(0, 4), 2)
        board = {"dataset": "fen", "metric": "f1", "split": "test", "origin": "proposed"}
        results.append({"id": f"r{number}", "paper": paper, "method": f"m{paper}", "value": value, **board})
    return {
        "papers": papers,
        "cites": cites,
        "results": results,
        "methods": [{"id": f"m{paper}", "name": f"Reed{number}net"} for number, paper in enumerate(ids)],
        "proposes": [{"src": paper, "dst": f"m{paper}"} for paper in ids],
        "datasets": [{"id": "fen", "name": "FenBench"}],
        "metrics": [{"id": "f1", "name": "F1"}],
    }


def document_of(paper: dict[str, Any]) -> dict[str, Any]:
    described = {"paper_id": paper["id"], "title": paper["title"], "year": paper["year"], "filename": "paper.pdf"}
    finished = {"status": "done", "stage": "critic", "warnings": [], "history": [], "created_at": "2024-01-01T00:00Z"}
    return {"id": paper["document_ids"][0], **described, **finished}


async def measure(visitor: Visitor, papers: list[dict[str, Any]]) -> dict[str, float]:
    page, times = visitor.page, {}
    documents = {"items": list(map(document_of, papers)), "next_cursor": None}
    await page.route(re.compile(r"/documents(\?|$)"), lambda route: route.fulfill(json=documents))

    async def timed(name: str, action: Callable[[int], Awaitable[object]], repeats: int = REPEATS) -> None:
        seconds = []
        for turn in range(repeats):
            began = time.perf_counter()
            await action(turn)
            await page.evaluate(PAINTED)
            seconds.append(time.perf_counter() - began)
        times[name] = statistics.median(seconds)

    async def show(path: str, selector: str, **values: str) -> None:
        await visitor.open(path, **values)
        await page.reload()
        await expect(page.locator(selector).first).to_be_attached()

    await timed("Open the list", lambda _: show("papers", "tbody >> text=Varn"), 3)
    await timed("Sort it", lambda _: visitor.button("Title").dispatch_event("click"))
    await timed("Filter it", lambda turn: page.get_by_role("searchbox").fill(f"marsh {turn + 1}"))
    await timed("Open the map", lambda _: show("map", ".graph canvas"), 3)
    await timed("Zoom it", lambda _: visitor.button("Zoom in").dispatch_event("click"))
    await timed("Choose a paper on it", lambda turn: visitor.pick("Paper", f"Reed{turn + 1}:"))
    await timed("Open a leaderboard", lambda _: show("leaderboards", ".point", dataset="FenBench"), 3)
    return times


async def main(url: str) -> None:
    times = {}
    async with chromium() as browser, httpx.AsyncClient(base_url=f"{url}/v1/workspaces/", timeout=600) as http:
        for size in SIZES:
            name = f"web-scale-{size}"
            (await http.put(name)).raise_for_status()
            try:
                (await http.put(f"{name}/gold", json=library(size))).raise_for_status()
                papers = (await http.get(f"{name}/papers", params={"limit": size})).json()["items"]
                async with visiting(browser, url, name) as visitor:
                    times[size] = await measure(visitor, papers)
            finally:
                await http.delete(name)
    few, many = (times[size] for size in SIZES)
    for action in few:
        print(
            f"{action:22} {few[action] * 1000:6.0f} ms {many[action] * 1000:6.0f} ms {many[action] / few[action]:5.1f}x"
        )


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"))
