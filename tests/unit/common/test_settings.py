import re
import tomllib
from pathlib import Path

import pytest

from citeloom_common.errors import CannotStart
from citeloom_common.settings import Settings, load_settings

TOML = 'port = 8001\nconcurrency = 3\nack_wait = 9\nallowed_hosts = ["büro.test"]\n'


@pytest.fixture
def config(tmp_path, monkeypatch):
    monkeypatch.setenv("CITELOOM_CONFIG", str(tmp_path / "citeloom.toml"))
    return tmp_path / "citeloom.toml"


def test_arguments_win_over_variables_and_variables_over_the_file(config, monkeypatch):
    config.write_text(TOML)
    monkeypatch.setenv("CITELOOM_PORT", "8002")
    monkeypatch.setenv("CITELOOM_CONCURRENCY", "4")

    settings = load_settings(port=8003, host=None)

    assert (settings.port, settings.concurrency, settings.ack_wait, settings.host) == (8003, 4, 9, "127.0.0.1")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_as_a_clean_one(config, encoding):
    config.write_bytes(TOML.replace("\n", "\r\n").encode(encoding))

    assert load_settings().allowed_hosts == ["büro.test"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("prot = 1", "did you mean port"),
        ("port = 0", "CITELOOM_PORT"),
        ("port =", "line 1"),
        ('nats_url = "x"', "nats://"),
        ('nats_url = "nats://a:4222,nats://b:42x"', "CITELOOM_NATS_URL.*port"),
        ('url = "http://localhost:80x"', "CITELOOM_URL.*port"),
        ('qdrant_url = "http://"', "CITELOOM_QDRANT_URL.*host"),
        ('neo4j_url = "bolt://neo4j:secret@localhost"', "Set neo4j_user and neo4j_password"),
        ('api_key = "“clk_abc”"', "CITELOOM_API_KEY.*curly quote"),
        ('llm_model = "big"', r"llm_model needs llm_url \(CITELOOM_LLM_URL\)"),
        ('auxiliary_model = "small"', "auxiliary_model needs auxiliary_url"),
        ('llm_url = "http://a.test/v1"', "llm_url needs llm_model"),
        ('auxiliary_url = "http://a.test/v1"', "auxiliary_url needs auxiliary_model"),
        ('llm_url = "http://me:secret@a.test/v1"', "CITELOOM_LLM_URL.*user or password"),
        ('llm_structured_output = "json"', "CITELOOM_LLM_STRUCTURED_OUTPUT.*json_object"),
        ('data_dir = "~no-such-user/library"', "CITELOOM_DATA_DIR.*home directory"),
    ],
)
def test_a_fault_in_the_file_is_named(config, text, cause):
    config.write_text(text + "\n")

    with pytest.raises(CannotStart, match=cause):
        load_settings()


def test_space_around_a_key_or_an_address_is_dropped():
    settings = load_settings(embedding_api_key="abc\n", url="http://a.test ", nats_url="nats://u:p@a, tls://[::1]:4222")

    assert (settings.embedding_api_key.get_secret_value(), settings.url) == ("abc", "http://a.test")
    assert settings.nats_url.get_secret_value() == "nats://u:p@a,tls://[::1]:4222"


def test_a_misspelt_variable_is_refused_and_one_that_kubernetes_made_is_not(monkeypatch):
    monkeypatch.setenv("CITELOOM_SERVICE_HOST", "anything")
    assert load_settings().port == 8000

    monkeypatch.setenv("CITELOOM_REQUIRE_KEY", "true")
    with pytest.raises(CannotStart, match="Did you mean CITELOOM_REQUIRE_KEYS"):
        load_settings()


def test_a_child_process_gets_the_same_settings(monkeypatch):
    settings = Settings(neo4j_password="p@ss word", allowed_hosts="a.test, b.test", require_keys=True, ack_wait=0.5)
    for name, value in settings.as_environment().items():
        monkeypatch.setenv(name, value)

    assert load_settings().model_dump() == settings.model_dump()
    assert "p@ss" not in repr(settings)


def test_the_docs_list_every_setting():
    listed = re.findall(r"^\| `(\w+)` \|", Path("docs/settings.md").read_text(), re.MULTILINE)

    assert listed == list(Settings.model_fields)


def test_the_distribution_depends_on_exactly_what_its_services_do():
    project = tomllib.loads(Path("pyproject.toml").read_text())
    groups = [entries for name, entries in project["dependency-groups"].items() if name != "dev"]

    assert {entry for group in groups for entry in group if isinstance(entry, str)} == set(
        project["project"]["dependencies"]
    )
