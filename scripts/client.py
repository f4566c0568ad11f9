"""Writes the Python client's types and its synchronous half, or checks that they are current.

Usage: client.py build|check.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, cast

import unasync

from citeloom_common.settings import Settings
from citeloom_query_api.base.context import Context
from citeloom_query_api.http.app import create_app

ROOT = Path(__file__).parents[1]
PACKAGE = ROOT / "libs/client/src/citeloom"
TOOLS = Path(sys.executable).parent
HEADER = "# Written by `make client` from {}. Do not edit.\n"
SYNCHRONOUS_NAMES = {
    "AsyncClient": "Client",
    "AsyncBaseTransport": "BaseTransport",
    "aclose": "close",
    "aclosing": "closing",
    "aiter_text": "iter_text",
    "aread": "read",
    "asyncio": "time",
}
TYPE_OPTIONS = (
    *("--input-file-type", "openapi", "--output-model-type", "typing.TypedDict", "--target-python-version", "3.11"),
    *("--enum-field-as-literal", "all", "--use-field-description", "--use-schema-description", "--strict-nullable"),
    *("--use-inline-field-description", "--no-use-closed-typed-dict", "--formatters", "ruff-format"),
    *("--custom-file-header", '"""What the API answers with. Times are text, in RFC 3339."""'),
)


def answers_document() -> dict[str, Any]:
    """OpenAPI with only the schemas of answers, in which every field is always present."""
    # No route is called, so none needs its stores.
    nothing = cast(Any, None)
    document = create_app(Context(Settings(), nothing, nothing)).openapi()
    schemas = document["components"]["schemas"]
    answers = [operation["responses"] for path in document["paths"].values() for operation in path.values()]
    wanted = {name: schemas[name] for name in sorted(reached(answers, schemas)) if not name.startswith("Page_")}
    for schema in wanted.values():
        schema["required"] = list(schema.get("properties", ()))
    return document | {"paths": {}, "components": {"schemas": wanted}}


def reached(part: Any, schemas: dict[str, Any]) -> set[str]:
    names: set[str] = set()
    while found := set(re.findall(r'"#/components/schemas/([^"]+)"', json.dumps(part))) - names:
        names |= found
        part = [schemas[name] for name in found]
    return names


def write_types(folder: Path) -> None:
    command = [TOOLS / "datamodel-codegen", *TYPE_OPTIONS, "--output", folder / "types.py"]
    subprocess.run(command, input=json.dumps(answers_document()), text=True, check=True)
    (folder / "types.py").write_text(HEADER.format("the OpenAPI document") + (folder / "types.py").read_text())


def write_synchronous(folder: Path) -> None:
    sources = [path for path in (PACKAGE / "aio").glob("*.py") if path.name != "__init__.py"]
    unasync.unasync_files(list(map(str, sources)), [unasync.Rule(str(PACKAGE / "aio"), str(folder), SYNCHRONOUS_NAMES)])
    for path in (folder / source.name for source in sources):
        text = re.sub(r"Awaitable\[(\w+)\]", r"\1", path.read_text().replace("citeloom.aio.", "citeloom."))
        path.write_text(HEADER.format(f"aio/{path.name}") + text)


def generate() -> dict[Path, str]:
    with tempfile.TemporaryDirectory() as scratch:
        folder, config = Path(scratch), ("--quiet", "--config", ROOT / "pyproject.toml")
        write_types(folder)
        write_synchronous(folder)
        subprocess.run([TOOLS / "ruff", "check", "--fix-only", "--unsafe-fixes", *config, folder], check=True)
        subprocess.run([TOOLS / "ruff", "format", *config, folder], check=True)
        return {PACKAGE / path.name: path.read_text() for path in folder.glob("*.py")}


def build() -> None:
    for path, text in generate().items():
        path.write_text(text)


def check() -> None:
    if stale := [path.name for path, text in generate().items() if not path.exists() or path.read_text() != text]:
        sys.exit(f"Run `make client`, and commit the result. These are out of date: {', '.join(sorted(stale))}")


if __name__ == "__main__":
    ({"build": build, "check": check}.get(" ".join(sys.argv[1:])) or sys.exit(__doc__))()
