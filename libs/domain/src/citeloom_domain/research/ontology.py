"""The closed sets of words that the research graph uses, and the `origin` of what a language model gave."""

from typing import Literal

CitationIntent = Literal[
    "extends",
    "compares_against",
    "uses_dataset",
    "uses_method",
    "reproduces",
    "supports",
    "criticizes",
    "corrects",
    "background",
]
ClaimType = Literal["comparative", "causal", "sota", "efficiency", "observational"]
RelationType = Literal["supports", "contradicts", "qualifies"]
Origin = Literal["proposed", "baseline_run", "quoted", "reproduced", "corrected"]
Split = Literal["train", "dev", "test"]
EntityType = Literal["Method", "Dataset", "Metric", "Task", "Author", "Institution", "Venue"]
# Metrics of what a method costs, rather than of how well it does.
COST_METRICS = ("latency", "throughput")
_KINDS = {"Author": "person", "Institution": "organisation"}

# "model:" is taken by the small local models, which count as rules.
LLM = "llm:"


def kind_of(entity_type: str) -> str:
    return _KINDS.get(entity_type, entity_type.lower())


def llm_origin(model: str, prompt: str) -> str:
    return f"{LLM}{model} ({prompt})"


def is_from_llm(origin: str) -> bool:
    return origin.startswith(LLM)
