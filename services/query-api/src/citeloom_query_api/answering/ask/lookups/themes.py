"""Global questions, which summaries answer: the themes of a library, or a briefing on one matter."""

from collections.abc import Iterator, Sequence

from citeloom_domain.memory.summaries import SummarySentence
from citeloom_query_api.answering.answers import Said
from citeloom_query_api.answering.ask.lookups.draft import (
    Draft,
    Finding,
    LookupContext,
    Pointer,
    lacking,
    listed,
    quoted,
)
from citeloom_query_api.answering.ask.lookups.sentences import sentences as search_sentences
from citeloom_query_api.answering.questions.examples import is_asking_word
from citeloom_query_api.answering.questions.parser import Question
from citeloom_query_api.retrieval.model import RecalledItem
from citeloom_query_api.retrieval.query.cues import as_global_query
from citeloom_query_api.retrieval.recall import recall
from citeloom_query_api.retrieval.retrievers.summaries import MOST_THEMES
from citeloom_query_api.retrieval.scope import RetrievalScope

THEMES = "themes"
# Far more than an answer can show.
TOKEN_BUDGET = 20_000
SENTENCE_SHOWN = 220
# Of the query's words, for an episode that no summary quotes to be part of a briefing.
LEAST_KEYWORDS = 0.5
NO_SUMMARIES = "No summary covers that. Summaries are written soon after their sources are added."


def is_global(question: Question, text: str) -> bool:
    """Not "Summarise Quillnet" or "Summarise the disagreements", which have lookups of their own."""
    asked = as_global_query(text)
    if asked is None or question.subjects:
        return False
    return asked.is_overview or not all(map(is_asking_word, asked.topic))


async def themes(question: Question, context: LookupContext) -> Draft:
    recalled = await recall(
        context.server, RetrievalScope(context.workspace, context.user_id), question.text, TOKEN_BUDGET
    )
    summaries = [item for item in recalled.items if item.kind == "summary"]
    if (asked := as_global_query(question.text)) and asked.is_overview:
        findings = list(_overview(summaries))
    else:
        findings = [_finding(each.text, [each]) for item in summaries for each in item.sentences]
        findings += _further_episodes(recalled.items, findings)
        findings += await _further_passages(question, context, findings)
    if not findings:
        return lacking(NO_SUMMARIES)
    return Draft(findings, draws_on=recalled.source_ids, warnings=recalled.warnings)


def _overview(summaries: Sequence[RecalledItem]) -> Iterator[Finding]:
    """The first line names them all, since the answer may have no room for a sentence on each."""
    if summaries:
        titles = listed((f"“{each.title}”" for each in summaries), MOST_THEMES)
        yield _finding(f"The main themes are {titles}.", [each.sentences[0] for each in summaries])
    for item in summaries:
        yield _finding(f"{item.title}: {quoted(item.sentences[0].text, SENTENCE_SHOWN)}", item.sentences[:1])


def _finding(text: str, sentences: Sequence[SummarySentence]) -> Finding:
    sources = [source for each in sentences for source in each.sources]
    pointers = [Pointer(None, each.document_id, None, each.page, each.quote) for each in sources if each.document_id]
    return Finding(text, pointers, said=[Said.model_validate(dict(each)) for each in sources if each.episode_id])


def _further_episodes(items: Sequence[RecalledItem], findings: Sequence[Finding]) -> Iterator[Finding]:
    """A summary has a few sentences, and "all the campaigns" must miss none."""
    shown = {said.episode_id for finding in findings for said in finding.said}
    best = max((item.signals.get("keywords", 0.0) for item in items), default=0.0)
    for item in (each for each in items if each.kind == "episode" and each.id not in shown):
        if best and item.signals.get("keywords", 0.0) >= LEAST_KEYWORDS * best and "assistant" not in item.signals:
            said = Said(episode_id=item.episode_ids[0], quote=item.text, speaker=item.speaker, said_at=item.occurred_at)
            yield Finding(quoted(item.text, SENTENCE_SHOWN), [], said=[said])


async def _further_passages(question: Question, context: LookupContext, findings: Sequence[Finding]) -> list[Finding]:
    """Likewise for a matter of the library."""
    quotes = [" ".join(pointer.quote.split()) for each in findings for pointer in each.pointers if pointer.quote]
    found = (await search_sentences(question, context)).findings if quotes else []
    return [each for each in found if not any(quote in each.text for quote in quotes)]
