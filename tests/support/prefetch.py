"""Fetches the servers and models while `make test` lints. If this fails, the first test that needs them says why."""

from contextlib import suppress

from citeloom_common.resources.embedding_model import model_folder
from citeloom_common.resources.english import make_english_importable
from citeloom_common.settings import Settings
from citeloom_domain.errors import CiteloomError
from citeloom_launcher.jars import ensure_jars
from citeloom_launcher.programs import ensure_java, ensure_nats
from tests.support.installs import import_services
from tests.support.programs import program
from tests.support.servers import docker_answers

if __name__ == "__main__":
    settings = Settings()
    with suppress(CiteloomError):
        for fetch in () if docker_answers() else (ensure_nats, ensure_java, ensure_jars):
            fetch(settings.cache_dir)
        model_folder(settings)
        make_english_importable(settings)
        for name in ("actionlint", "docker-compose", "kustomize", "prometheus"):
            program(name)
    # Where the install has no bytecode, this spares each test process from compiling the same modules.
    import_services()
