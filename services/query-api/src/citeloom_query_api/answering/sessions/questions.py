"""The questions of a session, with their answers."""

from citeloom_common.graph.store import Row
from citeloom_common.stores import Workspace
from citeloom_domain.fields import MAX_NAME_LENGTH
from citeloom_query_api.answering.answers import Answer
from citeloom_query_api.answering.questions.follow_ups import PreviousQuestion
from citeloom_query_api.answering.sessions import store
from citeloom_query_api.answering.sessions.links import Links
from citeloom_query_api.answering.sessions.model import AskedQuestion, SessionKey

# A pronoun may reach back past questions that were about nothing.
QUESTIONS_LOOKED_BACK = 5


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
