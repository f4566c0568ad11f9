"""Every service's image starts through the `citeloom` command, and a client command should start at once."""

import subprocess
import sys

HEAVY = {"fastapi", "faststream", "mcp", "nats", "neo4j", "numpy", "openai", "pypdfium2", "qdrant_client", "spacy"}
SERVICES = {
    f"citeloom_{name}" for name in ("parser", "extractor", "linker", "critic", "consolidator", "query_api", "vectors")
}


def test_the_command_line_loads_no_service_driver_or_model_until_a_command_needs_it():
    script = "import sys, citeloom_cli.main; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    )
    assert "citeloom_cli" in loaded
    assert loaded & (HEAVY | SERVICES) == set()
