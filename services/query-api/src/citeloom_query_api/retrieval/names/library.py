"""Finds the names in a question, and what each may mean."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from citeloom_common.embedding.sparse import query_vector
from citeloom_common.graph.queries import queries_beside
from citeloom_common.graph.store import Row
from citeloom_common.stores import Workspace
from citeloom_domain.research.paper_keys import PAPER_PREFIX
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_domain.text.names import ENTITY_PREFIX, name_key
from citeloom_query_api.library.cache import cached
from citeloom_query_api.library.entities import Entity, entity_of, find_by_id
from citeloom_query_api.library.papers.records import find_paper_id
from citeloom_query_api.library.visibility import hidden_sources
from citeloom_query_api.retrieval.names.subjects import (
    KINDS,
    LibraryPaper,
    Name,
    Subject,
    entity_subject,
    paper_subject,
)
from citeloom_query_api.retrieval.names.titles import PAPER_WORDS, find_cited_forms, find_titles
from citeloom_query_api.retrieval.names.words import (
    FUNCTION_WORDS,
    Word,
    is_asking_word,
    is_coined,
    starts_sentence,
    words_of,
)

QUERIES = queries_beside(__file__)

LONGEST_NAME_WORDS = 7
# Each costs a request to the index. Any further ones are taken to be in the text.
MAX_WORDS_SOUGHT = 6
JOINTS = ("", " ", "-", "‑", "–", "_", "/", ". ", "'", "’", " + ")


@dataclass(frozen=True)
class LibraryIndex:
    """What a question's names are looked up in."""

    workspace: Workspace
    hidden: list[str]
    papers: dict[str, LibraryPaper]

    @classmethod
    async def open(cls, workspace: Workspace) -> "LibraryIndex":
        return cls(workspace, *await cached(workspace, _read_papers))

    async def subject_by_id(self, node_id: str) -> Subject | None:
        if (entity := await find_by_id(self.workspace.graph, node_id)) and entity.type in KINDS:
            return entity_subject(entity, self.papers)
        paper = self.papers.get(node_id) or self.papers.get(await find_paper_id(self.workspace, node_id) or "")
        return paper_subject(paper) if paper else None

    async def best_known(self, entity_types: list[str], limit: int) -> list[Subject]:
        query = QUERIES["best_known"]
        rows = await self.workspace.graph.rows(query, entity_types=entity_types, hidden=self.hidden, limit=limit)
        return [entity_subject(entity_of(row), self.papers) for row in rows]

    async def has_word(self, word: str) -> bool:
        keywords = query_vector(word)
        return not keywords.indices or bool(await self.workspace.vectors.search(keywords, 1))


async def _read_papers(workspace: Workspace) -> tuple[list[str], dict[str, LibraryPaper]]:
    hidden = await hidden_sources(workspace)
    rows = await workspace.graph.rows(QUERIES["library_papers"], hidden=hidden)
    return hidden, {row["id"]: LibraryPaper.model_validate(row) for row in rows}


async def find_names(question: str, shelf: LibraryIndex, vocabulary: Vocabulary) -> list[Name]:
    """In the order of the question. Of two that overlap the longer stands, and an entity before a title."""
    words, papers = words_of(question), shelf.papers.values()
    candidates = [
        *await _ids(words, shelf),
        *await _entities(question, words, shelf),
        *_cut_short(words, shelf),
        *find_titles(question, papers),
        *find_cited_forms(question, papers),
    ]
    names: list[Name] = []
    for name in sorted(candidates, key=lambda name: name.start - name.end):
        if not any(name.start < other.end and other.start < name.end for other in names):
            names.append(name)
    measures = [(use.start, use.end) for use in vocabulary.metrics(question)]
    taken = [*((name.start, name.end) for name in names), *measures, *(use[1:] for use in vocabulary.splits(question))]
    rest = [word for word in words if not any(start < word.end and word.start < end for start, end in taken)]
    names += await _unlisted(question, rest, shelf)
    return [_as_paper_if_called_so(question, name) for name in _with_whole_words(question, names)]


async def _ids(words: list[Word], shelf: LibraryIndex) -> list[Name]:
    """The choices of a clarifying question are asked by id."""
    ids = [word for word in words if word.text.startswith((ENTITY_PREFIX, PAPER_PREFIX))][:MAX_WORDS_SOUGHT]
    return [Name(*word, list(filter(None, [await shelf.subject_by_id(word.text)]))) for word in ids]


def _stretches(question: str, words: list[Word]) -> Iterator[Word]:
    for first, word in enumerate(words):
        for last in range(first, min(first + LONGEST_NAME_WORDS, len(words))):
            if last > first and question[words[last - 1].end : words[last].start] not in JOINTS:
                break
            # The s of a possessive is a word of its own.
            if words[last].text != "s":
                yield Word(question[word.start : words[last].end], word.start, words[last].end)


def _keys(text: str) -> set[str]:
    """Case tells a plural from a name, and people do not type it with care."""
    return {name_key(spelling) for spelling in (text, text.upper(), text.title())}


async def _entities(question: str, words: list[Word], shelf: LibraryIndex) -> list[Name]:
    stretches = list(_stretches(question, words))
    keys = sorted({key for stretch in stretches for key in _keys(stretch.text)})
    by_key = defaultdict(list)
    for row in await shelf.workspace.graph.rows(QUERIES["entities_by_keys"], name_keys=keys, hidden=shelf.hidden):
        by_key[row["key"]].append(row)
    names = []
    for stretch in stretches:
        rows = [row for key in sorted(_keys(stretch.text)) for row in by_key[key]]
        if meant := [entity for entity in _meanings(rows) if _is_meant(question, stretch, entity)]:
            names.append(Name(*stretch, [entity_subject(entity, shelf.papers) for entity in meant]))
    return names


def _cut_short(words: list[Word], shelf: LibraryIndex) -> Iterator[Name]:
    """People say QuillNet for QuillNet-QA. This yields to an entity that has the shorter name itself."""
    by_start = defaultdict(list)
    for own in (own for paper in shelf.papers.values() for own in paper.owns):
        start, *rest = words_of(own.name) or [Word("", 0, 0)]
        if rest and is_coined(start.text):
            by_start[start.text.casefold()].append(entity_subject(own, shelf.papers))
    for word in words:
        if word.text.casefold() in by_start and not is_asking_word(word.text):
            yield Name(*word, by_start[word.text.casefold()])


def _meanings(rows: list[Row]) -> list[Entity]:
    """A family stands in by its best known member. Mentions that fit no meaning are no meaning of their own."""
    exact = {row["entity"]["id"]: entity_of(row) for row in rows if not row["is_family"]}
    found = list(exact.values()) or [entity_of(row) for row in rows[:1] if row["entity"]["type"] != "Author"]
    owned_types = {entity.type for entity in found if entity.paper_id}
    return [entity for entity in found if entity.paper_id or entity.type not in owned_types]


def _is_meant(question: str, stretch: Word, entity: Entity) -> bool:
    """Tables have rows such as "Best" and "sample", which a question uses as plain words."""
    text = stretch.text
    spellings = (entity.name, *entity.aliases)
    if not any(character.isalpha() for character in text) or text.lower() in FUNCTION_WORDS:
        return text in spellings and is_coined(text)
    # "Is Quillnet" is not IS-Quillnet.
    edges = {text.split()[0].lower(), text.split()[-1].lower()}
    if edges & FUNCTION_WORDS and text.casefold() not in map(str.casefold, spellings):
        return False
    is_capitalised = not text.islower() and (is_coined(text) or not starts_sentence(question, stretch.start))
    if is_asking_word(text):
        return is_capitalised and text in spellings and (is_coined(text) or bool(entity.paper_id))
    is_distinctive = bool(entity.paper_id) or entity.type != "Method" or any(map(is_coined, spellings))
    return is_capitalised or is_distinctive


async def _unlisted(question: str, words: list[Word], shelf: LibraryIndex) -> list[Name]:
    """What is written like a name and is no entity's: an author's family name, a word of the text, or unknown."""
    # Capitals on most words are a manner of typing.
    is_shouted = sum(word.text[0].isupper() for word in words) > max(3, len(words) * 2 // 3)
    shaped = [word for word in words if _looks_like_name(question, word, by_capital=not is_shouted)]
    names = _joined(question, shaped)
    if not names:
        return []
    endings = [f" {name.text.lower()}" for name in names]
    rows = await shelf.workspace.graph.rows(QUERIES["authors_by_family_name"], endings=endings, hidden=shelf.hidden)
    for position, (name, ending) in enumerate(zip(names, endings, strict=True)):
        authors = [entity for entity in map(entity_of, rows) if entity.name.lower().endswith(ending)]
        name.meanings = [entity_subject(author, shelf.papers) for author in authors]
        name.is_in_text = bool(authors) or position >= MAX_WORDS_SOUGHT or await _has_all(name.text, shelf)
    return names


async def _has_all(text: str, shelf: LibraryIndex) -> bool:
    return all([await shelf.has_word(word.text) for word in words_of(text)[:MAX_WORDS_SOUGHT]])


def _looks_like_name(question: str, word: Word, *, by_capital: bool) -> bool:
    if is_asking_word(word.text) or not word.text[0].isalpha():
        return False
    if not by_capital:
        return is_coined(word.text) and not word.text.isupper()
    is_placed_as_name = not starts_sentence(question, word.start) or question.startswith(("'s", "’s"), word.end)
    return is_coined(word.text) or (word.text[0].isupper() and is_placed_as_name)


def _joined(question: str, words: list[Word]) -> list[Name]:
    names: list[Name] = []
    for word in words:
        start = names.pop().start if names and question[names[-1].end : word.start] in (" ", "-") else word.start
        names.append(Name(question[start : word.end], start, word.end))
    return names


def _with_whole_words(question: str, names: list[Name]) -> list[Name]:
    """Quillnet-XXL is not Quillnet, where the library has never heard of the XXL."""
    whole: list[Name] = []
    for name in sorted(names, key=lambda name: name.start):
        if whole and question[whole[-1].end : name.start] == "-" and (name.is_unknown or whole[-1].is_unknown):
            start = whole.pop().start
            name = Name(question[start : name.end], start, name.end)
        whole.append(name)
    return whole


def _as_paper_if_called_so(question: str, name: Name) -> Name:
    """In "the FenBench paper", no data set is meant."""
    if question[name.end :].lower().lstrip().startswith(PAPER_WORDS) and all(each.paper for each in name.meanings):
        name.meanings = [
            paper_subject(each.paper) if each.paper and each.kind == "dataset" else each for each in name.meanings
        ]
    return name
