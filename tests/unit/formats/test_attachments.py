"""Which file gets which entry."""

import unicodedata

import pytest

from citeloom_domain.research.catalogue import CatalogueEntry, Person
from citeloom_tools.uploads.plan import make_plan
from citeloom_tools.uploads.uploader import PaperMatcher
from tests.unit.formats.exports import ATTACHED, EXPORTS, TITLE, ZOTERO_BIBTEX


def put(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)


def titles(plan):
    return {unicodedata.normalize("NFC", path.name): entry.title for path, entry in plan.entries.items()}


@pytest.mark.parametrize("name", [name for name in EXPORTS if not name.endswith(".json")])
@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_files_are_found_on_another_computer_in_the_folder_that_is_named(tmp_path, name, form):
    put(tmp_path, {f"export/{name}": EXPORTS[name], unicodedata.normalize(form, f"pdfs/{ATTACHED}"): "a"})

    assert titles(make_plan([tmp_path / "export" / name, tmp_path / "pdfs"])) == {ATTACHED: TITLE}


@pytest.mark.parametrize("named", ["", "Library.bib"])
def test_zoteros_folder_gives_the_pdf_and_not_the_saved_page(tmp_path, named):
    put(tmp_path, {"Library.bib": ZOTERO_BIBTEX, f"files/12/{ATTACHED}": "a", "files/13/1.html": "b"})

    plan = make_plan([tmp_path / named])

    assert (titles(plan), sorted(line["status"] for line in plan.lines)) == ({ATTACHED: TITLE}, ["found", "skipped"])


def test_a_missing_pdf_is_reported_with_a_remedy(tmp_path):
    put(tmp_path, {"Library.bib": ZOTERO_BIBTEX, "files/13/1.html": "b"})

    (line,) = make_plan([tmp_path / "Library.bib"]).lines

    assert (line["status"], line["error"]["code"]) == ("failed", "file_missing")
    assert f"{ATTACHED} was not found. Export with the files" in line["error"]["message"]


def test_a_name_that_several_attachments_share_is_not_guessed(tmp_path):
    entries = (f"@misc{{{key}, title={{{key}}}, file={{/gone/{key}/fulltext.pdf}}}}" for key in ("eels", "pike"))
    put(tmp_path, {"a.bib": "\n".join(entries), "fulltext.pdf": "a", "pike/fulltext.pdf": "b"})

    plan = make_plan([tmp_path / "a.bib"])

    assert {path.parent.name: entry.title for path, entry in plan.entries.items()} == {"pike": "pike"}


def test_a_supplement_gets_the_tags_and_not_the_header(tmp_path):
    bib = r"@misc{a, title={Supply}, keywords={fish}, file={:notes.md:;:mmc1.pdf:PDF;:Supply.pdf:PDF:https\://a.example/1}}"
    put(tmp_path, {"a.bib": bib, "Supply.pdf": "a", "mmc1.pdf": "b", "notes.md": "c"})

    plan = make_plan([tmp_path])

    assert titles(plan) == {"Supply.pdf": "Supply", "mmc1.pdf": None, "notes.md": None}
    assert [entry.tags for entry in plan.entries.values()] == [["fish"]] * 3


def test_a_stray_export_describes_no_file_by_its_name_alone(tmp_path):
    put(tmp_path, {"refs.bib": "@misc{a, title={Eels}, file={/gone/other/paper.pdf}}", "paper.pdf": "a"})

    assert titles(make_plan([tmp_path])) == {}


def test_an_entry_with_no_file_does_not_take_a_namesake_by_other_authors():
    paper = {"title": "A Survey of Eel Counts", "authors": [{"name": "Ilse Pan"}], "document_ids": ["d"]}
    matcher = PaperMatcher([paper | dict.fromkeys(("doi", "arxiv_id", "citation_key"))])
    entries = [
        CatalogueEntry(title="A survey of eel counts", authors=[Person(family=name)]) for name in ("Pan", "Reed")
    ]

    assert list(map(matcher.document_of, entries)) == ["d", None]


def test_an_export_never_has_a_file_sent_that_is_no_document_or_lies_outside_a_named_folder(tmp_path):
    bib = f"@misc{{a, title={{Eels}}, file={{{tmp_path}/id_rsa;{tmp_path}/diary.txt}}}}"
    put(tmp_path, {"shared/refs.bib": bib, "shared/draft.md": "a", "id_rsa": "b", "diary.txt": "c"})

    assert {path.name for path in make_plan([tmp_path / "shared"]).files} == {"draft.md", "refs.bib"}
    assert {path.name for path in make_plan([tmp_path / "shared/refs.bib"]).files} == {"diary.txt"}
