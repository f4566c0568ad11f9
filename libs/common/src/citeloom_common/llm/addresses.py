"""Which model serves each tier, where, and with which key."""

from dataclasses import dataclass
from urllib.parse import parse_qs, urlsplit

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


def route_url(base_url: str, route: str) -> str:
    """The route goes before any query, such as Azure's `?api-version=`. Azure's portal shows URLs that have it."""
    parts = urlsplit(base_url)
    path = parts.path.rstrip("/").removesuffix(f"/{route}")
    return parts._replace(path=f"{path}/{route}", fragment="").geturl()


def key_headers(url: str, key: str) -> dict[str, str]:
    """Azure's versioned API takes a key in a header of its own."""
    if not key:
        return {}
    is_azure = "api-version" in parse_qs(urlsplit(url).query)
    return {"Authorization": f"Bearer {key}"} | ({"api-key": key} if is_azure else {})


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
