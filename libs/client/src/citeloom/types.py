# Written by `make client` from the OpenAPI document. Do not edit.
"""What the API answers with. Times are text, in RFC 3339."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias, TypedDict


class About(TypedDict):
    id: str
    name: str
    kind: str


class Archived(TypedDict):
    id: str
    kind: Literal["fact", "concept", "entity", "association"]
    text: str
    archived_at: str
    cycle_id: str
    """
    The run that archived it.
    """


class Arrival(TypedDict):
    document_id: str
    paper_id: str | None
    title: str
    added_at: str
    concerns: list[About]
    """
    What the session is about, and this document names or cites.
    """


class Author(TypedDict):
    id: str | None
    """
    The author's entity. A stub's authors have none.
    """

    name: str
    affiliations: list[str]


class Cause(TypedDict):
    code: str
    message: str


class Choice(TypedDict):
    id: str
    label: str
    question: str
    """
    The question with this meaning in it, to be asked as it is.
    """


class Citation(TypedDict):
    n: int
    kind: str
    document_id: str | None
    page: int | None
    episode_ids: list[str]
    title: str | None
    quote: str | None
    """
    What the model was shown. A repeated reply has none, and no title.
    """


class Cited(TypedDict):
    paper_id: str
    intent: Literal[
        "extends",
        "compares_against",
        "uses_dataset",
        "uses_method",
        "reproduces",
        "supports",
        "criticizes",
        "corrects",
        "background",
    ]


class CitingSentence(TypedDict):
    text: str
    """
    In a table, the row.
    """

    marker: str
    page: int
    section: str | None
    start: int
    end: int
    box: tuple[float, float, float, float] | None


class ClaimRelation(TypedDict):
    type: Literal["supports", "contradicts", "qualifies"]
    claim_id: str
    paper_id: str | None
    basis: str
    decided_by: str | None
    result_ids: list[str] | None
    """
    The results that the basis quotes.
    """

    origin: str | None
    """
    The language model and prompt, if one decided it.
    """


class Clarification(TypedDict):
    text: str
    choices: list[Choice]


class Concept(TypedDict):
    id: str
    phrase: str
    """
    As this episode has it.
    """

    weight: float
    """
    Against its best phrase, which has 1.
    """


class ConceptName(TypedDict):
    id: str
    phrase: str


class Conflict(TypedDict):
    result_id: str
    paper_id: str | None
    basis: str


class CorrectedNumber(TypedDict):
    result_id: str
    method: str
    old: float
    new: float


class CycleRun(TypedDict):
    id: str
    kind: Literal["session", "daily", "weekly", "upkeep"]
    trigger: Literal["schedule", "idle", "request", "change"]
    status: Literal["queued", "running", "done", "failed"]
    dry_run: bool
    session_id: str | None
    requested_at: str
    finished_at: str | None
    counts: dict[str, int]
    """
    What it did, or in a dry run would do.
    """

    warnings: list[Cause]
    error: Cause | None


class DeadLetter(TypedDict):
    id: str
    filename: str | None
    stage: str
    error: Cause | None
    attempts: int
    failed_at: str


class Edge(TypedDict):
    source: str
    type: str
    target: str
    properties: dict[str, Any]


class Edit(TypedDict):
    id: str
    created_at: str
    document_id: str | None
    """
    The document that it corrects, and with which it is erased.
    """

    request: dict[str, Any]


class Entity(TypedDict):
    id: str
    name: str
    type: Literal["Method", "Dataset", "Metric", "Task", "Author", "Institution", "Venue"] | None
    """
    Its part in the research graph, if it has one.
    """

    kind: str
    aliases: list[str]
    sources: int
    """
    How many mentions refer to it. A source has one for each spelling.
    """

    paper_id: str | None
    """
    The library paper that proposes or introduces it.
    """

    family_key: str
    """
    The same for all sizes or versions of one method or dataset.
    """


class EntityInFamily(TypedDict):
    id: str
    name: str
    type: Literal["Method", "Dataset", "Metric", "Task", "Author", "Institution", "Venue"] | None
    """
    Its part in the research graph, if it has one.
    """

    kind: str
    aliases: list[str]
    sources: int
    """
    How many mentions refer to it. A source has one for each spelling.
    """

    paper_id: str | None
    """
    The library paper that proposes or introduces it.
    """

    family_key: str
    """
    The same for all sizes or versions of one method or dataset.
    """

    family: list[Entity]


Collection: TypeAlias = str


Tag: TypeAlias = str


class Evidence(TypedDict):
    document_id: str
    page: int
    quote: str
    """
    The sentence, or the table's row, as the document has it.
    """

    title: str | None
    """
    The document's title, or else its file's name.
    """

    box: tuple[float, float, float, float] | None
    """
    Around the words or the cell that bear the fact out.
    """

    node_id: str | None
    """
    The result, claim or other item that was found there.
    """


class Excerpt(TypedDict):
    before: str
    text: str
    """
    Empty if nothing was found.
    """

    after: str


class Healthy(TypedDict):
    ok: bool


class InFocus(TypedDict):
    id: str
    kind: Literal["entity", "concept"]
    name: str
    weight: float
    """
    Against the strongest, which has 1.
    """


class IntentStep(TypedDict):
    episode_id: str
    move: Literal["stated", "touched", "resumed", "parked", "displaced", "resolved"]
    occurred_at: str


class Label(TypedDict):
    kind: Literal["collection", "tag"]
    name: str
    documents: int


class ListedModel(TypedDict):
    id: str
    object: Literal["model"]
    created: int
    owned_by: str


class Loaded(TypedDict):
    sections: dict[str, int]
    """
    How many items each section of the file has.
    """

    nodes: int
    edges: int


class Mark(TypedDict):
    page: int
    box: tuple[float, float, float, float]


class Member(TypedDict):
    id: str
    """
    As the other routes show it.
    """

    type: Literal["episode", "document", "concept", "entity", "paper"]
    community_id: str
    """
    Its community of level 0.
    """


class MemoryEntity(TypedDict):
    id: str
    name: str
    kind: Literal[
        "person",
        "organisation",
        "place",
        "topic",
        "preference",
        "event",
        "emotion",
        "thing",
    ]
    aliases: list[str]
    pinned: bool
    archived_at: str | None
    episodes: int
    """
    How many name it, are about it, or were said by it.
    """

    library_ids: list[str]
    """
    The library's methods, datasets, authors and papers that it names.
    """


class MemoryIntent(TypedDict):
    id: str
    text: str
    """
    The user's own words.
    """

    speaker: str | None
    status: Literal["active", "suspended", "resolved", "decayed"]
    touched_at: str
    episode_ids: list[str]
    steps: list[IntentStep]
    """
    What each of those episodes did to it, the oldest first.
    """


class Metrics(TypedDict):
    """
    Nothing that is archived counts.
    """

    phi: float
    """
    s / (1 + s), where s is twice the associations' total weight over the concepts.
    """

    temporal_integration: float
    """
    The share of concepts that tag episodes of two days or more.
    """

    self_reference_depth: int
    """
    The most facts in a shortest chain from a speaker to an entity.
    """

    causal_density: float
    """
    The share of associations that are causal.
    """

    concepts: int
    associations: int
    note: str


class ModelList(TypedDict):
    object: Literal["list"]
    data: list[ListedModel]


class NamedThing(TypedDict):
    id: str
    name: str
    link: Literal["spoken_by", "about", "mentions"]


class NearMiss(TypedDict):
    first: Entity
    second: Entity


class NetworkEntity(TypedDict):
    id: str
    name: str
    kind: Literal[
        "person",
        "organisation",
        "place",
        "topic",
        "preference",
        "event",
        "emotion",
        "thing",
    ]
    mentions: int
    community_id: str | None


class Node(TypedDict):
    id: str
    type: Literal[
        "Document",
        "Chunk",
        "Mention",
        "Entity",
        "Header",
        "Reference",
        "Citation",
        "Paper",
        "Result",
        "Claim",
        "Statement",
    ]
    properties: dict[str, Any]


class Notice(TypedDict):
    """
    Something that the user should know about a source that was processed.
    """

    code: str
    message: str
    pages: list[int]
    partial: bool


class PaperName(TypedDict):
    id: str
    title: str | None
    year: int | None
    in_library: bool


class PaperSummary(TypedDict):
    id: str
    in_library: bool
    title: str | None
    year: int | None
    date: str | None
    """
    As precise as the paper gives it: 2021, 2021-05 or 2021-05-10.
    """

    venue: str | None
    doi: str | None
    arxiv_id: str | None
    citation_key: str | None
    """
    The user's own, from a reference manager.
    """

    authors: list[Author]
    document_ids: list[str]
    """
    The first is the one that the other fields come from.
    """


class Person(TypedDict):
    family: str
    """
    Or the whole name of a body.
    """

    given: str | None
    suffix: str | None


class Place(TypedDict):
    title: str
    filename: str
    paper_id: str | None
    is_pdf: bool
    page: int
    marks: list[Mark]
    """
    A result's cell, or each printed line of a quote. Only a PDF has any.
    """

    excerpt: Excerpt


class QueryRun(TypedDict):
    name: str
    cypher: str
    params: dict[str, Any]


class Quote(TypedDict):
    document_id: str
    page: int
    text: str


class Reading(TypedDict):
    id: str
    session_id: str
    paper_id: str
    title: str | None
    """
    Null if the paper is no longer in the workspace.
    """

    in_library: bool
    note: str | None
    read: bool
    added_at: str


class Reason(TypedDict):
    kind: Literal["stronger_result", "look_alike", "introduces_dataset", "shared_dataset"]
    text: str
    result_id: str | None


class Receipt(TypedDict):
    id: str
    user_id: str
    status: Literal["queued", "processing", "retrying", "paused", "done", "partial", "failed"]
    stage: str | None
    """
    Where it is, or where it failed.
    """

    warnings: list[Notice]
    """
    What a limit kept from being read.
    """

    error: Cause | None
    """
    Why it is not going on, or what is missing.
    """

    job_id: str | None
    """
    Its batch, as `/dead-letters` names it.
    """

    redacted: list[Literal["key", "password", "private_key", "card_number"]]
    """
    The kinds of secret that are masked in its text, title or speaker.
    """

    is_new: bool


class Receipts(TypedDict):
    items: list[Receipt]


class Reference(TypedDict):
    """
    One entry of the reference list, with its fields as that entry gives them.
    """

    id: str
    paper_id: str
    in_library: bool
    label: str | None
    title: str | None
    authors: list[str]
    year: int | None
    venue: str | None
    doi: str | None
    arxiv_id: str | None
    url: str | None
    text: str
    page: int
    intent: (
        Literal[
            "extends",
            "compares_against",
            "uses_dataset",
            "uses_method",
            "reproduces",
            "supports",
            "criticizes",
            "corrects",
            "background",
        ]
        | None
    )
    intent_decided_by: str | None
    """
    `graph`, `sentence`, `model`, or `default` where nothing cites it.
    """

    intent_basis: str | None
    """
    What the graph shows, or the rule or model that read the sentence.
    """

    contexts: list[CitingSentence]


class RelatedText(TypedDict):
    type: Literal["episode", "chunk"]
    id: str
    document_id: str | None
    """
    A chunk's.
    """

    weight: float
    """
    The cosine of the two texts' vectors.
    """


class Replayed(TypedDict):
    replayed: list[str]


class Restored(TypedDict):
    restored: int


class Rights(TypedDict):
    may_write: bool
    user_id: str | None
    """
    The one user whose memory it reaches.
    """

    all_users: bool
    """
    With neither this nor a `user_id`, it has the library alone.
    """


class Role(TypedDict):
    id: str
    name: str
    kind: str
    page: int
    quote: str


class Said(TypedDict):
    episode_id: str
    quote: str
    speaker: str | None
    said_at: str | None


class SearchHit(TypedDict):
    text: str
    score: float
    document_id: str
    page: int
    chunk_id: str
    kind: str
    heading: str | None
    start: int
    end: int
    box: tuple[float, float, float, float] | None
    """
    Left, top, right and bottom, in points from the page's top left corner.
    """

    filename: str
    title: str | None
    year: int | None


class SearchResult(TypedDict):
    items: list[SearchHit]
    warnings: list[Cause]
    """
    Why the search used keywords alone, if it did.
    """


class Section(TypedDict):
    title: str
    number: str | None
    level: int
    page: int
    parent: int | None
    """
    An index into the paper's sections.
    """

    appendix: bool


class Session(TypedDict):
    id: str
    user_id: str | None
    title: str | None
    """
    Its first question, unless it was given one.
    """

    created_at: str
    active_at: str
    last_visit: str
    """
    When its user had last been here, before the present visit.
    """


class Source(TypedDict):
    """
    The words that a sentence rests on.
    """

    source_id: str
    quote: str
    episode_id: str | None
    speaker: str | None
    document_id: str | None
    title: str | None
    page: int | None
    said_at: str | None
    """
    For a document, the start of its year, if that is known.
    """


class SourceUsage(TypedDict):
    calls: int
    input_tokens: int
    output_tokens: int
    stage: str
    model: str
    source_id: str


class StageNotice(TypedDict):
    code: str
    message: str
    pages: list[int]
    partial: bool
    stage: str


class StageUsage(TypedDict):
    calls: int
    input_tokens: int
    output_tokens: int
    stage: str
    model: str


class Stale(TypedDict):
    paper_id: str
    title: str | None
    correction_id: str
    quoted: list[CorrectedNumber]
    """
    The corrected numbers that it repeats as they were.
    """


class Statement(TypedDict):
    """
    A claim or a result.
    """

    id: str
    paper: PaperName
    document_id: str
    page: int
    text: str
    """
    A claim's sentence, or a result's row label and cell.
    """


class Status(TypedDict):
    pending: int
    """
    Unfinished sources, dirty keys and erasures. At 0, reads show every change.
    """

    paused: int
    """
    Sources that wait for the operator, for the reasons in `pause_reasons`.
    """

    failed: int
    """
    Dead letters.
    """

    documents: dict[str, int]
    """
    How many documents have each status.
    """

    stages: dict[str, int]
    """
    How many pending sources and erasures are at each stage.
    """

    dirty_keys: int
    pause_reasons: list[Cause]


class Step(TypedDict):
    """
    One entry of a job's history.
    """

    number: int
    run: int
    stage: str
    event: Literal["queued", "started", "finished", "retrying", "paused", "failed"]
    status: Literal["queued", "processing", "done", "partial", "failed"]
    at: str
    cause: Cause | None


class Task(TypedDict):
    id: str
    name: str
    kind: str
    page: int
    quote: str
    of: list[str]
    """
    The paper's methods and datasets that are for this task.
    """


class Thing(TypedDict):
    id: str
    name: str


class Tie(TypedDict):
    source: str
    target: str
    predicate: str | None
    """
    Of a fact that holds now. Null if they are only named together.
    """


class Turn(TypedDict):
    role: Literal["user", "assistant"]
    text: str
    speaker: str | None
    id: str
    occurred_at: str
    kept: Literal["memory", "buffer", "nowhere"]
    """
    `memory` for an episode, and `buffer` for a turn of a read-only chat.
    """


class Turns(TypedDict):
    items: list[Turn]


class Usage(TypedDict):
    calls: int
    input_tokens: int
    output_tokens: int
    token_cap: int | None
    stages: list[StageUsage]


class User(TypedDict):
    user_id: str
    created_at: str


class Version(TypedDict):
    title: str | None
    date: str | None
    venue: str | None
    doi: str | None
    published: bool
    document_ids: list[str]


class WantedPaper(TypedDict):
    id: str
    title: str | None
    year: int | None
    in_library: bool
    authors: list[str] | None
    venue: str | None
    doi: str | None
    arxiv_id: str | None
    cited_by: list[str]
    relied_on: int
    """
    How many of those cite it as more than background.
    """


class Words(TypedDict):
    """
    A sentence of an episode or of a document.
    """

    quote: str
    """
    Empty if the sentence also states a fact that has been deleted.
    """

    start: int
    end: int
    episode_id: str | None
    document_id: str | None
    page: int | None
    speaker: str | None
    said_at: str
    read_by: str
    """
    The rule or model that read it.
    """


class WorkingMemory(TypedDict):
    items: list[InFocus]
    """
    The strongest first.
    """

    episode_ids: list[str]
    """
    Its turns, the latest first.
    """

    expires_at: str | None


class WorkspaceInfo(TypedDict):
    name: str
    created_at: str
    is_gold: bool
    """
    Whether it holds a gold graph, and so takes no uploads or edits.
    """


class Affiliation(TypedDict):
    institution: Thing
    first_year: int | None
    last_year: int | None
    papers: list[PaperName]


class AnswerFact(TypedDict):
    n: int
    text: str
    evidence: list[Evidence]
    """
    Empty only for what the user wrote.
    """

    said: list[Said]
    """
    The words of the user's episodes that it rests on.
    """

    queries: list[int]
    """
    The positions, in the answer's `queries`, of those that found it.
    """


class Association(TypedDict):
    id: str
    kind: Literal["co_occurrence", "semantic", "causal", "temporal", "same_as"]
    source: ConceptName
    """
    The cause, or the earlier. Other kinds have no direction.
    """

    target: ConceptName
    weight: float
    """
    From 0 to 1, as of the last daily cycle.
    """

    occurrences: int
    """
    Those that it keeps, which are the latest.
    """

    last_at: str | None
    """
    From when its latest occurrence ages.
    """

    archived_at: str | None


class BoardName(TypedDict):
    dataset: Thing
    subset: str | None
    split: Literal["train", "dev", "test"] | None
    metric: Thing | None
    results: int


class Bridge(TypedDict):
    author: Thing
    betweenness: float
    """
    The share of shortest co-author paths that pass through them.
    """

    is_only_link: bool
    """
    Whether their group would fall apart without them.
    """

    paper_ids: list[str]


class Citer(TypedDict):
    paper: PaperName
    cites: list[Cited]


class Citing(TypedDict):
    citing_id: str
    cited_id: str
    intent: Literal[
        "extends",
        "compares_against",
        "uses_dataset",
        "uses_method",
        "reproduces",
        "supports",
        "criticizes",
        "corrects",
        "background",
    ]
    decided_by: str | None
    basis: str | None
    contexts: list[Quote]


class Ending(TypedDict):
    reason: Literal["replaced", "ended", "stated", "edited"]
    """
    By another value, by a later statement, by its own words, or by the user.
    """

    fact_id: str | None
    """
    The fact that took its place, if one did.
    """

    words: Words | None
    """
    Null if they are those of a deleted fact.
    """


class Entry(TypedDict):
    """
    What is given ranks above what was read from the file, and below a correction by hand.
    """

    citation_key: str | None
    kind: (
        Literal[
            "article-journal",
            "paper-conference",
            "chapter",
            "book",
            "thesis",
            "report",
            "webpage",
            "article",
        ]
        | None
    )
    title: str | None
    authors: list[Person]
    editors: list[Person]
    date: str | None
    """
    2021, 2021-05 or 2021-05-10.
    """

    venue: str | None
    volume: str | None
    issue: str | None
    pages: str | None
    publisher: str | None
    doi: str | None
    arxiv_id: str | None
    url: str | None
    collections: list[Collection]
    """
    A slash parts a collection from one within it.
    """

    tags: list[Tag]


class Episode(TypedDict):
    id: str
    user_id: str
    status: Literal["queued", "processing", "retrying", "paused", "done", "partial", "failed"]
    stage: str | None
    """
    Where it is, or where it failed.
    """

    warnings: list[Notice]
    """
    What a limit kept from being read.
    """

    error: Cause | None
    """
    Why it is not going on, or what is missing.
    """

    job_id: str | None
    """
    Its batch, as `/dead-letters` names it.
    """

    redacted: list[Literal["key", "password", "private_key", "card_number"]]
    """
    The kinds of secret that are masked in its text, title or speaker.
    """

    session_id: str | None
    kind: Literal["message", "text", "json"]
    role: Literal["user", "assistant", "system", "tool"]
    speaker: str | None
    title: str | None
    text: str
    occurred_at: str
    utc_offset_minutes: int
    """
    The writer's, against which its relative dates were read.
    """

    created_at: str
    pinned: bool
    information: float | None
    """
    From 0 to 1, once it has been read.
    """

    emotion: float | None
    skipped: Cause | None
    """
    Why it has yielded no facts, if it has not.
    """

    model_facts_dropped: int | None
    """
    How many of a model's facts its words did not bear out, once a model has read it.
    """

    fact_ids: list[str]
    entities: list[NamedThing]
    concepts: list[Concept]
    related: list[RelatedText]


class Fact(TypedDict):
    id: str
    text: str
    subject: str
    predicate: str
    object: str
    category: Literal["personal", "work", "preference", "hobby", "relationship", "goal", "other"]
    origin: Literal["user", "model", "document"]
    confidence: float
    """
    That of its surest statement. Repeats do not raise it.
    """

    valid_at: str | None
    """
    Null if it is not known when it began.
    """

    invalid_at: str | None
    precision: Literal["instant", "day", "week", "month", "season", "quarter", "year"]
    """
    Of the time that its words give, which is that period's start.
    """

    time_words: str | None
    created_at: str
    expired_at: str | None
    """
    When this version of it gave way to another.
    """

    ending: Ending | None
    pinned: bool
    is_edited: bool
    tier: Literal["episodic", "semantic"]
    """
    A semantic fact is permanent.
    """

    strength: float
    """
    From 0 to 1, as of the last daily cycle.
    """

    archived_at: str | None
    """
    Recall leaves an archived fact out.
    """

    episode_ids: list[str]
    document_ids: list[str]
    evidence: list[Words]
    """
    The earliest first. A list of facts gives 5 at most.
    """


class FactHistory(TypedDict):
    id: str
    text: str
    subject: str
    predicate: str
    object: str
    category: Literal["personal", "work", "preference", "hobby", "relationship", "goal", "other"]
    origin: Literal["user", "model", "document"]
    confidence: float
    """
    That of its surest statement. Repeats do not raise it.
    """

    valid_at: str | None
    """
    Null if it is not known when it began.
    """

    invalid_at: str | None
    precision: Literal["instant", "day", "week", "month", "season", "quarter", "year"]
    """
    Of the time that its words give, which is that period's start.
    """

    time_words: str | None
    created_at: str
    expired_at: str | None
    """
    When this version of it gave way to another.
    """

    ending: Ending | None
    pinned: bool
    is_edited: bool
    tier: Literal["episodic", "semantic"]
    """
    A semantic fact is permanent.
    """

    strength: float
    """
    From 0 to 1, as of the last daily cycle.
    """

    archived_at: str | None
    """
    Recall leaves an archived fact out.
    """

    episode_ids: list[str]
    document_ids: list[str]
    evidence: list[Words]
    """
    The earliest first. A list of facts gives 5 at most.
    """

    versions: list[Fact]
    """
    All that has been believed of it, oldest first.
    """


class Gap(TypedDict):
    kind: Literal["never_run", "metric_unreported", "never_reproduced", "task_without_method"]
    text: str
    method: Thing | None
    dataset: Thing | None
    metric: Thing | None
    task: Thing | None
    paper_ids: list[str]
    """
    The papers that show it to be a gap. More of them rank it higher.
    """


class Group(TypedDict):
    authors: list[Thing]
    paper_ids: list[str]
    isolated: bool
    """
    Whether it shares no author with the largest group.
    """

    cites_others: int
    cited_by_others: int


class HeldResults(TypedDict):
    paper: PaperName
    held: int


class History(TypedDict):
    author: Thing
    affiliations: list[Affiliation]


class Influence(TypedDict):
    paper: PaperName
    pagerank: float
    citations: int
    """
    From the library's papers.
    """


class Insight(TypedDict):
    id: str
    session_id: str
    created_at: str
    text: str | None
    facts: list[AnswerFact]
    facts_erased: bool
    """
    Whether its facts went with a source that was deleted.
    """

    about: list[About]


class LineageStep(TypedDict):
    depth: int
    child: Thing
    parent: Thing
    paper_id: str
    document_id: str | None
    page: int | None
    quote: str | None


class Link(TypedDict):
    """
    From the newer statement to the older.
    """

    type: Literal[
        "supports",
        "contradicts",
        "qualifies",
        "beaten",
        "misquotes",
        "quotes",
        "reproduces",
        "corrects",
    ]
    source: Statement
    target: Statement
    basis: str | None


class LookAlike(TypedDict):
    first: Thing
    second: Thing
    score: float | None
    terms: list[str] | None


class Missing(TypedDict):
    paper_id: str
    title: str | None
    score: float
    reasons: list[Reason]


class Network(TypedDict):
    entities: list[NetworkEntity]
    ties: list[Tie]


class Number(TypedDict):
    method: Thing
    value: float
    standing: Literal["proposer", "independent", "quoted"]
    """
    Whose number it is. `quoted` was only copied from elsewhere.
    """

    label: str
    """
    The method as this result's own row names it.
    """

    setting: str | None
    ensemble: bool
    paper_id: str
    result_id: str
    document_id: str
    table: str | None
    page: int
    quote: str
    earlier_version: bool
    """
    Whether a later version of its paper speaks in its place.
    """


class Proposal(TypedDict):
    id: str
    name: str
    kind: str
    page: int
    quote: str
    extends: list[Thing]
    similar_to: list[Thing]


class Relation(TypedDict):
    first: PaperName
    second: PaperName
    citations: list[Citing]
    citation_path: list[PaperName]
    """
    A shortest chain of citations from one to the other.
    """

    lineage: list[LineageStep]
    """
    A chain of extensions from one's method to the other's.
    """

    look_alikes: list[LookAlike]
    links: list[Link]
    """
    Between their claims and results.
    """

    shared_authors: list[Thing]
    shared_datasets: list[Thing]
    shared_methods: list[Thing]
    shared_references: list[PaperName]
    cited_together_by: list[PaperName]


class Result(TypedDict):
    id: str
    method: Thing
    label: str
    """
    The method as the table prints it.
    """

    dataset: Thing
    """
    Named "unknown", with the result held, where the paper names none.
    """

    metric: Thing | None
    higher_is_better: bool | None
    split: Literal["train", "dev", "test"] | None
    subset: str | None
    setting: str | None
    value: float
    """
    From 0 to 100 for a percentage, however the table writes it.
    """

    spread: float | None
    printed: str
    origin: Literal["proposed", "baseline_run", "quoted", "reproduced", "corrected"]
    confidence: float
    held: bool
    """
    Whether it is too doubtful to be used without review.
    """

    doubts: list[str]
    document_id: str
    table: str | None
    page: int
    box: tuple[float, float, float, float] | None
    quoted_from: str | None
    """
    The id of the result that it repeats.
    """

    misquotes: bool
    """
    Whether that result has another number.
    """

    reproduces: str | None
    corrected_by: str | None
    edit_ids: list[str]
    """
    The user's corrections of it.
    """


class Scope(TypedDict):
    datasets: list[Thing]
    metrics: list[Thing]
    subsets: list[str]


class Sentence(TypedDict):
    text: str
    sources: list[Source]


class Summary(TypedDict):
    id: str
    kind: Literal["community", "session", "synthesis", "pattern", "trait"]
    level: int
    """
    A community's. Those of a higher level hold those of the one below.
    """

    title: str
    sentences: list[Sentence]
    size: int
    """
    How many episodes or documents it stands for.
    """

    begins: str | None
    """
    The earliest of those that were read for it.
    """

    ends: str | None
    written_at: str
    written_by: str
    """
    The rule or the model.
    """


class Synthesis(TypedDict):
    id: str
    kind: Literal["community", "session", "synthesis", "pattern", "trait"]
    level: int
    """
    A community's. Those of a higher level hold those of the one below.
    """

    title: str
    sentences: list[Sentence]
    size: int
    """
    How many episodes or documents it stands for.
    """

    begins: str | None
    """
    The earliest of those that were read for it.
    """

    ends: str | None
    written_at: str
    written_by: str
    """
    The rule or the model.
    """

    session_id: str | None
    episode_ids: list[str]
    extends: str | None
    """
    The id of the earlier one that it continues.
    """


class Answer(TypedDict):
    answer: str
    """
    Each sentence ends with the numbers of its facts, as in [1].
    """

    verdict: bool | None
    """
    For a yes-or-no question that the graph can decide.
    """

    facts: list[AnswerFact]
    queries: list[QueryRun]
    clarification: Clarification | None
    intent: str
    """
    What the question was taken to ask for.
    """

    about: list[About]
    worded_by: str | None
    """
    The language model that worded it, if one did.
    """

    warnings: list[Cause]
    """
    Faults of a model, which the answer had to do without.
    """

    question_id: str | None
    """
    Its id in the session, if it was asked in one.
    """


class AskedQuestion(TypedDict):
    id: str
    question: str
    asked_at: str
    about: list[About]
    answer: Answer | None
    """
    As it was given. Null once a source that it drew on has been deleted.
    """


class CitationCheck(TypedDict):
    missing: list[Missing]
    stale: list[Stale]


class Claim(TypedDict):
    id: str
    text: str
    page: int
    box: tuple[float, float, float, float] | None
    type: Literal["comparative", "causal", "sota", "efficiency", "observational"]
    origin: str | None
    """
    The rule, or the language model and prompt, that picked it.
    """

    about: list[Thing]
    scope: Scope
    relations: list[ClaimRelation]
    """
    From this claim to older ones.
    """

    verdict: Literal["stands", "beaten", "unchecked"] | None
    """
    Of a claim to the state of the art.
    """

    conflicts: list[Conflict]
    """
    The earlier results that beat it.
    """


class Community(TypedDict):
    id: str
    level: int
    size: int
    """
    How many episodes or documents it holds.
    """

    parent_id: str | None
    title: str | None
    """
    Its summary's. One with a single source has neither.
    """

    summary: Summary | None


class CommunityInFull(TypedDict):
    id: str
    level: int
    size: int
    """
    How many episodes or documents it holds.
    """

    parent_id: str | None
    title: str | None
    """
    Its summary's. One with a single source has neither.
    """

    summary: Summary | None
    children: list[Community]
    """
    The largest first.
    """

    members: list[Member]
    """
    A page of them. At level 1, those of its children.
    """

    next_cursor: str | None


class Document(TypedDict):
    id: str
    filename: str
    status: Literal["queued", "processing", "done", "partial", "failed"]
    stage: str
    """
    The stage that it waits for, is in, or ended at.
    """

    error: Cause | None
    paused: Cause | None
    """
    Why it waits for the operator, if it does.
    """

    warnings: list[StageNotice]
    paper_id: str | None
    title: str | None
    year: int | None
    pages: int | None
    chunks: int | None
    size: int
    sha256: str
    created_at: str
    history: list[Step]
    entry: Entry | None
    """
    What the user's reference manager says of it.
    """

    collections: list[str]
    """
    Beside those of its entry.
    """

    tags: list[str]
    """
    Beside those of its entry.
    """


class Documents(TypedDict):
    items: list[Document]


class LeaderboardRow(TypedDict):
    method: Thing
    value: float
    standing: Literal["proposer", "independent", "quoted"]
    """
    Whose number it is. `quoted` was only copied from elsewhere.
    """

    label: str
    """
    The method as this result's own row names it.
    """

    setting: str | None
    ensemble: bool
    paper_id: str
    result_id: str
    document_id: str
    table: str | None
    page: int
    quote: str
    earlier_version: bool
    """
    Whether a later version of its paper speaks in its place.
    """

    corrected: Number | None
    """
    The erratum's number, which `value` is. `quote` is the old one.
    """

    assumed: list[str]
    """
    What its table does not state, and other tables show.
    """

    other_runs: list[Number]


class Lineage(TypedDict):
    method: Entity
    ancestors: list[LineageStep]
    descendants: list[LineageStep]


class MemorySession(TypedDict):
    id: str
    state: Literal["open", "ended"]
    turns: int
    last_turn_at: str
    ended_at: str | None
    summary: Summary | None
    """
    As of its last end. A session of small talk has none.
    """


class Paper(TypedDict):
    results: list[Result]
    proposes: list[Proposal]
    introduces: list[Role]
    uses: list[Role]
    evaluates_on: list[Role]
    tasks: list[Task]
    id: str
    in_library: bool
    title: str | None
    year: int | None
    date: str | None
    """
    As precise as the paper gives it: 2021, 2021-05 or 2021-05-10.
    """

    venue: str | None
    doi: str | None
    arxiv_id: str | None
    citation_key: str | None
    """
    The user's own, from a reference manager.
    """

    authors: list[Author]
    document_ids: list[str]
    """
    The first is the one that the other fields come from.
    """

    abstract: str | None
    sections: list[Section]
    references: list[Reference]
    claims: list[Claim]
    versions: list[Version]
    """
    The first speaks for the paper.
    """

    corrects: list[str]
    """
    The papers that it is an erratum to.
    """

    corrected_by: list[str]


class RecalledItem(TypedDict):
    n: int
    """
    Its mark in the context.
    """

    kind: Literal["fact", "episode", "chunk", "summary", "intent"]
    text: str
    score: float
    """
    The sum of its `signals`. It compares the items of one reply.
    """

    reasons: list[str]
    """
    Why it was chosen, the strongest reason first.
    """

    signals: dict[str, float]
    """
    What each signal has added to its score.
    """

    id: str | None
    """
    That of the fact, episode, chunk, summary or intent.
    """

    episode_ids: list[str]
    document_id: str | None
    page: int | None
    title: str | None
    speaker: str | None
    occurred_at: str | None
    valid_at: str | None
    """
    A fact's.
    """

    invalid_at: str | None
    """
    When a fact, or all that an episode states, ceased to hold.
    """

    sentences: list[Sentence]
    """
    A summary's, each with its sources.
    """

    is_cut: bool
    """
    Only a part of it was within the budget.
    """


class Grounds(TypedDict):
    """
    What the model is shown besides the message.
    """

    context: str
    tokens: int
    items: list[RecalledItem]
    is_condensed: bool
    turns: int
    """
    How many earlier messages are shown.
    """

    warnings: list[Cause]


class Leaderboard(TypedDict):
    dataset: Thing
    subset: str | None
    split: Literal["train", "dev", "test"] | None
    metric: Thing | None
    results: int
    higher_is_better: bool
    rows: list[LeaderboardRow]
    unranked: list[LeaderboardRow]
    """
    People, oracles, and what seem to be one paper's settings.
    """

    other_boards: list[BoardName]
    """
    The other versions, subsets, splits and metrics.
    """


class Recalled(TypedDict):
    context: str
    """
    The items as one `<memory>` block for a prompt, or empty.
    """

    tokens: int
    items: list[RecalledItem]
    """
    Best first.
    """

    questions: list[str]
    """
    What a model rewrote the query as.
    """

    warnings: list[Cause]


class ChatReply(TypedDict):
    reply: str
    citations: list[Citation]
    model: str | None
    finish_reason: str
    """
    `stop`, `length`, `content_filter`, or `no_model`.
    """

    session_id: str
    message_id: str
    reply_id: str | None
    """
    Null if the reply was not stored.
    """

    kept: Literal["memory", "buffer", "nowhere"]
    """
    Where the message went.
    """

    recalled: Grounds | None
    """
    Null for a repeated reply.
    """

    is_repeat: bool
    """
    It was given before to a message with this id.
    """

    attachments: list[Document]
    warnings: list[Cause]
