import tomllib
from datetime import datetime
from pathlib import Path

import pytest

from citeloom_extractor.assertions.extractor import extract_texts
from citeloom_extractor.assertions.model import SourceText

SAID_AT = datetime.fromisoformat("2025-06-11T10:00+02:00")
WORDINGS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def in_short(assertion):
    parts = [
        "was" if assertion.stance == "past" else "",
        assertion.predicate,
        assertion.value,
        f"@{assertion.valid_at.date()}" if assertion.valid_at else "",
        f"..{assertion.invalid_at.date()}" if assertion.invalid_at else "",
    ]
    return " ".join(filter(None, parts))


@pytest.mark.parametrize("kind", WORDINGS)
def test_each_wording_gives_its_facts_about_the_speaker_and_no_others(kind):
    readings = extract_texts([SourceText(message, "message", "Sam", SAID_AT) for message in WORDINGS[kind]])
    found = {
        message: {in_short(each) for each in reading.assertions if each.subject == "Sam" and each.stance != "denied"}
        for message, reading in zip(WORDINGS[kind], readings, strict=True)
    }
    assert found == {message: set(filter(None, facts.split("; "))) for message, facts in WORDINGS[kind].items()}
