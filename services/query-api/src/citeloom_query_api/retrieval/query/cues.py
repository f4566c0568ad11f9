"""What a query's wording tells: its keywords, its dates, and whether it asks about the past or about a whole."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

import regex

from citeloom_domain.fields import YEARS
from citeloom_domain.text.dates import Time, find_query_times
from citeloom_domain.text.lexicon import GRAMMAR_WORDS, IRREGULAR_NOUNS, IRREGULAR_VERBS
from citeloom_domain.text.periods import MONTHS, SEASONS, WEEKDAYS
from citeloom_domain.text.terms import terms
from citeloom_query_api.retrieval.candidates import EARLIEST, LATEST, Span
from citeloom_query_api.retrieval.names.words import WORD

# The rest of a contraction, and the padding of "what kind of".
EMPTY_WORDS = GRAMMAR_WORDS | {"s", "t", "d", "m", "ll", "re", "ve", "kind", "kinds", "type", "types"}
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
# The stemmer does not lead from "buy" to "bought".
FORMS = {
    term: frozenset(terms(" ".join(forms)))
    for forms in (*IRREGULAR_VERBS, *IRREGULAR_NOUNS)
    for term in terms(" ".join(forms))
}

_ASKS_WHEN = regex.compile(r"(?i)^\W*when\b|\b(?:how long|since when|(?:which|what) (?:year|month|day|date))\b")
_ASKS_LATEST = regex.compile(
    r"(?i)\b(?:recent(?:ly)?|latest|lately|last time|(?:i|we) last|now(?:adays)?|currently|these days)\b"
)
# "Tell me about" does not ask about the speaker.
_FIRST_PERSON = regex.compile(r"(?i)\b(?:i|my|mine|myself|(?:about|to|for|with|of) me)\b")
_OF_SELF = regex.compile(r"(?i)\bi\b(?!.*\bmy\b)")
# In "Where did I say I live?" only the saying is past.
_SAYING = regex.compile(r"(?i)\bdid \w+ (?:say|tell|mention)\b")
_PAST_TENSE = regex.compile(r"(?i)\b(?:did|was|were|had|ever|history|(?:has|have) \w+ (?:\w+ed|been|had))\b")
_EARLIER_STATE = regex.compile(
    r"(?i)\b(?:used? to|previous(?:ly)?|former(?:ly)?|originally|in the past|back then|no longer"
    r"|(?:did|was|were|had)\b.{0,80}\b(?:before|earlier)|(?:my|our|his|her|their|\w+['’]s) old)\b"
)
_PRESENT = regex.compile(r"(?i)\b(?:now(?:adays)?|currently|current|today|these days|still)\b")
_YEAR = regex.compile(r"\b\d{4}\b")
_LAST = regex.compile(r"(?i)(?<=\b(?:i|we) )last\b|\blast time\b")
_OPEN_BEFORE = regex.compile(r"(?i)\b(?:before|until|till|by|prior to) $")
_OPEN_AFTER = regex.compile(r"(?i)\b(?:after|since) $")
_RANGE_JOINT = regex.compile(r"(?i)\s*(?:and|to|through|until|till|[-–])\s*")
_RANGE_OPENER = regex.compile(r"(?i)\b(?:between|from) $")


def keywords_of(query: str, speakers: Collection[str] = ()) -> list[str]:
    """A speaker's name is in all that they say and that is said to them, so it is left out where anything remains."""
    words = WORD.findall(query)
    content = [word for word in words if word.casefold() not in EMPTY_WORDS]
    names = set(terms(" ".join(speakers)))
    return [word for word in content if not (names and names.issuperset(terms(word)))] or content or words


class GlobalQuery(NamedTuple):
    """It asks about a whole library or memory, which summaries answer better than any one text."""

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


@dataclass(frozen=True)
class Cues:
    # The query without the words that give its times.
    undated: str
    # For each keyword, the terms that count as it. Its own is the first.
    wanted: list[tuple[str, ...]]
    now: datetime
    periods: list[Span]
    # All the time on one side of a date: "before March", "since 2021".
    sides: list[Span]
    asks_when: bool
    asks_latest: bool
    is_first_person: bool
    # It asks about the user, and not about "my sister".
    is_of_self: bool
    is_about_past: bool
    # It asks for what has since been replaced: "Where did I live before?"
    wants_earlier: bool
    global_query: GlobalQuery | None

    @property
    def terms(self) -> frozenset[str]:
        return frozenset(term for forms in self.wanted for term in forms)

    @property
    def spans(self) -> list[Span]:
        """The times that it asks about, if it names any."""
        return self.sides or self.periods


def read_cues(
    query: str,
    now: datetime,
    latest: datetime | None = None,
    speakers: Collection[str] = (),
    wordings: Sequence[str] = (),
) -> Cues:
    """`latest` is the time of the user's last episode, and `speakers` are the names of those that the query names.

    Other `wordings` of it add only keywords.
    """
    global_query, times = as_global_query(query), _times(query, now, latest)
    undated = _without_dates(query, times)
    keywords = keywords_of(" ".join((*((global_query and global_query.topic) or [undated]), *wordings)), speakers)
    wants_earlier = bool(_EARLIER_STATE.search(query)) and not times
    own_terms = dict.fromkeys(terms(" ".join(keywords)))
    return Cues(
        undated=undated,
        wanted=[(term, *sorted(FORMS.get(term, frozenset()) - {term})) for term in own_terms],
        now=now,
        periods=list(_periods(query, times)),
        sides=list(_sides(query, times)),
        asks_when=bool(_ASKS_WHEN.search(query)),
        asks_latest=bool(_ASKS_LATEST.search(query)),
        is_first_person=bool(_FIRST_PERSON.search(query)),
        is_of_self=bool(_OF_SELF.search(query)),
        is_about_past=wants_earlier or bool(_PAST_TENSE.search(_SAYING.sub("", query)) and not _PRESENT.search(query)),
        wants_earlier=wants_earlier,
        global_query=global_query,
    )


def _without_dates(query: str, times: list[Time]) -> str:
    """A text that says "yesterday" is not of yesterday. A year stays, since texts name years as they are."""
    for time in reversed(times):
        query = " ".join((query[: time.start], *_YEAR.findall(query, time.start, time.end), query[time.end :]))
    return _LAST.sub("", query)


def _times(query: str, now: datetime, latest: datetime | None) -> list[Time]:
    """With no year, "in June" is the last June that memory has reached."""
    return [time for time in find_query_times(query, now, latest) if time.begins.year in YEARS]


def _periods(query: str, times: list[Time]) -> Iterator[Span]:
    for time, following in zip(times, [*times[1:], None], strict=False):
        is_range = (
            following
            and _RANGE_OPENER.search(query, 0, time.start)
            and _RANGE_JOINT.fullmatch(query, time.end, following.start)
        )
        yield Span(time.begins, following.ends if following and is_range else time.ends)


def _sides(query: str, times: list[Time]) -> Iterator[Span]:
    for time in times:
        if _OPEN_BEFORE.search(query, 0, time.start):
            yield Span(EARLIEST, time.boundary)
        elif _OPEN_AFTER.search(query, 0, time.start):
            yield Span(time.boundary, LATEST)
