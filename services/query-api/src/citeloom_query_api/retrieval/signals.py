"""Every signal, its weight in a score, and how it is told as a reason. docs/recall.md says how they were set."""

from typing import NamedTuple


class Signal(NamedTuple):
    weight: float
    # `{}` stands for what it went by. A signal with none only adjusts, and is no reason to choose anything.
    reason: str = ""


SIGNALS = {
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
    # How much it tells.
    "news": Signal(1.3),
    "particulars": Signal(1.0),
    "opening": Signal(0.8),
    "question": Signal(-0.5),
    "assistant": Signal(-1.0),
    # In place of those, and of neighbours, for a text or a chunk.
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
    # The graph.
    "title": Signal(8.0, "It is about {}, which the query names."),
    "linked": Signal(9.0, "It is about something that “{}” names."),
    "entity": Signal(0.3, "It mentions {}, which the query names."),
    "library_entity": Signal(1.5, "It mentions {}, which the query names."),
    "shared_entity": Signal(0.4, "It mentions {}, as a good match does."),
    "concept": Signal(0.2, "It has a concept that is close to the query."),
    "shared_concept": Signal(0.2, "It has the concept “{}”, as a good match does."),
    "associated": Signal(0.3, "It has a concept that is tied to “{}”, which a good match has."),
    "related": Signal(0.1, "It is related to a good match."),
    # Summaries, and what the user is doing.
    "overview": Signal(20.0, "The query asks about a whole, and this sums up a part of it."),
    "size": Signal(1.0),
    "intent": Signal(20.0, "The query points back to it."),
    "on_intent": Signal(3.0, "It is a turn on what the query points back to."),
    # Facts. The values of the last two are parts of a score already, and can pass 1.
    "states_fact": Signal(0.3, "It states a fact that matches the query."),
    "fact": Signal(0.1, "The fact matches the query."),
    "of_another": Signal(-3.0),
    "faded": Signal(-1.0),
    "outdated": Signal(-1.5),
    "stated_in": Signal(1.0, "The text that states it matches the query."),
    "true_then": Signal(1.0, "It holds at the time that the query asks about, and a rival does not."),
}
