"""Which of a text's phrases it gives as the cause of which."""

from collections.abc import Iterator, Sequence

import regex

from citeloom_domain.text.sentences import split_sentences

_CONNECTIVE = regex.compile(
    r"(?i)\b(?:(?P<backward>because|due to|owing to|thanks to|as a result of|(?:caused|triggered|brought on) by"
    r"|(?:result(?:s|ed)?|stem(?:s|med)?) from)"
    r"|caus(?:e[sd]?|ing)|trigger(?:s|ed)|(?:leads?|led|leading) to|result(?:s|ed|ing)? in|(?:gives?|gave) me"
    r"|therefore|hence|(?:which|that) is why|(?<=, )so(?! (?:far|much|many|long)\b))\b"
)
_DOUBTED = regex.compile(r"(?i)\b(?:if|whether|might|may|maybe|perhaps|could)\b|[?？]$")
# Just before the connective, it denies the cause. Elsewhere it belongs to the cause or the effect.
_DENIED = regex.compile(r"(?i)(?:\b(?:not|never|cannot)|n['’]t)\s+(?:\w+ly\s+)?$")
_NOUN = regex.compile(r"(?i)\b(?:the|an?|good|no)\s+$")


def causes(text: str, phrases: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The places in `phrases` of a cause and its effect: the nearest on each side of a connective, in one sentence."""
    if len(phrases) > 1 and _CONNECTIVE.search(text):
        for start, end in split_sentences(text):
            if not _DOUBTED.search(text[start:end]):
                yield from _in_sentence(text[start:end], phrases)


def _in_sentence(sentence: str, phrases: Sequence[str]) -> Iterator[tuple[int, int]]:
    places = sorted(
        (match.start(), match.end(), number)
        for number, phrase in enumerate(phrases)
        for match in regex.finditer(rf"(?i)\b{regex.escape(phrase)}\b", sentence)
    )
    for link in _CONNECTIVE.finditer(sentence):
        # A phrase is a run of content words, so it may have taken in the verb: "coffee causes headaches".
        before = [number for start, _, number in places if start < link.start()]
        after = [number for _, end, number in places if end > link.end()]
        lead = sentence[: link.start()]
        if before and after and before[-1] != after[0] and not (_DENIED.search(lead) or _NOUN.search(lead)):
            yield (after[0], before[-1]) if link["backward"] else (before[-1], after[0])
