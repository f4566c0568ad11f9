"""Every setting, read from arguments, then `CITELOOM_*` variables, then a TOML file."""

import codecs
import difflib
import ipaddress
import os
import tomllib
from pathlib import Path
from typing import Any, Literal, Self

import platformdirs
from pydantic import Field, SecretStr, ValidationError, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from citeloom_common.errors import CannotStart
from citeloom_common.setting_types import (
    Folder,
    HttpUrl,
    Key,
    LogLevel,
    ModelName,
    ModelUrl,
    Names,
    NatsUrl,
    Neo4jUrl,
    Seconds,
)

PREFIX = "CITELOOM_"
FILE_VARIABLE = "CITELOOM_CONFIG"
DEFAULT_FILE = Path("citeloom.toml")
MEGABYTE = 1024 * 1024
RETRY_GROWTH = 4
# An unknown variable this close to a setting's name is a typo. Others are left alone, because
# Kubernetes makes up variables such as CITELOOM_SERVICE_HOST.
TYPO_SIMILARITY = 0.85


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix=PREFIX, extra="forbid", frozen=True, env_ignore_empty=True)

    data_dir: Folder = Field(
        default_factory=lambda: platformdirs.user_data_path("citeloom"),
        description="Where `citeloom serve` keeps its stores and logs.",
    )
    cache_dir: Folder = Field(
        default_factory=lambda: platformdirs.user_cache_path("citeloom"),
        description="Where fetched servers and models are kept.",
    )
    min_free_mb: int | None = Field(
        None, ge=0, description="Below this much free disk, nothing new is stored. Unset: a tenth, from 32 to 512."
    )

    host: str = Field("127.0.0.1", description="The API's address. Any but loopback needs keys.")
    port: int = Field(8000, ge=1, le=65535, description="The API's port.")
    require_keys: bool = Field(False, description="Ask for keys on loopback too, as behind a proxy.")
    allowed_hosts: Names = Field([], description="Host names accepted without a key, besides loopback's.")
    allowed_origins: Names = Field([], description="Web origins that may call the API, besides its own.")
    requests_per_minute: int = Field(
        6000, ge=0, description="For each key that has no limit of its own, at each API process. 0 is no limit."
    )
    max_event_streams: int = Field(1000, ge=1, description="The most event streams that one API process keeps open.")
    url: HttpUrl | None = Field(None, description="The server that the CLI calls, if not the data folder's.")
    api_key: Key | None = Field(None, description="The key that the CLI sends.")

    neo4j_url: Neo4jUrl | None = Field(None, description="A Neo4j to use in place of the local one.")
    neo4j_user: str = Field("neo4j", description="Its user.")
    neo4j_password: SecretStr | None = Field(None, description="Its password.")
    neo4j_heap_mb: int = Field(768, ge=256, description="The most heap that the local Neo4j may take.")
    nats_url: NatsUrl | None = Field(
        None, description="A NATS to use in place of the local one, with its credentials. Commas separate servers."
    )
    nats_replicas: int = Field(1, ge=1, le=5, description="Copies of the queue and the files, in a NATS cluster.")
    qdrant_url: HttpUrl | None = Field(None, description="A Qdrant server to use in place of the local index.")
    qdrant_api_key: Key | None = Field(None, description="Its key.")

    embedding_model: str = Field(
        "Xenova/all-MiniLM-L6-v2", description="A Hugging Face model or a folder; or a name at `embedding_url`."
    )
    embedding_file: str = Field("onnx/model_quantized.onnx", description="The ONNX file within a local model.")
    embedding_pooling: Literal["mean", "cls"] = Field("mean", description="How a local model's tokens are pooled.")
    embedding_url: HttpUrl | None = Field(None, description="An OpenAI-compatible base URL to embed with.")
    embedding_api_key: Key | None = Field(None, description="Its key.")
    concept_phrase_weight: float = Field(
        0.6, ge=0, le=1, description="A phrase's share of its concept's vector. The rest is its text's."
    )

    llm_url: ModelUrl | None = Field(None, description="The OpenAI-compatible base URL of the main language model.")
    llm_model: ModelName | None = Field(None, description="Its name there.")
    llm_api_key: Key | None = Field(None, description="Its key, which is sent to `llm_url` alone.")
    auxiliary_url: ModelUrl | None = Field(None, description="The base URL of a cheaper model, if not `llm_url`.")
    auxiliary_model: ModelName | None = Field(None, description="Its name there.")
    auxiliary_api_key: Key | None = Field(None, description="Its key.")
    llm_structured_output: Literal["auto", "json_schema", "json_object", "plain"] = Field(
        "auto", description="How JSON is asked for. `auto` takes the first that the server accepts."
    )
    llm_temperature: Literal["auto", "off"] = Field("auto", description="`auto` sends 0 until the server refuses it.")
    llm_max_tokens_parameter: Literal["auto", "max_tokens", "max_completion_tokens", "off"] = Field(
        "auto", description="What limits a reply's length. `auto` takes the first that the server accepts."
    )
    llm_timeout: Seconds = Field(180, description="Seconds allowed for one request to a model.")
    llm_requests_per_minute: int | None = Field(None, ge=1, description="For each address, across all processes.")
    llm_token_cap: int | None = Field(None, ge=0, description="Tokens for a workspace that has no cap of its own.")

    chat_window: int = Field(8192, ge=512, description="The tokens that the main model takes, with its reply.")
    chat_reply_tokens: int = Field(1024, ge=1, description="The room for a reply. At most half the window is used.")
    chat_memory_tokens: int = Field(2000, ge=0, description="The most that chat recalls for a turn.")
    chat_buffer_turns: int = Field(20, ge=0, le=1000, description="The most earlier messages that the model is shown.")
    chat_system_prompt: str = Field("You are a helpful assistant.", description="For a turn that brings none.")
    chat_read_only: bool = Field(False, description="Keep turns out of long-term memory, unless they say otherwise.")
    chat_condense: bool = Field(False, description="Have the main model condense what is recalled, likewise.")
    chat_ingest: bool = Field(True, description="Add a turn's attachments to the library, likewise.")

    redact_secrets: bool = Field(True, description="Mask keys, tokens and card numbers in episodes and chat.")

    consolidation_delay: float = Field(5, ge=0, description="Quiet seconds before a change is consolidated.")
    consolidation_share: float = Field(
        0.2, gt=0, le=1, description="The share of its time that the consolidator works. It rests for the remainder."
    )
    working_memory_minutes: float = Field(
        30, gt=0, le=525_600, description="How long working memory, and a session, last past the last turn."
    )
    max_intents: int = Field(5, ge=1, le=20, description="The most intents of one user that are active at once.")
    intent_idle_days: float = Field(
        7, gt=0, le=36_500, description="An intent decays when it is untouched for this long."
    )
    episodic_days: float = Field(90, gt=0, description="How long an episode is fresh. Age then lowers its rank.")
    half_life_days: float = Field(
        30, gt=0, description="In this time an association or a stale remark weakens by half."
    )
    retention_days: float | None = Field(None, gt=0, description="Erase unpinned episodes that are older than this.")

    vocabulary_file: Folder | None = Field(None, description="A TOML file of further metrics, splits and tasks.")

    max_upload_mb: int = Field(200, ge=1, description="The most that one upload request may carry.")
    max_archive_mb: int = Field(20_000, ge=1, description="The most that an archive may hold, packed or unpacked.")
    max_pages: int = Field(3000, ge=1, description="The most pages that a file may have.")
    parse_timeout: Seconds = Field(600, description="Seconds allowed for reading one file.")
    parse_memory_mb: int = Field(2048, ge=16, description="Memory allowed for reading one file.")
    ocr: bool = Field(True, description="Read pages that have no usable text with tesseract.")
    ocr_languages: Names = Field(["eng"], min_length=1, description="tesseract's names for the languages of scans.")
    ocr_timeout: Seconds = Field(1800, description="Further seconds allowed for the OCR of one file.")

    concurrency: int = Field(
        2, ge=1, le=64, description="Messages of one topic that a worker handles at once, and one more for fairness."
    )
    ack_wait: Seconds = Field(15, description="Seconds after a worker falls silent until its message is sent again.")
    stage_timeout: Seconds = Field(3600, description="Seconds allowed for one attempt at a stage.")
    max_attempts: int = Field(4, ge=1, description="Attempts at a stage before the source fails.")
    retry_delay: Seconds = Field(2, description="Seconds before the second attempt. Each later wait is 4 times longer.")
    sweep_interval: Seconds = Field(15, description="Seconds between checks for work that has stopped moving.")
    drain_timeout: Seconds = Field(20, description="Seconds that a stopping worker gives the work in hand.")

    health_host: str = Field("127.0.0.1", description="Where a worker serves its health and metrics, with no key.")
    health_port: int = Field(0, ge=0, le=65535, description="The port for them. 0 takes a free one and logs it.")
    api_health: bool = Field(False, description="Have the API serve them there too, as the workers do.")
    log_level: LogLevel = Field("info", description="`debug`, `info`, `warning` or `error`.")
    log_format: Literal["auto", "json", "text"] = Field("auto", description="`auto` is text on a terminal, else JSON.")

    @model_validator(mode="after")
    def _models_are_whole(self) -> Self:
        """There is no default host, so that text is never sent to a host that the user did not name."""
        needs = {
            ("llm_model", "llm_url"): self.llm_url,
            ("auxiliary_model", "auxiliary_url"): self.auxiliary_url or self.llm_url,
            ("llm_url", "llm_model"): self.llm_model or (self.auxiliary_model and not self.auxiliary_url),
            ("auxiliary_url", "auxiliary_model"): self.auxiliary_model,
        }
        for (given, needed), is_met in needs.items():
            if getattr(self, given) and not is_met:
                raise ValueError(f"{given} needs {needed} ({PREFIX}{needed.upper()}), which has no default")
        return self

    def retry_wait(self, failures: int) -> float:
        """The seconds to wait after this many failures in a row."""
        return float(self.retry_delay * RETRY_GROWTH ** (failures - 1))

    @property
    def has_model(self) -> bool:
        return bool(self.llm_model or self.auxiliary_model)

    @property
    def keys_required(self) -> bool:
        return self.require_keys or not is_loopback(self.host)

    def as_environment(self) -> dict[str, str]:
        """Variables that give a child process these same settings."""
        variables = {}
        for name, value in self:
            if isinstance(value, SecretStr):
                value = value.get_secret_value()
            elif isinstance(value, list):
                value = ",".join(value)
            variables[PREFIX + name.upper()] = "" if value is None else str(value)
        return variables


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def load_settings(**arguments: Any) -> Settings:
    """Read and validate the settings. An argument that is None counts as not given."""
    _refuse_misspelt_variables()
    given = {name: value for name, value in arguments.items() if value is not None}
    try:
        return Settings(**_read_file() | EnvSettingsSource(Settings)() | given)
    except ValidationError as error:
        faults = "; ".join(_describe(fault["loc"], fault["msg"]) for fault in error.errors())
        raise CannotStart(f"Invalid settings: {faults}", code="invalid_settings") from None


def _describe(place: tuple[int | str, ...], fault: str) -> str:
    fault = fault.removeprefix("Value error, ")
    if not place:
        return fault
    name = str(place[0])
    if name in Settings.model_fields:
        return f"{name} ({PREFIX}{name.upper()}): {fault}"
    close = difflib.get_close_matches(name.lower(), Settings.model_fields, n=1)
    return f"{name} is not a setting" + (f" (did you mean {close[0]}?)" if close else "")


def _refuse_misspelt_variables() -> None:
    for variable in os.environ:
        name = variable.removeprefix(PREFIX).lower()
        if not variable.startswith(PREFIX) or name in Settings.model_fields:
            continue
        if close := difflib.get_close_matches(name, Settings.model_fields, n=1, cutoff=TYPO_SIMILARITY):
            message = f"{variable} is not a setting. Did you mean {PREFIX}{close[0].upper()}?"
            raise CannotStart(message, code="invalid_settings")


def _read_file() -> dict[str, Any]:
    named = os.environ.get(FILE_VARIABLE)
    path = Path(named).expanduser() if named else DEFAULT_FILE
    if not named and not path.exists():
        return {}
    return read_toml(path, "settings file")


def read_toml(path: Path, what: str) -> dict[str, Any]:
    try:
        data = path.read_bytes()
        # Windows editors and shells write a byte order mark, or UTF-16.
        is_utf16 = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        return tomllib.loads(data.decode("utf-16" if is_utf16 else "utf-8-sig"))
    except (OSError, UnicodeDecodeError, tomllib.TOMLDecodeError) as error:
        raise CannotStart(f"Cannot read the {what} {path}: {error}", code="invalid_settings") from None
