"""The methods that a paper's own methods are built on."""

from typing import NamedTuple

import regex

from citeloom_common.parsed import Extent
from citeloom_extractor.findings.model import Findings, Named
from citeloom_extractor.results.context import PaperContext

_EXTENDS = regex.compile(r",? (?:which )?(?:extends|builds on|is based on) (?:the )?")


class Parent(NamedTuple):
    child: Named
    parent: Named
    sentence: Extent
    origin: str


def find_parents(paper: PaperContext, findings: Findings) -> list[Parent]:
    found: dict[str, Parent] = {}
    for child in findings.proposes[:1]:
        for sentence in paper.roles.sentences:
            uses = paper.roles.names(*sentence)
            for own, use in zip(uses, uses[1:], strict=False):
                if paper.is_own(own.name) and _EXTENDS.fullmatch(paper.roles.text, own.end, use.start):
                    parent = Named(name=use.name, kind="method", start=use.start, end=use.end)
                    found.setdefault(use.name, Parent(child, parent, sentence, "rule:extends"))
    return list(found.values())
