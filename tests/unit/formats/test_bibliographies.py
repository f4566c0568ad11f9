"""BibTeX, RIS and CSL-JSON, in and out."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from citeloom_domain.research.catalogue import CatalogueEntry, Person
from citeloom_query_api.library.exports.bibliographies import as_bibtex, as_csl_json, as_ris
from citeloom_tools.bibliography.bibtex import read_bibtex
from citeloom_tools.bibliography.csl import read_csl_json
from citeloom_tools.bibliography.exports import read_export
from citeloom_tools.bibliography.ris import read_ris
from tests.unit.formats.exports import AUTHORS, EXPORTS, SAVINGS, TITLE, ZOTERO_BIBTEX, ZOTERO_RIS

QUILLNET = CatalogueEntry(
    citation_key="oskeby_quillnet_2021",
    kind="paper-conference",
    title=TITLE,
    authors=[Person(family=family, given=given) for family, given in AUTHORS],
    date="2021-05",
    venue="Proceedings of FenConf",
    pages="12-19",
    doi="10.5555/quill_1",
    url="https://example.org/2021.fen_1",
    tags=["notes", "to read"],
)
BOTH_WAYS = {"bibtex": (as_bibtex, read_bibtex), "ris": (as_ris, read_ris), "csl": (as_csl_json, read_csl_json)}


def read(folder, name, content):
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return read_export(folder / name)


@pytest.mark.parametrize("name", EXPORTS)
def test_each_program_gives_the_same_entry_however_its_file_is_saved(name, tmp_path):
    # Neither program writes a key in RIS.
    expected = QUILLNET.model_copy(update={"citation_key": None} if name.endswith(".ris") else {})

    for how, save in SAVINGS.items():
        export = read(tmp_path, name, save(EXPORTS[name]))

        assert (export.faults, export.items[0].faults) == ([], []), how
        assert export.items[0].entry.model_dump() == expected.model_dump(), how


def test_a_dash_that_a_word_processor_has_lengthened_still_follows_a_tag():
    assert read_ris(ZOTERO_RIS.replace("TI  -", "TI  –")) == read_ris(ZOTERO_RIS)


def test_a_file_under_another_formats_extension_is_read_by_its_content(tmp_path):
    assert read(tmp_path, "a.bib", ZOTERO_RIS).items[0].entry.title == TITLE
    assert read(tmp_path, "a.json", ZOTERO_BIBTEX).items[0].entry.title == TITLE


@pytest.mark.parametrize(
    ("name", "content", "kept", "cause"),
    [
        ("a.bib", "@article{cut, title = {Eels\n" + ZOTERO_BIBTEX, 1, "Line 1: “@article{cut"),
        ("a.ris", ZOTERO_RIS + "TY  - JOUR\nTI  - Eels\n", 1, "Line 22: the record is cut off"),
        ("a.json", '[{"title": "Eels"},\n{"title": ', 0, "Line 2: it is not JSON"),
        ("a.json", '{"items": [{"itemType": "book", "title": "Eels"}]}', 0, "Export as “CSL JSON”"),
        ("a.json", "[" * 100_000, 0, "nested too deeply"),
        ("a.bib", "", 0, "no BibTeX, RIS or CSL-JSON entry"),
        ("a.bib", b"PK\x03\x04\x00\x00\x08\x00" * 9, 0, "unpack it first"),
    ],
    ids=range(7),
)
def test_a_fault_is_named_and_costs_no_other_entry(tmp_path, name, content, kept, cause):
    export = read(tmp_path, name, content)

    assert len(export.items) == kept
    assert cause in export.faults[0]


def test_a_bad_field_is_left_out_and_reported():
    (item,) = read_bibtex("@article{a, title = {Eels}, doi = {n/a}, year = {in press}}").items

    assert (item.entry.title, item.entry.doi, item.entry.date) == ("Eels", None, None)
    assert ["“in press”" in item.faults[0], "“n/a”" in item.faults[1]] == [True, True]


TREE = "\n@Comment{jabref-meta: groupstree:\n0 AllEntriesGroup:;\n1 StaticGroup:Thesis\\;0\\;1\\;;\n"
TREE += "2 StaticGroup:Readers\\;0\\;;\n2 ExplicitGroup:Eels\\;0\\;b\\;\na\\;;\n}"


@pytest.mark.parametrize(
    ("written", "name", "value"),
    [
        (r"title={\texttt{eel}: \mbox{A} {\LaTeX} \href{http://a.example}{Tool}}", "title", "eel: A LaTeX Tool"),
        (r"title={Eels \sqrt}", "title", "Eels sqrt"),
        ('booktitle=fen # " 2020, " # {Online}', "venue", "FenConf 2020, Online"),
        (
            "author={family=Berg, given=Anna, prefix=van, useprefix=true}",
            "authors",
            [Person(family="van Berg", given="Anna")],
        ),
        ("note={Follows arXiv:2101.00001}", "arxiv_id", None),
        ("note={Good.\narXiv: 2101.00001 [cs]}", "arxiv_id", "2101.00001"),
        ("keywords={Fish, I.2.7; I.2.6, {to read, soon}}", "tags", ["Fish", "I.2.7; I.2.6", "to read, soon"]),
        ("groups={Readers}", "collections", ["Thesis/Eels", "Thesis/Readers"]),
        ("year={2010/11}", "date", "2010"),
    ],
)
def test_a_field_of_bibtex(written, name, value):
    (item,) = read_bibtex(
        f'@string{{Fen = "FenConf"}}\n% @misc{{old, title={{Old}}}}\n@misc{{a, {written}}}{TREE}'
    ).items

    assert getattr(item.entry, name) == value


def test_endnotes_number_is_no_key_and_an_abstract_does_not_end_a_record():
    (item,) = read_ris("TY  - JOUR\nID  - 17\nAB  - In the\nER - the ward\nDO  - 10.5555/a\nER  - \n").items

    assert (item.entry.citation_key, item.entry.doi) == (None, "10.5555/a")


def test_two_entries_with_one_key_and_a_field_given_twice_are_kept():
    export = read_bibtex("@misc{a, title={Eels}, title={Other}}\n@misc{a, title={Pike}, eprint={2101.00001v2}}")

    assert [(item.entry.title, item.entry.arxiv_id) for item in export.items] == [
        ("Eels", None),
        ("Pike", "2101.00001"),
    ]


@pytest.mark.parametrize("file_format", BOTH_WAYS)
def test_what_is_written_reads_back(file_format):
    write, read_back = BOTH_WAYS[file_format]
    entry = QUILLNET.model_copy(update={"arxiv_id": "2101.00001", "volume": "3", "publisher": "Reed & Co"})
    entry.tags = ["Eels, Young", "to read"]

    assert [item.entry.model_dump() for item in read_back(write([entry])).items] == [entry.model_dump()]


SIGNS = st.lists(
    st.sampled_from([*'{}\\%&#$_^~@",=<>|é中 ', "\\input{x}", "\\href", "@misc{b,", "\nER  - \n", " and "]), max_size=8
)


@pytest.mark.parametrize("file_format", BOTH_WAYS)
@settings(max_examples=40)
@given(SIGNS.map("".join))
def test_text_stays_text_in_every_format(file_format, signs):
    write, read_back = BOTH_WAYS[file_format]
    entry = CatalogueEntry(
        citation_key="a", kind="book", title=f"x{signs}x", authors=[Person(family="Oskeby", given="M")]
    )

    export = read_back(write([entry, QUILLNET]))

    assert [item.entry.title for item in export.items] == [entry.title, TITLE]
    assert "\\input" not in as_bibtex([entry])


@pytest.mark.parametrize("name", ["zotero.bib", "mendeley.bib", "zotero.ris", "zotero.json"])
@settings(max_examples=40)
@given(st.data())
def test_a_damaged_export_never_raises(name, data):
    text, reader = EXPORTS[name], {"bib": read_bibtex, "ris": read_ris, "json": read_csl_json}[name.partition(".")[2]]
    start = data.draw(st.integers(0, len(text)))
    damaged = text[:start] + data.draw(SIGNS.map("".join)) + text[start + data.draw(st.integers(0, 60)) :]

    for item in reader(damaged).items:
        assert CatalogueEntry.model_validate(item.entry.model_dump()) == item.entry
