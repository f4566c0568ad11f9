"""A seeded sample of the facts read from LoCoMo's conversations, for judging.

fact_sample.py CONVERSATIONS.json [--conversations 3 4] [--seed 1] [--size 100]

It also gives the facts a turn, and the time that reading takes as a ratio to the parse alone. No server is needed.
"""

import argparse
import json
import random
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from citeloom_common.resources.english import make_english_importable
from citeloom_common.settings import load_settings
from citeloom_extractor.assertions.extractor import extract_texts
from citeloom_extractor.assertions.model import SourceText
from citeloom_extractor.assertions.salience import has_low_salience
from citeloom_extractor.assertions.sentences import load_parser, parse


def turns_of(conversation: dict[str, Any]) -> Iterator[SourceText]:
    for name, session in conversation.items():
        if isinstance(session, list):
            said_at = datetime.strptime(conversation[f"{name}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
            for turn in session:
                image = f" [image: {turn['blip_caption']}]" if turn.get("blip_caption") else ""
                yield SourceText(turn["text"] + image, "message", turn["speaker"], said_at)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--conversations", type=int, nargs="+", help="places in the file, from 0; all by default")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--size", type=int, default=100)
    arguments = parser.parse_args()
    samples = json.loads(arguments.file.read_text(encoding="utf-8"))
    places = arguments.conversations or range(len(samples))
    turns = [turn for place in places for turn in turns_of(samples[place]["conversation"])]

    make_english_importable(load_settings())
    load_parser()
    started = time.process_time()
    readings = extract_texts(turns)
    reading_time = time.process_time() - started
    parse([turn.text for turn in turns])
    parsing_time = time.process_time() - started - reading_time

    facts = [
        (turn, assertion)
        for turn, reading in zip(turns, readings, strict=True)
        for assertion in reading.assertions
        if assertion.stance != "denied" and assertion.object
    ]
    drawn = random.Random(arguments.seed).sample(facts, min(arguments.size, len(facts)))
    for number, (turn, fact) in enumerate(drawn, 1):
        print(f"{number}. {fact.text}  <-  {turn.speaker}: {turn.text[fact.start : fact.end]}")
    print(f"{len(facts)} facts from {len(turns)} turns: {len(facts) / len(turns):.2f} a turn")
    print(f"{sum(map(has_low_salience, readings))} turns are slight")
    print(f"Reading takes {reading_time / parsing_time:.2f} times as long as parsing")


if __name__ == "__main__":
    main()
