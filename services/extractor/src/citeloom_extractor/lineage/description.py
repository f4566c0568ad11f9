"""The words that say how a method works."""

from collections import Counter

import regex

from citeloom_extractor.findings.model import Named
from citeloom_extractor.mentions.shapes import is_common_word
from citeloom_extractor.results.context import PaperContext

MAX_TERMS = 40


def describe_method(paper: PaperContext, method: Named) -> dict[str, float]:
    sentences = (paper.roles.text[start:end] for start, end in paper.roles.sentences)
    words = (word for text in sentences if method.name in text for word in regex.findall(r"\b\p{Ll}{4,}\b", text))
    counts = Counter(word for word in words if not is_common_word(word))
    return {word: float(count) for word, count in counts.most_common(MAX_TERMS)}
