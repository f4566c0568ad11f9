"""The operator's tools: archives, index repair, imports, evaluation and diagnosis."""
