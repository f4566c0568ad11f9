import asyncio

import pytest

from citeloom_common.settings import MEGABYTE
from citeloom_query_api.library.documents.uploads import clean_filename
from tests.support.library import assert_problem
from tests.support.papers import FENBENCH, QUILLNET


async def post(library, files):
    return await library.request("POST", "/documents", files=files)


@pytest.mark.shared
async def test_the_same_bytes_are_one_document_even_when_they_arrive_together(system, library):
    responses = await asyncio.gather(*(post(library, {"file": (f"{n}.pdf", QUILLNET)}) for n in range(6)))
    await library.settle()

    assert sorted(response.status_code for response in responses) == [200] * 5 + [202]
    assert len({response.json()["id"] for response in responses}) == 1
    assert (await system.holdings(library))["files"] == 2  # The original and its parse.


async def test_many_files_give_a_list_in_their_order(library):
    several = await post(library, [("file", ("a.pdf", QUILLNET)), ("file", ("b.pdf", FENBENCH))])
    list_of_one = await post(library, [("files", ("again.pdf", QUILLNET))])

    assert (several.status_code, [item["filename"] for item in several.json()["items"]]) == (202, ["a.pdf", "b.pdf"])
    assert (list_of_one.status_code, [item["filename"] for item in list_of_one.json()["items"]]) == (200, ["a.pdf"])


async def test_lists_come_in_pages_in_the_order_of_upload(library):
    ids = [await library.upload(f"Note number {number}.", f"{number}.txt") for number in range(5)]

    assert [document["id"] for document in await library.all("/documents", limit=2)] == ids
    assert_problem(await library.request("GET", "/documents?cursor=nonsense"), 422, "invalid_cursor")
    assert_problem(await library.request("GET", "/documents?limit=0"), 422, "invalid_request")


async def test_a_request_without_a_file_is_told_how_to_send_one(library):
    assert_problem(await library.request("POST", "/documents", content=QUILLNET), 415, "not_multipart")
    assert_problem(await post(library, {"pdf": ("a.pdf", QUILLNET)}), 422, "invalid_request")
    garbled = {"content": b"--x\r\nnonsense", "headers": {"Content-Type": "multipart/form-data; boundary=x"}}
    assert_problem(await library.request("POST", "/documents", **garbled), 422, "invalid_request")
    assert await library.all("/documents") == []


async def test_a_form_that_would_lose_one_of_its_files_is_refused_whole(library):
    part = '--x\r\nContent-Disposition: form-data; name="file"{}\r\n\r\n{}'
    whole = part.format('; filename="a.txt"', "Herons fish.\r\n")
    cut_off, path_as_text = part.format('; filename="b.txt"', "Eels sw"), part.format("", "b.txt\r\n--x--\r\n")

    for second in (cut_off, path_as_text):
        form = {"content": whole + second, "headers": {"Content-Type": "multipart/form-data; boundary=x"}}
        assert_problem(await library.request("POST", "/documents", **form), 422, "invalid_request")
    assert await library.all("/documents") == []


async def test_an_upload_past_the_limit_is_refused_before_it_is_read(system):
    system.configure(max_upload_mb=2)
    await system.start("query-api", "vectors")
    library = await system.workspace("lab")
    form = "Content-Type: multipart/form-data; boundary=x"

    reader, writer = await asyncio.open_connection("127.0.0.1", system.settings().port)
    writer.write(f"POST {library.base}/documents HTTP/1.1\r\nHost: localhost\r\n{form}\r\n".encode())
    writer.write(b"Content-Length: 9000000000\r\n\r\n")
    assert b" 413 " in await reader.readline()
    writer.close()

    async def of_unstated_length():
        yield b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.txt"\r\n\r\n'
        for _ in range(3):
            yield b"a" * MEGABYTE

    headers = dict([form.split(": ")])
    assert_problem(
        await library.request("POST", "/documents", content=of_unstated_length(), headers=headers),
        413,
        "file_too_large",
    )
    assert_problem(await post(library, {"file": ("a.txt", b"a" * (2 * MEGABYTE + 1))}), 413, "file_too_large")
    assert (await post(library, {"file": ("a.txt", b"a" * 2 * MEGABYTE)})).status_code == 202
    assert_problem(
        await library.request("POST", "/search", json={"query": "a" * 2 * MEGABYTE}), 413, "request_too_large"
    )


async def test_a_file_comes_back_whole_and_its_name_stays_text(library):
    page = b"<html><script>alert(1)</script></html>"
    document_id = await library.upload(page, "O'Dwyer `résumé` 研究; x=1.txt")

    response = await library.request("GET", f"/documents/{document_id}/file")

    assert (response.content, response.headers["content-type"]) == (page, "application/octet-stream")
    assert response.headers["content-disposition"].startswith("attachment; filename*=UTF-8''O%27Dwyer%20%60r%C3%A9")
    assert (await library.document(document_id))["filename"] == "O'Dwyer `résumé` 研究; x=1.txt"


@pytest.mark.parametrize(
    ("sent", "kept"),
    [
        ("C:\\Users\\me\\paper.pdf", "paper.pdf"),
        ("../../paper.pdf", "paper.pdf"),
        ("re\u0301sume\u0301.pdf", "résumé.pdf"),
        ("a\r\nb\x00\udce9.pdf", "ab.pdf"),
        ("", "upload"),
        ("x" * 9000 + ".pdf", "x" * 127 + "…" + "x" * 123 + ".pdf"),
    ],
    ids=range(6),
)
def test_filenames_are_cleaned(sent, kept):
    assert clean_filename(sent) == kept


async def test_a_documents_stream_gives_every_step_and_can_be_resumed(library):
    path = f"/documents/{await library.upload(QUILLNET)}/events"

    *followed, (last, document) = [event async for event in library.events(path)]
    resumed = [data async for name, data in library.events(path, **{"Last-Event-ID": "7"}) if name == "step"]

    assert (last, document["status"]) == ("document", "done")
    assert followed == [("step", step) for step in document["history"]]
    assert resumed == document["history"][7:] != []


async def test_a_workspaces_stream_shows_documents_and_status_and_ends_with_the_workspace(library):
    events = library.events("/events")
    assert (await anext(events))[1]["pending"] == 0
    paper = await library.upload(QUILLNET)

    statuses = {}
    async for name, data in events:
        if name == "document":
            statuses[data["id"]] = data["status"]
        elif data["documents"] == {"done": 1} and not data["pending"]:
            await library.call("DELETE")

    assert statuses == {paper: "done"}


@pytest.mark.shared
async def test_unknown_things_get_problem_details(system, library):
    await library.add(QUILLNET)
    chunk = (await library.all("/graph/nodes", type="Chunk"))[0]["id"]

    for document_id in ("doc_missing", chunk, "lock_library", "x" * 20_000, "%00"):
        for method in ("GET", "DELETE"):
            assert_problem(await library.request(method, f"/documents/{document_id}"), 404, "document_not_found")
    assert_problem(await library.request("GET", "/graph/nodes/lock_library"), 404, "node_not_found")
    assert_problem(await library.request("GET", "/nowhere"), 404, "not_found")
    assert_problem(await library.request("PATCH", "/status"), 405, "method_not_allowed")
    for name in ("has.dot", "-dash", "x" * 64, "a%0A", "*"):
        assert_problem(await system.http.put(f"/v1/workspaces/{name}"), 422, "invalid_request")


async def test_a_body_that_cannot_be_read_is_told_why(library):
    as_curl_sends_it = {"Content-Type": "application/x-www-form-urlencoded"}
    untyped = await library.request("POST", "/search", as_curl_sends_it, content='{"query": "herons"}')
    as_json = {"Content-Type": "application/json"}
    half_a_pair = await library.request("POST", "/dead-letters/replay", as_json, content='{"ids": ["\\ud800"]}')

    assert_problem(untyped, 422, "invalid_request")
    assert "Content-Type: application/json" in untyped.json()["detail"]
    assert_problem(half_a_pair, 422, "invalid_request")


@pytest.mark.shared
async def test_the_docs_need_no_network(system, library):
    page = await system.http.get("/docs")

    assert "swagger" in page.text
    assert "https://" not in page.text
    assert "citeloom_request_seconds_count" in (await system.http.get("/metrics")).text
