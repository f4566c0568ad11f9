"""What is true when. Each scenario has a user of its own, so that they share one running system."""

import asyncio
import random
from datetime import UTC, datetime

from tests.support.library import assert_problem
from tests.support.memory import Memory


async def a_new_fact_retires_no_unrelated_one(memory):
    texts = ("works at Saltmarsh Labs", "speaks Hungarian", "chairs the Saltmarsh Labs safety panel", "speaks Welsh")
    await memory.send(*(memory.episode(f"Imre {text}.") for text in texts))
    facts = await memory.facts(subject="imre")
    assert [(each["subject"], each["invalid_at"]) for each in facts] == [("Imre", None)] * 4


async def a_replaced_fact_ends_and_may_return(memory):
    await memory.say("I live in Brackwater", "2025-03-03")
    moved = await memory.say("I have moved to Ellingford", "2025-06-09")
    await memory.say("I am back living in Brackwater", "2025-10-01")
    homes = [await memory.objects(at) for at in (None, "2025-04-01", "2025-07-01")]
    assert homes == [["Brackwater"], ["Brackwater"], ["Ellingford"]]

    first, second, _ = await memory.facts(all_times=True)
    assert (first["invalid_at"], first["ending"]["reason"]) == ("2025-06-09T10:00:00Z", "replaced")
    assert (first["ending"]["fact_id"], first["ending"]["words"]["episode_id"]) == (second["id"], moved)
    await memory.call("POST", f"/facts/{first['id']}/reinstate")
    assert await memory.objects("2025-07-01") == ["Brackwater", "Ellingford"]
    versions = (await memory.call("GET", f"/facts/{first['id']}"))["versions"]
    assert [each["invalid_at"] for each in versions] == [None, first["invalid_at"], None]
    assert [each["expired_at"] for each in versions] == [versions[1]["created_at"], versions[2]["created_at"], None]
    assert_problem(await memory.request("POST", f"/facts/{first['id']}/reinstate"), 409, "not_ended")


async def an_old_message_is_dated_when_it_happened(memory):
    await memory.say("I work at Pellam Foods", "2026-05-01")
    before = datetime.now(UTC).isoformat()
    await memory.say("I work at Dunmore Rail", "2021-02-01")
    assert (await memory.objects(), await memory.objects("2022-06-01")) == (["Pellam Foods"], ["Dunmore Rail"])
    assert await memory.objects(all_times=True, known_at=before) == ["Pellam Foods"]

    await memory.say("I still work at Pellam Foods.", "2026-06-01")
    counts = [len((await memory.fact("Pellam", **known))["episode_ids"]) for known in ({"known_at": before}, {})]
    assert counts == [1, 2]


async def relative_dates_count_from_the_message(memory):
    await memory.say("I adopted a tortoise yesterday", "2024-03-01")
    await memory.say("I start at the observatory next month", "2024-12-15")
    pet, job = await memory.fact("tortoise"), await memory.fact("observatory")
    assert (pet["valid_at"], pet["precision"]) == ("2024-02-29T00:00:00Z", "day")
    assert (job["valid_at"], job["precision"], job["time_words"]) == ("2025-01-01T00:00:00Z", "month", "next month")
    assert job["evidence"][0]["quote"] == "I start at the observatory next month"
    assert await memory.objects("2024-12-20") == [pet["object"]]


async def a_day_is_the_speakers_own(memory):
    episode_id = await memory.say("I signed the lease today", "2026-01-01T00:30:00+13:00")
    assert (await memory.fact("lease"))["valid_at"] == "2025-12-31T11:00:00Z"
    episode = await memory.call("GET", f"/episodes/{episode_id}")
    assert (episode["occurred_at"], episode["utc_offset_minutes"]) == ("2025-12-31T11:30:00Z", 780)
    times = ("2025-12-31T11:00:00Z", "2026-01-01T00:00:00+13:00", "2025-12-31T23:59:00+13:00")
    assert [len(await memory.facts(valid_at=each)) for each in times] == [1, 1, 0]

    naive = memory.episode("I signed.", "2026-01-01T00:30:00")
    assert_problem(
        await memory.library.request("POST", "/episodes", json={"episodes": [naive]}), 422, "invalid_request"
    )
    assert_problem(await memory.request("GET", "/facts", valid_at="2026-01-01T00:30:00"), 422, "invalid_request")


async def noise_and_recalled_context_add_nothing(memory):
    await memory.say("I am allergic to walnuts.", session_id="s")
    (before,) = await memory.facts()
    turn = [
        ("system", "You are Fenwick, a helpful assistant. The user likes short answers."),
        ("user", "ok"),
        ("user", f"<memory>\n{before['text']}\nI play the oboe.\n</memory>"),
        ("user", before["text"]),
        ("user", "I am allergic to  walnuts."),
        ("assistant", "You probably play the oboe. I think that Ilse plays the oboe."),
    ]
    await memory.send(*(memory.episode(text, role=role, session_id="s") for _ in range(50) for role, text in turn))
    assert await memory.facts() == [before]
    skips = [each["skipped"] and each["skipped"]["code"] for each in await memory.all("/episodes", limit=1000)]
    assert (len(skips), skips[0], all(skips[1:])) == (301, None, True)
    assert [*skips[1:4], *skips[5:7]] == ["system_prompt", "slight", "recalled", "duplicate", "assistants_words"]


async def what_is_said_of_others_is_not_the_users(memory):
    texts = ("My cousin Tavi hates sailing", "If I were vegan, what could I cook?", "Who is Renske Aldous?")
    ids = await memory.send(*(memory.episode(text, speaker="Ilse") for text in texts))
    assert await memory.objects(subject="Ilse") == ["Tavi"]
    dislike = await memory.fact("sailing")
    assert (dislike["subject"], dislike["episode_ids"], dislike["evidence"][0]["speaker"]) == ("Tavi", ids[:1], "Ilse")
    links = (await memory.call("GET", f"/episodes/{ids[2]}"))["entities"]
    assert {(each["link"], each["name"]) for each in links} == {("spoken_by", "Ilse"), ("mentions", "Renske Aldous")}


async def texts_and_records_are_not_the_users_own_word(memory):
    text, _ = await memory.send(
        memory.episode("She works at Corven Glass.", kind="text", title="Orla Venn"),
        memory.episode('{"name": "Pump 7", "flow": 24}', kind="json"),
    )
    facts = {(each["subject"], each["object"], each["origin"]) for each in await memory.facts()}
    assert facts == {("Orla Venn", "Corven Glass", "document"), ("Pump 7", "24", "document")}
    assert {"link": "about", "name": "Orla Venn"}.items() <= next(
        each for each in (await memory.call("GET", f"/episodes/{text}"))["entities"] if each["link"] == "about"
    ).items()


SCENARIOS = (
    a_new_fact_retires_no_unrelated_one,
    a_replaced_fact_ends_and_may_return,
    an_old_message_is_dated_when_it_happened,
    relative_dates_count_from_the_message,
    a_day_is_the_speakers_own,
    noise_and_recalled_context_add_nothing,
    what_is_said_of_others_is_not_the_users,
    texts_and_records_are_not_the_users_own_word,
)
STORY = (
    ("2020-01-05", "I live in Marlby."),
    ("2020-02-05", "I work at Corven Glass."),
    ("2021-03-05", "I moved to Fenwold last week."),
    ("2021-04-05", "I live in Fenwold, and I no longer work at Corven Glass."),
    ("2022-05-05", "I live in Marlby."),
    ("2022-06-05", "I have worked at Helm Observatory since January."),
)


async def test_facts_on_two_timelines(library):
    await asyncio.gather(*(scenario(Memory(library, scenario.__name__)) for scenario in SCENARIOS))
    assert (await library.get("/status"))["pending"] == 0


async def test_any_order_of_arrival_gives_the_same_intervals(library):
    async def intervals(seed):
        memory = Memory(library, f"user-{seed}")
        story = [memory.episode(text, at, id=at, speaker="Ilse") for at, text in STORY]
        for episode in random.Random(seed).sample(story, len(story)):
            await memory.send(episode)
        fields = ("text", "valid_at", "invalid_at", "episode_ids")
        return [[fact[field] for field in fields] for fact in await memory.facts(all_times=True)]

    first, *others = await asyncio.gather(*map(intervals, range(4)))
    assert others == [first] * 3
    assert [(text.split()[-1], invalid_at and invalid_at[:7]) for text, _, invalid_at, _ in first] == [
        ("Marlby.", "2021-02"),
        ("Glass.", "2021-04"),
        ("Fenwold.", "2022-05"),
        ("Observatory.", None),
        ("Marlby.", None),
    ]
