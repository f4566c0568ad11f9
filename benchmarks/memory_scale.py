"""How one user's memory slows as it grows: python -m benchmarks.memory_scale [EPISODES] [--keep FOLDER].

It starts its own `citeloom serve`, and adds invented messages: 100,000 by default. Exits with 1 if a figure is short.
"""

import argparse
import asyncio
import os
import random
import statistics
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from benchmarks.figures import Figure, report, seconds_of
from benchmarks.invented import MATTERS, name, popular, topic
from benchmarks.serving import Running, serving
from citeloom import Client
from citeloom_common.embedding.local import LocalEmbedder
from citeloom_common.resources.english import make_english_importable
from citeloom_common.settings import Settings
from citeloom_domain.grouping import batches
from citeloom_launcher.plan import CHILD_ENVIRONMENT

WARM_UP, COMPARED, PER_REQUEST, RECALLS = 100, 1000, 100, 40
USER, EPISODES_PER_STEP = "ilse", 5000
TURNS_PER_SESSION, FRIENDS, TOWNS = 20, 300, 200
BEGINNING = datetime(2015, 1, 1, tzinfo=UTC)
# One turn in seven of LoCoMo's conversations states a lasting fact, and a turn has about as many words as these.
USUAL_SHARE_OF_FACTS = 1 / 7
EPISODES_BETWEEN_MOVES = 20_000
FACTS = (
    "My friend {friend} lives in {home} now.",
    "I visited {town} with {friend} last week.",
    "We talked about {topic} for a long time, and it was tiring.",
)
CHATTER = (
    "Have you seen the {matter} from {town}?",
    "That sounds like a lot of work, but {topic} could help.",
    "The {matter} were harder to read than {friend} had expected.",
    "Would {friend} know anything about {topic}?",
    "Thanks, that makes sense.",
)


def text_of(number: int, share_of_facts: float) -> str:
    dice = random.Random(number)
    friend = popular(dice, FRIENDS)
    sentences = dice.sample(CHATTER, 3)
    if dice.random() < share_of_facts:
        sentences[0] = dice.choice(FACTS)
    return " ".join(sentences).format(
        friend=name("given", friend),
        home=name("town", (friend + number // EPISODES_BETWEEN_MOVES) % TOWNS),
        town=name("town", popular(dice, TOWNS)),
        topic=topic(dice),
        matter=dice.choice(MATTERS),
    )


def add(running: Running, user_id: str, numbers: Sequence[int], share_of_facts: float = USUAL_SHARE_OF_FACTS) -> None:
    for batch in batches(numbers, PER_REQUEST):
        running.client.add_episodes(
            {
                "user_id": user_id,
                "text": text_of(number, share_of_facts),
                "session_id": str(number // TURNS_PER_SESSION),
                "occurred_at": BEGINNING + timedelta(minutes=30 * number),
            }
            for number in batch
        )
    running.settle()


def embed_and_parse(texts: Sequence[str]) -> None:
    make_english_importable(Settings())
    from citeloom_extractor.assertions.sentences import parse

    asyncio.run(LocalEmbedder(Settings()).embed(texts))
    parse(texts)


def plain_seconds(texts: list[str]) -> float:
    """On every core, storing nothing."""
    os.environ.update(CHILD_ENVIRONMENT)
    cores = os.cpu_count() or 1
    with ProcessPoolExecutor(cores) as pool:
        list(pool.map(embed_and_parse, [texts[:WARM_UP]] * cores))
        return seconds_of(lambda: list(pool.map(embed_and_parse, batches(texts, PER_REQUEST))))


def recall_median(client: Client) -> float:
    questions = [f"Where does {name('given', number)} live, and what did we say about it?" for number in range(RECALLS)]
    # The first ones wait for Neo4j's plans.
    seconds = [seconds_of(partial(client.recall, USER, question)) for question in questions * 2]
    return statistics.median(seconds[RECALLS:])


def measure_bulk(running: Running, user_id: str, share_of_facts: float, most: float | None) -> Figure:
    plain = plain_seconds([text_of(number, share_of_facts) for number in range(COMPARED)])
    whole = seconds_of(partial(add, running, user_id, range(COMPARED), share_of_facts))
    what = f"{COMPARED} episodes, {share_of_facts:.0%} with a fact ({whole:.0f} s)"
    return Figure(f"{what} / embedding and parsing ({plain:.0f} s)", whole / plain, most)


def grow(running: Running, start: int, size: int) -> None:
    for numbers in batches(range(start, size), EPISODES_PER_STEP):
        seconds = seconds_of(partial(add, running, USER, numbers))
        print(f"To {numbers[-1] + 1} episodes, at {1000 * seconds / len(numbers):.1f} ms each", flush=True)


def measure(size: int, kept: Path | None) -> Iterator[Figure]:
    with serving(kept) as running:
        # Neo4j plans each statement on its first use.
        add(running, "warm-up", range(WARM_UP))
        yield measure_bulk(running, "tobin", 1, None)
        yield measure_bulk(running, USER, USUAL_SHARE_OF_FACTS, 2)
        tenth = max(COMPARED, size // 10)
        grow(running, COMPARED, tenth)
        early = recall_median(running.client)
        grow(running, tenth, size)
        late = recall_median(running.client)
        yield Figure(f"recall at {size} ({1000 * late:.0f} ms) / at {tenth} ({1000 * early:.0f} ms)", late / early, 2)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("episodes", type=int, nargs="?", default=100_000)
    parser.add_argument("--keep", type=lambda text: Path(text).resolve(), metavar="FOLDER", help="an empty one")
    arguments = parser.parse_args()
    report(measure(arguments.episodes, arguments.keep))
