"""A global query asks about a whole library or memory, which summaries answer better than any one text."""

from typing import NamedTuple

import regex

from citeloom_domain.text.periods import MONTHS, SEASONS, WEEKDAYS
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.names.words import WORD
from citeloom_query_api.retrieval.query.keywords import EMPTY_WORDS

_WHOLES = r"themes|topics|subjects|threads|(?:research|subject) areas|trends|patterns|interests"
_GLOBAL = regex.compile(
    r"(?i)\b(?:summar(?:y|ies|i[sz]e)|sum (?:\w+ )?up|overview|recap|rundown|big picture|gist|highlights"
    r"|(?:brief|catch|fill) (?:me|us)|(?:walk|take|run) (?:me|us) through"
    rf"|(?:main|major|key|big|broad|common|recurring|lasting|my|our|the|what|which) (?:{_WHOLES})"
    r"|(?:tell me|list|give me|what are|what were)(?: about)? (?:all|everything)|everything (?:you|we|i) "
    r"|what (?:have|has|did|do) (?:i|we)(?: \w+){0,2} (?:talk\w*|discuss\w*|cover\w*|been (?:up to|doing|working on))"
    r"|what do you (?:know|remember) about me|what (?:is|are) (?:my|our|the|these|this) "
    r"(?:library|papers|documents|collection) (?:\w+ )?about)"
)
_OF_LIBRARY = regex.compile(r"(?i)\b(?:library|papers?|documents?|collection|literature|articles?|corpus|research)\b")
_OF_MEMORY = regex.compile(
    r"(?i)\b(?:talk\w*|discuss\w*|conversations?|chats?|memory|memories|remember|life|interests|about me|up to)\b"
)
_WORDS_OF_ASKING = """
    summary summarise summarize sum overview recap rundown big picture gist highlights brief briefly catch fill walk
    take run themes topics subjects threads research areas trends patterns interests main major key broad common
    recurring lasting tell list give show please know remember talk discuss cover working library papers documents
    collection literature articles corpus conversations chats memory life far happened came come keep things general
    overall mostly published said day week month year quarter last past next ago recent recently lately today
    yesterday time
"""
_ASKING = frozenset(terms(" ".join((_WORDS_OF_ASKING, *MONTHS, *WEEKDAYS, *SEASONS))))


class GlobalQuery(NamedTuple):
    # What it is about. With no words, it is about everything.
    topic: list[str]
    wants_library: bool
    wants_memory: bool

    @property
    def is_overview(self) -> bool:
        return not self.topic


def as_global_query(query: str) -> GlobalQuery | None:
    if not _GLOBAL.search(query):
        return None
    words = [word for word in WORD.findall(query) if word.casefold() not in EMPTY_WORDS and not word[0].isdigit()]
    topic = [word for word in words if not _ASKING.issuperset(terms(word))]
    of_library, of_memory = bool(_OF_LIBRARY.search(query)), bool(_OF_MEMORY.search(query))
    return GlobalQuery(topic, of_library or not of_memory, of_memory or not of_library)
