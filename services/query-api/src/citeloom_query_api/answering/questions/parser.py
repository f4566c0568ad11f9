"""A parsed question: its type and subjects, or what must be asked back."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_domain.text.terms import terms
from citeloom_query_api.answering.answers import Clarification
from citeloom_query_api.answering.questions import clarifications, follow_ups, interpretations
from citeloom_query_api.answering.questions.classifier import QuestionClassifier
from citeloom_query_api.answering.questions.examples import SEARCH, is_asking_word
from citeloom_query_api.answering.questions.follow_ups import PreviousQuestion
from citeloom_query_api.answering.questions.interpretations import PARTS, Interpretation, Needs, Part
from citeloom_query_api.retrieval.names.library import MAX_WORDS_SOUGHT, LibraryIndex
from citeloom_query_api.retrieval.names.subjects import LibraryName, Subject, entity_subject, paper_subject
from citeloom_query_api.retrieval.names.titles import described_by
from citeloom_query_api.retrieval.names.unlisted import find_all_names
from citeloom_query_api.retrieval.names.words import FUNCTION_WORDS, Word, words_of

# These look through what the user wrote, where a name need not be the library's.
TAKE_ANY_NAME = ("saved", "reading_list")
# These can be asked again of another metric, split or subset.
ON_LEADERBOARDS = ("leaderboard", "results", "compare", "state_of_the_art", "beaten")


@dataclass
class Question:
    # With ids and pronouns replaced by names.
    text: str
    type: str
    parts: dict[Part, list[Subject]] = field(default_factory=dict)
    # What is left when the names of the subjects are taken out.
    rest: str = ""
    # The words next to a dataset's name, which may be its subset's.
    beside_dataset: list[str] = field(default_factory=list)
    # The words before the second work, which tell "cites" from "is cited by".
    between_works: str = ""
    is_yes_or_no: bool = False
    clarification: Clarification | None = None

    @property
    def subjects(self) -> list[Subject]:
        return [subject for subjects in self.parts.values() for subject in subjects]

    def all(self, part: Part) -> list[Subject]:
        return self.parts.get(part, [])

    def any(self, part: Part) -> Subject | None:
        return next(iter(self.all(part)), None)

    def one(self, part: Part) -> Subject:
        """For a part that the type must have."""
        return self.parts[part][0]

    @property
    def topic(self) -> list[str]:
        """The terms that are neither names nor the language of asking."""
        return topic_of(self.rest)


@dataclass(frozen=True)
class QuestionParser:
    library: LibraryIndex
    vocabulary: Vocabulary
    classifier: QuestionClassifier
    needs: Mapping[str, Needs]

    async def parse(self, text: str, previous: PreviousQuestion | None) -> Question:
        text = follow_ups.picked_choice(text, previous) or text
        names = await find_all_names(text, self.library, self.vocabulary)
        earlier = await follow_ups.earlier_subjects(previous, self.library)
        if previous and (question := self._continued(text, names, previous.type, earlier)):
            return question
        names = follow_ups.with_pronoun(text, names, earlier)
        interpretation = await interpretations.interpret(text, names, self.needs, self.classifier)
        if interpretation.alternative and await self._is_only_idiom(_question_of(text, interpretation)):
            interpretation = interpretation.alternative
        question = _question_of(text, interpretation)
        question.clarification = await self._clarification(text, interpretation)
        if not question.clarification:
            await self._complete(question, text, interpretation, earlier)
        return question

    async def _is_only_idiom(self, question: Question) -> bool:
        """Whether the library lacks most of its topic words, as it may lack "spawn" in "What did Quillnet spawn?"."""
        held = [await self.library.has_word(word.text) for word in _topic_words(question.rest)[:MAX_WORDS_SOUGHT]]
        return 2 * sum(held) < len(held) or not held

    def _continued(
        self, text: str, names: list[LibraryName], question_type: str, earlier: list[Subject]
    ) -> Question | None:
        may_repeat = question_type in ON_LEADERBOARDS and not names
        is_repeat = may_repeat and follow_ups.names_another_leaderboard(text, self.vocabulary)
        subjects = earlier if is_repeat else follow_ups.with_new_name(text, names, earlier)
        if not subjects or question_type == SEARCH or question_type not in self.needs:
            return None
        question = Question(text, question_type, rest=text[names[0].end :] if names else text)
        for subject in subjects:
            question.parts.setdefault(PARTS[subject.kind], []).append(subject)
        needs = self.needs[question_type]
        fits = not _lacking(question, needs) and set(question.parts) <= {*needs.must, *needs.may}
        return question if fits else None

    async def _clarification(self, text: str, interpretation: Interpretation) -> Clarification | None:
        if interpretation.type in TAKE_ANY_NAME or (
            interpretation.type != SEARCH and self.needs[interpretation.type] == Needs()
        ):
            return None
        for name, _, meanings, _ in interpretation.casts:
            if name.is_unknown:
                return await clarifications.unknown_name(text, name, self.library)
            # Search finds the passages of every meaning.
            if len(meanings) > 1 and interpretation.type != SEARCH:
                return clarifications.which_meaning(text, name, meanings)
        return None

    async def _complete(
        self, question: Question, text: str, interpretation: Interpretation, earlier: list[Subject]
    ) -> None:
        """Finds a subject that was not named. Failing that the user is asked, or the text is searched."""
        needs = self.needs[question.type]
        only_in_text = [cast.part for cast in interpretation.casts if cast.part and not cast.meanings]
        is_only_in_text = bool(only_in_text)
        for part in _lacking(question, needs) or [each for each in only_in_text if each in needs.may]:
            if subject := self._implied(question, part, earlier):
                question.parts.setdefault(part, []).append(subject)
                is_only_in_text = False
        lacking = _lacking(question, needs)
        if question.type in (SEARCH, *TAKE_ANY_NAME) or not (lacking or is_only_in_text):
            return
        topic = [word for word in _topic_words(text) if word.text in question.rest][:MAX_WORDS_SOUGHT]
        strange = [word for word in topic if not await self.library.has_word(word.text)]
        if len(strange) == 1 and not is_only_in_text:
            question.clarification = await clarifications.unknown_name(text, LibraryName(*strange[0]), self.library)
        elif topic or not lacking:
            question.type = SEARCH
        else:
            question.clarification = await clarifications.missing_name(text, lacking[0], self.library)

    def _implied(self, question: Question, part: Part, earlier: list[Subject]) -> Subject | None:
        """The one paper that the question describes, or else what the session was last about."""
        if not question.topic:
            candidates = [each for each in earlier if PARTS[each.kind] == part and each not in question.subjects]
            return next(iter(candidates), None)
        papers = described_by(question.topic, self.library.papers.values())
        if part == "work":
            candidates = list(map(paper_subject, papers))
        else:
            owned = (own for paper in papers for own in paper.owns if own.type == clarifications.TYPES[part])
            candidates = [entity_subject(own, self.library.papers) for own in owned]
        return candidates[0] if len(candidates) == 1 and candidates[0] not in question.subjects else None


def _question_of(text: str, interpretation: Interpretation) -> Question:
    wording = interpretations.masked(text, interpretation.casts)
    question = Question("", interpretation.type, is_yes_or_no=interpretations.is_yes_or_no(wording))
    position = 0
    for name, part, meanings, _ in interpretation.casts:
        if part and meanings:
            between = text[position : name.start]
            # A paper and its method, both named, are one subject.
            if not any(_is_same(meanings[0], other) for other in question.all(part)):
                question.parts.setdefault(part, []).append(meanings[0])
                if part == "work" and len(question.all(part)) == 2:
                    question.between_works = between
            question.text += between + (meanings[0].name if len(meanings) == 1 else name.text)
            question.rest += f"{between} "
            if part == "dataset":
                beside = [*words_of(between)[-1:], *words_of(text[name.end :])[:1]]
                question.beside_dataset += [word.text.lower() for word in beside if word.text not in FUNCTION_WORDS]
            position = name.end
    question.text += text[position:]
    question.rest += text[position:]
    return question


def _is_same(first: Subject, second: Subject) -> bool:
    return first.id == second.id or ("paper" in (first.kind, second.kind) and first.paper == second.paper)


def _lacking(question: Question, needs: Needs) -> list[Part]:
    return [part for n, part in enumerate(needs.must) if needs.must[: n + 1].count(part) > len(question.all(part))]


def topic_of(text: str) -> list[str]:
    return [term for word in _topic_words(text) for term in terms(word.text)]


def _topic_words(text: str) -> list[Word]:
    return [word for word in words_of(text) if word.text[0].isalpha() and not is_asking_word(word.text)]
