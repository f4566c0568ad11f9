"""How long a message takes to become a fact, idle and behind a queue of PDFs: message_latency.py PDF_FOLDER [URL].

It needs a running server, and erases the workspace that it makes. Each PDF is sent several times, with other bytes.
"""

import random
import statistics
import string
import sys
import tempfile
import time
import uuid
from itertools import cycle, islice
from pathlib import Path

import httpx

from citeloom import Client

QUEUED = 200
MESSAGES = 30
# Neo4j plans each statement on its first use.
WARM_UP = 5
PAUSE_SECONDS = 0.5


def latencies(client: Client, count: int) -> list[float]:
    seconds = []
    for _ in range(count):
        place, started = "".join(random.choices(string.ascii_lowercase, k=10)).title(), time.perf_counter()
        client.add_episode("ilse", f"I moved to {place} today.", wait=True)
        seconds.append(time.perf_counter() - started)
        if [fact["object"] for fact in client.facts("ilse")] != [place]:
            raise SystemExit("The message was not read after its write.")
        time.sleep(PAUSE_SECONDS)
    return seconds


def queue_pdfs(client: Client, files: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for number, file in enumerate(islice(cycle(files), QUEUED)):
            copy = Path(folder, file.name)
            copy.write_bytes(file.read_bytes() + f"\n% {number}\n".encode())
            client.add_document(copy)


def summary(seconds: list[float]) -> str:
    return f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"


def main(folder: Path, url: str = "http://127.0.0.1:8000") -> None:
    workspace = f"latency-{uuid.uuid4().hex[:8]}"
    with Client(url, workspace=workspace) as client:
        client.create_workspace()
        try:
            latencies(client, WARM_UP)
            idle = latencies(client, MESSAGES // 3)
            queue_pdfs(client, sorted(folder.glob("*.pdf")))
            busy = latencies(client, MESSAGES)
            waiting = sum(client.status()["stages"].values())
        finally:
            httpx.delete(f"{url}/v1/workspaces/{workspace}", timeout=None, trust_env=False)
    print(f"Idle: {summary(idle)}")
    print(f"Behind {QUEUED} PDFs, of which {waiting} were still queued at the end: {summary(busy)}")
    print(f"Ratio of the medians: {statistics.median(busy) / statistics.median(idle):.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
