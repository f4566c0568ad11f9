"""Files with no text layer, with OCR off and then on."""

from tests.support.pdfs import simple_pdf
from tests.support.scans import joined, scanned, slips

BIRDS = ["heron", "bittern", "curlew", "plover", "warbler", "harrier", "lapwing", "snipe", "grebe"]


def outcome(document):
    return document["status"], [(warning["code"], warning["pages"]) for warning in document["warnings"]]


async def test_scans_are_partial_with_ocr_off_and_searchable_after_a_retry_with_it_on(system):
    system.configure(ocr=False)
    await system.start()
    library = await system.workspace("lab")
    pages = scanned(slips(*(f"We counted one {bird} at dawn." for bird in BIRDS)))
    picture = await library.upload(scanned(slips("The kingfisher dives from the sluice.")), "picture.pdf")
    covered = await library.upload(joined(slips("A cover sheet from the library."), pages), "covered.pdf")
    papers = [await library.upload(simple_pdf(f"Survey {number}", ["The water fell."])) for number in range(3)]
    await library.settle()

    assert outcome(await library.document(picture)) == ("partial", [("needs_ocr", [1])])
    assert outcome(await library.document(covered)) == ("partial", [("needs_ocr", list(range(2, 11)))])
    assert "CITELOOM_OCR=true" in (await library.document(picture))["warnings"][0]["message"]
    assert [outcome(await library.document(paper)) for paper in papers] == [("done", [])] * 3

    await system.stop("parser")
    system.configure(ocr=True)
    await system.start("parser")
    for scan in (picture, covered):
        await library.call("POST", f"/documents/{scan}/retry")
    later = await library.upload(simple_pdf("Survey 4", ["The water rose."]))
    await library.settle()

    assert outcome(await library.document(picture)) == ("done", [("ocr", [1])])
    assert outcome(await library.document(covered)) == ("done", [("ocr", list(range(2, 11)))])
    assert outcome(await library.document(later)) == ("done", [])
    for word, scan, page in (("kingfisher", picture, 1), ("lapwing", covered, 8)):
        hit = (await library.search(word))[0]
        assert (hit["document_id"], hit["page"], word in hit["text"]) == (scan, page, True)
