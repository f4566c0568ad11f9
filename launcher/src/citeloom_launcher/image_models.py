"""Puts the models that one service loads into its image: `python -m citeloom_launcher.image_models NAME FOLDER`.

They are fetched into the cache and copied from there, so that its locks and downloads stay out of the image.
"""

import importlib.util
import shutil
import sys
import sysconfig
from pathlib import Path

from citeloom_common.resources import english
from citeloom_common.resources.embedding_model import model_folder
from citeloom_common.settings import Settings, load_settings
from citeloom_domain.errors import CiteloomError

SERVICES_THAT_EMBED = ("parser", "linker", "consolidator", "query-api")
SERVICES_WITH_SPACY_MODEL = ("extractor",)


def install_models(name: str, folder: Path, settings: Settings) -> None:
    """`folder` is to be the service's `cache_dir`."""
    folder.mkdir(parents=True, exist_ok=True)
    if name in SERVICES_THAT_EMBED:
        model = model_folder(settings)
        shutil.copytree(model, folder / model.name, ignore=shutil.ignore_patterns(".cache"))
    if name in SERVICES_WITH_SPACY_MODEL:
        _install_english(settings)


def _install_english(settings: Settings) -> None:
    english.make_english_importable(settings)
    spec = importlib.util.find_spec(english.PACKAGE)
    assert spec is not None
    fetched = Path(str(spec.origin)).parents[1]
    shutil.copytree(fetched, sysconfig.get_path("purelib"), dirs_exist_ok=True)


if __name__ == "__main__":
    try:
        install_models(sys.argv[1], Path(sys.argv[2]), load_settings())
    except CiteloomError as error:
        sys.exit(error.message)
