"""Finding spaCy's small English model, which its makers do not publish as a Python dependency."""

import importlib.util
import sys
from pathlib import Path

from citeloom_common.resources.cache import fetch_once, is_fetched
from citeloom_common.settings import Settings

PACKAGE = "en_core_web_sm"
VERSION = "3.8"


def english_is_present(settings: Settings) -> bool:
    return importlib.util.find_spec(PACKAGE) is not None or is_fetched(_cache(settings))


def make_english_importable(settings: Settings) -> None:
    """Use the installed model, or else fetch it on first use."""
    if importlib.util.find_spec(PACKAGE) is not None:
        return
    folder = fetch_once(
        _cache(settings),
        _download,
        what="spaCy's English model",
        advice=f"Or install it with `python -m spacy download {PACKAGE}`.",
    )
    sys.path.append(str(folder / "site-packages"))


def _cache(settings: Settings) -> Path:
    return settings.cache_dir / f"{PACKAGE}-{VERSION}"


def _download(folder: Path) -> None:
    from citeloom_common.resources.conda import unpack_data

    unpack_data(f"spacy-model-{PACKAGE}", VERSION, folder)
