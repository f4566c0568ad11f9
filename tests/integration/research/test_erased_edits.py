"""The library's edits, when a document that they name is erased."""

from citeloom_domain.research.edits import MergeEntities, MergePapers, RenameEntity, SplitEntity
from citeloom_domain.text.names import entity_id, name_key
from citeloom_linker.erasure.edits import Pruned, Pruner, WrittenName
from tests.support.research import FENBENCH, MARROWGATE, QUILLNET, add_all, edit


def spelling(name, source_id, long_form=None):
    return WrittenName(name, name_key(name), name_key(long_form) if long_form else "", source_id == "erased")


async def test_an_edit_goes_with_the_last_document_that_has_its_names(library):
    _, quillnet, marrowgate = await add_all(library, FENBENCH, QUILLNET, MARROWGATE.but(cites=(FENBENCH,)))
    ids = {name: each["id"] for name, each in (await library.entities()).items()}
    await edit(library, "rename", id=ids["Marrowgate"], name="Marrowgate Mark One")
    await edit(library, "merge", ids=[ids["Ravi Tellenbach"], ids["Ilse Varnhagen"]])
    assert (await library.get(f"/entities/{ids['Ilse Varnhagen']}"))["id"] == ids["Ravi Tellenbach"]
    assert [each["id"] for each in await library.all("/entities", name="Ilse Varnhagen")] == [ids["Ravi Tellenbach"]]
    await edit(library, "merge", ids=[ids["FenBench"], ids["Marrowgate"]])
    await edit(library, "split", id=ids["FenBench"], names=["Marrowgate"])
    await edit(library, "merge", ids=[marrowgate["paper_id"], quillnet["paper_id"]])
    passed_on = await edit(library, "rename", id=ids["Ravi Tellenbach"], name="Ilse V. Varnhagen")
    kept = await edit(library, "rename", id=ids["Quillnet"], name="Quillnet Reader")

    await library.delete(marrowgate["id"])
    await library.settle()
    left = {each["id"]: each["request"]["id"] for each in await library.all("/edits")}
    assert left == {passed_on: ids["Ilse Varnhagen"], kept: ids["Quillnet"]}
    entities = await library.entities()
    assert (entities["Ilse V. Varnhagen"]["id"], "Quillnet Reader" in entities) == (ids["Ilse Varnhagen"], True)


def test_what_is_left_of_an_edit_stays_without_the_erased_names():
    gone, one, other = map(name_key, ("Gone", "One", "Other"))
    merged = [spelling("Gone", "erased"), spelling("One", "a"), spelling("Other", "b")]
    pruner = Pruner(
        {gone: merged, one: merged, other: merged, "split": merged}, {gone: merged[:1], one: merged[1:2]}, {"p"}
    )

    assert pruner.prune(RenameEntity(key=gone, name="Its own name"), {}) is None
    assert pruner.prune(MergeEntities(keys=[gone, one]), {}) is None
    assert pruner.prune(MergeEntities(keys=[gone, other]), {}) == Pruned(
        MergeEntities(keys=[one, other]), {"ids": [entity_id(one), entity_id(other)]}
    )
    split = SplitEntity(names=[(gone, ""), (one, "")], source_ids=["a", "erased"], key="split")
    assert pruner.prune(split, {"names": ["Gone", "One"], "document_ids": ["a", "erased"]}) == Pruned(
        SplitEntity(names=[(one, "")], source_ids=["a", "erased"], key="split"), {"names": ["One"]}
    )
    assert pruner.prune(SplitEntity(names=[(gone, "")], source_ids=[], key="split"), {"names": ["Gone"]}) is None
    assert pruner.prune(MergePapers(keys=["p", "q", "r"]), {}).change == MergePapers(keys=["q", "r"])


def test_an_entity_that_another_document_abbreviates_keeps_its_edits():
    key = name_key("Fen Reader")
    rename = RenameEntity(key=key, name="Reader")
    pruner = Pruner({key: [spelling("FR", "erased", "Fen Reader"), spelling("FR", "a")]}, {}, set())
    assert pruner.prune(rename, {}) == Pruned(rename, {})
