"""Carries the deletion or the correction of a fact to the texts that state it, and to what was made of them.

Call it under the owner's lock. Doing it again changes nothing, so the extractor does it after each extraction.
"""

import json
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from citeloom_common.bus.events import Topic
from citeloom_common.graph.store import Row, Transaction, queries_beside
from citeloom_common.jobs.job import Job
from citeloom_common.records.erasure import note_lost_words, withdraw_support
from citeloom_domain.grouping import batches
from citeloom_domain.memory import keys, withholding
from citeloom_domain.memory.assertions import Assertion, corrected, tombstone
from citeloom_domain.memory.withholding import FactTerms, TextQuote
from citeloom_domain.text.terms import terms

QUERIES = queries_beside(__file__)
EPISODES_PER_JOB = 100
# Takes a topic, dirty keys and the job's other properties.
AddJob = Callable[..., Awaitable[Job]]


class _Revised(NamedTuple):
    """An assertion that the user has deleted, or whose words they have corrected."""

    id: str
    source_id: str
    quote: TextQuote
    # What a reply would repeat. A correction that keeps the value outdates no reply.
    echoed: list[FactTerms]
    # None if it is deleted.
    wording: str | None


@dataclass
class Revision:
    transaction: Transaction
    owner: str
    # Episodes, documents and replies, by id.
    _texts: dict[str, Row] = field(default_factory=dict)
    # The sentences that each has lost in this revision, whether withheld or outdated.
    _lost: defaultdict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    _reindexed: list[str] = field(default_factory=list)
    _deleted: list[FactTerms] = field(default_factory=list)

    async def apply(self, assertion_ids: Iterable[str], reply_ids: Sequence[str] | None = None) -> None:
        """Echoes are looked for in `reply_ids`, or by default in all of the user's replies."""
        sources = await self.transaction.rows(QUERIES["read_sources"], ids=sorted(set(assertion_ids)))
        self._texts |= {row["source"]["id"]: row["source"] for row in sources}
        revised = [each for row in sources for each in _revised(row["source"], row["assertions"])]
        places = [*((each.source_id, each.quote, each) for each in revised), *await self._echoes(revised, reply_ids)]
        self._deleted += [fact for each in revised if each.wording is None for fact in each.echoed]
        withheld: dict[str, list[TextQuote]] = defaultdict(list)
        for text_id, quote, each in places:
            if each.wording is None:
                withheld[text_id] += [quote] if quote.words.strip() else []
        await self._withhold(withheld)
        await self._mark_outdated([place for place in places if place[2].wording])
        if deleted := [each for row in sources for each in row["assertions"] if each["is_deleted"]]:
            rows = [
                {"id": each["id"], **tombstone(each["assertion_json"], each["correction_json"])} for each in deleted
            ]
            await self.transaction.rows(QUERIES["write_tombstones"], rows=rows)

    async def withhold_again(self, episodes: Iterable[Row]) -> None:
        """A new extraction restores the quotes and names of withheld sentences, so they are withheld once more."""
        texts = {each["id"]: each for each in episodes if each["withheld_json"]}
        self._texts |= texts
        await self._withhold({text_id: [] for text_id in texts})

    async def withhold_in_document(self, document_id: str, quotes: Iterable[TextQuote]) -> None:
        """`quotes` are all its withheld sentences. Its file and its parse stay whole."""
        withheld = sorted(set(quotes))
        extents = [list(each.extent) for each in withheld]
        row = {"id": document_id, "extents": extents, "properties": {"withheld_json": json.dumps(withheld)}}
        await self.transaction.rows(QUERIES["withhold"], rows=[row])
        chunks = await self.transaction.rows(QUERIES["read_chunks"], id=document_id, extents=extents)
        rows = [chunk | {"text": withholding.blanked(chunk["text"], extents, chunk["start"])} for chunk in chunks]
        if rows != chunks:
            await self.transaction.rows(QUERIES["write_chunks"], rows=rows)
            self._lost[document_id] += [each.words for each in withheld]

    async def finish(self, add_job: AddJob, dirty_keys: Iterable[str] = ()) -> None:
        """Deletes the copies of the lost sentences, and adds the jobs that index and derive the rest again."""
        copies = await self._delete_copies() if self._lost else []
        if marked := [*dirty_keys, *(key for each in copies for key in each["dirty_keys"])]:
            await add_job(Topic.EPISODES_READ, marked, erased_ids=[each["id"] for each in copies] or None)
        for ids in map(list, batches(self._reindexed, EPISODES_PER_JOB)):
            job = await add_job(Topic.EPISODES_ADDED, (), episode_ids=ids, erased_ids=ids)
            await self.transaction.rows(QUERIES["hand_to_parser"], ids=ids, job_id=job.id, generation=job.generation)

    async def _echoes(
        self, revised: list[_Revised], ids: Sequence[str] | None
    ) -> list[tuple[str, TextQuote, _Revised]]:
        prefixes = sorted({prefix for each in revised for fact in each.echoed for prefix in fact.prefixes})
        if not prefixes or self.owner == keys.LIBRARY:
            return []
        whose = {"user": self.owner, "turn_prefix": keys.turn_prefix(self.owner)}
        rows = await self.transaction.rows(QUERIES["read_replies"], ids=ids, prefixes=prefixes, **whose)
        self._texts |= {row["reply"]["id"]: row["reply"] for row in rows}
        return list(_echoes_in(rows, revised))

    async def _withhold(self, quotes: dict[str, list[TextQuote]]) -> None:
        rows = []
        for text_id, new in quotes.items():
            text = self._texts[text_id]
            withheld = [*withholding.stored_quotes(text["withheld_json"]), *new]
            if text["original"] is None:
                await self.withhold_in_document(text_id, withheld)
            else:
                rows.append(_withheld_row(text, withheld))
        for text_id in (await self.transaction.one(QUERIES["withhold"], rows=rows))["ids"] if rows else ():
            self._lost[text_id] += [each.words for each in quotes[text_id]]
            self._reindexed += [text_id] if _is_episode(text_id) and text_id not in self._reindexed else []

    async def _mark_outdated(self, places: list[tuple[str, TextQuote, _Revised]]) -> None:
        rows = []
        for text_id, quote, each in places:
            mark = {"source_id": text_id, "words": quote.words, "assertion_id": each.id, "wording": each.wording}
            for holder_id, offset in await self._holders(text_id, quote):
                start, end = (place - offset for place in quote.extent)
                rows.append(mark | {"text_id": holder_id, "start": start, "end": end})
        for row in (await self.transaction.one(QUERIES["mark_outdated"], rows=rows))["rows"] if rows else ():
            self._lost[row["source_id"]].append(row["words"])

    async def _holders(self, text_id: str, quote: TextQuote) -> list[tuple[str, int]]:
        """The nodes that hold a sentence, each with its offset. A document's are its chunks."""
        if self._texts[text_id]["original"] is not None:
            return [(text_id, 0)]
        chunks = await self.transaction.rows(QUERIES["read_chunks"], id=text_id, extents=[list(quote.extent)])
        return [(chunk["id"], chunk["start"]) for chunk in chunks]

    async def _delete_copies(self) -> list[Row]:
        copies = await self.transaction.rows(QUERIES["read_copies"], ids=sorted(self._lost))
        doomed = list({each["id"]: each for each in copies if self._may_repeat(each)}.values())
        ids, episode_ids = [each["id"] for each in doomed], sorted(filter(_is_episode, self._lost))
        await note_lost_words(self.transaction, episode_ids, ids)
        await withdraw_support(self.transaction, episode_ids)
        owner_id = keys.owner_id(self.owner)
        await self.transaction.rows(QUERIES["delete_copies"], owner_id=owner_id, ids=ids, episode_ids=episode_ids)
        return doomed

    def _may_repeat(self, copy: Row) -> bool:
        """A summary can be rewritten, so it always goes. What the user set or saved goes only if it has the words."""
        if "Summary" in copy["labels"]:
            return True
        if "Intent" in copy["labels"]:
            return any(set(terms(copy["words"])) <= set(terms(lost)) for lost in self._lost[copy["source_id"]])
        # A saved answer is JSON, in which a line break would join the next word.
        return any(fact.is_named_in(copy["words"].replace("\\n", " ")) for fact in self._deleted)


def _is_episode(node_id: str) -> bool:
    return node_id.startswith(keys.EPISODE_PREFIX)


def _revised(source: Row, assertions: list[Row]) -> Iterator[_Revised]:
    for row in assertions:
        said = Assertion.model_validate_json(row["assertion_json"])
        now, correction = corrected(row["assertion_json"], row["correction_json"])
        quote = TextQuote(said.start, source["original"][said.start : said.end] if source["original"] else row["quote"])
        if row["is_deleted"]:
            yield _Revised(row["id"], source["id"], quote, list({FactTerms.of(said), FactTerms.of(now)}), None)
        elif correction and (wording := correction.wording_for(said)):
            yield _Revised(row["id"], source["id"], quote, [FactTerms.of(said)] if correction.object else [], wording)


def _echoes_in(replies: list[Row], revised: list[_Revised]) -> Iterator[tuple[str, TextQuote, _Revised]]:
    """Deleting an entity may delete thousands of facts, so a reply meets only those with which it shares a term."""
    facts = [(fact, each) for each in revised for fact in each.echoed]
    by_term = defaultdict(list)
    for number, (fact, _) in enumerate(facts):
        for term in fact.object:
            by_term[term].append(number)
    for row in replies:
        reply = row["reply"]
        for number in sorted({number for term in terms(reply["text"]) for number in by_term.get(term, ())}):
            fact, each = facts[number]
            is_tied = each.source_id in row["tied_ids"]
            for quote in withholding.echoes_in(reply["text"], row["question"], fact, is_tied=is_tied):
                # A sentence that lacks the old value is not outdated, however it is tied.
                if each.wording is None or fact.is_named_in(quote.words):
                    yield reply["id"], quote, each


def _withheld_row(text: Row, quotes: list[TextQuote]) -> Row:
    properties = withholding.withheld_properties(text["original"], quotes)
    if text["names_json"]:
        names = [each for each in json.loads(text["names_json"]) if each["name"] in properties["text"]]
        properties["names_json"] = json.dumps(names)
    extents = [list(each.extent) for each in withholding.stored_quotes(properties["withheld_json"])]
    return {"id": text["id"], "properties": properties, "extents": extents}
