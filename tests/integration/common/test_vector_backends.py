"""One contract for every vector backend."""

import uuid

import httpx
import pytest
from qdrant_client import AsyncQdrantClient

from citeloom_common.embedding.sparse import passage_vector, query_vector
from citeloom_common.errors import StoreDown
from citeloom_common.settings import Settings
from citeloom_common.vectors.index import Payload, Point, Probe, Search, Selection, read_payloads, read_points
from citeloom_common.vectors.qdrant import QdrantBackend
from citeloom_launcher.plan import choose_ports
from citeloom_vectors.edge import EdgeBackend

pytestmark = pytest.mark.filterwarnings("ignore:Payload indexes have no effect", "ignore:Local mode performs exact")
LAB = Selection(workspace="lab")


@pytest.fixture(params=["edge", "qdrant-in-memory", "as-the-services-use-it"])
async def backend(request, system, tmp_path):
    """The last is a Qdrant container where Docker runs, and otherwise Edge behind NATS."""
    if request.param == "as-the-services-use-it":
        await system.start("vectors")
        yield system.stores.vectors.backend
        return
    backend = EdgeBackend(tmp_path) if request.param == "edge" else QdrantBackend(AsyncQdrantClient(":memory:"))
    yield backend
    await backend.close()


@pytest.fixture
async def collection(backend):
    name = f"test_{uuid.uuid4().hex}"
    await backend.create(name, 2)
    await backend.create(name, 2)
    return name


def point(chunk, text="heron", dense=(1, 0), workspace="lab", source="a", generation=1, year=None):
    payload = Payload(workspace=workspace, source_id=source, chunk_id=chunk, generation=generation, year=year)
    return Point(payload=payload, dense=dense, sparse=passage_vector(text))


async def chunks(backend, collection, vector, **only):
    return [
        hit.payload.chunk_id for hit in await backend.search(collection, Selection(workspace="lab", **only), vector, 10)
    ]


async def test_both_kinds_of_vector_rank_and_a_repeat_adds_nothing(backend, collection):
    points = [
        point("near", "common heron", (1, 0.1)),
        point("far", "common bittern", (0, 1)),
        point("mid", "common", (1, 1)),
    ]
    await backend.upsert(collection, points)
    await backend.upsert(collection, points)

    assert await chunks(backend, collection, [1.0, 0.0]) == ["near", "mid", "far"]
    assert (await chunks(backend, collection, query_vector("common bittern")))[0] == "far"
    assert await chunks(backend, collection, query_vector("absent")) == []
    assert await backend.count(collection, LAB) == 3
    # Deep enough that the local process is asked in parts.
    searches = [Search(selection=LAB, vector=each, limit=600) for each in ([0.0, 1.0], query_vector("heron"), [1.0, 0])]
    found = await backend.search_all(collection, searches)
    assert [(hits[0].payload.chunk_id, len(hits)) for hits in found] == [("far", 3), ("near", 1), ("near", 3)]


async def test_another_workspace_changes_neither_hits_nor_scores(backend, collection):
    await backend.upsert(collection, [point("ours"), point("other", "bittern")])
    before = await backend.search(collection, LAB, query_vector("heron"), 10)

    await backend.upsert(collection, [point(name, workspace="elsewhere") for name in ("ours", "b", "c")])

    assert await backend.search(collection, LAB, query_vector("heron"), 10) == before != []


async def test_selections_filter_and_delete(backend, collection):
    late = 1_800_000_000_000
    points = [
        point("old", year=2019, generation=late),
        point("new", year=2023, generation=late + 1),
        point("b", source="b"),
    ]
    await backend.upsert(collection, [*points, point("old", workspace="elsewhere")])

    assert await chunks(backend, collection, [1.0, 0.0], year_from=2020) == ["new"]
    assert await chunks(backend, collection, [1.0, 0.0], year_to=2019) == ["old"]
    assert await chunks(backend, collection, [1.0, 0.0], source_ids=[]) == []
    await backend.delete(collection, Selection(workspace="lab", source_ids=["a"], up_to_generation=late))
    assert sorted(await chunks(backend, collection, [1.0, 0.0])) == ["b", "new"]
    await backend.delete(collection, LAB)
    assert (
        await backend.count(collection, LAB),
        await backend.count(collection, Selection(workspace="elsewhere")),
    ) == (0, 1)


async def test_each_probe_finds_what_is_close_in_other_sources(backend, collection):
    points = [
        point("own"),
        point("near", dense=(1, 0.1), source="b"),
        point("mid", dense=(1, 1), source="b"),
        point("far", dense=(0, 1), source="c"),
        point("foreign", workspace="elsewhere", source="d"),
    ]
    await backend.upsert(collection, points)
    probes = [Probe(source_id="a", dense=[1, 0]), Probe(source_id="b", dense=[0, 1])]

    async def found(probes, limit, collection=collection):
        lists = await backend.neighbours(collection, LAB, probes, limit, 0.5)
        return [[hit.payload.chunk_id for hit in hits] for hits in lists]

    assert await found(probes, 1) == [["near"], ["far"]]
    # More than one reply could hold, were every list full.
    assert await found(probes * 3, 500) == [["near", "mid"], ["far"]] * 3
    assert (await found([], 5), await found(probes, 5, "missing")) == ([], [[], []])


async def test_a_batch_larger_than_a_message_and_a_text_with_no_words_are_stored(backend, collection):
    text = " ".join(f"w{number}" for number in range(400))

    await backend.upsert(collection, [point("signs", "* * *"), *(point(str(number), text) for number in range(200))])

    assert await backend.count(collection, LAB) == 201


async def test_a_missing_collection_reads_as_empty(backend):
    await backend.delete("missing", LAB)

    assert (await backend.search("missing", LAB, [1.0, 0.0], 5), await backend.count("missing", LAB)) == ([], 0)


async def test_a_qdrant_that_does_not_answer_is_an_outage():
    backend = QdrantBackend.open(Settings(qdrant_url=f"http://127.0.0.1:{choose_ports(['free'], {})['free']}"))

    with pytest.raises(StoreDown):
        await backend.ping()
    await backend.close()


async def test_a_collection_can_be_read_whole_pruned_and_dropped(backend, collection):
    points = [point(f"c{number}", dense=(3, 4)) for number in range(4)] + [point("wordless", "...", (0, 1))]
    await backend.upsert(collection, [*points, point("c0", workspace="other")])

    async def everything():
        return [each async for page in read_payloads(backend, collection, None) for each in page]

    # So many dimensions that a page holds two points.
    pages = [page async for page in read_points(backend, collection, LAB, 12_000)]
    read = {each.payload.chunk_id: each for page in pages for each in page}
    assert list(map(len, pages)) == [2, 2, 1]
    assert (read["c1"].payload, read["c1"].dense) == (points[1].payload, pytest.approx([0.6, 0.8]))
    assert read["c1"].sparse.indices == points[1].sparse.indices
    assert read["c1"].sparse.values == pytest.approx(points[1].sparse.values)
    assert read["wordless"].sparse.indices == []

    await backend.remove(collection, [each.payload for each in points[:4]])
    assert {(each.workspace, each.chunk_id) for each in await everything()} == {("lab", "wordless"), ("other", "c0")}
    await backend.drop(collection)
    await backend.drop(collection)
    assert await everything() == []


def scripted_qdrant(answer):
    transport = httpx.MockTransport(answer)
    return QdrantBackend(AsyncQdrantClient("http://127.0.0.1", transport=transport, check_compatibility=False))


def result(value):
    return httpx.Response(200, json={"result": value, "status": "ok"})


def greeting(version):
    return httpx.Response(200, json={"title": "qdrant - vector search engine", "version": version})


@pytest.mark.parametrize("page", ["404 page not found", '{"message": "no Route matched with those values"}'])
@pytest.mark.parametrize("was_seen", [False, True])
async def test_a_proxys_404_is_an_outage_and_never_an_empty_collection(page, was_seen):
    def answer(request):
        if is_down:
            return httpx.Response(404, text=page)
        return greeting("1.21.0") if request.url.path == "/" else result({"exists": True, "count": 3})

    backend, is_down = scripted_qdrant(answer), False
    await backend.search_all("kept", [])
    if was_seen:
        assert await backend.count("kept", LAB) == 3
    is_down = True

    for call in (
        backend.search("kept", LAB, [1.0, 0.0], 5),
        backend.neighbours("kept", LAB, [Probe(source_id="a", dense=[1.0, 0.0])], 5, 0),
        backend.count("kept", LAB),
        backend.scroll("kept", LAB, None, 5, whole=False),
        backend.delete("kept", LAB),
        backend.remove("kept", [point("a").payload]),
        backend.upsert("kept", [point("a")]),
        backend.create("kept", 2),
        backend.drop("kept"),
        backend.ping(),
    ):
        with pytest.raises(StoreDown, match="404"):
            await call
    await backend.close()


async def test_a_qdrant_that_ignores_each_workspaces_idf_is_refused_until_it_is_upgraded():
    def answer(request):
        return greeting(version) if request.url.path == "/" else result({"exists": False, "collections": []})

    backend = scripted_qdrant(answer)
    for version in ("1.9.7", "1.18.2"):
        for call in (backend.ping(), backend.search("kept", LAB, query_vector("peat"), 5)):
            with pytest.raises(StoreDown, match=f"Qdrant is {version}.*1.19") as refused:
                await call
            assert refused.value.code == "store_too_old"
        await backend.delete("kept", LAB)

    version = "1.19.0-dev"
    await backend.ping()
    assert await backend.search("kept", LAB, query_vector("peat"), 5) == []
    await backend.close()


async def test_a_server_that_loses_a_collection_reads_as_empty_and_one_that_throttles_as_an_outage():
    """Against the replies that Qdrant's REST API documents."""
    refusal = httpx.Response(404, json={"status": {"error": "Not found: Collection `lost` doesn't exist!"}})

    def answer(request):
        if request.url.path.endswith("/exists"):
            return result({"exists": True})
        return greeting("1.21.0") if request.url.path == "/" else refusal

    backend = scripted_qdrant(answer)

    assert await backend.search("lost", LAB, [1.0, 0.0], 5) == []
    assert await backend.count("lost", LAB) == 0
    await backend.delete("lost", LAB)
    for status, headers, fault in [
        (429, {"Retry-After": "1"}, "Rate limit exceeded"),
        (429, {}, "Rate limit exceeded"),
        (500, {}, "Service internal error: No space left on device"),
    ]:
        refusal = httpx.Response(status, headers=headers, json={"status": {"error": fault}})
        with pytest.raises(StoreDown):
            await backend.upsert("lost", [point("a")])
    await backend.close()
