import pytest

from tests.unit.parser.documents import texts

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


TABLE = ["| Method | EM | F1 |", "|:--|--:|--:|", "| Quillnet | **61.2** | 70.4 |", "| Sedgenet | | 68.9 |"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Table 2: Scores.", "", *TABLE],
        ["Table 2: Scores.", *TABLE, "A line that follows."],
        [*TABLE, "", "**Table 2:** Scores."],
        ["Table 2: Scores.", "", *(line.strip("| ") for line in TABLE)],
        ["Table 2: Scores.", "", *("  " + line.replace(" ", "\t") for line in TABLE)],
        ["Table 2: Scores.", "", *(line.replace("Quillnet", "[`Quillnet`](notes.md)") for line in TABLE)],
        [
            "<table><caption>Table 2: Scores.</caption><tr><th>Method<th>EM<th>F1",
            "",
            "<tr><td>Quillnet<td><b>61.2</b><td>70.4<tr><td>Sedgenet<td><td>68.9</table>",
        ],
    ],
    ids=["spaced", "crowded", "caption below", "no outer bars", "tabs", "links", "HTML"],
)
def test_a_markdown_table_has_the_same_cells_however_it_is_typed(read, lines):
    document = read("\n".join(["# Scores", *lines]).encode(), "a.md")

    (table,) = document.tables
    assert texts(document, "table") == ["Method | EM | F1\nQuillnet | 61.2 | 70.4\nSedgenet | | 68.9"]
    assert [(cell.row, cell.column, document.text[cell.start : cell.end]) for cell in table.cells[-3:]] == [
        (1, 2, "70.4"),
        (2, 0, "Sedgenet"),
        (2, 2, "68.9"),
    ]
    assert ([cell.text for cell in table.cells if cell.bold], table.header_rows, table.number) == (["61.2"], 1, "2")


def test_scripts_styles_and_comments_are_not_text_unless_fenced(read):
    source = "<style>\n\np {}\n</style>\n<!-- # Draft -->\nHerons.[^1]\n"
    source += "<script>go()</script>\n```\n<script>\n```\n[^1]: Grey."
    document = read(source.encode(), "a.md")
    assert texts(document) == ["Herons.[^1]", "```\n<script>\n```", "[^1]: Grey."]
    assert texts(document, "footnote") == ["[^1]: Grey."]


def test_sections_nest_as_their_headings_do(read):
    document = read(b"# Notes\n## Spring\n#### Results\nFew.\n### Tides\nHigh.\n## Winter\nCold.", "a.md")
    assert [(part.title, part.level, part.parent) for part in document.sections] == [
        ("Spring", 1, None),
        ("Results", 2, 0),
        ("Tides", 2, 0),
        ("Winter", 1, None),
    ]


def test_terminal_colours_are_not_text(read):
    coloured = NOTES.replace("# Café", "\x1b[1;32m# Café").replace("herons", "\x1b[31mherons\x1b[0m")
    assert read(coloured.encode(), "a.md") == read(NOTES.encode(), "a.md")


@pytest.mark.parametrize(
    "text", ["白鹭 サギ 왜가리", "Цапля, ερωδιός", "बगुला นกยาง אנפה", "👩\u200d🔬 12 ℃, 3 µm, 10² ㎡"]
)
@pytest.mark.parametrize("filename", ["a.txt", "a.md", "a.html"])
def test_any_script_is_kept_whole(read, text, filename):
    assert read(text.encode(), filename).text == text
