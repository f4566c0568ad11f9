"""The `origin` of what a language model gave."""

# "model:" is taken by the small local models, which count as rules.
LLM = "llm:"


def llm_origin(model: str, prompt: str) -> str:
    return f"{LLM}{model} ({prompt})"


def is_from_llm(origin: str) -> bool:
    return origin.startswith(LLM)
