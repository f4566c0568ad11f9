"""Every signal that ranks a candidate. A score is their weighted sum, and each use has its own weights."""

from collections.abc import Mapping
from typing import NamedTuple


class Signal(NamedTuple):
    weight: float
    # Shown to the caller, with the mark's detail in place of `{}`. Recall drops a candidate that has no reason.
    reason: str = ""


Signals = Mapping[str, Signal]

# Scores are blended rather than ranks, so that one passage with a rare word or a whole quotation stays ahead of many
# that are only on the same subject.
SEARCH_SIGNALS = {
    # Keywords weigh more, since a researcher's query often holds a name or a quotation.
    "keywords": Signal(0.6),
    "meaning": Signal(0.4),
    "attached": Signal(0.0, "It is from a document that came with the message."),
}

# For the sentences with which Ask answers from the text.
SENTENCE_SIGNALS = {
    # Its share of the question's words, each weighed by its rarity.
    "words": Signal(0.45),
    # The same for the words that only its passage or its paper's title has, which a sentence leaves unsaid.
    "context": Signal(0.18),
    "meaning": Signal(0.45),
    # Its passage's score in the search.
    "passage": Signal(0.15),
    # It is from the paper that the question names.
    "own_paper": Signal(0.15),
    # It has a number, where the question asks for one.
    "figure": Signal(0.2),
    # A heading, a table's row or a question shares the words and states nothing.
    "no_statement": Signal(-0.15),
}

# `benchmarks/recall_signals.py` measures what each of these earns, and fits their weights.
RECALL_SIGNALS = {
    # Its own words.
    "keywords": Signal(1.5, "It has the query's words."),
    "meaning": Signal(1.5, "It is close to the query in meaning."),
    "phrase": Signal(0.7, "It has a phrase of the query."),
    "coverage": Signal(2.0, "With the turns beside it, it covers the query."),
    # Its conversation.
    "session": Signal(2.0),
    "neighbours": Signal(1.3, "The turns around it match the query."),
    "answer": Signal(1.4, "It answers a question that matches the query."),
    "speaker": Signal(2.2, "{} said it, whom the query is about."),
    # How much information it has.
    "news": Signal(1.3),
    "particulars": Signal(1.0),
    "opening": Signal(0.8),
    "question": Signal(-0.5),
    "assistant": Signal(-1.0),
    # A text episode or a chunk has no conversation, and gets this in place of the two groups above.
    "written": Signal(2.0),
    "bibliography": Signal(-3.0),
    # Time.
    "said_then": Signal(3.0, "It was said around the time that the query names."),
    "speaks_of_then": Signal(0.8, "It speaks of the time that the query names."),
    "tells_when": Signal(1.9, "It gives a time, as the query asks."),
    "dated": Signal(0.3),
    "recent": Signal(0.3, "It is recent, as the query asks."),
    "update": Signal(2.0, "It updates an earlier turn that matches the query."),
    "age": Signal(-0.5),
    # Names.
    "title": Signal(8.0, "It is about {}, which the query names."),
    "linked": Signal(9.0, "It is about something that “{}” names."),
    "entity": Signal(0.3, "It mentions {}, which the query names."),
    "library_entity": Signal(1.5, "It mentions {}, which the query names."),
    "library_paper": Signal(1.5, "It is from {}, which the query names."),
    # Summaries, and the user goal that the query points back to.
    "overview": Signal(20.0, "The query asks about a whole, and this sums up a part of it."),
    "size": Signal(1.0),
    "intent": Signal(20.0, "The query points back to it."),
    "on_intent": Signal(3.0, "It is a turn on what the query points back to."),
    # Facts. The values of the last two are scores themselves, and can exceed 1.
    "states_fact": Signal(0.3, "It states a fact that matches the query."),
    "fact": Signal(0.1, "The fact matches the query."),
    "of_another": Signal(-3.0),
    "faded": Signal(-1.0),
    "outdated": Signal(-1.5),
    "stated_in": Signal(1.0, "The text that states it matches the query."),
    "true_then": Signal(1.0, "It holds at the time that the query asks about, and a rival does not."),
}
