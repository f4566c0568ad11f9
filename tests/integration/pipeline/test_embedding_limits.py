"""An embedding endpoint that takes small batches, throttles, and runs out of quota."""

from collections import Counter

import pytest

from tests.support.llm import Refusal, throttled
from tests.support.pdfs import simple_pdf
from tests.support.waiting import until

QUOTA_SPENT = Refusal(429, "You exceeded your current quota.", "insufficient_quota")


@pytest.mark.swept
async def test_a_document_goes_on_where_it_was_stopped_and_no_chunk_is_paid_for_twice(system, embedder):
    def paid():
        return Counter(text for text in embedder.texts if "gauge was taken by" in text)

    def refuse(texts):
        if len(texts) > 10:
            return Refusal(400, "batch size is invalid, it should not be larger than 10.")
        if len(paid()) >= quota:
            return QUOTA_SPENT
        return throttled(0) if len(embedder.requests) % 3 == 0 else None

    embedder.refuse, quota = refuse, 16
    system.configure(max_attempts=1, **embedder.settings())
    await system.start()
    library = await system.workspace("lab")
    paragraphs = [f"Reading {number} of the sluice gauge was taken by staff at dawn. " * 14 for number in range(45)]

    paper = await library.add(simple_pdf("Gauge Readings", paragraphs))
    found = await library.call("POST", "/search", json={"query": "sluice"})
    assert (paper["paused"]["code"], len(paid())) == ("embedding_quota_spent", 16)
    assert [each["code"] for each in found["warnings"]] == ["embedding_quota_spent"]

    async def finished():
        document = await library.document(paper["id"])
        return document["status"] == "done" and document

    quota = 1000
    await until(finished)
    assert (await finished())["chunks"] >= len(paid()) > 32
    assert set(paid().values()) == {1}
