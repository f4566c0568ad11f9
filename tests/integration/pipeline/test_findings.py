"""Results and contributions, from the upload to the paper's route."""

from pathlib import Path

import pytest

PAPERS = Path("examples/papers")
NOTE = """# Drift in Field Notebooks

## Abstract

We propose QuillNet.

Table 1: Results.

| Model | Mean drift |
|---|---|
| Ours | 0.3 |
"""


async def paper_of(library, content, filename):
    document = await library.add(content, filename)
    assert (document["status"], document["warnings"]) == ("done", [])
    return await library.get(f"/papers/{document['paper_id']}")


async def test_a_papers_results_point_at_entities_that_other_papers_share(library):
    first = await paper_of(library, (PAPERS / "quillnet.pdf").read_bytes(), "quillnet.pdf")
    second = await paper_of(library, (PAPERS / "sedgenet.pdf").read_bytes(), "sedgenet.pdf")

    own = next(result for result in first["results"] if result["value"] == 61.2)
    quoted = next(result for result in second["results"] if result["value"] == 61.2)
    assert [own[field]["name"] for field in ("method", "dataset")] == ["Quillnet", "FenBench"]
    assert (own["label"], own["split"], own["origin"], own["held"]) == ("Quillnet (ours)", "test", "proposed", False)
    assert (own["table"], own["page"], own["printed"], own["higher_is_better"]) == ("1", 2, "61.2", True)
    assert all(own[field] == quoted[field] for field in ("method", "dataset", "metric"))
    assert [each["id"] for each in first["proposes"]] == [own["method"]["id"]]
    assert [each["name"] for each in first["evaluates_on"]] == ["FenBench"]
    assert (await library.get(f"/graph/nodes/{own['dataset']['id']}"))["properties"]["kind"] == "dataset"


@pytest.mark.shared
async def test_results_survive_reprocessing_and_end_with_their_document(system, library):
    paper = await paper_of(library, (PAPERS / "quillnet.pdf").read_bytes(), "quillnet.pdf")
    graph, document_id = await library.graph(), paper["results"][0]["document_id"]

    await library.call("POST", f"/documents/{document_id}/reprocess")
    await library.settle()
    assert (await library.get(f"/papers/{paper['id']}"), await library.graph()) == (paper, graph)

    await library.delete(document_id)
    await library.settle()
    assert await system.holdings(library) == {"nodes": 0, "vectors": 0, "files": 0}


async def test_a_users_metric_is_used_and_a_result_with_no_data_set_is_held(system, tmp_path):
    (tmp_path / "more.toml").write_text('[metrics]\n"drift" = { aliases = ["mean drift"], higher_is_better = false }\n')
    system.configure(vocabulary_file=tmp_path / "more.toml")
    await system.start()

    (result,) = (await paper_of(await system.workspace("lab"), NOTE, "note.md"))["results"]

    assert [result[field]["name"] for field in ("method", "dataset", "metric")] == ["QuillNet", "unknown", "drift"]
    assert (result["label"], result["held"], result["higher_is_better"]) == ("Ours", True, False)
