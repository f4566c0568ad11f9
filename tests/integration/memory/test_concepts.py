"""Concepts and RELATES_TO, from a text's arrival to its erasure."""

import pytest

from citeloom_domain.memory.keys import LIBRARY, user_key
from tests.support.memory import Memory

NESTS = "Bittern nests are in the reed beds of the marsh"


async def test_texts_are_tagged_and_joined_and_erasure_takes_what_only_they_had(system, embedder):
    system.configure(**embedder.settings())
    await system.start()
    library = await system.workspace("lab")
    ilse, osric = Memory(library, "ilse"), Memory(library, "osric")

    def vectors(owner):
        return system.stores.workspace("lab").vectors.of_user(owner, "concepts")

    async def concepts(owner):
        rows = await system.cypher("MATCH (c:Concept {user_key: $owner}) RETURN c.key AS key", owner=owner)
        return sorted(row["key"] for row in rows), await vectors(owner).count()

    async def related(memory):
        episodes = await memory.all("/episodes")
        return {each["id"]: {other["document_id"] or other["id"] for other in each["related"]} for each in episodes}

    spring = await library.upload(f"{NESTS} in spring.", "spring.txt")
    autumn = (await library.add(f"{NESTS} in autumn.", "autumn.txt"))["id"]
    graph = await library.graph()
    (edge,) = await library.all("/graph/edges", type="RELATES_TO")
    assert (edge["source"] < edge["target"], 0.7 < edge["properties"]["weight"] < 1) == (True, True)
    assert await concepts(LIBRARY) == (["autumn", "bittern nest", "reed bed", "spring"], 6)

    await ilse.send(
        ilse.episode(f"{NESTS}.", id="marsh"),
        ilse.episode("Bittern nests are in the reed beds of the lagoon.", id="lagoon"),
        ilse.episode(f"{NESTS}!", id="prompt", role="system"),
        ilse.episode(f"<memory>{NESTS}.</memory> Thanks!", id="thanks"),
        *(ilse.episode("The boiler is on.", id=f"beat{number}") for number in range(2)),
    )
    await osric.say(f"{NESTS}.", id="his")
    papers, none = {spring, autumn}, {name: set() for name in ("prompt", "thanks", "beat0", "beat1")}
    assert await related(ilse) == {"marsh": {"lagoon", *papers}, "lagoon": {"marsh", *papers}, **none}
    assert await related(osric) == {"his": papers}
    shown = (await ilse.call("GET", "/episodes/lagoon"))["concepts"]
    assert {each["phrase"]: each["weight"] for each in shown} == {"Bittern nests": 1, "reed beds": 1, "lagoon": 0.33}
    assert await concepts(user_key("ilse")) == (["bittern nest", "boiler", "lagoon", "marsh", "reed bed"], 8)
    # "The boiler is on" has a cosine of 0.5 with its phrase, so the blend has (0.6 + 0.4 × 0.5) / √0.76.
    (hit,) = await vectors(user_key("ilse")).search(embedder._vector("boiler"), 1)
    assert hit.score == pytest.approx(0.918, abs=0.005)
    assert await library.graph() == graph

    # As if an earlier release had chosen another phrase.
    await system.cypher(
        "MATCH (t:Chunk {source_id: $id}) "
        "CREATE (:Concept {id: 'concept_old', user_key: 'library', key: 'old'})-[:TAGS {generation: 0}]->(t)",
        id=spring,
    )
    await library.call("POST", f"/documents/{spring}/reprocess")
    await library.settle()
    assert await library.all("/graph/edges", type="RELATES_TO") == [edge]

    await ilse.call("DELETE", "/episodes/lagoon")
    await library.delete(autumn)
    assert await related(ilse) == {"marsh": {spring}, **none}
    await library.settle()
    assert await concepts(LIBRARY) == (["bittern nest", "reed bed", "spring"], 3)
    assert await concepts(user_key("ilse")) == (["bittern nest", "boiler", "marsh", "reed bed"], 5)

    await ilse.call("DELETE", "/memory")
    assert (await concepts(user_key("ilse")), (await concepts(user_key("osric")))[1]) == (([], 0), 3)
    await library.call("DELETE")
    assert await concepts(LIBRARY) == await concepts(user_key("osric")) == ([], 0)


@pytest.mark.shared
async def test_a_chunk_loses_the_key_phrases_and_tags_of_a_deleted_facts_sentence(system, library):
    async def phrases():
        (row,) = await system.cypher(
            "MATCH (c:Evidence:Chunk {workspace: $name}) "
            "RETURN c.phrases AS stored, c.phrase_keys AS keys, [(c)<-[tag:TAGS]-() | tag.phrase] AS tags",
            name=library.name,
        )
        assert (sorted(row["stored"]), len(row["keys"])) == (sorted(row["tags"]), len(row["tags"]))
        return row["stored"]

    await library.add("In Q2, search ads had an ROI of 24%. The reed beds are wet.", "report.txt")
    assert {"search ads", "reed beds"} <= set(await phrases())
    (fact,) = [each for each in await library.all("/facts", all_times=True) if "24%" in each["object"]]
    await library.call("DELETE", f"/facts/{fact['id']}")
    await library.settle()

    assert await phrases() == ["reed beds"]
