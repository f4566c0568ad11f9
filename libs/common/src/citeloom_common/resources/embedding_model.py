"""Finding the local embedding model's files."""

from pathlib import Path

from citeloom_common.errors import CannotStart
from citeloom_common.resources.cache import fetch_once, is_fetched
from citeloom_common.settings import Settings
from citeloom_domain.ids import digest


def find_model(settings: Settings) -> Path | None:
    own = Path(settings.embedding_model).expanduser()
    if own.is_dir():
        return own
    return _cache(settings) if is_fetched(_cache(settings)) else None


def model_folder(settings: Settings) -> Path:
    """The folder that the setting names, or else the model of that name, fetched on first use."""

    def download(folder: Path) -> None:
        from huggingface_hub import snapshot_download

        wanted = ["*.json", settings.embedding_file, f"{settings.embedding_file}_data"]
        snapshot_download(settings.embedding_model, local_dir=folder, allow_patterns=wanted)
        if not (folder / settings.embedding_file).exists():
            raise FileNotFoundError(f"{settings.embedding_file} did not arrive")

    if found := find_model(settings):
        if not (found / settings.embedding_file).exists():
            raise CannotStart(
                f"{found} has no {settings.embedding_file}. Set CITELOOM_EMBEDDING_FILE to its ONNX file."
            )
        return found
    return fetch_once(
        _cache(settings),
        download,
        what=f"the embedding model {settings.embedding_model}",
        advice="Or set CITELOOM_EMBEDDING_MODEL to a folder that holds it, or CITELOOM_EMBEDDING_URL to an endpoint.",
    )


def _cache(settings: Settings) -> Path:
    name = settings.embedding_model.replace("/", "--")
    return settings.cache_dir / f"{name}-{digest(settings.embedding_file)[:8]}"
