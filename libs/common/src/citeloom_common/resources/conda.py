"""Packages from conda-forge, installed with no other tool."""

import asyncio
from pathlib import Path

import rattler
from rattler.package_streaming import download_and_extract

CHANNEL = "conda-forge"


def install_program(spec: str, prefix: Path) -> None:
    """Install a package and all that it needs."""

    async def install() -> None:
        records = await _solve(spec, prefix)
        await rattler.install(
            records, prefix, cache_dir=_downloads(prefix) / "packages", execute_link_scripts=False, show_progress=True
        )

    asyncio.run(install())


def unpack_data(name: str, version: str, folder: Path) -> None:
    """Unpack one package's files, without its dependencies."""

    async def unpack() -> None:
        records = await _solve(f"{name}={version}", folder)
        record = next(record for record in records if record.name.normalized == name)
        await download_and_extract(rattler.Client(), record.url, folder, record.sha256)

    asyncio.run(unpack())


async def _solve(spec: str, folder: Path) -> list[rattler.RepoDataRecord]:
    gateway = rattler.Gateway(cache_dir=_downloads(folder) / "index")
    return await rattler.solve([CHANNEL], [spec], gateway=gateway, virtual_packages=rattler.VirtualPackage.detect())


def _downloads(folder: Path) -> Path:
    return folder.parent / "conda-downloads"
