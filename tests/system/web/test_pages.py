"""The web app in real Chromium, on one library of the sample papers. They are uploaded through the app."""

import csv
import re
import shutil
from contextlib import aclosing
from pathlib import Path
from types import SimpleNamespace

import pytest
from playwright.async_api import expect

from citeloom_common.clock import system_clock
from citeloom_consolidator.service import open_consolidator
from scripts.web import install
from tests.support.browser import NARROW, WIDE, visiting
from tests.support.folders import ROOT
from tests.support.memory import Memory
from tests.support.pdfs import simple_pdf
from tests.support.research import HEADER, QUILLNET, Written
from tests.support.system import System
from tests.support.waiting import until

SAMPLES = ROOT / "examples/papers"
# The words that pdf.js has placed under each mark. It knows nothing of our parser's boxes.
WORDS_UNDER_MARKS = """marks => marks.map(mark => {
    const box = mark.getBoundingClientRect(), range = new Range();
    const holds = (x, y) => box.left < x && x < box.right && box.top < y && y < box.bottom;
    const isUnder = word => holds(word.x + word.width / 2, word.y + word.height / 2);
    return [...mark.parentElement.querySelectorAll('.pdf-text span')].flatMap(span =>
        [...span.textContent.matchAll(/\\S+/g)].filter(word => {
            range.setStart(span.firstChild, word.index);
            range.setEnd(span.firstChild, word.index + word[0].length);
            return isUnder(range.getBoundingClientRect());
        })).join(' ');
}).join(' ').trim()"""
SERIOUS_FAULTS = """async () => (await axe.run({resultTypes: ['violations']})).violations
    .filter(each => ['serious', 'critical'].includes(each.impact))
    .map(each => `${each.id}: ${each.nodes[0].html} ${each.nodes[0].failureSummary}`)"""
DROPPED_FILE = "() => { const all = new DataTransfer(); all.items.add(new File(['Private.'], 'a.md')); return all }"
OVERFLOWS = "() => [...document.querySelectorAll('html, main')].some(each => each.scrollWidth > each.clientWidth)"


@pytest.fixture(scope="module")
async def site(servers, readers, browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    dropped = shutil.copytree(SAMPLES, folder / "dropped")
    (dropped / "cut off.pdf").write_bytes((SAMPLES / "quillnet.pdf").read_bytes()[:400])
    for name in ("._quillnet.pdf", "photo.jpg"):
        (dropped / name).write_bytes(b"Not for the library.")
    async with aclosing(await System(servers, folder).open()) as system:
        await system.start()
        library = await system.workspace("lab")
        async with visiting(browser, system.url, "lab") as visitor:
            await visitor.open("papers")
            await expect(visitor.page.get_by_text("Drop papers here to begin")).to_be_visible()
            await visitor.page.locator("input[webkitdirectory]").set_input_files(dropped)
            await expect(visitor.page.get_by_text("6 added · 2 of other types skipped")).to_be_visible()
            await library.settle()
            await expect(visitor.page.get_by_role("region", name="Done").get_by_role("link")).to_have_count(5)
        papers = {paper["title"].split(":")[0]: paper for paper in await library.all("/papers")}
        yield SimpleNamespace(system=system, library=library, papers=papers)


@pytest.fixture
async def visitor(site, browser):
    async with visiting(browser, site.system.url, "lab") as visitor:
        yield visitor


async def highlighted(visitor):
    marks = visitor.page.locator(".pdf-mark")
    await expect(marks.first).to_be_in_viewport()
    return await until(lambda: marks.evaluate_all(WORDS_UNDER_MARKS))


async def ranking(visitor, *methods):
    """Waits until the board begins with these."""
    names = visitor.page.get_by_role("region", name="Leaderboard").locator("strong")
    for place, method in enumerate(methods):
        await expect(names.nth(place)).to_have_text(method)


async def test_an_answer_leads_to_its_words_on_the_page_and_the_link_can_be_shared(visitor, site, browser):
    page = visitor.page
    await visitor.open("ask")
    await visitor.say("Where does Quillnet come from?")
    await expect(page.get_by_text(re.compile(r"Answered in \d steps"))).to_be_visible()
    quote = await page.locator("blockquote p").first.inner_text()
    await page.get_by_text("Cypher", exact=True).first.click()
    await expect(page.locator("pre").first).to_contain_text("MATCH")

    await page.get_by_role("link", name=re.compile("^1: evidence")).first.press("Enter")

    assert "ReedRank" in quote
    assert await highlighted(visitor) == quote
    async with visiting(browser, site.system.url, "lab", viewport=NARROW) as colleague:
        await colleague.page.goto(page.url)
        assert await highlighted(colleague) == quote
    await page.get_by_role("link", name=re.compile("^2: evidence")).first.press("Enter")
    await expect(page.get_by_role("complementary", name="Evidence")).to_be_focused()
    await page.keyboard.press("Escape")
    await expect(page.get_by_role("complementary", name="Evidence")).to_have_count(0)
    await expect(page.get_by_role("link", name=re.compile("^2: evidence")).first).to_be_focused()

    await visitor.button("Save an insight").click()
    await visitor.submit("Save", Your_note="Read ReedRank first.")
    await visitor.link("Sessions").click()
    await expect(page.get_by_text("Read ReedRank first.")).to_be_visible()
    await expect(page.locator("blockquote p").first).to_have_text(quote)


async def test_a_corrected_cell_changes_the_leaderboard_until_it_is_undone(visitor):
    page = visitor.page
    await visitor.open("leaderboards", dataset="FenBench", metric="EM", split="test")
    await ranking(visitor, "Quillnet")
    await expect(page.locator(".point.record").first).to_be_visible()
    await visitor.link("53.8").first.click()
    assert await highlighted(visitor) == "53.8"

    await visitor.button("Correct ReedRank's 53.8").click()
    await visitor.submit("Save", Value="93.8")

    await ranking(visitor, "ReedRank", "Quillnet")
    async with page.expect_download() as download:
        await visitor.button("CSV").click()
    with Path(await (await download.value).path()).open(encoding="utf-8-sig", newline="") as file:
        first = next(csv.DictReader(file))
    assert (first["rank"], first["method"], first["value"]) == ("1", "ReedRank", "93.8")

    await visitor.link("Review").click()
    await visitor.link("Your edits").click()
    await expect(page.get_by_text("set value to 93.8")).to_be_visible()
    await visitor.button("Undo").click()
    await expect(page.get_by_text("Undone.")).to_be_visible()
    await visitor.open("leaderboards")
    await visitor.pick("Data set", "FenBench")
    await expect(page.get_by_role("region", name="Leaderboard")).to_be_visible()
    await visitor.open("leaderboards", dataset="FenBench", metric="EM", split="test")
    await ranking(visitor, "Quillnet")


async def test_a_fact_is_superseded_in_chat_and_the_timeline_shows_what_was_true_when(visitor, site):
    page = visitor.page
    await Memory(site.library, "imre").say("I live in Brackwater.", "2021-03-03")
    await visitor.open("chat", user="imre")
    await visitor.say("I have moved to Ellingford.")
    await expect(page.get_by_text(re.compile(r"Recalled \d+ items? in [\d,]+ of 2,000 tokens"))).to_be_visible()
    await site.library.settle()

    await visitor.open("memory", user="imre")
    facts = page.locator(".list > li")
    await expect(facts).to_have_text([re.compile("Ellingford.*Said by the user")])
    await page.get_by_label("Show").select_option("all")
    old = facts.filter(has_text="Superseded")
    await expect(old.locator("strong")).to_contain_text("Brackwater")
    await old.get_by_text("Superseded by a later fact").click()
    await expect(old.locator("details blockquote")).to_contain_text("I have moved to Ellingford")

    await visitor.link("Timeline").click()
    holding = page.locator("[data-holds=true]")
    await expect(holding).to_have_text([re.compile("Ellingford")])
    await page.get_by_label("True as of").fill("2022-01-01")
    await expect(holding).to_have_text([re.compile("Brackwater")])

    await visitor.link("Facts").click()
    await visitor.button("Pin").click()
    await expect(facts).to_contain_text("Pinned")
    await visitor.button("Edit").click()
    await visitor.submit("Save", Wording="Imre lodges in Ellingford.")
    await expect(facts.locator("strong")).to_have_text("Imre lodges in Ellingford.")
    await visitor.button("Delete this fact").click()
    await visitor.submit("Delete")
    # The fact that it replaced stays ended.
    await expect(page.get_by_text("No fact matches that")).to_be_visible()


async def test_markup_in_a_document_is_shown_as_text_and_a_formula_is_not_exported_as_one(site, browser):
    title = 'Eels <img src=x onerror="alert(1)"> and <b>Pike</b>'
    sentence = "Pike hide under <script>alert(2)</script> the weir."
    formula = Written("Sums", ("Ravi Tellenbach",), 2021, "We propose Reed. We use the FenBench dataset.")
    library = await site.system.workspace("odd")
    document = await library.add(simple_pdf(title, [sentence], 2020))
    await library.add(formula.but(table=(HEADER, ("Reed (ours)", "61.2"))).text, "sums.md")
    await library.call(
        "POST", "/edits", json={"action": "rename", "id": (await library.entities())["Reed"]["id"], "name": "=Reed"}
    )
    await library.settle()

    async with visiting(browser, site.system.url, "odd") as visitor:
        page = visitor.page
        await visitor.open("papers")
        await visitor.link(title).click()
        await visitor.open("papers", view="passages", q="weir")
        await expect(page.get_by_text(sentence)).to_be_visible()
        await visitor.open("papers", doc=document["id"], quote=sentence)
        await expect(page.get_by_role("heading", name=title)).to_be_visible()
        await visitor.button("Show as text").click()
        await expect(page.locator("mark")).to_have_text(sentence)
        await expect(page.locator("#root :is(img, b, script)")).to_have_count(0)

        await visitor.open("leaderboards", dataset="FenBench")
        async with page.expect_download() as download:
            await visitor.button("CSV").click()
        assert "'=Reed" in Path(await (await download.value).path()).read_text()

        # Even markup that reached the page could run nothing.
        await page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
        assert await page.evaluate("typeof ran") == "undefined"
        await until(lambda: visitor.faults)
        assert "Content Security Policy" in visitor.faults.pop()


async def test_a_failed_file_shows_its_cause_and_a_draft_is_checked_without_joining_the_library(visitor, site):
    page = visitor.page
    (failed,) = await site.library.all("/documents", status="failed")
    await visitor.open("activity")
    await expect(page.get_by_text(f"Reading: {failed['error']['message']}")).to_be_visible()
    await visitor.button("Retry").click()

    async def has_failed_again():
        history = (await site.library.document(failed["id"]))["history"]
        return (history[-1]["run"], history[-1]["event"]) == (2, "failed")

    await until(has_failed_again)

    await visitor.link("Citation check").click()
    draft = QUILLNET.but(
        title="Gates Again",
        year=2024,
        cites=(),
        abstract="We propose Gatenet.",
        table=(HEADER, ("Gatenet (ours)", "50.0")),
    )
    await page.get_by_label("Draft").set_input_files(
        {"name": "draft.md", "mimeType": "text/markdown", "buffer": draft.text.encode()}
    )
    await expect(visitor.link(site.papers["FenBench"]["title"])).to_be_visible()
    files = await page.evaluate_handle(DROPPED_FILE)
    await page.get_by_role("heading", name="Citation check").dispatch_event("drop", {"dataTransfer": files})
    await visitor.link("Activity 1 failed").click()
    await visitor.loaded()
    assert len(await site.library.all("/documents")) == 6


async def views(site):
    """Each with words that show that its data has arrived."""
    quillnet, reedrank = site.papers["Quillnet"], site.papers["ReedRank"]
    memory, whose = Memory(site.library, "ilse"), {"user": "ilse"}
    for text in ("I work at Pellam Foods.", "Help me plan a trip to Fenwold.", "I now work at Dunmore Rail."):
        await memory.say(text, session_id="spring")
    await site.library.call(
        "POST", "/ask", json={"question": "Who wrote Quillnet?", "session_id": "one", "user_id": "ilse"}
    )
    await site.library.call("PUT", f"/sessions/one/reading-list/{reedrank['id']}", params={"user_id": "ilse"})
    settings = site.system.settings(consolidation_delay=0, consolidation_share=1)
    async with open_consolidator(settings, site.system.stores, system_clock) as consolidator:
        await consolidator.catch_up()
    paper, gap = f"papers/{quillnet['id']}", (await site.library.all("/gaps"))[0]
    return [
        ("papers", {}, "Nkechi Aldermoor"),
        ("papers", {"view": "wanted"}, "Transcribing a Century"),
        (paper, {"doc": quillnet["document_ids"][0], "quote": "Many entries"}, "Highlighted on page 1"),
        (paper, {"view": "results"}, "61.2"),
        (paper, {"view": "claims"}, "outperforms"),
        (paper, {"view": "references"}, "In the library"),
        ("ask", {"q": "Who leads on FenBench?"}, "with the evidence"),
        ("map", {"paper": reedrank["id"]}, "Cited by 3 papers"),
        ("sessions", whose | {"view": "reading"}, reedrank["title"]),
        ("review", {"view": "names"}, "MarshQA"),
        ("activity", {}, "Needs attention"),
        ("leaderboards", {"dataset": "FenBench"}, "The best over time"),
        ("lineage", {"method": "Quillnet"}, "What is built on it"),
        ("compare", {"first": quillnet["id"], "second": reedrank["id"]}, "Quillnet cites ReedRank"),
        ("disagreements", {}, "Quillnet"),
        ("citation-check", {"paper": quillnet["id"]}, "missing from this paper"),
        ("gaps", {"view": gap["kind"]}, gap["text"]),
        ("people", {"author": "Maren Oskeby"}, "Harrowmere"),
        ("chat", whose | {"session": "spring"}, "Dunmore Rail"),
        ("memory", whose | {"show": "all"}, "Pellam Foods"),
        ("memory", whose | {"view": "timeline"}, "true on"),
        ("memory", whose | {"view": "entities"}, "Communities"),
        ("memory", whose | {"view": "intents"}, "trip to Fenwold"),
        ("memory", whose | {"view": "cycles"}, "Lasting concepts"),
    ]


async def test_every_page_shows_its_data_is_accessible_in_both_themes_and_fits_a_phone(visitor, site):
    page, faults = visitor.page, []
    await visitor.open("papers")
    await page.evaluate((install() / "axe-core/axe.min.js").read_text())

    async def inspect(name):
        await visitor.loaded()
        await page.emulate_media(color_scheme="light")
        faults.extend(f"{name}, light: {fault}" for fault in await page.evaluate(SERIOUS_FAULTS))
        await page.emulate_media(color_scheme="dark")
        await page.set_viewport_size(NARROW)
        await expect(page.locator("html")).to_have_attribute("data-theme", "dark")
        await visitor.loaded()
        faults.extend(f"{name}, dark and narrow: {fault}" for fault in await page.evaluate(SERIOUS_FAULTS))
        faults.extend([f"{name} is wider than a phone"] * await page.evaluate(OVERFLOWS))
        await page.set_viewport_size(WIDE)

    every_view = await views(site)
    for path, values, words in every_view:
        await visitor.open(path, **values)
        try:
            await expect(page.get_by_text(words).locator("visible=true").first).to_be_visible()
        except AssertionError:
            faults.append(f"{path} {values} lacks “{words}”")
        await inspect(f"{path} {values}")
    await visitor.button("Settings").click()
    await inspect("settings")

    assert faults == []
    in_sidebar = await page.locator("a.sidebar-link").evaluate_all(
        "links => links.map(link => link.hash.split('/')[2])"
    )
    assert set(in_sidebar) <= {path for path, _, _ in every_view}
    await page.evaluate("document.querySelector('dialog').append(document.createElement('input'))")
    assert [fault.partition(":")[0] for fault in await page.evaluate(SERIOUS_FAULTS)] == ["label"]
