import pytest

from tests.parser.documents import texts

NOTES = "# Café notes\n\nThe warden’s naïve count — 12 herons.\nIt rained.\n\n## Später\n\nThe sluice cost £40.\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_encodings_and_line_ends_make_no_difference(read, encoding, newline):
    assert read(NOTES.replace("\n", newline).encode(encoding), "a.md") == read(NOTES.encode(), "a.md")


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Утром смотритель обошёл болото и записал уровень воды. Цапли вернулись на старое место у реки."),
        ("gb18030", "今天早上我们在湿地记录了水位,并且看到了很多白鹭。这些记录对以后的研究工作非常重要。"),
        ("cp932", "今朝、湿地で水位を記録しました。たくさんの鳥が川の近くに戻ってきています。"),
        ("cp1250", "Strażnik obszedł bagno i zapisał poziom wody. Czaple wróciły nad rzekę, gdzie było już ciepło."),
    ],
)
def test_legacy_encodings_are_recognised(read, encoding, text):
    assert read(text.encode(encoding), "a.txt").text == text


def test_one_damaged_byte_does_not_change_the_encoding(read):
    assert read(NOTES.encode() + b"\xe2", "a.md").text == read(NOTES.encode(), "a.md").text


def test_markdown_headings_name_the_passages(read):
    document = read(NOTES.encode(), "a.md")
    assert document.title == "Café notes"
    assert [passage.heading for passage in document.passages] == ["Café notes", "Später"]


def test_a_comment_in_fenced_code_is_not_a_heading(read):
    document = read(b"Run this:\n\n```\n# count\n\nherons()\n```\n\nAfter\n-----\nDone.", "a.md")
    assert texts(document, "heading") == ["After"]
    assert "```\n# count\n\nherons()\n```" in texts(document, "paragraph")


def test_front_matter_gives_title_and_year(read):
    document = read(b'---\ntitle: "Tide tables"\ndate: 2021-03-04\n---\n# Spring\nHigh water.', "a.md")
    assert (document.title, document.year, texts(document, "heading")) == ("Tide tables", 2021, ["Spring"])
