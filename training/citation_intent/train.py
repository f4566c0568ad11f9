# /// script
# requires-python = ">=3.11"
# dependencies = ["regex>=2024.11", "scikit-learn==1.9.1"]
# ///
"""Trains the citation intent model and writes its weights into the extractor's package.

    .tools/bin/uv run --script training/citation_intent/train.py DATA [--tune]

DATA holds acl-arc/train.jsonl and scicite/train.jsonl, with a `text` and a `label` on each line. No dev set is read.
--tune writes nothing, and prints cross-validated scores on ACL-ARC's training set for a grid of settings.
"""

import argparse
import json
import sys
from collections import Counter
from itertools import product
from pathlib import Path
from typing import NamedTuple

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import Pipeline, make_pipeline

ROOT = Path(__file__).resolve().parents[2]
# The features come from the package's own code, which needs none of the project's heavy dependencies.
sys.path[:0] = [str(ROOT / "libs/domain/src"), str(ROOT / "services/extractor/src")]

from citeloom_extractor.citation_intent.classifier import BIAS, LABELS, SCALE, features_of  # noqa: E402
from citeloom_extractor.citation_intent.clauses import clauses_of, mask_citations  # noqa: E402

WEIGHTS_FILE = ROOT / "services/extractor/src/citeloom_extractor/citation_intent/weights.tsv"
CREDIT = "# Written by training/citation_intent/train.py from ACL-ARC (Jurgens et al.) and SciCite (Cohan et al.)."
ACL_ARC = {
    "Background": "background",
    "Motivation": "background",
    "Future": "background",
    "Uses": "uses_method",
    "CompareOrContrast": "compares_against",
    "Extends": "extends",
}
SCICITE = {"background": "background", "method": "uses_method", "result": "compares_against"}
MIN_SENTENCES = 4
# A feature that moves no label by this many hundredths is left out, which keeps the file small.
MIN_WEIGHT = 1
FOLDS = 5


class Settings(NamedTuple):
    inverse_penalty: float
    # What a SciCite sentence counts for, beside one of ACL-ARC's.
    scicite_weight: float
    # A label's sentences are weighted by its rarity to this power.
    balance: float


CHOSEN = Settings(inverse_penalty=0.1, scicite_weight=0.03, balance=0.5)
GRID = [Settings(*values) for values in product((0.1, 0.3, 1.0), (0.03, 0.1, 0.3), (0.0, 0.5, 1.0))]


class Example(NamedTuple):
    features: dict[str, int]
    label: str


def read_examples(path: Path, labels: dict[str, str]) -> list[Example]:
    """The data does not say which citation of a sentence was labelled, so the first stands for it."""
    examples = []
    with path.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            clause = clauses_of(mask_citations(row["text"]))[0]
            examples.append(Example(dict.fromkeys(sorted(features_of(clause)), 1), labels[row["label"]]))
    return examples


def train(acl_arc: list[Example], scicite: list[Example], settings: Settings) -> Pipeline:
    examples = acl_arc + scicite
    seen = Counter(feature for example in examples for feature in example.features)
    rows = [{feature: 1 for feature in example.features if seen[feature] >= MIN_SENTENCES} for example in examples]
    sizes = Counter(example.label for example in acl_arc)
    rarity = {label: (len(acl_arc) / len(sizes) / size) ** settings.balance for label, size in sizes.items()}
    model = make_pipeline(
        DictVectorizer(), LogisticRegression(C=settings.inverse_penalty, class_weight=rarity, max_iter=1000)
    )
    weights = [1.0] * len(acl_arc) + [settings.scicite_weight] * len(scicite)
    return model.fit(rows, [example.label for example in examples], logisticregression__sample_weight=weights)


def cross_validate(acl_arc: list[Example], scicite: list[Example], settings: Settings) -> float:
    expected, predicted = [], []
    folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
    for kept, held in folds.split(acl_arc, [example.label for example in acl_arc]):
        model = train([acl_arc[index] for index in kept], scicite, settings)
        predicted += list(model.predict([acl_arc[index].features for index in held]))
        expected += [acl_arc[index].label for index in held]
    return float(f1_score(expected, predicted, average="macro"))


def write_weights(model: Pipeline) -> None:
    vectorizer, regression = model[0], model[1]
    order = [list(regression.classes_).index(label) for label in LABELS]
    rows = [(BIAS, regression.intercept_), *zip(vectorizer.feature_names_, regression.coef_.T, strict=True)]
    lines = [CREDIT, "# Columns: feature, " + ", ".join(LABELS)]
    for feature, weights in rows:
        rounded = [round(weights[index] * SCALE) for index in order]
        if feature == BIAS or max(map(abs, rounded)) >= MIN_WEIGHT:
            lines.append("\t".join([feature, *map(str, rounded)]))
    WEIGHTS_FILE.write_text("\n".join(lines) + "\n", encoding="utf-8")
    print(f"Wrote {len(lines) - 2} features, {WEIGHTS_FILE.stat().st_size // 1000} kB.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--tune", action="store_true")
    arguments = parser.parse_args()
    try:
        acl_arc = read_examples(arguments.data / "acl-arc/train.jsonl", ACL_ARC)
        scicite = read_examples(arguments.data / "scicite/train.jsonl", SCICITE)
    except OSError as error:
        parser.error(str(error))
    if arguments.tune:
        for settings in GRID:
            print(f"{settings}: macro-F1 {cross_validate(acl_arc, scicite, settings):.3f}", flush=True)
    else:
        write_weights(train(acl_arc, scicite, CHOSEN))


if __name__ == "__main__":
    main()
