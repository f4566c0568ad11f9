"""What release e452a9a was given, and the files that it wrote: a data folder, an archive of each workspace, and its
answers. `lab` holds one of everything that is stored, and `inbox` has work queued at every stage."""

from pathlib import Path

from tests.support.folders import ROOT
from tests.support.research import FENBENCH, MARROWGATE, QUILLNET

HERE = Path(__file__).resolve().parent
DATA_FOLDER, ANSWERS = HERE / "data-folder.tar.xz", HERE / "answers.json.xz"
ARCHIVES = {"lab": HERE / "lab.zip", "inbox": HERE / "inbox.zip"}
SAMPLES = {path.name: path.read_bytes() for path in (ROOT / "examples/papers").glob("*.pdf")}
PAPERS = {name: SAMPLES[name] for name in ("fenbench.pdf", "reedrank.pdf", "quillnet.pdf", "second-look.pdf")}
NOTE = {"weir.txt": b"Dario Quennell works at Lowmarsh Institute of Technology. Eels pass the weir at night.\n"}
# By the stage at which each waits.
QUEUED_PAPERS = {
    "critic": ("quillnet.md", QUILLNET.text),
    "linker": ("marrowgate.md", MARROWGATE.text),
    "extractor": ("fenbench.md", FENBENCH.text),
    "parser": ("sedgenet.pdf", SAMPLES["sedgenet.pdf"]),
}


def scripted_answer(name, data):
    """The language model that the release was given."""
    if name == "chat":
        return "You live in Fenwold."
    if name == "prose":
        return {"entities": [{"name": "field notebooks", "kind": "topic"}], "relations": [], "claims": []}
    if name == "facts":
        fact = {"subject": "I", "predicate": "counts", "object": "eels", "category": "personal", "has_ended": False}
        return {"facts": [fact | {"quote": data["text"]}] if "eels" in data["text"] else []}
    if "questions" in data:
        verdict = {"intents": "background", "relations": "unrelated"}.get(name, "different")
        return {"answers": [{"number": each["number"], "answer": verdict} for each in data["questions"]]}
    return {"summary": {"sentences": []}, "headers": {"series": []}}[name]
