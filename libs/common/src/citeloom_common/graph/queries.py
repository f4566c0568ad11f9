"""Named statements, read from `.cypher` files.

Each statement starts with a line `// name: its_name`, followed by comment lines that give its purpose.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

NAME_LINE = re.compile(r"^// name: (\w+)\n", re.MULTILINE)
COMMENT = re.compile(r"^\s*//.*", re.MULTILINE)
# A subquery is called with a bracket, and anything else that is called is a procedure.
WRITING = re.compile(r"\b(?:CREATE|MERGE|SET|REMOVE|DELETE|DROP)\b|\bCALL (?![({])", re.IGNORECASE)


@dataclass(frozen=True)
class Query:
    name: str
    text: str

    @cached_property
    def only_reads(self) -> bool:
        return not WRITING.search(COMMENT.sub("", self.text))


def read_queries(path: Path) -> dict[str, Query]:
    _, *parts = NAME_LINE.split(path.read_text(encoding="utf-8"))
    names, texts = parts[::2], parts[1::2]
    if len(set(names)) < len(names):
        raise ValueError(f"{path} uses a name twice")
    return {name: Query(name, text.strip().removesuffix(";")) for name, text in zip(names, texts, strict=True)}


def queries_beside(module_file: str) -> dict[str, Query]:
    """The statements in the `.cypher` file that has a module's name."""
    return read_queries(Path(module_file).with_suffix(".cypher"))
