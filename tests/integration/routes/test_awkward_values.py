"""Values that a route once failed on, or took for something else."""

import base64

from tests.support.library import assert_problem
from tests.support.memory import Memory


async def test_a_time_may_have_an_offset_that_neo4j_refuses(library):
    ilse, early, late = Memory(library, "ilse"), "2021-05-10T10:00:00+23:00", "2022-05-10T10:00:00-23:00"

    assert await ilse.all("/summaries", since=early, until=late) == []
    await ilse.say("I have worked at Saltings since yesterday.", early)
    (fact,) = await ilse.facts(origin="user", valid_at=late)
    await ilse.call("PATCH", f"/facts/{fact['id']}", {"valid_at": early, "invalid_at": late})

    (fact,) = await ilse.facts(origin="user", all_times=True)
    assert (fact["valid_at"], fact["invalid_at"]) == ("2021-05-09T11:00:00Z", "2022-05-11T09:00:00Z")
    asked = {"user_id": "ilse", "query": "Where did I work last year?", "asked_at": late}
    assert "Saltings" in (await library.call("POST", "/recall", json=asked))["context"]


async def test_an_attachment_is_exact_base64_in_one_line_or_several(library):
    def turn(content):
        return {"user_id": "ilse", "message": "Read this.", "attachments": [{"filename": "a.txt", "content": content}]}

    for content in ("not base64!!", "!!!!", "RWVscy4=RWVscy4=", "RWVscy4", "_-_-RWVs", "data:text/plain;base64,RWVs"):
        refused = await library.request("POST", "/chat", json=turn(content))
        assert_problem(refused, 422, "invalid_request")
        assert "attachments.0.content" in refused.text
    assert await library.all("/documents") == await library.all("/memory/users") == []

    text = b"Eels cross the wet grass at night. " * 5
    (document,) = (await library.call("POST", "/chat", json=turn(base64.encodebytes(text).decode())))["attachments"]
    assert (await library.request("GET", f"/documents/{document['id']}/file")).content == text
