"""Sizes, versions and short forms of names."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from citeloom_domain.research.families import member_of
from citeloom_domain.text.names import is_short_form, name_key


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("QUILL-base", ("QUILL", "base", "")),
        ("QUILLLARGE", ("QUILL", "large", "")),
        ("Quillnet (big)", ("Quillnet", "big", "")),
        ("Q5-small", ("Q5", "small", "")),
        ("FenBench v1.1", ("FenBench", "1.1", "")),
        ("QuillNet-S", ("QuillNet", "s", "")),
        ("Quillnet++", ("Quillnet", "++", "")),
        ("QuillNet-large w/o links", ("QuillNet", "large", "w/o links")),
        ("QuillNet-flow", ("QuillNet-flow", "", "")),
        ("Database", ("Database", "", "")),
        ("Logistic regression", ("Logistic regression", "", "")),
    ],
)
def test_a_name_is_parted_into_stem_size_and_remark(name, parts):
    assert member_of(name) == parts


@given(st.text("QuilNet v0.17B-+()basw/", max_size=60))
def test_any_name_has_a_stem_within_it(name):
    assert member_of(name).stem in name


def test_a_version_is_one_however_it_is_written():
    assert len(set(map(name_key, ["FenBench v2.0", "FenBench2", "FenBench-V2", "FenBench 2.0"]))) == 1
    assert len(set(map(name_key, ["FenBench", "FenBench 1.1", "FenBench 11", "FenBench 2", "CoV-2", "CO2"]))) == 6
    assert name_key("QuillNet-S") != name_key("QuillNets")


@pytest.mark.parametrize(
    ("short", "is_short"), [("QN-QA", True), ("QuillNet", True), ("Quill", False), ("QN-QA2", False), ("QNX", False)]
)
def test_short_forms(short, is_short):
    assert is_short_form(short, "QuillNet-QA") == is_short
