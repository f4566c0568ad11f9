"""Words that are written like a name, but are no entity's or paper's. A question about one must be asked back."""

from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_query_api.retrieval.names.finder import find_names
from citeloom_query_api.retrieval.names.library import MAX_WORDS_SOUGHT, LibraryIndex
from citeloom_query_api.retrieval.names.subjects import LibraryName, paper_subject
from citeloom_query_api.retrieval.names.titles import PAPER_WORDS
from citeloom_query_api.retrieval.names.words import Word, is_coined, starts_sentence, words_of


async def find_all_names(question: str, index: LibraryIndex, vocabulary: Vocabulary) -> list[LibraryName]:
    """The names that the index has and those that it lacks, in order. A metric or a split is no name."""
    (names,) = await find_names(index, question)
    measures = [(use.start, use.end) for use in vocabulary.metrics(question)]
    taken = [*((name.start, name.end) for name in names), *measures, *(use[1:] for use in vocabulary.splits(question))]
    rest = [
        word for word in words_of(question) if not any(start < word.end and word.start < end for start, end in taken)
    ]
    names += await _unlisted(question, rest, index)
    return [_as_paper_if_called_so(question, name) for name in _with_whole_words(question, names)]


async def _unlisted(question: str, words: list[Word], index: LibraryIndex) -> list[LibraryName]:
    """What is written like a name and is no entity's: an author's family name, a word of the text, or unknown."""
    # Where most words have capitals, a capital does not mark a name.
    is_shouted = sum(word.text[0].isupper() for word in words) > max(3, len(words) * 2 // 3)
    shaped = [word for word in words if _looks_like_name(question, word, index, by_capital=not is_shouted)]
    names = _joined(question, shaped)
    if not names:
        return []
    for position, (name, authors) in enumerate(zip(names, await index.authors_called(names), strict=True)):
        name.meanings = authors
        name.is_in_text = bool(authors) or position >= MAX_WORDS_SOUGHT or await _has_all(name.text, index)
    return names


async def _has_all(text: str, index: LibraryIndex) -> bool:
    return all([await index.has_word(word.text) for word in words_of(text)[:MAX_WORDS_SOUGHT]])


def _looks_like_name(question: str, word: Word, index: LibraryIndex, *, by_capital: bool) -> bool:
    if index.is_plain_word(word.text) or not word.text[0].isalpha():
        return False
    if not by_capital:
        return is_coined(word.text) and not word.text.isupper()
    is_placed_as_name = not starts_sentence(question, word.start) or question.startswith(("'s", "’s"), word.end)
    return is_coined(word.text) or (word.text[0].isupper() and is_placed_as_name)


def _joined(question: str, words: list[Word]) -> list[LibraryName]:
    names: list[LibraryName] = []
    for word in words:
        start = names.pop().start if names and question[names[-1].end : word.start] in (" ", "-") else word.start
        names.append(LibraryName(question[start : word.end], start, word.end))
    return names


def _with_whole_words(question: str, names: list[LibraryName]) -> list[LibraryName]:
    """Quillnet-XXL is not Quillnet, where the library has never heard of the XXL."""
    whole: list[LibraryName] = []
    for name in sorted(names, key=lambda name: name.start):
        if whole and question[whole[-1].end : name.start] == "-" and (name.is_unknown or whole[-1].is_unknown):
            start = whole.pop().start
            name = LibraryName(question[start : name.end], start, name.end)
        whole.append(name)
    return whole


def _as_paper_if_called_so(question: str, name: LibraryName) -> LibraryName:
    """In "the FenBench paper", no dataset is meant."""
    if question[name.end :].lower().lstrip().startswith(PAPER_WORDS) and all(each.paper for each in name.meanings):
        name.meanings = [
            paper_subject(each.paper) if each.paper and each.kind == "dataset" else each for each in name.meanings
        ]
    return name
