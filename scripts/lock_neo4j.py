"""Pin Neo4j's jars: python scripts/lock_neo4j.py VERSION.

Resolving them takes a minute or two, so it is done here once and not on a user's first start.
"""

import hashlib
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import jgo
from jgo.maven import Artifact

LOCK_FILE = Path(__file__).parent.parent / "launcher/src/citeloom_launcher/neo4j.lock"


def pin(artifact: Artifact) -> str:
    digest = hashlib.sha256(artifact.resolve().read_bytes()).hexdigest()
    return f"{artifact.groupId}:{artifact.artifactId}:{artifact.version}:{artifact.classifier} {digest}\n"


def main(version: str) -> None:
    jars = [artifact for artifact in jgo.resolve(f"org.neo4j:neo4j:{version}") if artifact.packaging == "jar"]
    with ThreadPoolExecutor(8) as pool:
        LOCK_FILE.write_text("".join(pool.map(pin, jars)))


if __name__ == "__main__":
    main(sys.argv[1])
