"""Neo4j's jars, fetched from Maven Central and checked against neo4j.lock. They are GPL, so never shipped."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from citeloom_common.process.terminal import progress_bar
from citeloom_common.resources.cache import fetch_once
from citeloom_domain.ids import digest

LOCK_FILE = Path(__file__).with_name("neo4j.lock")
THREADS = 8
ATTEMPTS = 3
REQUEST_SECONDS = 60


class Jar(NamedTuple):
    group: str
    artifact: str
    version: str
    classifier: str
    sha256: str

    def path(self, repository: Path) -> Path:
        name = "-".join(filter(None, (self.artifact, self.version, self.classifier)))
        return repository.joinpath(*self.group.split("."), self.artifact, self.version, f"{name}.jar")

    def is_whole(self, repository: Path) -> bool:
        path = self.path(repository)
        return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def locked_jars() -> list[Jar]:
    return [Jar(*line.replace(" ", ":").split(":")) for line in LOCK_FILE.read_text(encoding="utf-8").splitlines()]


def jar_cache(cache: Path) -> Path:
    jars = locked_jars()
    return cache / f"neo4j-{jars[0].version}-{digest(*jars)[:8]}"


def ensure_jars(cache: Path) -> list[Path]:
    advice = "What has arrived is kept. Or set CITELOOM_NEO4J_URL to a Neo4j 5.26 of your own."
    repository = fetch_once(jar_cache(cache), _fetch_all, what="Neo4j", advice=advice, resume=True)
    return [jar.path(repository) for jar in locked_jars()]


def _fetch_all(repository: Path) -> None:
    jars = locked_jars()
    pool = ThreadPoolExecutor(THREADS)
    try:
        with progress_bar() as bar:
            fetched = pool.map(lambda jar: fetch_jar(jar, repository), jars)
            for _ in bar.track(fetched, len(jars), description="Fetching Neo4j"):
                pass
    finally:
        pool.shutdown(cancel_futures=True)


def fetch_jar(jar: Jar, repository: Path, remote_repos: dict[str, str] | None = None) -> None:
    """jgo keeps a half-written file and only warns of a wrong checksum, so each is checked here."""
    from jgo.maven import MavenContext

    cause = "its checksum is wrong"
    for _ in range(ATTEMPTS):
        if jar.is_whole(repository):
            return
        jar.path(repository).unlink(missing_ok=True)
        maven = MavenContext(repo_cache=repository, local_repos=[], remote_repos=remote_repos, timeout=REQUEST_SECONDS)
        try:
            maven.project(jar.group, jar.artifact).at_version(jar.version).artifact(classifier=jar.classifier).resolve()
        except (OSError, RuntimeError) as error:
            cause = str(error)
    if not jar.is_whole(repository):
        raise RuntimeError(f"{jar.artifact} {jar.version}: {cause}")
