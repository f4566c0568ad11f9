"""Tells a dataset from a method, once a citation is known to be of something that the paper uses."""

import regex

from citeloom_extractor.citation_intent.clauses import OTHER, CitationClause

_DATA_NOUNS = frozenset(
    """dataset datasets data corpus corpora benchmark benchmarks treebank treebanks bank database databases collection
    set sets split splits task tasks challenge testbed suite cohort catalog catalogue""".split()  # noqa: SIM905
)
_METHOD_NOUNS = frozenset(
    """algorithm approach architecture attention augmentation backbone classifier code codebase decay decoder
    dropout embedding embeddings encoder encoding fashion features framework function implementation layer layers
    library loss manner measure method methods metric metrics model models network networks normalisation
    normalization objective optimiser optimizer package parser preprocessing procedure processing protocol recipe
    schedule scheme score script setting settings setup software strategy system tagger technique tokeniser
    tokenizer tool toolkit vectors vocabulary
    """.split()  # noqa: SIM905
)
_TELLING_NOUNS = _DATA_NOUNS | _METHOD_NOUNS
_DATA_NAME_ENDINGS = ("corpus", "bench", "bank")
# What stands before "on" when data follows it, unlike in "based on" or "rely on".
_RUN_ON_DATA = regex.compile(r"evaluat|train|test|experiment|fine-?tun|result|perform|report|validat|benchmark|compar")
_RESTS_ON = frozenset({"based", "rely", "relies", "relying", "build", "builds", "built", "building", "depends"})
# After one of these a work is cited for a method, even one that is applied to data.
_INTRODUCES_MEANS = frozenset({"using", "with", "following", "follow", "follows", "followed", "via", "as", "like"})
_INTRODUCES_RIVAL = frozenset({"against", "to", "than", "outperform", "outperforms", "baseline", "baselines"})
_TELLS_METHOD = _METHOD_NOUNS | _INTRODUCES_RIVAL
_INTRODUCES_LIST = frozenset({":", "including", "namely", "such"})
_JOINS_LIST = frozenset({",", "and", "or", "the", OTHER})
NOUN_REACH_WORDS = 6


def names_data(clause: CitationClause) -> bool:
    before = [word.lower() for word in clause.before]
    if noun := _noun_after(clause):
        return noun in _DATA_NOUNS
    # The nearest indicative word decides. Names and the other items of a list do not count as distance.
    distance = 0
    for index in range(len(before) - 1, -1, -1):
        word = before[index]
        if word in _DATA_NOUNS or word.endswith(_DATA_NAME_ENDINGS) or _is_run_on(before, index):
            return True
        if (
            word in _TELLS_METHOD
            or word.removesuffix("s") in _METHOD_NOUNS
            or (word in _INTRODUCES_MEANS and before[index - 1] != "such")
        ):
            return False
        if word in _INTRODUCES_LIST or word == OTHER:
            distance = 0
        distance += word == clause.before[index] and word not in _JOINS_LIST
        if distance > NOUN_REACH_WORDS:
            break
    return False


def _noun_after(clause: CitationClause) -> str | None:
    """As in "the Fen [1] corpus" and "Fen [1], a large corpus"."""
    after = [word.lower() for word in clause.after[:NOUN_REACH_WORDS]]
    is_apposition = after[:2] in ([",", "a"], [",", "an"])
    return next((word for word in (after if is_apposition else after[:1]) if word in _TELLING_NOUNS), None)


def _is_run_on(words: list[str], index: int) -> bool:
    if words[index] != "on" or words[index - 1] in _RESTS_ON:
        return False
    return any(_RUN_ON_DATA.search(word) for word in words[:index])
