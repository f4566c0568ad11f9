"""Questions back to the user, for a name that is ambiguous, unknown or left out."""

from rapidfuzz import fuzz, process

from citeloom_domain.text.names import plain_name
from citeloom_query_api.answering.answers import Choice, Clarification
from citeloom_query_api.answering.questions.interpretations import Part
from citeloom_query_api.retrieval.names.library import LibraryIndex
from citeloom_query_api.retrieval.names.subjects import LibraryName, Subject, paper_subject

MAX_CHOICES = 8
MAX_SUGGESTIONS = 3
# Of 100. A letter wrong in six passes, and a name that only ends alike does not.
LEAST_SIMILARITY = 75
MAX_NAMES_COMPARED = 5000
TYPES: dict[Part, str] = {"work": "Method", "dataset": "Dataset", "person": "Author"}
NOUNS: dict[Part, str] = {"work": "method or paper", "dataset": "dataset", "person": "author"}


def label(subject: Subject) -> str:
    source = subject.paper and subject.paper.in_full
    if subject.kind == "paper":
        return f"the paper {source}"
    noun = {"dataset": "dataset", "person": "author"}.get(subject.kind, subject.kind)
    aliases = subject.entity.aliases if subject.entity else []
    return f"the {noun} {subject.name}" + (f" from {source}" if source else f" ({aliases[0]})" if aliases else "")


def _choices(question: str, name: LibraryName, subjects: list[Subject]) -> list[Choice]:
    before, after = question[: name.start], question[name.end :]
    return [Choice(id=each.id, label=label(each), question=f"{before}{each.id}{after}") for each in subjects]


def which_meaning(question: str, name: LibraryName, meanings: list[Subject]) -> Clarification:
    text = f"“{name.text}” has {len(meanings)} meanings in this library. Which do you mean?"
    return Clarification(text=text, choices=_choices(question, name, meanings[:MAX_CHOICES]))


async def unknown_name(question: str, name: LibraryName, library: LibraryIndex) -> Clarification:
    known = await library.best_known(list(TYPES.values()), MAX_NAMES_COMPARED)
    spellings = [plain_name(subject.name) for subject in known]
    alike = process.extract(
        plain_name(name.text), spellings, scorer=fuzz.ratio, limit=MAX_SUGGESTIONS, score_cutoff=LEAST_SIMILARITY
    )
    request = "Did you mean one of these?" if alike else "Is it spelt another way, or is its paper yet to be added?"
    choices = _choices(question, name, [known[index] for _, _, index in alike])
    return Clarification(text=f"Nothing in this library is called “{name.text}”. {request}", choices=choices)


async def missing_name(question: str, part: Part, library: LibraryIndex) -> Clarification:
    if part == "work":
        subjects = [paper_subject(paper) for paper in reversed(library.papers.values())][:MAX_CHOICES]
    else:
        subjects = await library.best_known([TYPES[part]], MAX_CHOICES)
    wording = f"{question} ({'on' if part == 'dataset' else 'about'} )"
    place = LibraryName("", len(wording) - 1, len(wording) - 1)
    return Clarification(text=f"Which {NOUNS[part]} do you mean?", choices=_choices(wording, place, subjects))


def in_words(clarification: Clarification) -> str:
    choices = (f"{number}. {choice.label}" for number, choice in enumerate(clarification.choices, 1))
    return "\n".join([clarification.text, *choices])
