"""The types of the settings, each with the checks and the messages for a wrong value."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlsplit

from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, StringConstraints
from pydantic_settings import NoDecode

NEO4J_SCHEMES = ("bolt", "bolt+s", "bolt+ssc", "neo4j", "neo4j+s", "neo4j+ssc")


def _split_commas(value: Any) -> Any:
    return [part.strip() for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _url(*schemes: str) -> Callable[[str], str]:
    def check(text: str) -> str:
        text = text.strip()
        if not text.startswith(tuple(f"{scheme}://" for scheme in schemes)):
            raise ValueError(f"must start with {' or '.join(f'{scheme}://' for scheme in schemes)}")
        if not _has_address(text):
            raise ValueError("must have a host, and any port must be a number from 1 to 65535")
        return text

    return check


def _has_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return bool(parts.hostname) and parts.port != 0
    except ValueError:  # Not passed on, since it may quote a password.
        return False


def _without_credentials(url: str) -> str:
    if "@" in url:
        raise ValueError("must not hold a user or password. Set neo4j_user and neo4j_password")
    return url


def _without_user(url: str) -> str:
    if "@" in urlsplit(url).netloc:
        raise ValueError("must not hold a user or password. The key has a setting of its own")
    return url


def _nats_servers(urls: SecretStr) -> SecretStr:
    return SecretStr(",".join(map(_url("nats", "tls"), urls.get_secret_value().split(","))))


def _header_value(key: SecretStr) -> SecretStr:
    text = key.get_secret_value().strip()
    if not (text.isascii() and text.isprintable()):
        raise ValueError("holds a character that no key has, such as a curly quote or a line break")
    return SecretStr(text)


def _absolute(path: Path) -> Path:
    try:
        return path.expanduser().resolve()
    except RuntimeError as error:  # An unknown user after ~, or a loop of links.
        raise ValueError(f"{path}: {error}") from None


Folder = Annotated[Path, AfterValidator(_absolute)]
Key = Annotated[SecretStr, AfterValidator(_header_value)]
Names = Annotated[list[str], NoDecode, BeforeValidator(_split_commas)]
Seconds = Annotated[float, Field(gt=0, allow_inf_nan=False)]
HttpUrl = Annotated[str, AfterValidator(_url("http", "https"))]
ModelUrl = Annotated[HttpUrl, AfterValidator(_without_user)]
ModelName = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Neo4jUrl = Annotated[str, AfterValidator(_url(*NEO4J_SCHEMES)), AfterValidator(_without_credentials)]
NatsUrl = Annotated[SecretStr, AfterValidator(_nats_servers)]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(lambda value: str(value).lower())]
