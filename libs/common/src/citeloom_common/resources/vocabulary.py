"""The vocabulary of metrics, splits and tasks, with the additions in the user's file."""

from functools import cache
from pathlib import Path

from pydantic import ValidationError

from citeloom_common.errors import CannotStart
from citeloom_common.settings import read_toml
from citeloom_domain.research.vocabulary import Vocabulary, VocabularyFile


@cache
def load_vocabulary(additions: Path | None = None) -> Vocabulary:
    if additions is None:
        return Vocabulary()
    try:
        return Vocabulary(VocabularyFile.model_validate(read_toml(additions, "vocabulary file")))
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(map(str, fault["loc"]))
        raise CannotStart(f"In the vocabulary file {additions}, {place}: {fault['msg']}") from None
