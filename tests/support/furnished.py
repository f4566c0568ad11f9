"""A workspace that holds one of everything that a route can name, each marked with the workspace's own word."""

import json

from citeloom_common.clock import system_clock
from citeloom_consolidator.service import open_consolidator
from citeloom_domain.memory.keys import user_key
from tests.support.memory import Memory
from tests.support.research import HEADER, Written, add_all, edit

USER = "ilse"


async def furnish(system, library, word):
    """Real values, by the names that the routes give to their parameters and fields."""
    await library.call("PUT")
    values = {"workspace": library.name, "user_id": USER, "session_id": library.name}
    values |= await _papers(library, word)
    values |= await _session(library, word, values["paper_id"])
    values |= await _memory(system, library, word)
    return values | await _community(system, library.name, word)


async def _papers(library, word):
    """Each workspace has papers, a method and an edit with its own word, on a data set of the same name."""
    note_id = await library.upload(f"The code word of this place is {word}, and no other.", "word.txt")
    own = Written(
        f"{word}: Counting from Gates", (f"Ilse {word}",), 2021, f"We propose {word}. We use the FenBench dataset."
    )
    table = (HEADER, (f"{word} (ours)", "61.2"))
    first, second = await add_all(
        library, own.but(table=table), own.but(title=f"Eels Near the {word} Pool", abstract="Eels.", cites=(own,))
    )
    entities = await library.entities()
    (result,) = (await library.get(f"/papers/{first['paper_id']}"))["results"]
    return {
        "document_id": note_id,
        "paper_document_id": first["id"],
        "paper_id": first["paper_id"],
        "other_id": second["paper_id"],
        "result_id": result["id"],
        "node_id": entities[word]["id"],
        "entity_id": entities[word]["id"],
        "edit_id": await edit(library, "rename", id=entities[word]["id"], name=word),
        "dataset": "FenBench",
        "method": word,
        "name": word,
        "author": f"Ilse {word}",
    }


async def _session(library, word, paper_id):
    session, whose = f"/sessions/{library.name}", {"user_id": USER}
    await library.call("POST", "/ask", json={"question": f"What is {word}?", "session_id": library.name, **whose})
    (question,) = await library.all(f"{session}/questions", **whose)
    insight = await library.call("POST", f"{session}/insights", json={"text": f"{word} counts well."}, params=whose)
    await library.call("PUT", f"{session}/reading-list/{paper_id}", params=whose)
    return {"question_id": question["id"], "insight_id": insight["id"]}


async def _memory(system, library, word):
    memory = Memory(library, USER)
    episode_id = await memory.say(f"I work at {word}.", id=library.name, session_id=library.name)
    await memory.say(f"Help me plan a trip to {word}shire.", session_id=library.name)
    await memory.say(f"I live in {word}ton.")
    (fact,) = [each for each in await memory.facts(origin="user") if each["object"] == word]
    (thing,), (town,) = [await memory.all("/memory/entities", name=name) for name in (word, f"{word}ton")]
    await _consolidate(system)
    (intent,) = await memory.all("/memory/intents")
    run = await library.call("POST", "/cycles", json={"user_id": USER, "kind": "daily", "dry_run": True})
    ids = {"episode_id": episode_id, "fact_id": fact["id"], "thing_id": thing["id"], "into": town["id"]}
    return ids | {"intent_id": intent["id"], "run_id": run["id"]}


async def _community(system, name, word):
    """Written by hand, since communities' numbers would be the same in each workspace."""
    user, now = user_key(USER), "2030-01-01T00:00:00Z"
    ids = {"community_id": f"community_{user}_{name}", "summary_id": f"summary_{user}_{name}"}
    summary = {"id": ids["summary_id"], "kind": "community", "title": word, "sentences": [], "size": 2}
    summary |= {"begins": now, "ends": now, "written_at": now, "written_by": "test"}
    await system.cypher(
        "CREATE (:Item:Summary {workspace: $name, id: $summary_id, summary_json: $summary})-[:SUMMARISES]->"
        "(:Item:Community {workspace: $name, id: $community_id, user_key: $user, level: 0, size: 2, position: '1'})",
        **ids | {"name": name, "user": user, "summary": json.dumps(summary)},
    )
    return ids


async def _consolidate(system):
    settings = system.settings(consolidation_delay=0, consolidation_share=1)
    async with open_consolidator(settings, system.stores, system_clock) as consolidator:
        await consolidator.catch_up()


async def contents(system, library):
    """Every node and edge of a workspace with its properties, and how many vectors and files it has."""
    rows = await system.cypher(
        "MATCH (n) WHERE n.workspace = $name OR (n:Workspace AND n.name = $name) "
        "RETURN elementId(n) AS id, labels(n) AS labels, properties(n) AS properties, "
        "COLLECT { MATCH (n)-[r]->(m) RETURN [type(r), properties(r), elementId(m)] ORDER BY elementId(r) } AS edges",
        name=library.name,
    )
    return {row["id"]: row for row in rows} | await system.holdings(library)
