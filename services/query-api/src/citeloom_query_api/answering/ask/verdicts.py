"""Whether a lookup's verdict answers the question as it was put.

A lookup decides one thing, such as "is something missing from its references?". "Are its references complete?" has
the same type and the opposite answer. Wording is too unreliable a sign to invert a verdict, so none is given.
"""

import regex

from citeloom_query_api.answering.questions.parser import Question

_NEGATION = r"not|never|no|nobody|nothing|none|neither|false|untrue"
_WHOLE = r"all|every\w*|complete\w*|fully"
# For each question type, the words that ask something other than what its lookup decides. By default, a negation.
_OTHER_QUESTIONS = {
    "state_of_the_art": rf"{_NEGATION}|worst|weakest|wrong|over(?:claim|stat|sold|sell|rat|hyp)\w*|exaggerat\w*",
    "beaten": "not|false|untrue",
    "results": rf"{_NEGATION}|\d[\d.]*+(?![- ]?(?:hop|shot)|-|\p{{L}})|good|well|bad\w*|poor\w*|high\w*|low\w*",
    "disagreements": rf"{_NEGATION}|agree\w*|consistent|consensus|compatible|settled",
    "corrections": rf"{_NEGATION}|correct|right|valid|stand",
    "reproductions": rf"{_NEGATION}|fail\w*",
    "reading_list": rf"{_NEGATION}|empty",
    # These look for an absence, so a negation is the plain way to ask.
    "citation_check": rf"{_WHOLE}|enough|adequate\w*|proper\w*|fine|ok|okay",
    "gaps": _WHOLE,
    "unreproduced": _WHOLE,
    "groups": rf"{_WHOLE}|connected",
}


def asks_otherwise(question: Question) -> bool:
    words = _OTHER_QUESTIONS.get(question.type, _NEGATION)
    # "Is it the best or not?" leaves both open, and "true or false" likewise.
    return regex.search(rf"(?i)(?<!\bor |[\w.-])(?:{words})\b", question.rest) is not None
