"""The programs that check the deployment files, from conda-forge, fetched once into the cache."""

from concurrent.futures import ThreadPoolExecutor

from citeloom_common.resources.cache import fetch_once
from citeloom_common.resources.conda import install_program
from citeloom_common.settings import Settings

PACKAGES = {
    "actionlint": "actionlint=1.7",
    "docker-compose": "docker-compose=5",
    "etcd": "etcd=3",
    "go-nocgo": "go-nocgo",
    "kubernetes-client": "kubernetes-client=1.34",
    "kubernetes-server": "kubernetes-server=1.34",
    "kustomize": "kustomize=5",
    "prometheus": "prometheus",
    "shellcheck": "shellcheck",
}


def program(name, package=None):
    """Its path. `package` is the one that brings it, if that has another name."""
    package = package or name

    def install(folder):
        # In a thread, because the installer runs an event loop of its own.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(install_program, PACKAGES[package], folder).result()

    folder = Settings().cache_dir / f"check-{package}"
    return fetch_once(folder, install, what=package, advice="Only the tests need it.") / "bin" / name
