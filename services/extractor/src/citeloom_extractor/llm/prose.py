"""The prompt that extracts entities, relations and claims from some chunks of prose."""

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from citeloom_common.llm.prompts import prompt_beside
from citeloom_domain.parsed import ParsedDocument
from citeloom_extractor.mentions.model import Kind

NOT_PROSE = ("reference", "table", "figure")
# With its reply, a request fits the 4,096 tokens that local servers allow by default.
CHARACTERS_PER_REQUEST = 3500


# The schema's class names are part of the prompt, so renaming one discards users' cached replies.
class Entity(BaseModel):
    name: str
    kind: Kind


class Relation(BaseModel):
    quote: str
    subject: str
    predicate: str
    object: str


class Finding(BaseModel):
    quote: str
    # No "sota": that type is checked against other papers, so only the rules may give it.
    type: Literal["comparative", "causal", "efficiency", "observational"]


class ProseReply(BaseModel):
    entities: list[Entity]
    relations: list[Relation]
    claims: list[Finding]


class ProseExtraction(NamedTuple):
    # Indexes into the document's passages.
    passages: list[int]
    reply: ProseReply
    origin: str


PROMPT = prompt_beside(__file__, ProseReply, tier="auxiliary", max_output_tokens=1500)


def prose_batches(parsed: ParsedDocument) -> Iterator[list[int]]:
    """The passages of each request."""
    batch: list[int] = []
    size = 0
    for index, passage in enumerate(parsed.passages):
        if passage.kind in NOT_PROSE:
            continue
        length = passage.end - passage.start
        if batch and size + length > CHARACTERS_PER_REQUEST:
            yield batch
            batch, size = [], 0
        batch.append(index)
        size += length
    if batch:
        yield batch


def prose_data(parsed: ParsedDocument, batch: list[int]) -> dict[str, Any]:
    """No ids or offsets, so that the same text always hits the reply cache."""
    return {"passages": [parsed.text[parsed.passages[index].start : parsed.passages[index].end] for index in batch]}
