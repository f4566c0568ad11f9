"""How often Ask takes a question for what it asks: ask_intents.py [WORDINGS.toml] [--misses].

The wordings have the form of the API's `examples.toml`. Their names are taken as found, so no server is needed.
"""

import asyncio
import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path

from citeloom_common.embedding.dense import Embedder, open_embedder
from citeloom_common.jobs.job import Cause
from citeloom_common.settings import load_settings
from citeloom_query_api.answering.ask.plans import NEEDS
from citeloom_query_api.answering.questions.classifier import QuestionClassifier
from citeloom_query_api.answering.questions.interpretations import interpret
from citeloom_query_api.base.encoder import QueryEncoder
from citeloom_query_api.retrieval.names.subjects import LibraryName, Subject, SubjectKind
from citeloom_query_api.retrieval.names.words import words_of

HELD_OUT = Path(__file__).with_name("ask_wordings.toml")
KINDS: dict[str, SubjectKind] = {"X": "method", "Y": "method", "DATASET": "dataset", "PERSON": "person"}


class BareEncoder(QueryEncoder):
    """One that has no index to be checked against. With no embedder, it fails as an endpoint may."""

    def __init__(self, embedder: Embedder | None) -> None:
        self._bare = embedder

    @property
    def model(self) -> str:
        return self._bare.model if self._bare else ""

    @property
    def space(self) -> None:
        return None

    async def encode_all(self, texts: Sequence[str]) -> list[list[float]] | Cause:
        return await self._bare.embed(texts) if self._bare else Cause(code="none", message="")


def names_in(wording: str) -> list[LibraryName]:
    words = {word.text: word for word in reversed(words_of(wording)) if word.text in KINDS}
    names = [LibraryName(*word, [Subject(text, text, KINDS[text], None, None)]) for text, word in words.items()]
    return sorted(names, key=lambda name: name.start)


async def main(wordings: dict[str, list[str]], show_misses: bool) -> None:
    cases = [(expected, each) for expected, texts in wordings.items() for each in texts]
    for label, embedder in (("meaning and words", await open_embedder(load_settings())), ("words alone", None)):
        classifier, right = QuestionClassifier(BareEncoder(embedder)), 0
        for expected, wording in cases:
            interpretation = await interpret(wording, names_in(wording), NEEDS, classifier)
            right += interpretation.type == expected
            if show_misses and embedder and interpretation.type != expected:
                print(f"{expected} taken for {interpretation.type} ({interpretation.score:.2f}): {wording}")
        print(f"By {label}: {right} of {len(cases)}, or {right / len(cases):.3f}")


if __name__ == "__main__":
    paths = [Path(each) for each in sys.argv[1:] if not each.startswith("--")]
    asyncio.run(
        main(tomllib.loads((paths[0] if paths else HELD_OUT).read_text(encoding="utf-8")), "--misses" in sys.argv)
    )
