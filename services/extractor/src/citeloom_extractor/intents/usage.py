"""Tells a data set from a method, once a citation is known to be of something that the paper uses."""

from typing import Literal

from citeloom_extractor.intents.clauses import Clause
from citeloom_extractor.intents.masking import OTHER

_DATA_NOUNS = frozenset(
    """dataset datasets data corpus corpora benchmark benchmarks treebank treebanks bank database databases collection
    set sets split splits task tasks challenge testbed suite cohort catalog catalogue""".split()  # noqa: SIM905
)
_METHOD_NOUNS = frozenset(
    """algorithm approach architecture attention augmentation backbone classifier code codebase decay decoder dropout
    embedding embeddings encoder encoding features framework function implementation layer layers library loss measure
    method methods metric metrics model models network networks normalisation normalization objective optimiser
    optimizer package parser procedure protocol recipe schedule scheme score script setting settings setup software
    strategy system tagger technique tokeniser tokenizer tool toolkit vectors vocabulary""".split()  # noqa: SIM905
)
# What stands before "on" when data follows it, unlike in "based on" or "rely on".
_RUN_ON_DATA = ("evaluat", "train", "pretrain", "pre-train", "test", "experiment", "fine-tun", "finetun", "result")
_RUN_ON_DATA += ("perform", "report", "validat", "benchmark")
_RESTS_ON = frozenset({"based", "rely", "relies", "relying", "build", "builds", "built", "building", "depends"})
# After one of these a work is cited for a way of doing something, even if that thing is done to data.
_INTRODUCES_MEANS = frozenset({"using", "with", "following", "follow", "follows", "followed", "via", "as", "like"})
_INTRODUCES_LIST = frozenset({":", "including", "namely", "such"})
_JOINS_LIST = frozenset({",", "and", "or", "the", OTHER})
NOUN_REACH_WORDS = 6


def kind_of_use(clause: Clause) -> Literal["uses_dataset", "uses_method"]:
    return "uses_dataset" if _names_data(clause) else "uses_method"


def _names_data(clause: Clause) -> bool:
    before = [word.lower() for word in clause.before]
    following = clause.after[0].lower() if clause.after else ""
    if following in _DATA_NOUNS or following in _METHOD_NOUNS:
        return following in _DATA_NOUNS
    # The nearest telling word decides. Names and the other items of a list are not counted as distance.
    distance = 0
    for index in range(len(before) - 1, -1, -1):
        word = before[index]
        if word in _DATA_NOUNS or _is_run_on(before, index):
            return True
        if word in _METHOD_NOUNS or (word in _INTRODUCES_MEANS and before[index - 1] != "such"):
            return False
        if word in _INTRODUCES_LIST or word == OTHER:
            distance = 0
        distance += word == clause.before[index] and word not in _JOINS_LIST
        if distance > NOUN_REACH_WORDS:
            break
    return False


def _is_run_on(words: list[str], index: int) -> bool:
    if words[index] != "on" or words[index - 1] in _RESTS_ON:
        return False
    return any(word.startswith(_RUN_ON_DATA) for word in words[:index])
