"""What a session holds: its questions with their answers, its insights, and its reading list."""

from pydantic import TypeAdapter

from citeloom_common.graph.store import Row
from citeloom_common.stores import Workspace
from citeloom_domain.fields import MAX_NAME_LENGTH
from citeloom_domain.research.vocabulary import Vocabulary
from citeloom_query_api.answering.answers import MAX_QUESTION_LENGTH, Answer, AnswerFact
from citeloom_query_api.answering.questions.examples import is_asking_word
from citeloom_query_api.answering.questions.follow_ups import PreviousQuestion
from citeloom_query_api.answering.sessions import store
from citeloom_query_api.answering.sessions.links import Links, links_of
from citeloom_query_api.answering.sessions.model import (
    AskedQuestion,
    Insight,
    NewInsight,
    Reading,
    ReadingChange,
    SessionKey,
)
from citeloom_query_api.base.problems import Problem, invalid, not_found
from citeloom_query_api.library.papers.records import find_paper_id
from citeloom_query_api.retrieval.names.library import LibraryIndex
from citeloom_query_api.retrieval.names.unlisted import find_all_names

# A pronoun may reach back past questions that were about nothing.
QUESTIONS_LOOKED_BACK = 5
FACTS = TypeAdapter(list[AnswerFact])


async def remember(workspace: Workspace, key: SessionKey, question: str, answer: Answer, draws_on: list[str]) -> str:
    choices = answer.clarification.choices if answer.clarification else []
    about_ids = [each.id for each in answer.about]
    quoted = [evidence.document_id for fact in answer.facts for evidence in fact.evidence]
    properties = {
        "text": question,
        "intent": answer.intent,
        "about_ids": about_ids,
        "choices": [choice.question for choice in choices],
    }

    async def add(writer: store.SessionWriter) -> str:
        question_id = await writer.put("Question", properties)
        saved = answer.model_copy(update={"question_id": question_id}).model_dump_json()
        await writer.save_copy(question_id, saved, [*quoted, *draws_on], [*about_ids, *(each.id for each in choices)])
        return question_id

    return await store.change_session(workspace.graph, key, add, default_title=question[:MAX_NAME_LENGTH])


async def previous_question(workspace: Workspace, key: SessionKey) -> PreviousQuestion | None:
    rows = await store.read_items(
        workspace.graph, key.node_id, "Question", newest_first=True, limit=QUESTIONS_LOOKED_BACK
    )
    items = [row["item"] for row in rows]
    about_ids: list[str] = next((item["about_ids"] for item in items if item["about_ids"]), [])
    return PreviousQuestion(items[0]["intent"], about_ids, items[0]["choices"]) if items else None


def asked_question(row: Row, links: Links) -> AskedQuestion:
    item = row["item"]
    return AskedQuestion(
        id=item["id"],
        question=item["text"],
        asked_at=item["created_at"],
        about=links.about(item["about_ids"]),
        answer=Answer.model_validate_json(row["saved"]) if row["saved"] else None,
    )


async def save_insight(workspace: Workspace, key: SessionKey, new: NewInsight, vocabulary: Vocabulary) -> str:
    """What a user has chosen to keep: their own words, some facts of an answer, or both."""
    answer = await _answer_to(workspace, key, new.question_id) if new.question_id else None
    facts = _chosen(answer, new.facts) if answer else []
    if not (facts or new.text):
        raise invalid("No fact of that answer is there to save, so give a text.")
    known = await Links.resolve(workspace, new.about)
    if unknown := [each for each in new.about if each not in known.nodes]:
        raise invalid(f"about: {unknown[0]} is no entity or paper of this workspace.")
    asked = [each.id for each in answer.about] if answer else []
    named = await _named_in([new.text or "", *(fact.text for fact in facts)], workspace, vocabulary)
    about_ids = list(dict.fromkeys([*new.about, *asked, *named]))

    async def add(writer: store.SessionWriter) -> str:
        insight_id = await writer.put("Insight", {"text": new.text, "about_ids": about_ids, "has_facts": bool(facts)})
        if facts:
            quoted = (evidence.document_id for fact in facts for evidence in fact.evidence)
            await writer.save_copy(insight_id, FACTS.dump_json(facts).decode(), quoted, asked)
        return insight_id

    return await store.change_session(workspace.graph, key, add)


async def _answer_to(workspace: Workspace, key: SessionKey, question_id: str) -> Answer:
    rows = await store.read_items(workspace.graph, key.node_id, "Question", id=question_id)
    if not rows:
        raise not_found("question")
    if not rows[0]["saved"]:
        raise Problem(409, "answer_erased", "That answer went with a source that was deleted. Ask again.")
    return Answer.model_validate_json(rows[0]["saved"])


def _chosen(answer: Answer, numbers: list[int] | None) -> list[AnswerFact]:
    """A fact with no evidence is the user's own earlier note, which is saved already."""
    if unknown := set(numbers or ()) - {fact.n for fact in answer.facts}:
        raise invalid(f"facts: that answer has no fact {min(unknown)}.")
    chosen = (fact for fact in answer.facts if fact.evidence and (numbers is None or fact.n in numbers))
    return [fact.model_copy(update={"queries": []}) for fact in chosen]


async def _named_in(texts: list[str], workspace: Workspace, vocabulary: Vocabulary) -> list[str]:
    """A name with several meanings links to none. Only the start of a long text is looked up."""
    text = "\n".join(texts)[: 2 * MAX_QUESTION_LENGTH]
    names = await find_all_names(text, await LibraryIndex.open(workspace, is_asking_word), vocabulary)
    return [name.meanings[0].id for name in names if len(name.meanings) == 1]


def insight_of(row: Row, links: Links) -> Insight:
    item = row["item"]
    return Insight(
        id=item["id"],
        session_id=item["session_id"],
        created_at=item["created_at"],
        text=item.get("text"),
        facts=FACTS.validate_json(row["saved"] or "[]"),
        facts_erased=item["has_facts"] and not row["saved"],
        about=links.about(item["about_ids"]),
    )


def reading_of(row: Row, links: Links) -> Reading:
    item = row["item"]
    (paper_id,) = item["about_ids"]
    paper = links.nodes.get(paper_id, {})
    return Reading(
        id=item["id"],
        session_id=item["session_id"],
        paper_id=paper.get("id", paper_id),
        title=paper.get("name"),
        in_library=bool(paper.get("in_library")),
        note=item.get("note"),
        read=item["read"],
        added_at=item["created_at"],
    )


async def entries_for(workspace: Workspace, key: SessionKey, paper_id: str) -> list[Reading]:
    """There are two where two papers on the list have turned out to be one."""
    rows = await store.read_items(workspace.graph, key.node_id, "Reading")
    links, current = await links_of(workspace, rows), await find_paper_id(workspace, paper_id) or paper_id
    return [entry for row in rows if (entry := reading_of(row, links)).paper_id == current]


async def put_on_list(workspace: Workspace, key: SessionKey, paper_id: str, change: ReadingChange) -> None:
    """It may be a work that the library only cites. For one that is listed already, only the given fields change."""
    known = next(iter(await entries_for(workspace, key, paper_id)), None)
    if not known and len(await store.read_items(workspace.graph, key.node_id, "Reading")) >= store.MAX_ITEMS_READ:
        detail = f"A session's reading list holds {store.MAX_ITEMS_READ} papers at most."
        raise Problem(409, "reading_list_full", detail)
    properties = change.model_dump(exclude_unset=known is not None) | {"about_ids": [paper_id]}
    await store.change_session(
        workspace.graph, key, lambda writer: writer.put("Reading", properties, known.id if known else None)
    )
