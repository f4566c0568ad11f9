"""Faults that similar systems have had: stale answers, duplicates, wrong merges, versions and outside services."""

import ipaddress
import socket

from tests.support.library import assert_problem
from tests.support.research import (
    FENBENCH,
    HEADER,
    MARROWGATE,
    QUILLNET,
    Written,
    add_all,
    board,
    edit,
    paper_of,
    reprocess,
    undo,
)


async def test_the_best_score_follows_an_upload_and_a_deletion(library):
    await add_all(library, QUILLNET)
    assert (await board(library))[0] == ("Quillnet", 61.2)

    (later,) = await add_all(library, MARROWGATE)
    assert (await board(library))[0] == ("Marrowgate", 64.0)

    await library.delete(later["id"])
    await library.settle()
    assert (await board(library))[0] == ("Quillnet", 61.2)


async def test_four_workers_make_one_entity_of_a_short_name_in_twelve_notes(system, embedder):
    system.configure(**embedder.settings(), concurrency=1)
    await system.start()
    for number in range(3):
        await system.start_altered("linker", lambda run, work: run(work), label=f"linker-{number}")
    library = await system.workspace("lab")
    for number in range(12):
        name = "the Kestrel Valley Research Institute (KVRI)" if number % 6 == 5 else "KVRI"
        await library.upload(f"Staff of {name} counted {number + 2} herons.", "note.txt")
    await library.settle()

    (entity,) = await library.all("/entities", name="KVRI")
    assert (entity["aliases"], entity["sources"]) == (["Kestrel Valley Research Institute"], 12)
    assert await library.all("/entities", name="Kestrel Valley Research Institute") == [entity]
    assert (await library.get("/status"))["documents"] == {"done": 12}


async def test_three_things_with_one_name_stay_three_and_the_users_choice_survives(library):
    first = Written("Heron: Reading Notes by Wading", ("Ilse Marrow",), 2019, "We propose Heron, a slow reader.")
    data = Written("Heron: A Dataset of Nest Counts", ("Tobin Reed",), 2020, "We introduce Heron, a dataset of nests.")
    other = Written(
        "Heron: Scheduling Pumps at Night", ("Dario Quennell",), 2021, "We propose Heron, a pump scheduler."
    )
    citing = Written(
        "Wading Twice as Fast", ("Ravi Tellenbach",), 2022, "We use Heron [1] on old notes.", cites=(first,)
    )
    documents = await add_all(library, other, citing, data, first)

    async def herons():
        return {each["id"]: (each["type"], each["sources"]) for each in await library.all("/entities", name="Heron")}

    scheduler, reader = [(await paper_of(library, documents[n]))["proposes"][0]["id"] for n in (0, 3)]
    apart = await herons()
    assert (apart[reader], apart[scheduler], len(apart)) == (("Method", 2), ("Method", 1), 3)
    answer = await library.request("GET", "/lineage", params={"method": "Heron"})
    assert_problem(answer, 409, "ambiguous_name")
    assert all(each in answer.json()["detail"] for each in (reader, scheduler))

    merge = await edit(library, "merge", ids=[reader, scheduler])
    split = await edit(library, "split", id=reader, document_ids=[documents[1]["id"]])
    edited = await herons()
    assert (edited[reader], scheduler in edited, len(edited)) == (("Method", 2), False, 3)
    assert (await library.get(f"/entities/{scheduler}"))["id"] == reader
    await reprocess(library, *documents)
    assert await herons() == edited

    await undo(library, merge, split)
    assert await herons() == apart


async def test_sizes_and_versions_stay_apart_and_only_a_spelling_merges(library):
    rows = (("Quillnet-7B", "58.1"), ("Quillnet-70B", "66.4"), ("Quillnet++", "60.3"))
    sizes = QUILLNET.but(
        table=(("Method", "FenBench-v1 F1"), *rows), body="We evaluate on the FenBench-v1 dataset.", cites=()
    )
    later = Written(
        "Old Readers on New Questions",
        ("Ravi Tellenbach",),
        2023,
        "We evaluate on the FenBench-v2 dataset.",
        table=(("Method", "FenBench-v2 F1"), ("QuillNet 7B", "49.0")),
    )
    first, second = [await paper_of(library, each) for each in await add_all(library, sizes, later)]

    methods = [result["method"]["id"] for result in first["results"]]
    assert len(set(methods)) == 3
    assert second["results"][0]["method"]["id"] == methods[0]
    assert [value for _, value in await board(library, "FenBench-v1")] == [66.4, 60.3, 58.1]
    assert [value for _, value in await board(library, "FenBench 2.0")] == [49.0]
    family = (await library.get(f"/entities/{methods[0]}"))["family"]
    assert set(methods[1:]) <= {member["id"] for member in family}


async def test_a_preprint_and_its_published_form_are_one_work_and_an_erratum_is_not(library):
    preprint = QUILLNET.but(imprint="doi:10.48550/arXiv.2101.00001")
    journal = QUILLNET.but(
        title="Quillnet: Reading Field Notebooks by Following Their Links",
        year=2022,
        imprint="doi:10.5555/journal-7",
        table=(HEADER, ("ReedRank", "53.8"), ("Quillnet (ours)", "60.8")),
    )
    stamped = journal.but(footer="Downloaded by the library of Withy Cross College.")
    erratum = Written(
        f"Erratum: {journal.title}", journal.authors, 2023, "A grant was left out.", imprint="doi:10.5555/e-7"
    )
    citing = MARROWGATE.but(year=2023, cites=(preprint, FENBENCH))
    *versions, notice, citer = await add_all(library, preprint, journal, stamped, erratum, citing)

    assert len({each["paper_id"] for each in versions}) == 1
    work = await paper_of(library, versions[0])
    assert [(each["doi"], len(each["document_ids"])) for each in work["versions"]] == [
        ("10.5555/journal-7", 2),
        ("10.48550/arxiv.2101.00001", 1),
    ]
    assert (work["corrected_by"], len(await library.all("/papers"))) == ([notice["paper_id"]], 3)
    assert await board(library) == [("Marrowgate", 64.0), ("Quillnet", 60.8), ("ReedRank", 53.8)]
    assert (await paper_of(library, citer))["references"][0]["paper_id"] == work["id"]
    assert await library.all("/disagreements") == []
    assert (await library.get(f"/papers/{citer['paper_id']}/citation-check"))["missing"] == []

    split = await edit(library, "split", id=work["id"], document_ids=[versions[0]["id"]])
    assert len(await library.all("/papers")) == 4
    merge = await edit(
        library, "merge", ids=[(await library.document(each["id"]))["paper_id"] for each in versions[:2]]
    )
    assert len(await library.all("/papers")) == 3
    again = await edit(
        library, "split", id=(await library.document(versions[1]["id"]))["paper_id"], document_ids=[versions[0]["id"]]
    )
    assert len(await library.all("/papers")) == 4
    await undo(library, split, merge, again)
    assert await paper_of(library, versions[0]) == work


async def test_nothing_outside_is_asked_and_the_users_metadata_wins(system, embedder, monkeypatch):
    reached, connect, resolve = [], socket.socket.connect, socket.getaddrinfo

    def require_loopback(host):
        if host != "localhost" and not (host[0].isdigit() and ipaddress.ip_address(host).is_loopback):
            reached.append(host)
            raise OSError("Only loopback may be used.")

    monkeypatch.setattr(socket.socket, "connect", lambda self, to: require_loopback(to[0]) or connect(self, to))
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *a, **k: require_loopback(host) or resolve(host, *a, **k))
    system.configure(**embedder.settings())
    await system.start()
    library = await system.workspace("lab")
    known_as = QUILLNET.but(title="Links Between the Pages of Wardens")
    cited, citing = await add_all(library, QUILLNET, MARROWGATE.but(cites=(known_as, FENBENCH)))
    assert not (await paper_of(library, citing))["references"][0]["in_library"]

    fields = {"title": known_as.title, "doi": "https://doi.org/10.5555/Mine-9", "year": 2020}
    await edit(library, "correct_header", document_id=cited["id"], fields=fields)
    await reprocess(library, cited)

    paper = await paper_of(library, cited)
    assert (paper["title"], paper["doi"], paper["year"]) == (known_as.title, "10.5555/mine-9", 2020)
    assert (await paper_of(library, citing))["references"][0]["paper_id"] == paper["id"]
    assert {hit["document_id"] for hit in await library.search("notebook", year_to=2020)} == {cited["id"]}
    assert reached == []
