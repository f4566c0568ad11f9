"""Scores citation intent on ACL-ARC's dev set.

    python benchmarks/citation_intent.py DATA

DATA holds acl-arc/dev.jsonl, with a `text` and a `label` on each line. The data gives no marker and no heading.
Motivation and Future have no intent of their own: they are scored as Background, and then again left out.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from statistics import mean

from citeloom_domain.research.ontology import CitationIntent
from citeloom_extractor.citation_intent.classifier import classify_citation, probabilities
from citeloom_extractor.citation_intent.clauses import clauses_of, mask_citations

LABELS = ("Background", "Uses", "CompareOrContrast", "Extends")
LABEL_OF: dict[CitationIntent, str] = {
    "background": "Background",
    "uses_dataset": "Uses",
    "uses_method": "Uses",
    "reproduces": "Uses",
    "compares_against": "CompareOrContrast",
    "supports": "CompareOrContrast",
    "criticizes": "CompareOrContrast",
    "corrects": "CompareOrContrast",
    "extends": "Extends",
}


def as_shipped(text: str) -> str:
    return LABEL_OF[classify_citation(text).intent]


def model_alone(text: str) -> str:
    """The likeliest label, with no cue and no threshold."""
    scores = probabilities(clauses_of(mask_citations(text))[0])
    return LABEL_OF[max(scores, key=lambda intent: scores[intent])]


def majority(text: str) -> str:
    return "Background"


def score(pairs: Counter[tuple[str, str]], label: str) -> tuple[float, float, float, int]:
    """Precision, recall, F1 and support, from the counts of (expected, predicted)."""
    right = pairs[label, label]
    support = sum(pairs[label, other] for other in LABELS)
    predicted = sum(pairs[other, label] for other in LABELS)
    return right / max(predicted, 1), right / max(support, 1), 2 * right / max(support + predicted, 1), support


def report(name: str, judge: Callable[[str], str], rows: list[dict[str, str]]) -> None:
    judged = [(row["label"], judge(row["text"])) for row in rows]
    merged = Counter((label if label in LABELS else "Background", answer) for label, answer in judged)
    mapped = Counter(pair for pair in judged if pair[0] in LABELS)
    with_all, without = (mean(score(pairs, label)[2] for label in LABELS) for pairs in (merged, mapped))
    print(f"\n{name}: macro-F1 {with_all:.3f} on {merged.total()} sentences", end="; ")
    print(f"{without:.3f} on the {mapped.total()} that are not Motivation or Future")
    print(f"  {'label':18} precision recall    F1 support")
    for label in LABELS:
        precision, recall, f1, support = score(merged, label)
        print(f"  {label:18} {precision:9.2f} {recall:6.2f} {f1:5.2f} {support:7}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    path = parser.parse_args().data / "acl-arc/dev.jsonl"
    if not path.is_file():
        parser.error(f"there is no {path}")
    with path.open(encoding="utf-8") as lines:
        rows = [json.loads(line) for line in lines]
    if not rows:
        parser.error(f"{path} is empty")
    for name, judge in (("judge_citation", as_shipped), ("The model alone", model_alone), ("Majority", majority)):
        report(name, judge, rows)
    start = time.process_time()
    for row in rows:
        classify_citation(row["text"])
    print(f"\njudge_citation takes {1000 * (time.process_time() - start) / len(rows):.2f} ms of CPU time a sentence.")


if __name__ == "__main__":
    main()
