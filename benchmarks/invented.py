"""A library of any size, in which a few papers, people and data sets are named far more often than the rest."""

import random
from itertools import product

from tests.support.research import Written

SYLLABLES = (
    "bar",
    "cor",
    "del",
    "fen",
    "gal",
    "hol",
    "kes",
    "lin",
    "mar",
    "nor",
    "pel",
    "quil",
    "ren",
    "sed",
    "tor",
    "wen",
)
WORDS = ["".join(parts) for parts in product(SYLLABLES, repeat=3)]
TECHNIQUES = ("attention", "pruning", "distillation", "retrieval", "sampling", "routing", "pooling", "calibration")
QUALITIES = ("sparse", "gated", "recurrent", "contrastive", "hierarchical", "adaptive", "latent", "local", "robust")
MATTERS = ("field notes", "bird calls", "river gauges", "soil maps", "old ledgers", "tide tables", "seed counts")
METRICS = ("F1", "Accuracy", "EM")
DATASETS, PEOPLE, OUTSIDE_WORKS, INSTITUTIONS, FIELDS = 60, 2500, 4000, 80, 1000
CITED_WITHIN, CITED_OUTSIDE, BASELINES = 8, 22, 4
# A real paper has about as many references, and five times the prose. Short ones fill a library sooner.
PARAGRAPHS, PARAGRAPHS_AT_FULL_LENGTH = 10, 50
# The share of papers that say that they are the best.
CLAIMING_RECORD = 0.25


def popular(dice: random.Random, count: int) -> int:
    """A number below `count`. A tenth of all draws fall on the first thousandth."""
    return int(count * dice.random() ** 3)


def name(kind: str, number: int) -> str:
    """Numbered names would be taken for the versions of one thing."""
    return WORDS[(number * 1237 + sum(kind.encode())) % len(WORDS)].title()


def method(number: int) -> str:
    return f"{name('method', number)}Net"


def dataset(number: int) -> str:
    return f"{name('dataset', number)}Bench"


def topic(dice: random.Random) -> str:
    technique = f"{name('technique', popular(dice, FIELDS)).lower()} {dice.choice(TECHNIQUES)}"
    return f"{dice.choice(QUALITIES)} {technique} for {dice.choice(MATTERS)}"


def header(kind: str, number: int, year: int) -> Written:
    dice = random.Random(f"{kind} {number}")
    people = dict.fromkeys(popular(dice, PEOPLE) for _ in range(dice.randint(2, 5)))
    authors = tuple(f"{name('given', each)} {name('family', each)}" for each in people)
    title = f"{method(number) if kind == 'paper' else name(kind, number)}: {topic(dice).title()}"
    return Written(title, authors, year, "", institution=f"University of {name('town', popular(dice, INSTITUTIONS))}")


def year_of(number: int) -> int:
    return 2012 + number // 80


def score(number: int, on: int) -> str:
    return f"{random.Random(f'{number} {on}').uniform(50, 70) + number / 60:.1f}"


def paper(number: int, paragraphs: int = PARAGRAPHS) -> Written:
    """It extends one earlier paper, and compares itself with several on two data sets."""
    dice, own = random.Random(number), method(number)
    within = list(dict.fromkeys(popular(dice, number) for _ in range(CITED_WITHIN))) if number else []
    outside = dict.fromkeys(popular(dice, OUTSIDE_WORKS) for _ in range(CITED_OUTSIDE))
    cites = [*(header("paper", n, year_of(n)) for n in within), *(header("work", n, 1990 + n % 20) for n in outside)]
    boards = list(dict.fromkeys(popular(dice, DATASETS) for _ in range(2)))
    rivals = [(f"{method(each)} [{place}]", each) for place, each in enumerate(within[:BASELINES], 1)]

    def sentence() -> str:
        cited, place = dice.randint(1, len(cites)), name("town", popular(dice, INSTITUTIONS))
        return f"Earlier work on {topic(dice)} [{cited}] found that {topic(dice)} fails on the records from {place}."

    opening = [f"{own} extends {label} with {topic(dice)}." for label, _ in rivals[:1]]
    opening += [f"We evaluate {own} on the {dataset(each)} dataset." for each in boards]
    prose = (" ".join(sentence() for _ in range(6)) for _ in range(paragraphs))
    claims = (f" {own} outperforms {method(each)} on {dataset(boards[0])}." for _, each in rivals[:1])
    record = f" {own} achieves state-of-the-art results on {dataset(boards[-1])}." * (dice.random() < CLAIMING_RECORD)
    return header("paper", number, year_of(number)).but(
        abstract=f"We propose {own}, which uses {topic(dice)}.{''.join(claims)}{record}",
        body="\n\n".join([" ".join(opening), *prose]),
        table=(
            ("Method", *(f"{dataset(each)} {METRICS[each % len(METRICS)]}" for each in boards)),
            *((label, *(score(n, on) for on in boards)) for label, n in [*rivals, (f"{own} (ours)", number)]),
        ),
        cites=tuple(cites),
    )
