"""The methods that a paper sets out to reproduce."""

import regex

from citeloom_extractor.findings.borrowed import distinct
from citeloom_extractor.findings.model import Findings, Named
from citeloom_extractor.results.context import PaperContext

_AIM = regex.compile(r"(?ri)\b(?:we (?:reproduce|replicate)|(?:reproduction|replication) study of) $")


def find_reproductions(paper: PaperContext, findings: Findings) -> list[Named]:
    return distinct(
        Named(name=use.name, kind="method", start=use.start, end=use.end)
        for start, end in paper.roles.sentences[:12]
        for use in paper.roles.names(start, end)
        if _AIM.search(paper.roles.text, start, use.start)
    )
