"""Bringing a library, and taking it away."""

import csv
import io
import json
import socket

import networkx

from citeloom_tools.bibliography.bibtex import read_bibtex
from tests.support.command import Shell
from tests.support.library import assert_problem
from tests.support.research import FENBENCH, HEADER, MARROWGATE, QUILLNET, add_all, edit, reprocess, undo

FORMATS = ("csv", "markdown", "latex")
LIBRARY = r"""
@article{myQuill, title = {Quillnet, as I Know It}, author = {Aldermoor, Nkechi}, year = 2020, doi = {10.5555/mine},
  journal = {Fen Letters}, groups = {Thesis/Readers}, keywords = {read}, file = {P:files/1/q.md:text/markdown}}
@article{myGate, title = {Marrowgate: Gated Readers for Terse Notes}, year = 2022, groups = {Other},
  keywords = {read, gates}, file = {P:files/2/m.md:text/markdown}}
@book{onMyShelf, title = {A Book With No File}, year = 1999}
"""


def write_export(folder):
    for name, text in {"library.bib": LIBRARY, "files/1/q.md": QUILLNET.text, "files/2/m.md": MARROWGATE.text}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder / "library.bib"


def sent(report):
    return [line["sent"] for line in report["items"]]


async def headers(library, **only):
    papers = await library.all("/papers", **only)
    return {each["citation_key"]: (each["title"], each["year"], each["doi"]) for each in papers}


def watch_connections(monkeypatch):
    """Anything but loopback is refused before it is tried."""
    outside, look_up, connect = [], socket.getaddrinfo, socket.socket.connect

    def check(host):
        if host not in ("127.0.0.1", "localhost", "::1", b"127.0.0.1"):
            outside.append(host)
            raise OSError("no network")

    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *a, **k: check(host) or look_up(host, *a, **k))
    monkeypatch.setattr(socket.socket, "connect", lambda own, address: check(address[0]) or connect(own, address))
    return outside


async def test_offline_the_users_metadata_wins_and_a_second_run_sends_what_changed(system, tmp_path, monkeypatch):
    outside, export = watch_connections(monkeypatch), write_export(tmp_path)
    await system.start()
    library = await system.workspace("lab")
    shell = Shell(library)

    first = await shell.json("add", export)

    mine = {"myQuill": ("Quillnet, as I Know It", 2020, "10.5555/mine"), "myGate": (MARROWGATE.title, 2022, None)}
    assert (first["counts"], await headers(library), outside) == ({"done": 2, "no_file": 1}, mine, [])
    assert sent(first) == [["file", "entry"], ["file", "entry"], []]
    assert [hit["title"] for hit in await library.search("notebook", year_to=2020)][:1] == ["Quillnet, as I Know It"]
    assert "Files sent: 0. Entries sent: 0." in await shell.text("add", export)

    export.write_text(LIBRARY.replace("as I Know It", "Renamed"))
    assert sent(await shell.json("add", export)) == [["entry"], [], []]
    quill = await library.document(first["items"][0]["id"])
    await reprocess(library, quill)
    assert (await headers(library))["myQuill"][0] == "Quillnet, Renamed"

    by_hand = await edit(library, "correct_header", document_id=quill["id"], fields={"title": "By Hand"})
    assert ((await headers(library))["myQuill"][0], len(await library.all("/edits"))) == ("By Hand", 1)
    await undo(library, by_hand)
    await library.call("PATCH", f"/documents/{quill['id']}", json={"entry": None})
    await library.settle()
    assert (await headers(library))[None] == (QUILLNET.title, 2021, "10.5555/quill-1")


async def test_collections_and_tags_narrow_search_ask_and_exports(library, tmp_path):
    shell = Shell(library)
    await shell.text("add", write_export(tmp_path))
    await add_all(library, FENBENCH)

    async def found(**only):
        return {hit["filename"] for hit in await library.search("FenBench", k=50, **only)}

    assert await found(collections=["thesis"]) == {"q.md"}
    assert await found(collections=["Thesis", "Other"]) == await found(tags=["read"]) == {"q.md", "m.md"}
    assert (await found(tags=["read", "gates"]), await found(collections=["Thesis"], tags=["gates"])) == (
        {"m.md"},
        set(),
    )
    question = ("ask", "Which method is best on FenBench?")
    assert "Marrowgate" in await shell.text(*question)
    narrowed = await shell.text(*question, "--collection", "Thesis")
    assert ("Marrowgate" in narrowed, "Quillnet" in narrowed, "Only the chosen" in narrowed) == (False, True, True)
    assert "1 document has been added" in await shell.text("ask", "What is new since 2020?", "--collection", "Thesis")
    assert_problem(
        await library.request("POST", "/search", json={"query": "a", "tags": ["raed"]}), 404, "tag_not_found"
    )
    assert "Thesis/Readers" in await shell.text("labels")

    some = read_bibtex(await shell.text("papers", "--format", "bibtex", "--tag", "gates")).items
    assert [item.entry.citation_key for item in some] == ["myGate"]

    # CSL-JSON names no files, so its entries find their papers by what they say.
    items = json.loads(await shell.text("papers", "--format", "csl-json"))
    assert [item["id"] for item in items] == ["myGate", "myQuill", "oskeby2019fenbench"]
    (tmp_path / "more.json").write_text(json.dumps([items[2] | {"citation-key": "fen", "keyword": "data"}]))
    assert sent(await shell.json("add", tmp_path / "more.json")) == [["entry"]]
    assert list(await headers(library, tag="data")) == ["fen"]

    # A duplicate adds its tags once, and an export with no keys or collections leaves those that there are.
    (tmp_path / "library.bib").write_text(LIBRARY + "@misc{again, doi = {10.5555/mine}, keywords = {twice}}")
    assert [sent(await shell.json("add", tmp_path / "library.bib"))[0] for _ in range(2)] == [["entry"], []]
    (tmp_path / "a.ris").write_text("TY  - JOUR\nTI  - Quillnet Again\nDO  - 10.5555/mine\nER  - \n")
    await shell.text("add", tmp_path / "a.ris")
    assert (await headers(library, collection="Thesis"))["myQuill"][0] == "Quillnet Again"


async def test_what_is_taken_away_keeps_its_text_as_text(library):
    title, shell = "=SUM(A1) & <b>100%</b> of Notes_in | Fens", Shell(library)
    (document,) = await add_all(
        library, QUILLNET.but(table=(HEADER, ("ReedRank", "53.8"), ("Quillnet (ours)", "61.2")))
    )
    await edit(library, "correct_header", document_id=document["id"], fields={"title": title})
    await edit(library, "rename", id=(await library.entities())["ReedRank"]["id"], name="@Reed_Rank|2")

    table, markdown, latex = [await shell.text("leaderboard", "FenBench", "--format", f) for f in FORMATS]

    rows = list(csv.DictReader(io.StringIO(table.removeprefix("\ufeff"))))
    assert [(row["method"], row["value"]) for row in rows] == [("Quillnet", "61.2"), ("'@Reed_Rank|2", "53.8")]
    assert (rows[0]["paper"], rows[0]["page"]) == (f"'{title}", "1")
    assert (r"\@Reed\_Rank\|2" in markdown, "<b>" in markdown) == (True, False)
    assert r"{@}Reed{\_}Rank{\textbar}2" in latex
    assert rf"\cite{{{rows[0]['citation_key']}}}" in latex
    assert f"{{{rows[0]['citation_key']}," in await shell.text("papers", "--format", "bibtex")
    assert f"TI  - {title}\n" in await shell.text("papers", "--format", "ris")

    graph = networkx.parse_graphml(await shell.text("graph"))
    labels = dict(graph.nodes(data="label"))
    assert (title, "Quillnet", "PROPOSES") in {(labels[a], labels[b], kind) for a, b, kind in graph.edges(data="label")}

    answer = await shell.text("ask", "Which method is best on FenBench?", "--markdown", "--session", "s")
    await shell.text("session", "note", "s", "# It <i>holds</i>.")
    session = await shell.text("session", "export", "s")
    for page in (answer, session):
        assert ("[^1]\n" in page, "\n[^1]: Aldermoor et al. (2021)" in page, "<b>" in page) == (True, True, False)
    assert r"\# It \<i\>holds" in session
