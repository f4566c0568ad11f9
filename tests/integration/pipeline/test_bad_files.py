"""A bad file fails at once, with its cause, and is not retried."""

import pytest

from tests.support.library import steps
from tests.support.papers import QUILLNET
from tests.support.pdfs import Sheet, simple_pdf


def locked_pdf():
    sheet = Sheet(encrypt="secret")
    sheet.text(72, 72, "Nobody can read this.")
    return sheet.pdf()


async def test_each_kind_of_bad_file_names_its_cause_after_one_attempt(system):
    system.configure(max_pages=2)
    await system.start()
    library = await system.workspace("lab")
    files = {
        "empty_file": b"",
        "truncated_file": QUILLNET[: len(QUILLNET) // 2],
        "password_protected": locked_pdf(),
        "mislabelled_file": b"<!DOCTYPE html><html><body>Please sign in</body></html>",
        "too_many_pages": simple_pdf("Long", ["A sentence of no importance. " * 40] * 30),
    }

    for code, content in files.items():
        document = await library.add(content)
        assert (document["status"], document["stage"], document["error"]["code"]) == ("failed", "parser", code)
        assert steps(document, "started") == ["parser"]
    assert (await library.add(QUILLNET))["status"] == "done"


async def test_a_mislabelled_file_is_read_once_it_is_renamed(library):
    assert (await library.add("Notes on peat drainage.", "notes.pdf"))["status"] == "failed"

    renamed = await library.add("Notes on peat drainage.", "notes.txt")

    assert (renamed["status"], renamed["filename"]) == ("done", "notes.txt")


@pytest.mark.parametrize(
    ("cap", "code"), [({"parse_timeout": 0.01}, "parse_timed_out"), ({"parse_memory_mb": 16}, "parse_memory_exceeded")]
)
async def test_a_file_past_the_readers_cap_fails_and_can_be_retried_under_a_higher_one(system, cap, code):
    usual = system.settings().model_dump(include=set(cap))
    system.configure(**cap)
    await system.start()
    library = await system.workspace("lab")

    document = await library.add(QUILLNET)
    assert (document["error"]["code"], steps(document, "started")) == (code, ["parser"])

    await system.stop("parser")
    system.configure(**usual)
    await system.start("parser")
    await library.call("POST", f"/documents/{document['id']}/retry")
    await library.settle()
    assert (await library.document(document["id"]))["status"] == "done"


async def test_a_file_with_no_text_is_not_plainly_done(library):
    document = await library.add(Sheet().next_page().pdf())

    assert (document["status"], document["error"]["code"]) == ("failed", "no_text")
