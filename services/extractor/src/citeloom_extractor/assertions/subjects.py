"""Who or what a clause is about, with pronouns resolved only where there is one thing that they can mean."""

from dataclasses import dataclass, field
from typing import NamedTuple

from citeloom_domain.memory.assertions import EntityKind, Name
from citeloom_domain.text.names import plain_name
from citeloom_extractor.assertions.lexicon import listed
from citeloom_extractor.assertions.model import SourceText, Words, spelt
from citeloom_extractor.assertions.names import is_name_word, kind_of, name_at, names_in
from citeloom_extractor.assertions.phrases import (
    PREPOSITIONS,
    core_of,
    extent,
    is_concrete,
    noun_phrase,
    points_elsewhere,
)

PEOPLE, PETS = listed("relatives") | listed("partners"), listed("pets")


class ClauseSubject(NamedTuple):
    name: str
    kind: EntityKind
    is_speaker: bool = False
    # A common noun phrase, such as "search ads".
    is_common: bool = False
    is_plural: bool = False
    has_article: bool = False
    # For "my bicycle": the speaker, and the word "bicycle".
    owner: "ClauseSubject | None" = None
    owned: Words = ()


@dataclass
class Referents:
    """Those whom one text has brought up so far."""

    text: SourceText
    # The subjects and names of the sentence before, and of this one.
    earlier: list[ClauseSubject] = field(default_factory=list)
    current: list[ClauseSubject] = field(default_factory=list)

    @property
    def speaker(self) -> ClauseSubject | None:
        return ClauseSubject(self.text.speaker, "person", is_speaker=True) if self.text.speaker else None

    def next_sentence(self, finished: Words) -> None:
        people = [ClauseSubject(name.name, "person") for name in names_in(finished) if _may_be_person(name, finished)]
        people += [
            ClauseSubject("", "person") for word in finished if word.lemma in PEOPLE and not self._has_met(word.lemma)
        ]
        self.earlier, self.current = [*self.current, *people], []

    def is_speaker_by_name(self, words: Words) -> bool:
        name, speaker = plain_name(spelt(name_at(words) or words[:1])), self.text.speaker or ""
        return bool(name) and name in (plain_name(speaker), plain_name(speaker.partition(" ")[0]))

    def subject_of(self, words: Words) -> ClauseSubject | None:
        subject = self._resolve(words)
        if subject and not subject.is_speaker:
            self.current.append(subject)
        return subject

    def _has_met(self, noun: str) -> bool:
        return any(word.lemma == noun for subject in self.current for word in subject.owned)

    def _resolve(self, words: Words) -> ClauseSubject | None:
        words = [word for word in words if word.text != ","]
        if not words or words[-1].low in ("i", "we"):
            return self.speaker
        if len(words) == 1 and words[0].low in ("he", "she", "it"):
            return self._antecedent(is_person=words[0].low != "it")
        if words[0].low in ("my", "our"):
            return _possession(self.speaker, words[1:])
        if words[0].low in ("his", "her", "its"):
            return _possession(self._antecedent(is_person=words[0].low != "its"), words[1:])
        name = name_at(core_of(words))
        rest = core_of(words)[len(name) :]
        if name and rest and rest[0].low == "'s":
            return _possession(ClauseSubject(spelt(name), kind_of(name)), rest[1:])
        if name and (not rest or rest[0].text == "(" or rest[0].index > name[-1].index + 1):
            return ClauseSubject(spelt(name), kind_of(name), has_article=words[0].low == "the")
        if len(words) == 2 and words[0].low == "the" and words[1].low in listed("referring_nouns"):
            return self._antecedent(is_person=False)
        return _common(words)

    def _antecedent(self, *, is_person: bool) -> ClauseSubject | None:
        # In a chat, "it" more often means all that was said.
        if not is_person and self.text.kind == "message":
            return None
        for known in (self.current, self.earlier):
            fitting = [each for each in known if _fits(each, is_person=is_person)]
            if len({plain_name(each.name) for each in fitting}) == 1:
                return fitting[0] if fitting[0].name else None
            if fitting:
                return None
        title = self.text.title
        return ClauseSubject(title, "person" if is_person else "thing") if title and not self.earlier else None


def _may_be_person(name: Name, words: Words) -> bool:
    before = next((word.low for word in reversed(words) if word.end <= name.start), "")
    is_lone_object = " " not in name.name and before != "" and before not in PREPOSITIONS and name.kind != "topic"
    return before not in ("in", "at", "the") and (name.kind == "person" or is_lone_object)


def _fits(subject: ClauseSubject, *, is_person: bool) -> bool:
    if not is_person:
        return subject.kind != "person" and not subject.is_plural
    # The model's kind for a lone unknown name is a guess.
    is_lone_name = not (subject.is_common or subject.owner) and " " not in subject.name
    return subject.kind == "person" or is_lone_name or any(word.lemma in PETS for word in subject.owned)


def _possession(owner: ClauseSubject | None, words: Words) -> ClauseSubject | None:
    if owner is None or not words or any(map(points_elsewhere, words)):
        return None
    noun = next((place for place, word in enumerate(words) if word.lemma in PEOPLE | PETS), None)
    kind: EntityKind = "person" if noun is not None and words[noun].lemma in PEOPLE else "thing"
    if noun is not None and (name := relatives_name(words[noun + 1 :])):
        return ClauseSubject(spelt(name), kind, owned=words[: noun + 1])
    kind = kind if words[-1].lemma in PEOPLE else "thing"
    return ClauseSubject(
        f"{owner.name}'s {spelt(words)}", kind, is_plural=words[-1].tag == "NNS", owner=owner, owned=words
    )


def relatives_name(words: Words) -> Words:
    """The name that follows "my cousin"."""
    if name := name_at(words):
        return name
    is_unknown = bool(words) and words[0].text.isalpha() and not words[0].in_dictionary and not words[0].is_verb
    return words[:1] if is_unknown else ()


def _common(words: Words) -> ClauseSubject | None:
    phrase = noun_phrase(words)
    if not is_concrete(phrase) or any(map(points_elsewhere, words)) or not (whole := core_of(extent(words))):
        return None
    if phrase[0].low in listed("quantifiers") or (not phrase[-1].is_noun and not is_name_word(phrase[-1])):
        return None
    name = spelt(whole) if is_name_word(whole[0]) else spelt(whole)[0].lower() + spelt(whole)[1:]
    return ClauseSubject(
        name,
        "topic",
        is_common=True,
        has_article=words[0].low == "the",
        is_plural=phrase[-1].tag in ("NNS", "NNPS") or len(whole) > len(phrase),
    )
