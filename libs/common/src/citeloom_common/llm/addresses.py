"""Which model serves each tier, where, and with which key."""

from dataclasses import dataclass
from urllib.parse import urlsplit

from pydantic import SecretStr

from citeloom_common.llm.prompts import Tier
from citeloom_common.settings import Settings


@dataclass(frozen=True)
class Address:
    url: str
    model: str
    key: SecretStr | None

    def __str__(self) -> str:
        return f"{self.model} at {urlsplit(self.url).netloc}"


def addresses(settings: Settings) -> dict[Tier, Address]:
    """Empty with no model. Otherwise it has both tiers, since either stands in for the other."""
    main_url = (settings.llm_url or "").rstrip("/")
    main = Address(main_url, settings.llm_model, settings.llm_api_key) if settings.llm_model else None
    if not settings.auxiliary_model:
        return {"main": main, "auxiliary": main} if main else {}
    url = (settings.auxiliary_url or main_url).rstrip("/")
    key = settings.auxiliary_api_key or (settings.llm_api_key if url == main_url else None)
    auxiliary = Address(url, settings.auxiliary_model, key)
    return {"main": main or auxiliary, "auxiliary": auxiliary}
