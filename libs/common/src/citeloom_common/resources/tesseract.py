"""Finding tesseract: the installed one, else one fetched into the cache when it is first needed."""

import shutil
import subprocess
from pathlib import Path

from pydantic import BaseModel

from citeloom_common.errors import CannotStart
from citeloom_common.resources.cache import fetch_once, is_fetched
from citeloom_common.settings import Settings

PACKAGE = "tesseract>=5,<6"
_LISTING_SECONDS = 30
# The rest of a stage's time is for layout and embedding.
_MAX_STAGE_SHARE = 0.5


class OcrOptions(BaseModel, frozen=True):
    """What a reader needs in order to run OCR on one file."""

    program: Path
    languages: tuple[str, ...]
    seconds: float


def find_tesseract(settings: Settings) -> Path | None:
    if installed := shutil.which("tesseract"):
        return Path(installed)
    return _cache(settings) / "bin/tesseract" if is_fetched(_cache(settings)) else None


def prepare_ocr(settings: Settings) -> OcrOptions:
    """Fetch tesseract if need be. Raises `CannotStart`, with what to do, if OCR cannot run."""
    if not settings.ocr:
        raise CannotStart("OCR is off. Set CITELOOM_OCR=true.", code="ocr_off")
    program = find_tesseract(settings) or _fetch(settings)
    check_languages(program, settings)
    seconds = min(settings.ocr_timeout, _MAX_STAGE_SHARE * settings.stage_timeout)
    return OcrOptions(program=program, languages=tuple(settings.ocr_languages), seconds=seconds)


def check_languages(program: Path, settings: Settings) -> None:
    """Given several languages, tesseract passes over those that it lacks, and misreads their text."""
    try:
        listing = subprocess.run([program, "--list-langs"], capture_output=True, timeout=_LISTING_SECONDS, check=True)
    except (OSError, subprocess.SubprocessError) as error:
        raise CannotStart(f"{program} does not run. Install tesseract again.", code="ocr_broken") from error
    installed = listing.stdout.decode(errors="replace").splitlines()
    if missing := [language for language in settings.ocr_languages if language not in installed]:
        advice = f"Install it, or set CITELOOM_OCR_LANGUAGES to names from `{program} --list-langs`."
        raise CannotStart(f"tesseract has no data for {', '.join(missing)}. {advice}", code="ocr_language_missing")


def _cache(settings: Settings) -> Path:
    return settings.cache_dir / "tesseract"


def _fetch(settings: Settings) -> Path:
    advice = "Or install tesseract and put it on PATH."
    return fetch_once(_cache(settings), _install, what="tesseract", advice=advice) / "bin/tesseract"


def _install(folder: Path) -> None:
    from citeloom_common.resources.conda import install_program

    install_program(PACKAGE, folder)
