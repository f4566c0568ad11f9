"""Processes are killed in the middle of their work, and the graph ends as a clean run's does."""

import json

import psutil
import pytest

from tests.support.library import steps
from tests.support.papers import QUILLNET, numbered_paper
from tests.support.pdfs import simple_pdf
from tests.support.waiting import LIMIT_SECONDS, until


async def test_a_worker_killed_mid_message_ends_as_a_clean_run(system, embedder):
    paragraphs = [
        f"Reading {number} of the sluice gauge was taken by KVRI staff at dawn. " * 12 for number in range(45)
    ]
    paper = simple_pdf("Gauge Readings", [*paragraphs, "The last reading was taken in a snowstorm."])
    system.configure(**embedder.settings())
    await system.start(without=["parser"])
    crashed, clean = await system.workspace("crashed"), await system.workspace("clean")
    parser = await system.spawn("parser")
    embedder.held_words.add("snowstorm")
    document_id = await crashed.upload(paper)
    await until(lambda: embedder.holding)
    readers = psutil.Process(parser.pid).children()
    assert (await system.holdings(crashed))["vectors"] > 0

    parser.kill()
    embedder.held_words.clear()
    await system.spawn("parser")
    await crashed.settle()
    await clean.add(paper)

    assert steps(await crashed.document(document_id), "started").count("parser") == 2
    assert (await crashed.graph(), await system.holdings(crashed)) == (
        await clean.graph(),
        await system.holdings(clean),
    )
    assert readers
    await until(lambda: not any(reader.is_running() and reader.status() != "zombie" for reader in readers))


@pytest.mark.swept
async def test_accepted_work_outlives_its_worker_and_api_and_bad_papers_hold_up_no_others(system, embedder):
    good = {f"{number}.pdf": numbered_paper(number, "Seen at dusk." if number == 5 else "") for number in range(18)}
    system.configure(**embedder.settings())
    await system.start(without=["parser", "query-api"])
    processes = [await system.spawn("parser"), await system.spawn("query-api")]
    library = await system.workspace("crashed")
    embedder.held_words |= {"unanswered", "dusk"}
    silent = await library.upload(numbered_paper(40, "This one goes unanswered."))
    corrupt = await library.upload(QUILLNET[:400], "corrupt.pdf")
    for filename, content in good.items():
        await library.upload(content, filename)
    await until(lambda: embedder.holding >= 2)

    for process in processes:
        process.kill()
        process.wait()
    embedder.held_words.remove("dusk")
    await system.start("parser", "query-api")

    async def only_the_silent_one_is_left():
        statuses = [each["status"] for each in await library.all("/documents")]
        return (statuses.count("done"), statuses.count("failed")) == (18, 1)

    async def restart_parser(stage_timeout):
        await system.stop("parser")
        system.configure(stage_timeout=stage_timeout)
        await system.start("parser")

    # The short limit comes last, since on a busy machine a sound paper would meet it too.
    await until(only_the_silent_one_is_left)
    await restart_parser(stage_timeout=2)
    await library.settle()

    failed = {each["id"]: (each["stage"], each["error"]["code"]) for each in await library.all("/dead-letters")}
    assert failed == {silent: ("parser", "timed_out"), corrupt: ("parser", "truncated_file")}
    assert len(await library.all("/documents", status="done")) == 18

    embedder.held_words.clear()
    await restart_parser(stage_timeout=LIMIT_SECONDS)
    await library.call("POST", f"/documents/{silent}/retry")
    await library.settle()
    assert (await library.document(silent))["status"] == "done"

    clean = await system.workspace("clean")
    for filename, content in good.items():
        await clean.upload(content, filename)
    for document_id in failed:
        await library.delete(document_id)
    await library.settle()
    await clean.settle()
    assert await library.graph() == await clean.graph()


async def test_a_worker_alone_logs_the_request_id_and_serves_metrics(system, tmp_path):
    await system.start(without=["critic"])
    critic = await system.spawn("critic")
    library = await system.workspace("lab")

    files = {"file": ("paper.pdf", QUILLNET)}
    response = await library.request("POST", "/documents", files=files, headers={"X-Request-ID": "trace-me"})
    await library.settle()

    async def is_counted():
        metrics = (await system.http.get(f"{system.health['critic']}/metrics")).text
        return 'citeloom_messages_total{outcome="finished",stage="critic"} 1.0' in metrics

    await until(is_counted)
    critic.terminate()
    await until(lambda: critic.poll() is not None)
    records = [json.loads(line) for line in (tmp_path / "critic.log").read_text().splitlines()]
    (finished,) = [record for record in records if record["event"] == "stage.finished"]
    assert finished["correlation_id"] == response.headers["x-request-id"] == "trace-me"
    assert (finished["source_id"], critic.returncode) == (response.json()["id"], 0)
