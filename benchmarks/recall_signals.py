"""What each signal of recall earns: recall_signals.py locomo|2wiki FOLDER [--fit] [--workspace NAME] [--url URL].

It needs a running server. Each question is asked once for 50 items, which are then ranked again without one group of
signals at a time. `--fit` finds the best weights for the signals, and scores each user with those fitted on the others.
A named workspace is kept, and is not filled again.
"""

import argparse
import json
import re
import time
import uuid
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any, NamedTuple

import httpx
import numpy as np
from numpy.typing import NDArray

from citeloom_query_api.retrieval.retrievers.pool import EPISODES_READ
from citeloom_query_api.retrieval.signals import RECALL_SIGNALS

Json = dict[str, Any]
Matrix = NDArray[np.float64]
NAMES = list(RECALL_SIGNALS)
WEIGHTS = np.array([signal.weight for signal in RECALL_SIGNALS.values()])
GROUPS = {
    "keywords": ["keywords", "phrase", "coverage"],
    "meaning": ["meaning"],
    "neighbouring turns": ["neighbours", "answer"],
    "session": ["session"],
    "speaker": ["speaker"],
    "time": ["said_then", "speaks_of_then", "tells_when", "dated", "recent", "update", "age"],
    "substance": ["news", "opening", "question"],
    "entities": ["particulars", "entity"],
    "titles": ["title"],
    "titles, one hop": ["linked"],
    "facts": ["states_fact", "outdated", "true_then"],
}
MULTI_HOP = 1
# Keeps the weights small, and leaves alone those that the data says nothing about.
PULL = 0.004
NEWTON_STEPS = 25


class Question(NamedTuple):
    user: str
    text: str
    evidence: set[str]
    category: int = 0


class Asked(NamedTuple):
    question: Question
    # For each episode: its signals before their weights, and whether it is evidence.
    values: Matrix
    is_evidence: NDArray[np.bool_]


def locomo(folder: Path) -> tuple[list[Json], list[Question]]:
    episodes, questions = [], []
    for sample in json.loads((folder / "conversations.json").read_text(encoding="utf-8")):
        user = sample["sample_id"]
        episodes += (own := list(_turns(user, sample["conversation"])))
        for each in (each for each in sample["qa"] if each["category"] < 5):
            places = re.findall(r"D:?(\d+):(\d+)", " ".join(each["evidence"]))
            if evidence := {f"{user}-D{int(a)}-{int(b)}" for a, b in places} & {turn["id"] for turn in own}:
                questions.append(Question(user, each["question"], evidence, each["category"]))
    return episodes, questions


def _turns(user: str, conversation: Json) -> Iterator[Json]:
    for session in (key for key in conversation if re.fullmatch(r"session_\d+", key)):
        start = datetime.strptime(conversation[f"{session}_date_time"], "%I:%M %p on %d %B, %Y").replace(tzinfo=UTC)
        for number, turn in enumerate(conversation[session]):
            yield {
                "id": f"{user}-{turn['dia_id'].replace(':', '-')}",
                "user_id": user,
                "session_id": session,
                "speaker": turn["speaker"],
                "text": turn["text"] + (f" [image: {turn['blip_caption']}]" if turn.get("blip_caption") else ""),
                "occurred_at": (start + timedelta(seconds=10 * number)).isoformat(),
            }


def two_wiki(folder: Path) -> tuple[list[Json], list[Question]]:
    corpus, asked = (json.loads((folder / f"{name}.json").read_text("utf-8")) for name in ("corpus", "questions"))
    ids = {passage["title"]: f"passage-{number}" for number, passage in enumerate(corpus)}
    episodes = [{"id": ids[each["title"]], "user_id": "wiki", "kind": "text", **each} for each in corpus]
    return episodes, [Question("wiki", each["question"], {ids[t] for t in each["ground_truth"]}) for each in asked]


def fill(http: httpx.Client, base: str, episodes: list[Json]) -> None:
    if http.get(f"{base}/status").is_error:
        http.put(base).raise_for_status()
        for start in range(0, len(episodes), 100):
            http.post(f"{base}/episodes", json={"episodes": episodes[start : start + 100]}).raise_for_status()
    while http.get(f"{base}/status").json()["pending"]:
        time.sleep(1)


def ask(http: httpx.Client, base: str, question: Question) -> Asked:
    body = {"query": question.text, "user_id": question.user, "token_budget": 10**6, "k": EPISODES_READ}
    items = http.post(f"{base}/recall", json=body).raise_for_status().json()["items"]
    best = {item["id"]: item["signals"] for item in reversed(items) if item["kind"] == "episode"}
    values = np.array([[signals.get(name, 0.0) for name in NAMES] for signals in best.values()]) / WEIGHTS
    return Asked(question, values, np.array([episode in question.evidence for episode in best]))


def recall_at(k: int, each: Asked, weights: Matrix) -> float:
    return float(each.is_evidence[np.argsort(-each.values @ weights)[:k]].sum() / len(each.question.evidence))


def report(name: str, depths: Sequence[int], scored: Sequence[tuple[Asked, Matrix]]) -> None:
    figures = [f"{np.mean([recall_at(k, *each) for each in scored]):.3f} at {k}" for k in depths]
    if hops := [each for each in scored if each[0].question.category == MULTI_HOP]:
        figures.append(f"{np.mean([recall_at(depths[-1], *each) for each in hops]):.3f} multi-hop")
    print(f"{name:32}", "   ".join(figures))


def fit(asked: Sequence[Asked]) -> Matrix:
    """Newton's method on a softmax over each question's candidates."""
    usable = [each for each in asked if each.is_evidence.any()]
    is_seen = np.any([each.values.any(axis=0) for each in usable], axis=0)
    weights = WEIGHTS * ~is_seen
    for _ in range(NEWTON_STEPS):
        slope, curve = PULL * len(usable) * weights * is_seen, PULL * len(usable) * np.eye(len(NAMES))
        for _, values, is_evidence in usable:
            chances = np.exp((scores := values @ weights) - scores.max())
            chances /= chances.sum()
            mean = chances @ values
            slope += mean - values[is_evidence].mean(axis=0)
            curve += (values.T * chances) @ values - np.outer(mean, mean)
        step = np.linalg.solve(curve, slope)
        weights -= step / max(1.0, np.abs(step).max())
    return weights


def main() -> None:
    sets = {"locomo": (locomo, (10, 20)), "2wiki": (two_wiki, (5,))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=sets)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--workspace")
    parser.add_argument("--url", default="http://127.0.0.1:8000")
    options = parser.parse_args()
    read, depths = sets[options.set]
    episodes, questions = read(options.folder)
    base = f"{options.url}/v1/workspaces/{options.workspace or f'bench-{uuid.uuid4().hex[:8]}'}"
    with httpx.Client(timeout=120) as http:
        try:
            fill(http, base, episodes)
            asked = [ask(http, base, question) for question in questions]
        finally:
            if not options.workspace:
                http.delete(base)
    report("all signals", depths, [(each, WEIGHTS) for each in asked])
    for group, names in GROUPS.items():
        report(f"without {group}", depths, [(each, WEIGHTS * ~np.isin(NAMES, names)) for each in asked])
    if options.fit:
        users = {question.user for question in questions}
        held_out = {user: fit([each for each in asked if each.question.user != user]) for user in users}
        report("fitted on the other users", depths, [(each, held_out[each.question.user]) for each in asked])
        print({name: round(float(weight), 1) for name, weight in zip(NAMES, fit(asked), strict=True)})


if __name__ == "__main__":
    main()
