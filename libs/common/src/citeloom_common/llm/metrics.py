"""Prometheus metrics of the models. No label names a workspace or a source."""

from prometheus_client import Counter

TOKENS = Counter("citeloom_llm_tokens", "Tokens paid for.", ["stage", "model", "direction"])
CALLS = Counter("citeloom_llm_calls", "Calls by how they ended: answered, cached, or a code.", ["stage", "outcome"])
ERRORS = Counter("citeloom_llm_errors", "Requests that gave nothing usable, retried or not.", ["model", "cause"])
