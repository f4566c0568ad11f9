"""A year of talk, and questions about the whole of it."""

from citeloom_common.graph.schema import migrate
from tests.support.papers import QUILLNET

TOPICS = {
    "bee": [
        "The bees in the top hive gave twelve kilos of honey.",
        "Varroa mites have reached the bees in the lower hive.",
        "A swarm of bees left the hive, and took the old queen.",
        "Sugar syrup should see the bees and their hive through the cold.",
    ],
    "campaign": [
        "The radio campaign had an ROI of 140 percent.",
        "The billboard campaign lost money, with an ROI of minus 20 percent.",
        "The newsletter campaign reached an ROI of 310 percent.",
        "The podcast campaign ended with an ROI of 85 percent.",
    ],
    "dinghy": [
        "The dinghy needs a mainsail before the regatta.",
        "The dinghy capsized at the regatta, and the mainsail tore.",
        "Varnish on the dinghy's hull has to dry before the regatta.",
        "The dinghy came third in the regatta with a borrowed mainsail.",
    ],
}


async def recall(ageing, query):
    return (await ageing.library.call("POST", "/recall", json={"query": query, "user_id": "ilse"}))["items"]


async def ask(ageing, question, **fields):
    return await ageing.library.call("POST", "/ask", json={"question": question, **fields})


async def upgrade_from_schema_3(system):
    """What is stored so far is made as a release without a consolidator left it."""
    await system.cypher("MATCH (n:Item) REMOVE n:Agenda, n.fresh_in, n.first_changed_at")
    await system.cypher("MATCH (n:Install {id: 'schema'}) SET n.version = 3")
    assert (await migrate(system.stores.graph))[:2] == [4, 5]


async def test_after_a_year_a_holistic_question_names_every_topic_and_its_sources(ageing, system):
    paper, said, quarters = await ageing.library.add(QUILLNET), {}, []
    for quarter, texts in enumerate(zip(*TOPICS.values(), strict=True)):
        quarters.append(ageing.now)
        for number, text in enumerate(texts):
            (episode_id, _) = await ageing.say("ilse", text, "Thanks, bye!", session_id=f"{quarter}-{number}")
            said[episode_id] = text
        if quarter == 0:
            await upgrade_from_schema_3(system)
        await ageing.consolidate(days=91)

    themes = await ask(ageing, "What have we talked about?", user_id="ilse")
    assert all(topic in themes["answer"].lower() for topic in TOPICS), themes["answer"]
    assert all(fact["said"] and not fact["evidence"] for fact in themes["facts"])
    assert all(each["quote"] == said[each["episode_id"]] for fact in themes["facts"] for each in fact["said"])

    briefing = (await ask(ageing, "Brief me on all the campaigns we ran and their ROI", user_id="ilse"))["answer"]
    assert all(figure in briefing for figure in ("140", "minus 20", "310", "85")), briefing
    assert "dinghy" not in briefing

    items = await recall(ageing, f"Give me a recap of {quarters[1]:%B %Y}")
    sentences = {each["text"] for item in items if item["kind"] == "summary" for each in item["sentences"]}
    assert (items[0]["kind"], sentences) == ("summary", {texts[1] for texts in TOPICS.values()})

    # A plain question still gets the episode, however old it is.
    best, *_ = (item for item in await recall(ageing, "How much honey did the hive give?") if item["kind"] != "fact")
    assert (best["text"], best["signals"]["age"] < 0) == (TOPICS["bee"][0], True)

    await ageing.library.add("Quillnet reads field notebooks, and follows cross-references in them.", "note.txt")
    await ageing.consolidate(minutes=1)
    library = await ask(ageing, "What are the themes of my library?", user_id="ilse")
    assert library["intent"] == "themes"
    assert paper["id"] in {each["document_id"] for fact in library["facts"] for each in fact["evidence"]}
    assert not any(topic in library["answer"].lower() for topic in ("hive", "campaign", "dinghy"))

    await ageing.say("ilse", "I'm trying to get the label printer working.", session_id="monday")
    await ageing.consolidate(days=2)
    aim, turn, *_ = await recall(ageing, "Let's try that again")
    assert (aim["kind"], "label printer" in aim["text"], "label printer" in turn["text"]) == ("intent", True, True)
