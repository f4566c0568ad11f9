"""Four extractor processes against one, behind a slow model: python -m benchmarks.extractor_scaling [CONCURRENCY].

It starts its own Neo4j, NATS and services. The papers are first taken as far as the model pass. The other services are
then ended, since they would have cores of their own, and the extractors are timed as they work off that queue.
"""

import asyncio
import random
import signal
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import httpx
import psutil

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Graph, Query
from citeloom_common.settings import Settings
from citeloom_launcher.children import Command
from citeloom_launcher.plan import CHILD_ENVIRONMENT, CITELOOM
from citeloom_launcher.services import API, VECTORS
from tests.support.embedder import ScriptedEmbedder
from tests.support.library import Library
from tests.support.llm import ScriptedModel
from tests.support.ports import free_port
from tests.support.research import FENBENCH, HEADER, Written
from tests.support.servers import launched_servers
from tests.support.waiting import until
from tests.system.chaos.processes import Processes
from tests.system.chaos.sources import AUTHORS, PLACES, SUBJECTS

CALL_SECONDS = 0.5
PROCESSES = 4
TARGET = 3.4
# Each process gets as many papers in both halves.
PAPERS_PER_SLOT = 4
# Papers of one length would keep all slots in step, so that they all wanted the processor at once.
PARAGRAPHS = (25, 65)
POLL_SECONDS = 0.5
OTHERS = (API, VECTORS, "parser", "linker", "critic")
# Every request for a reading has this word.
EVERY_REQUEST = "passages"
COUNT = Query("count", "MATCH (j:Job {workspace: $workspace, open: true}) WHERE j.topic = $topic RETURN count(j) AS n")


def paper(number: int) -> str:
    pick, method = random.Random(number), f"MarshNet{number}"

    def sentence() -> str:
        return (
            f"In plot {pick.randrange(900)} near {pick.choice(PLACES)} the wardens counted {pick.choice(SUBJECTS)} "
            f"through {pick.randrange(2, 40)} seasons, and {method} read their notes."
        )

    body = "\n\n".join(" ".join(sentence() for _ in range(6)) for _ in range(pick.randint(*PARAGRAPHS)))
    return Written(
        f"{method}: Reading Volume {number} of the Notebooks",
        tuple(pick.sample(AUTHORS, 2)),
        2021,
        f"We propose {method}, a reader of notes. {method} outperforms ReedRank on FenBench.",
        f"We evaluate {method} on the FenBench dataset [1].\n\n{body}",
        (HEADER, ("ReedRank", "53.8"), (f"{method} (ours)", f"{pick.uniform(55, 80):.1f}")),
        cites=(FENBENCH,),
    ).text


def slow_answer(name: str, data: dict) -> dict:
    time.sleep(CALL_SECONDS)
    return {"entities": [{"name": "wardens", "kind": "topic"}], "relations": [], "claims": []}


@dataclass
class Bench:
    settings: Settings
    processes: Processes
    model: ScriptedModel
    graph: Graph
    extractors: int = 0

    def start(self, service: str, name: str | None = None) -> None:
        environment = CHILD_ENVIRONMENT | self.settings.as_environment()
        self.processes.add(Command(name or service, [*CITELOOM, "worker", service], environment))

    def scale_to(self, count: int) -> None:
        for number in range(self.extractors, count):
            self.start("extractor", f"extractor-{number}")
        self.extractors = count

    async def papers_at(self, topic: Topic) -> int:
        return (await self.graph.read(COUNT, topic=topic.value))[0]["n"]

    async def queue_papers(self, count: int) -> None:
        for service in OTHERS:
            self.start(service)
        self.scale_to(1)
        async with httpx.AsyncClient(base_url=f"http://127.0.0.1:{self.settings.port}", trust_env=False) as http:
            http.timeout = httpx.Timeout(None)
            await until(lambda: any(each["event"] == "api.ready" for each in self.processes.records(API)))
            library = Library(http, "default")
            # Until the model has answered once, each process sends its requests singly.
            await library.add(paper(count), "paper.md")
            self.model.held_words.add(EVERY_REQUEST)
            for number in range(count):
                await library.upload(paper(number), "paper.md")
        while await self.papers_at(Topic.RULES_APPLIED) < count:
            self.processes.require_alive()
            await asyncio.sleep(1)
        self.processes.end(*OTHERS, number=signal.SIGTERM)

    async def warm_throughput(self, extractors: int) -> float:
        """A new process loads its models with its first paper, and Neo4j plans each statement on first use."""
        print("To warm up:", end=" ")
        await self.throughput(extractors, 1)
        return await self.throughput(extractors, PAPERS_PER_SLOT)

    async def throughput(self, extractors: int, papers_per_slot: int) -> float:
        """Calls a second, since papers differ in length. The clock starts when every slot waits at the model."""
        slots = extractors * self.settings.concurrency
        self.scale_to(extractors)
        await until(lambda: sum(request.status is None for request in self.model.requests) == slots)
        await asyncio.sleep(CALL_SECONDS * 2)
        before, calls = await self.papers_at(Topic.READINGS_STORED), len(self.model.answered())
        papers, started = slots * papers_per_slot, time.perf_counter()
        psutil.cpu_percent()
        self.model.held_words.clear()
        while await self.papers_at(Topic.READINGS_STORED) < before + papers:
            self.processes.require_alive()
            await asyncio.sleep(POLL_SECONDS)
        seconds, calls = time.perf_counter() - started, len(self.model.answered()) - calls
        self.model.held_words.add(EVERY_REQUEST)
        print(
            f"{extractors} x {self.settings.concurrency} slots: {papers} papers and {calls} calls in {seconds:.1f} s, "
            f"{calls / seconds:.2f} calls a second, with the machine {psutil.cpu_percent():.0f}% busy"
        )
        return calls / seconds


async def main(concurrency: int) -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        launched_servers(Path(folder)) as stores,
        ScriptedModel(slow_answer) as model,
        ScriptedEmbedder() as embedder,
        Processes(Path(folder, "logs")) as processes,
    ):
        # The first requests are held for as long as the rules take over all the papers.
        options = {"port": free_port(), "concurrency": concurrency, "llm_timeout": 3600}
        settings = stores.model_copy(update=options | model.settings() | embedder.settings())
        async with Graph.open(settings) as graph:
            bench = Bench(settings, processes, model, graph.within("default"))
            # Each slot has one more to warm up, and another so that none is idle at the end.
            await bench.queue_papers(concurrency * (PAPERS_PER_SLOT + 2) * (1 + PROCESSES))
            one = await bench.warm_throughput(1)
            ratio = await bench.warm_throughput(PROCESSES) / one
    print(f"{PROCESSES} processes give {ratio:.2f} times the throughput of one. The target is {TARGET}.")
    sys.exit(ratio < TARGET)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else Settings.model_fields["concurrency"].default))
