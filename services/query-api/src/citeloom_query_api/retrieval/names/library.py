"""The names of the library: its methods, datasets, authors and papers."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Self

from citeloom_common.embedding.sparse import query_vector
from citeloom_common.graph.store import Row, queries_beside
from citeloom_common.stores import Workspace
from citeloom_domain.research.paper_keys import PAPER_PREFIX
from citeloom_domain.text.names import ENTITY_PREFIX, name_key
from citeloom_query_api.library.cache import cached
from citeloom_query_api.library.entities import Entity, entity_of, find_by_id
from citeloom_query_api.library.papers.records import find_paper_id
from citeloom_query_api.library.visibility import hidden_sources
from citeloom_query_api.retrieval.names.subjects import (
    KINDS,
    LibraryName,
    LibraryPaper,
    Subject,
    entity_subject,
    paper_subject,
)
from citeloom_query_api.retrieval.names.titles import find_cited_forms, find_titles
from citeloom_query_api.retrieval.names.words import (
    FUNCTION_WORDS,
    Word,
    is_coined,
    is_function_word,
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
    """The name index of the library. Without `papers`, which `open` reads, it knows entities but no titles."""

    workspace: Workspace
    # Whether a word is ordinary language, and so a name only if it is written as one.
    is_plain_word: Callable[[str], bool] = is_function_word
    hidden: list[str] = field(default_factory=list)
    papers: dict[str, LibraryPaper] = field(default_factory=dict)

    @classmethod
    async def open(cls, workspace: Workspace, is_plain_word: Callable[[str], bool] = is_function_word) -> Self:
        return cls(workspace, is_plain_word, *await _read_papers(workspace))

    async def look_up(self, texts: Sequence[str]) -> list[list[LibraryName]]:
        return [await self._names_in(text) for text in texts]

    async def _names_in(self, text: str) -> list[LibraryName]:
        """Entities come before titles, so that they win where both have the same words."""
        words, papers = words_of(text), self.papers.values()
        return [
            *await _ids(words, self),
            *await _entities(text, words, self),
            *_cut_short(words, self),
            *find_titles(text, papers),
            *find_cited_forms(text, papers),
        ]

    async def authors_called(self, family_names: Sequence[LibraryName]) -> list[list[Subject]]:
        endings = [f" {name.text.lower()}" for name in family_names]
        rows = await self.workspace.graph.rows(QUERIES["authors_by_family_name"], endings=endings, hidden=self.hidden)
        authors = [entity_subject(entity_of(row), self.papers) for row in rows]
        return [[author for author in authors if author.name.lower().endswith(ending)] for ending in endings]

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


@cached
async def _read_papers(workspace: Workspace) -> tuple[list[str], dict[str, LibraryPaper]]:
    hidden = await hidden_sources(workspace)
    rows = await workspace.graph.rows(QUERIES["library_papers"], hidden=hidden)
    return hidden, {row["id"]: LibraryPaper.model_validate(row) for row in rows}


async def _ids(words: list[Word], index: LibraryIndex) -> list[LibraryName]:
    """The choices of a clarifying question are asked by id."""
    ids = [word for word in words if word.text.startswith((ENTITY_PREFIX, PAPER_PREFIX))][:MAX_WORDS_SOUGHT]
    return [LibraryName(*word, list(filter(None, [await index.subject_by_id(word.text)]))) for word in ids]


def _spans(text: str, words: list[Word]) -> Iterator[Word]:
    for first, word in enumerate(words):
        for last in range(first, min(first + LONGEST_NAME_WORDS, len(words))):
            if last > first and text[words[last - 1].end : words[last].start] not in JOINTS:
                break
            # The s of a possessive is a word of its own.
            if words[last].text != "s":
                yield Word(text[word.start : words[last].end], word.start, words[last].end)


def _keys(text: str) -> set[str]:
    """Case tells a plural from a name, and people do not type it with care."""
    return {name_key(spelling) for spelling in (text, text.upper(), text.title())}


async def _entities(text: str, words: list[Word], index: LibraryIndex) -> list[LibraryName]:
    spans = list(_spans(text, words))
    keys = sorted({key for span in spans for key in _keys(span.text)})
    by_key = defaultdict(list)
    for row in await index.workspace.graph.rows(QUERIES["entities_by_keys"], name_keys=keys, hidden=index.hidden):
        by_key[row["key"]].append(row)
    names = []
    for span in spans:
        rows = [row for key in sorted(_keys(span.text)) for row in by_key[key]]
        if meant := [entity for entity in _meanings(rows) if _is_meant(text, span, entity, index)]:
            names.append(LibraryName(*span, [entity_subject(entity, index.papers) for entity in meant]))
    return names


def _cut_short(words: list[Word], index: LibraryIndex) -> Iterator[LibraryName]:
    """People say QuillNet for QuillNet-QA. This yields to an entity that has the shorter name itself."""
    by_start = defaultdict(list)
    for own in (own for paper in index.papers.values() for own in paper.owns):
        start, *rest = words_of(own.name) or [Word("", 0, 0)]
        if rest and is_coined(start.text):
            by_start[start.text.casefold()].append(entity_subject(own, index.papers))
    for word in words:
        if word.text.casefold() in by_start and not index.is_plain_word(word.text):
            yield LibraryName(*word, by_start[word.text.casefold()])


def _meanings(rows: list[Row]) -> list[Entity]:
    """A family's name means its best known member. An entity with a paper hides one of its type that has none."""
    exact = {row["entity"]["id"]: entity_of(row) for row in rows if not row["is_family"]}
    found = list(exact.values()) or [entity_of(row) for row in rows[:1] if row["entity"]["type"] != "Author"]
    owned_types = {entity.type for entity in found if entity.paper_id}
    return [entity for entity in found if entity.paper_id or entity.type not in owned_types]


def _is_meant(whole: str, span: Word, entity: Entity, index: LibraryIndex) -> bool:
    """Tables have rows such as "Best" and "sample", which a question uses as plain words."""
    text = span.text
    spellings = (entity.name, *entity.aliases)
    if not any(character.isalpha() for character in text) or text.lower() in FUNCTION_WORDS:
        return text in spellings and is_coined(text)
    # "Is Quillnet" is not IS-Quillnet.
    edges = {text.split()[0].lower(), text.split()[-1].lower()}
    if edges & FUNCTION_WORDS and text.casefold() not in map(str.casefold, spellings):
        return False
    is_capitalised = not text.islower() and (is_coined(text) or not starts_sentence(whole, span.start))
    if index.is_plain_word(text):
        return is_capitalised and text in spellings and (is_coined(text) or bool(entity.paper_id))
    is_distinctive = bool(entity.paper_id) or entity.type != "Method" or any(map(is_coined, spellings))
    return is_capitalised or is_distinctive
