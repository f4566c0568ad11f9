"""Small invented papers that share names, so that linking has work to do."""

from tests.support.pdfs import simple_pdf

QUILLNET = simple_pdf(
    "Quillnet Reads Field Notebooks",
    [
        "We propose Quillnet, which follows cross-references between pages. We train Quillnet on old notebooks.",
        "On FenBench the method reaches 61.2, and it recovers entries about bittern nests that others miss.",
    ],
    2021,
)
FENBENCH = simple_pdf(
    "Measuring Wetland Retrieval",
    ["We study the questions of FenBench. Half of them concern peat drainage, and few concern water voles."],
    2023,
)
SUBJECTS = ("herons", "lichens", "eels", "orchids", "mayflies", "willows", "newts")


def numbered_paper(number, extra=""):
    """Each has a name of its own, and some define an abbreviation that the others only use."""
    institute = "the Kestrel Valley Research Institute (KVRI)" if number % 4 == 3 else "KVRI"
    subject = SUBJECTS[number % len(SUBJECTS)]
    paragraphs = [
        f"At {institute} we built MarshNet{number} to count {subject}. It is tested on FenBench. {extra}",
        f"The counts of {subject} rose in every season, and ReedRank found {number + 3} fewer of them.",
    ]
    return simple_pdf(f"Counting {subject.title()}, Part {number}", paragraphs, 2000 + number)
