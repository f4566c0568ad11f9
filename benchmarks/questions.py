"""How long each analysis, and each kind of question to Ask, takes on a library."""

import random
from collections.abc import Callable, Iterator
from functools import partial

from benchmarks import invented
from benchmarks.figures import Figure, seconds_of, slow_end
from benchmarks.library import Library

REQUESTS = 40
TARGET_MS = 500
LISTS = ("disagreements", "gaps", "influence", "wanted_papers", "bridge_authors", "author_groups")
QUESTIONS = (
    "Which method is best on {dataset}?",
    "Is {method} really state of the art?",
    "What builds on {method}?",
    "What is {method} built on?",
    "Who cites {method}?",
    "How does {method} compare with {other}?",
    "Which papers use {dataset}?",
    "Which papers disagree with {method}?",
    "Which methods were never run on {dataset}?",
    "What do the papers say about {topic}?",
)
Request = Callable[[random.Random], object]


def requests_for(library: Library) -> dict[str, Request]:
    """Each names a paper or a data set as often as the library does, so the hubs come up most."""
    client, size = library.client, library.size
    ids = {paper["title"].partition(":")[0]: paper["id"] for paper in client.papers()}

    def method(dice: random.Random) -> str:
        return invented.method(invented.popular(dice, size))

    def dataset(dice: random.Random) -> str:
        return invented.dataset(invented.popular(dice, invented.DATASETS))

    def recent_paper(dice: random.Random) -> str:
        return ids[invented.method(size - 1 - dice.randrange(size // 10))]

    def relate(dice: random.Random) -> object:
        return client.relation(*sorted({ids[method(dice)], recent_paper(dice), recent_paper(dice)})[:2])

    def ask(question: str, dice: random.Random) -> object:
        names = {"method": method(dice), "other": method(dice), "dataset": dataset(dice)}
        return client.ask(question.format(**names, topic=invented.topic(dice)))

    def first_page(listing: str, _: random.Random) -> object:
        return next(getattr(client, listing)(), None)

    return {
        "leaderboard": lambda dice: client.leaderboard(dataset(dice)),
        "lineage": lambda dice: client.lineage(method(dice)),
        "relation": relate,
        "citation check": lambda dice: client.check_citations(recent_paper(dice)),
        **{name.replace("_", " "): partial(first_page, name) for name in LISTS},
        **{question: partial(ask, question) for question in QUESTIONS},
    }


def measure_questions(library: Library) -> Iterator[Figure]:
    """The slowest of each is the first after a change, when nothing that the server has read can be used again."""
    requests = requests_for(library)
    # Neo4j plans each statement on its first use.
    for request in requests.values():
        request(random.Random(0))
    library.seconds_for_one_more(invented.PARAGRAPHS)
    for name, request in requests.items():
        seconds = [seconds_of(partial(request, random.Random(number))) for number in range(1, REQUESTS + 1)]
        yield Figure(f"{name} (slowest {max(seconds):.1f} s), 95th percentile, ms", 1000 * slow_end(seconds), TARGET_MS)
