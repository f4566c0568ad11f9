"""Invented papers as Markdown, which is quick to write and to read, with everything that the research graph uses."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Written:
    title: str
    authors: tuple
    year: int
    abstract: str
    body: str = "The wardens of the marsh keep notebooks."
    # Rows of cells, the header first.
    table: tuple = ()
    caption: str = "Results on the test set."
    cites: tuple = ()
    imprint: str = ""
    institution: str = "Withy Cross College"
    footer: str = ""

    def but(self, **changes):
        return replace(self, **changes)

    @property
    def entry(self):
        return f"{' and '.join(self.authors)}. {self.year}. {self.title}. In Fen Letters."

    @property
    def text(self):
        rows = [f"| {' | '.join(row)} |" for row in self.table]
        table = "\n".join([rows[0], "|---" * len(self.table[0]) + "|", *rows[1:]]) if rows else ""
        parts = [
            f"# {self.title}",
            ", ".join(self.authors),
            self.institution,
            f"Published {self.year}. {self.imprint}",
            "## Abstract",
            self.abstract,
            "## 1 Method",
            self.body,
            *([f"Table 1: {self.caption}", table] if table else []),
            self.footer,
            *(["## References"] if self.cites else []),
            *(f"[{number}] {cited.entry}" for number, cited in enumerate(self.cites, 1)),
        ]
        return "\n\n".join(filter(None, parts)) + "\n"


async def add_all(library, *papers):
    """Upload together, and return each one's finished document."""
    ids = [await library.upload(paper.text, "paper.md") for paper in papers]
    await library.settle()
    documents = [await library.document(each) for each in ids]
    assert [(each["status"], each["warnings"]) for each in documents] == [("done", [])] * len(papers)
    return documents


async def paper_of(library, document):
    return await library.get(f"/papers/{document['paper_id']}")


async def board(library, dataset="FenBench", metric="F1", **options):
    rows = (await library.get("/leaderboard", dataset=dataset, metric=metric, **options))["rows"]
    return [(row["method"]["name"], row["value"]) for row in rows]


async def edit(library, action, **fields):
    made = await library.call("POST", "/edits", json={"action": action, **fields})
    await library.settle()
    return made["id"]


async def undo(library, *edit_ids):
    for edit_id in edit_ids:
        await library.call("DELETE", f"/edits/{edit_id}")
    await library.settle()


async def reprocess(library, *documents):
    for document in documents:
        await library.call("POST", f"/documents/{document['id']}/reprocess")
    await library.settle()


HEADER = ("Method", "FenBench F1")
PEAT = Written("Peat Drainage in Cold Winters", ("Osric Thackwray",), 2011, "")
FENBENCH = Written(
    "FenBench: A Benchmark for Questions on Wetland Notebooks",
    ("Maren Oskeby", "Ilse Varnhagen"),
    2019,
    "We introduce FenBench, a benchmark for question answering over wetland notebooks. FenBench has 900 questions.",
    "The notebooks follow the seasons [1].",
    cites=(PEAT,),
)
QUILLNET = Written(
    "Quillnet: Following Cross-References in Field Notebooks",
    ("Nkechi Aldermoor", "Maren T. Oskeby"),
    2021,
    "We propose Quillnet, which follows the links between the entries of a notebook and reads each in turn. "
    "Quillnet outperforms ReedRank on FenBench.",
    "We evaluate Quillnet on the FenBench dataset [1]. Water levels matter in these notes [2].",
    (HEADER, ("ReedRank", "53.8"), ("Quillnet (ours)", "61.2")),
    cites=(FENBENCH, PEAT),
    imprint="doi:10.5555/quill-1",
    institution="Saltings Research Station",
)
MARROWGATE = Written(
    "Marrowgate: Gated Readers for Terse Notes",
    ("Ravi Tellenbach", "Nkechi Aldermoor"),
    2022,
    "We propose Marrowgate, a gated reader. Marrowgate achieves state-of-the-art results on FenBench.",
    "Marrowgate extends Quillnet [1] with a gate. We evaluate it on the FenBench dataset [2].",
    (HEADER, ("Quillnet [1]", "61.2"), ("Marrowgate (ours)", "64.0")),
    cites=(QUILLNET, FENBENCH),
)
