"""Questions put to a small library, with no language model and with one."""

import json

from tests.support.asking import ask, assert_grounded
from tests.support.library import assert_problem
from tests.support.llm import Completion, Refusal, ScriptedModel
from tests.support.research import FENBENCH, HEADER, MARROWGATE, QUILLNET, Written, add_all

SEDGENET = Written(
    "SedgeNet: Reading Notebooks Backwards",
    ("Tova Ferncastle", "Ravi Tellenbach"),
    2023,
    "We propose SedgeNet, a backward reader. SedgeNet achieves state-of-the-art results on FenBench.",
    "We evaluate SedgeNet on the FenBench dataset [1] and on MireQA. We inspected 340 misread entries by hand.",
    ((*HEADER, "MireQA F1"), ("ReedRank", "53.8", "40.1"), ("SedgeNet (ours)", "62.5", "47.7")),
    cites=(FENBENCH,),
)
# A question, its intent, its verdict, and what the answer must say.
QUESTIONS = [
    (
        "Does SedgeNet live up to its claim of being the best?",
        "state_of_the_art",
        False,
        ["Marrowgate has 64.0", "62.5"],
    ),
    ("is marrowgate sota", "state_of_the_art", True, ["Marrowgate leads with 64.0"]),
    ("Has anything surpassed Quillnet?", "beaten", True, ["It led when it appeared"]),
    ("Rank everything on FenBench by F1", "leaderboard", None, ["1. Marrowgate: 64.0", "3. Quillnet: 61.2"]),
    ("What does Quillnet get on FenBench?", "results", None, ["61.2", "place 3 of 4"]),
    ("Is Quillnet better than SedgeNet?", "compare", False, ["SedgeNet is ahead of Quillnet"]),
    ("Is Quillnet worse than SedgeNet?", "compare", True, ["SedgeNet is ahead of Quillnet"]),
    ("Is SedgeNet better than Quillnet by a wide margin?", "compare", True, ["SedgeNet is ahead of Quillnet"]),
    ("Is SedgeNet outperformed by Quillnet?", "compare", False, ["SedgeNet is ahead of Quillnet"]),
    ("Does SedgeNet have a lower F1 than Quillnet?", "compare", False, ["SedgeNet is ahead of Quillnet"]),
    ("Is SedgeNet faster than Quillnet?", "compare", None, ["No leaderboard that fits the question"]),
    ("Compare Quillnet, SedgeNet and Marrowgate", "compare", None, ["ask again for Marrowgate"]),
    ("Was Quillnet the best when it came out?", "state_of_the_art", True, ["published after it are left out"]),
    ("Has nobody beaten Quillnet?", "beaten", False, ["No. Quillnet is beaten by Marrowgate"]),
    ("Does Quillnet score above 90 on FenBench?", "results", None, ["61.2"]),
    (
        "What BLEU does Quillnet get on FenBench?",
        "results",
        None,
        ["None of these leaderboards is known to measure BLEU"],
    ),
    ("Which method is worst on FenBench?", "leaderboard", None, ["ReedRank is last"]),
    ("Has Marrowgate cited Quillnet?", "cites", True, ["Marrowgate (2022) cites Quillnet (2021)"]),
    ("Is Quillnet in Marrowgate's bibliography?", "cites", True, ["Marrowgate (2022) cites Quillnet (2021)"]),
    ("Is SedgeNet's bibliography complete?", "citation_check", None, ["does not cite Marrowgate (2022)"]),
    ("Do the papers disagree about misread entries?", "disagreements", None, ["No disagreement about that"]),
    ("What is Marrowgate's ancestry?", "ancestors", None, ["Marrowgate builds on Quillnet"]),
    ("Does Quillnet build on Marrowgate?", "ancestors", False, ["Marrowgate builds on Quillnet"]),
    ("What has been built upon Quillnet?", "descendants", None, ["Marrowgate builds on Quillnet"]),
    ("What ties Quillnet to “Gated Readers”?", "relation", None, ["to build on it", "Nkechi Aldermoor", "FenBench"]),
    ("Is Quillnet cited by Marrowgate?", "cites", True, ["Marrowgate (2022) cites Quillnet (2021)"]),
    ("Who cites the FenBench paper?", "citers", None, ["cited by 3 papers"]),
    ("What does Aldermoor et al. 2021 cite?", "references", None, ["cites 2 works"]),
    ("Which references did SedgeNet leave out?", "citation_check", None, ["does not cite Marrowgate (2022)"]),
    ("Where do these papers conflict?", "disagreements", None, ["SedgeNet (2023) claims the state of the art, but"]),
    ("Which methods has nobody run on MireQA?", "gaps", None, ["Marrowgate and Quillnet have no result on MireQA"]),
    ("What has never been replicated?", "unreproduced", None, ["Marrowgate, Quillnet and SedgeNet"]),
    ("Who links the research teams?", "bridges", None, ["Nkechi Aldermoor"]),
    ("What groups of authors are there?", "groups", None, ["5 authors"]),
    ("Where has Oskeby worked?", "affiliations", None, ["Withy Cross College in 2019", "Saltings"]),
    ("What did Ravi Tellenbach publish?", "publications", None, ["Reading Notebooks Backwards", "Gated Readers"]),
    ("Who is behind SedgeNet?", "authors", None, ["Tova Ferncastle and Ravi Tellenbach"]),
    ("Tell me about Quillnet", "overview", None, ["follows the links between the entries"]),
    ("Which benchmarks is SedgeNet tested on?", "datasets", None, ["FenBench and MireQA"]),
    ("Which papers evaluate on MireQA?", "users", None, ["1 paper: SedgeNet (2023)"]),
    ("Which paper matters most?", "influence", None, ["1. FenBench (2019)"]),
    ("Which cited works do I not have?", "wanted", None, ["Peat Drainage in Cold Winters"]),
    ("How many papers are in here?", "contents", None, ["4 papers"]),
    ("How many misread entries were inspected?", "search", None, ["340 misread entries"]),
]
UNANSWERED = [
    ("Has anyone replicated Quillnet?", False, "No paper in the library sets out to reproduce Quillnet."),
    ("Does Marrowgate have an erratum?", False, "The library holds no erratum to Marrowgate."),
    (
        "Was Quillnet ever evaluated on MireQA?",
        False,
        "No such result of Quillnet on MireQA has been read from the library's tables.",
    ),
    ("Which methods resemble SedgeNet?", None, "No other method in the library is described like SedgeNet."),
    ("how does one bake sourdough bread?", None, "No passage of the library answers this."),
]


async def stream(library, question):
    response = await library.request("POST", "/ask/stream", json={"question": question})
    events = [dict(line.split(": ", 1) for line in each.splitlines()) for each in response.text.strip().split("\n\n")]
    return [(event["event"], json.loads(event["data"])) for event in events if "event" in event]


async def test_each_kind_of_question_is_answered_from_the_graph_with_its_quotes(system, library):
    papers = (FENBENCH, QUILLNET, MARROWGATE, SEDGENET)
    texts = {each["id"]: paper.text for each, paper in zip(await add_all(library, *papers), papers, strict=True)}

    for question, intent, verdict, phrases in QUESTIONS:
        answer = await ask(library, question)
        assert (answer["intent"], answer["verdict"]) == (intent, verdict), (question, answer["answer"])
        assert [phrase for phrase in phrases if phrase not in answer["answer"]] == [], (question, answer["answer"])
        assert_grounded(answer, texts)
    for question, verdict, note in UNANSWERED:
        answer = await ask(library, question)
        assert (answer["verdict"], answer["facts"], answer["answer"].removeprefix("No. ")) == (verdict, [], note)

    turned = await ask(library, "Is SedgeNet's claim to be the best false?")
    assert (turned["verdict"], turned["answer"].split()[0]) == (False, "SedgeNet")
    assert len((await ask(library, "Show the top two on FenBench"))["facts"]) == 3

    (query,) = (await ask(library, "What builds on Quillnet?"))["queries"][:1]
    assert (await system.cypher(query["cypher"], **query["params"]))[0]["child"]["name"] == "Marrowgate"

    events = await stream(library, "Who wrote ReedRank?")
    steps = ["understand", "plan", "run", "attach", "check", "plan", "run", "attach", "answer"]
    assert [data["name"] for name, data in events if name == "step"] == steps
    assert events[-1][1]["answer"].startswith("The paper that ReedRank comes from is not in the library.")

    for question, choices in (
        ("Is HeronNet state of the art?", 0),
        ("is heronnet the best?", 0),
        ("Is Quillnet-XXL the best?", 1),
        ("Where does Marowgate come from?", 1),
        ("Is this really state of the art?", 4),
    ):
        answer = await ask(library, question)
        assert (answer["facts"], answer["verdict"], len(answer["clarification"]["choices"])) == ([], None, choices)
    chosen = await ask(library, answer["clarification"]["choices"][0]["question"])
    assert "SedgeNet is beaten by Marrowgate" in chosen["answer"]

    for odd in ("'}) DETACH DELETE n //", "`", "？", "entity_x paper_y", "a " * 500, "\x00\u202e"):
        assert (await ask(library, odd))["answer"]
    for body in ({"question": " "}, {"question": "a" * 1001}, {"question": "a", "sesion_id": "s"}):
        assert_problem(await library.request("POST", "/ask", json=body), 422, "invalid_request")


async def test_an_answer_follows_the_library_and_asks_which_namesake_is_meant(library):
    async def best():
        return (await ask(library, "What is the best score on FenBench?"))["facts"][0]["text"].split()[-1]

    await add_all(library, QUILLNET)
    scores = [await best()]
    (later,) = await add_all(library, MARROWGATE)
    scores.append(await best())
    await library.delete(later["id"])
    assert [*scores, await best()] == ["61.2.", "64.0.", "61.2."]

    await add_all(
        library,
        Written("Heron: Wading Through Text", ("Ada Pike",), 2019, "We propose Heron, a reader of shallow text."),
        Written("Heron: A Dataset of Wader Counts", ("Bo Rudd",), 2020, "We introduce Heron, a dataset of counts."),
        Written("Heron: A Scheduler for Pumps", ("Cy Tench",), 2021, "We propose Heron, a method that times pumps."),
    )
    question = await ask(library, "Where does Heron come from?", session_id="s")
    labels = [choice["label"] for choice in question["clarification"]["choices"]]
    assert sorted(label.partition(" Heron")[0] for label in labels) == ["the dataset", "the method", "the method"]
    number = next(n for n, label in enumerate(labels, 1) if "Pumps" in label)
    assert "A Scheduler for Pumps" in (await ask(library, str(number), session_id="s"))["answer"]


async def test_a_model_words_the_answer_only_within_the_facts(system, library):
    documents = await add_all(library, QUILLNET, MARROWGATE)
    faithful = {"sentences": [{"text": "Marrowgate has beaten Quillnet.", "facts": [1]}]}
    plain = await ask(library, "Is Quillnet the best?")

    async def asked(model, question="Is Quillnet the best?"):
        await system.stop("query-api")
        system.configure(**model.settings(f"model-{model.url}"))
        await system.start("query-api")
        return await ask(library, question)

    for formats in ({"json_schema"}, {"json_object"}, set()):
        thinking = Completion(f"<think>Captain Verrow?</think>{json.dumps(faithful)}", reasoning="Verrow")
        with ScriptedModel(lambda name, data, reply=thinking: reply) as model:
            model.formats = formats
            answer = await asked(model)
            assert (answer["answer"], answer["facts"]) == ("No. Marrowgate has beaten Quillnet. [1]", plain["facts"])

    with ScriptedModel(lambda name, data: {"sentences": [{"text": "Captain Verrow is best.", "facts": [1]}]}) as model:
        answer = await asked(model)
        assert (answer["answer"], answer["worded_by"]) == (plain["answer"], None)
        assert [warning["code"] for warning in answer["warnings"]] == ["wording_rejected"]
        assert "Verrow" not in json.dumps(await stream(library, "Is Quillnet the best?"))
        assert (await ask(library, "Who cites Quillnet?", use_model=False))["warnings"] == []
        assert len(model.requests) == 1

        model.refusal = Refusal(401, "The key has expired.")
        answer = await ask(library, "Who cites Quillnet?")
        assert "Marrowgate" in answer["answer"]
        assert "The key has expired." in answer["warnings"][0]["message"]

        usage = await library.call("PUT", "/usage/cap", json={"token_cap": 1})
        assert (usage["calls"], usage["token_cap"], usage["stages"][0]["stage"]) == (4, 1, "ask")
        assert (await ask(library, "Who wrote Quillnet?"))["warnings"][0]["code"] == "token_cap_reached"

    await library.delete(documents[1]["id"])
    await library.settle()
    stored = await system.cypher("MATCH (n {workspace: $name}) RETURN properties(n)", name=library.name)
    assert "Marrowgate" not in json.dumps(stored, default=str)
