"""Every link within the manual leads to a file, and to a heading if it names one."""

import re

import pytest

from tests.support.folders import ROOT

PAGES = sorted(
    path for pattern in ("*.md", "docs/**/*.md", "examples/*.md", "training/*/*.md") for path in ROOT.glob(pattern)
)
LINK = re.compile(r"\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)")


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    for path, anchor in LINK.findall(page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            yield path, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_a_page_has_no_broken_link(page):
    assert list(broken_links(page)) == []


def test_a_missing_file_and_a_missing_heading_are_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A user's tides\n[a](#a-users-tides) [b](#ebb) [c](gone.md) [d](https://example.org/x.md)\n")

    assert list(broken_links(page)) == [("", "ebb"), ("gone.md", "")]
