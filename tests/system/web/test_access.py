"""The web app on a server that needs a key, has a language model, and loses a store."""

import re

import pytest
from playwright.async_api import expect

from citeloom_common.records.api_keys import create_key
from tests.support.browser import visiting
from tests.support.library import Library
from tests.support.llm import Pieces, ScriptedModel
from tests.support.memory import Memory


@pytest.mark.outage
async def test_a_key_opens_its_workspace_the_modes_reach_the_server_and_an_outage_clears_by_itself(system, browser):
    with ScriptedModel(lambda *_: Pieces(["The <i>weir</i> ", "is red [1]."])) as model:
        await system.start(without=["query-api"])
        system.configure(require_keys=True, **model.settings())
        await system.start("query-api")
        _, key = await create_key(system.stores.graph, "lab", "write", "", user_id="ilse")
        library = Library(system.http, "lab", key)
        async with visiting(browser, system.url, "default") as visitor:
            page = visitor.page
            await page.goto(system.url)
            for typed in ("clk_wrong", f' "{key}" '):
                await page.get_by_label("API key").fill(typed)
                await visitor.button("Use this key").click()
                await expect(
                    page.get_by_text(re.compile("unknown or was revoked|no workspace “default”"))
                ).to_be_visible()
            await visitor.button("New workspace").click()
            await visitor.submit("Create", Name="lab")
            await expect(page.get_by_label("Workspace", exact=True)).to_have_value("lab")
            assert "clk_" not in await page.evaluate("JSON.stringify(localStorage) + location.href")

            await library.add("The weir at Fenwold is painted red.", "weir.txt")
            await visitor.link("Chat").click()
            await page.get_by_role("switch", name="Read-only").check()
            await visitor.say("What colour is the weir at Fenwold?")
            await expect(page.get_by_role("log")).to_contain_text("The <i>weir</i> is red")
            await page.get_by_role("link", name=re.compile("^1: evidence")).click()
            await expect(page.locator("mark")).to_contain_text("painted red")
            await expect(visitor.button("ilse")).to_be_disabled()
            assert await Memory(library, "ilse").all("/episodes") == []

            await system.cut("neo4j")
            banner = page.locator(".banner")
            await expect(banner).to_contain_text("Neo4j does not answer")
            await visitor.link("Review").click()
            await expect(visitor.button("Try again")).to_be_visible()
            await system.restore("neo4j")
            await expect(banner).to_have_count(0)
            await expect(page.get_by_text("No cell is in doubt")).to_be_visible()
