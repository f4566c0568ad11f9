import asyncio

import pytest
from prometheus_client import REGISTRY
from structlog.testing import capture_logs

from citeloom_common.errors import BadReply, CapReached
from citeloom_common.llm.models import CallContext, open_models
from citeloom_common.llm.prompts import Prompt
from citeloom_common.llm.usage import SourceUsage, read_usage, set_token_cap, source_usage_rows
from citeloom_common.records.evidence import delete_some_copies
from citeloom_common.stores import open_stores
from tests.support.llm import OUT_OF_BUDGET, in_turn
from tests.support.prompts import ENTITIES, NOTE, PEAT, Entities
from tests.support.waiting import until

TOTALS = {"calls", "input_tokens", "output_tokens"}


async def totals(lab):
    return (await read_usage(lab.graph)).model_dump(include=TOTALS)


async def by_source(lab):
    """Read in pages of one."""
    found, after = [], [""]
    while rows := await source_usage_rows(lab.graph, after=after, limit=1):
        found.append(SourceUsage.model_validate(rows[0]))
        after = rows[0]["sort_key"]
    return found


async def replies(system):
    return await system.cypher("MATCH (r:ModelReply) RETURN r.model AS model, r.prompt AS prompt, r.reply AS reply")


async def erase(system, lab, source_id):
    await system.cypher("MATCH (d:Document {id: $id}) SET d.topic = 'source.deleted'", id=source_id)
    while await lab.graph.atomically(lambda transaction: delete_some_copies(transaction, source_id)):
        pass


async def test_a_reply_is_paid_for_once_for_each_workspace_model_prompt_and_data(model, connect, workspace):
    models, lab, other = await connect(), await workspace(), await workspace("other")
    call_context = CallContext(lab, "extractor", "doc_a")

    together = await asyncio.gather(*(models.complete(ENTITIES, NOTE, call_context) for _ in range(3)))
    elsewhere = await (await connect()).complete(ENTITIES, NOTE, call_context)

    assert [reply.cached for reply in (*together, elsewhere)] == [False, True, True, True]
    assert (elsewhere.value.model_dump(), elsewhere.model, elsewhere.prompt) == (PEAT, "scripted", ENTITIES.version)
    assert await totals(lab) == model.usage()

    await models.complete(ENTITIES, NOTE, CallContext(other, "extractor", "doc_a"))
    await models.complete(ENTITIES, {"text": "Another note."}, call_context)
    await models.complete(Prompt("entities", "Other words.", Entities), NOTE, call_context)
    await (await connect(llm_model="larger")).complete(ENTITIES, NOTE, call_context)

    assert len(model.requests) == 5
    assert ((await totals(lab))["calls"], (await totals(other))["calls"]) == (4, 1)


async def test_only_a_usable_reply_is_kept_and_failed_attempts_are_counted(system, model, connect, workspace):
    models, lab = await connect(), await workspace()
    call_context = CallContext(lab, "extractor", "doc_a")
    model.answer = in_turn(OUT_OF_BUDGET)
    with pytest.raises(BadReply):
        await models.complete(ENTITIES, NOTE, call_context)
    assert await replies(system) == []

    model.answer = in_turn('<think>Captain Verrow?</think>{"entities": []}', PEAT)
    assert not (await models.complete(ENTITIES, NOTE, call_context)).cached
    assert await replies(system) == [{"model": "scripted", "prompt": ENTITIES.version, "reply": '{"entities":[]}'}]

    def not_empty(value):
        if not value.entities:
            raise ValueError("it is empty")

    assert (await models.complete(ENTITIES, NOTE, call_context, check=not_empty)).value.model_dump() == PEAT
    assert await totals(lab) == model.usage()
    assert model.usage()["calls"] == 5


async def test_usage_by_source_and_stage_is_the_servers_own_count(model, connect, workspace):
    def counted():
        labels = {"stage": "linker", "model": "small", "direction": "input"}
        return REGISTRY.get_sample_value("citeloom_llm_tokens_total", labels) or 0

    workers, lab, before = [await connect(auxiliary_model="small") for _ in range(2)], await workspace(), counted()
    work = [(source, stage, n) for source in ("doc_a", "doc_b") for stage in ("extractor", "linker") for n in range(3)]

    await asyncio.gather(
        *(
            workers[n % 2].complete(
                ENTITIES, {"for": [source, stage], "text": "peat " * n}, CallContext(lab, stage, source)
            )
            for source, stage, n in work
        ),
        workers[0].complete(
            Prompt("ask", "Answer.", Entities, tier="main"), NOTE, CallContext(lab, "ask", urgent=True)
        ),
    )

    rows = await by_source(lab)
    assert [row.source_id for row in rows] == ["doc_a", "doc_a", "doc_b", "doc_b"]
    for row in rows:
        sent = [request.usage for request in model.requests if request.data.get("for") == [row.source_id, row.stage]]
        assert (row.calls, row.input_tokens) == (3, sum(usage["prompt_tokens"] for usage in sent))
    stages = (await read_usage(lab.graph)).stages
    assert [(each.stage, each.model, each.calls) for each in stages] == [
        ("ask", "scripted", 1),
        ("extractor", "small", 6),
        ("linker", "small", 6),
    ]
    assert await totals(lab) == model.usage()
    assert counted() - before == stages[-1].input_tokens


async def test_work_stops_at_the_cap_and_goes_on_with_nothing_repeated(model, connect, workspace):
    chunks = [{"text": f"Note {n} on peat drainage. " * 10} for n in range(9)]
    cap = sum(ENTITIES.estimate(chunk).total for chunk in chunks) // 3
    models, lab = await connect(llm_token_cap=cap), await workspace()

    async def read_all(lab):
        for chunk in chunks:
            await models.complete(ENTITIES, chunk, CallContext(lab, "extractor", "doc_a"))

    with pytest.raises(CapReached, match="citeloom usage --cap N") as stopped:
        await read_all(lab)

    spent = [request.usage["total_tokens"] for request in model.requests]
    assert sum(spent[:-1]) < cap <= sum(spent)
    assert not any(map(str.isdigit, stopped.value.message))
    assert (await models.complete(ENTITIES, chunks[0], CallContext(lab, "extractor", "doc_a"))).cached

    await set_token_cap(lab.graph, cap * 10)
    await read_all(lab)

    assert [request.data for request in model.requests] == chunks
    assert (await read_usage(lab.graph, cap)).token_cap == cap * 10
    await set_token_cap(lab.graph, None)
    assert (await read_usage(lab.graph, cap)).token_cap == cap
    other = await workspace("other")
    await models.complete(ENTITIES, NOTE, CallContext(other, "ask"))
    await set_token_cap(other.graph, 0)
    with pytest.raises(CapReached):
        await read_all(other)


async def test_a_reply_goes_with_any_source_that_it_draws_on_and_the_total_stays(system, model, connect, workspace):
    models, lab = await connect(), await workspace(sources=("doc_a", "doc_b", "doc_c"))
    await models.complete(ENTITIES, {"text": "in both"}, CallContext(lab, "extractor", "doc_a"))
    assert (await models.complete(ENTITIES, {"text": "in both"}, CallContext(lab, "extractor", "doc_b"))).cached
    await models.complete(ENTITIES, {"text": "a pair"}, CallContext(lab, "critic", "doc_c", draws_on=["doc_b"]))
    await models.complete(ENTITIES, {"text": "its own"}, CallContext(lab, "extractor", "doc_b"))
    await models.complete(ENTITIES, NOTE, CallContext(lab, "extractor", "doc_a"))

    await erase(system, lab, "doc_b")

    assert len(await replies(system)) == 1
    assert (await models.complete(ENTITIES, NOTE, CallContext(lab, "extractor", "doc_a"))).cached
    assert [row.source_id for row in await by_source(lab)] == ["doc_a", "doc_c"]
    assert await totals(lab) == model.usage()


async def test_nothing_is_tied_to_a_follow_up_job(system, model, connect, workspace):
    models, lab = await connect(), await workspace(sources=("doc_a", "job_relink_1"))

    await models.complete(ENTITIES, NOTE, CallContext(lab, "linker", "job_relink_1", draws_on=["doc_a"]))

    assert await system.cypher("MATCH ()-[:DRAWS_ON]->(source) RETURN source.id AS id") == [{"id": "doc_a"}]
    assert (await by_source(lab), await totals(lab)) == ([], model.usage())


async def test_a_reply_that_comes_after_an_erasure_is_not_kept(system, model, connect, workspace):
    models, lab, doomed = await connect(), await workspace(), await workspace("doomed")
    await models.complete(ENTITIES, {"text": "first"}, CallContext(doomed, "ask"))
    model.held_words.add("drained")
    call_contexts = [CallContext(lab, "extractor", "doc_a"), CallContext(doomed, "ask")]
    late = asyncio.gather(*(models.complete(ENTITIES, NOTE, call_context) for call_context in call_contexts))
    await until(lambda: model.holding == 2)

    await erase(system, lab, "doc_a")
    await system.cypher("MATCH (n) WHERE 'doomed' IN [n.workspace, n.name] DETACH DELETE n")
    model.held_words.clear()
    await late

    assert (await replies(system), await by_source(lab), (await totals(lab))["calls"]) == ([], [], 1)
    assert await system.cypher("MATCH (n {workspace: 'doomed'}) RETURN n") == []


async def test_a_request_that_was_sent_is_kept_when_its_caller_is_cancelled(model, connect, workspace):
    models, lab = await connect(), await workspace()
    call_context = CallContext(lab, "extractor", "doc_a")
    model.held_words.add("drained")
    sent = asyncio.create_task(models.complete(ENTITIES, NOTE, call_context))
    await until(lambda: model.holding)
    unsent = asyncio.create_task(models.complete(ENTITIES, {"text": "behind it"}, call_context))
    await asyncio.sleep(0)

    sent.cancel()
    unsent.cancel()
    await asyncio.wait([sent, unsent])
    model.held_words.clear()

    assert (await models.complete(ENTITIES, NOTE, call_context)).cached
    assert [request.data for request in model.requests] == [NOTE]
    assert await totals(lab) == model.usage()


@pytest.mark.outage
async def test_a_reply_that_is_paid_for_waits_out_an_outage(system, model, workspace):
    lab, settings = await workspace(), system.settings(**model.settings())
    model.held_words.add("drained")
    async with open_stores(settings) as stores, open_models(settings, stores) as models:
        call_context = CallContext(stores.workspace(lab.name), "extractor", "doc_a")
        call = asyncio.create_task(models.complete(ENTITIES, NOTE, call_context))
        await until(lambda: model.holding)

        await system.cut("neo4j")
        with capture_logs() as logs:
            model.held_words.clear()
            await until(lambda: call.done() or any(each["event"] == "store.awaited" for each in logs))
        await system.restore("neo4j")

        assert (await call).value.model_dump() == PEAT
    assert (len(model.requests), len(await replies(system)), await totals(lab)) == (1, 1, model.usage())
