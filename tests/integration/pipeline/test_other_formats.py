"""Documents that are neither PDFs nor papers."""

from tests.support.office import deck, saved, word_file


async def test_they_can_be_found_in_any_script_and_have_entities(library):
    files = {
        "minutes.docx": saved(word_file("Minutes", "Margaret Holloway will mend the sluice in Norfolk.")),
        "talk.pptx": saved(deck(("湿地调查", "水位下降"), ("鸟类", "今天早上我们看到了很多白鹭。"))),
        "page.html": '<meta charset="windows-1251"><h1>Болото</h1><p>Цапли вернулись к реке.</p>'.encode("cp1251"),
    }
    ids = {name: await library.upload(content, name) for name, content in files.items()}
    await library.settle()

    assert [(await library.document(each))["status"] for each in ids.values()] == ["done"] * 3
    for query, name, page in (("sluice", "minutes.docx", 1), ("白鹭", "talk.pptx", 2), ("Цапли", "page.html", 1)):
        hit = (await library.search(query))[0]
        assert (hit["document_id"], hit["page"], query in hit["text"]) == (ids[name], page, True)
    assert {"Margaret Holloway", "Norfolk"} <= set(await library.entities())
