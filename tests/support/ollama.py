"""A real Ollama on loopback, with a model so small that it can test the protocol and nothing else."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx
import psutil

from citeloom_common.resources.cache import fetch_once
from citeloom_common.resources.conda import install_program
from citeloom_common.settings import Settings
from tests.support.ports import free_port
from tests.support.waiting import LIMIT_SECONDS

PACKAGE = "ollama ==0.24.0 cpu*"
WEIGHTS = "HuggingFaceTB/SmolLM2-360M-Instruct"
MODEL = "smollm2"
STOP_SECONDS = 10
MODELFILE = '''FROM {folder}
TEMPLATE """{{{{ range .Messages }}}}<|im_start|>{{{{ .Role }}}}
{{{{ .Content }}}}<|im_end|>
{{{{ end }}}}<|im_start|>assistant
"""
PARAMETER stop <|im_end|>
'''


@contextmanager
def real_ollama(folder):
    """Gives the settings that point at it. Its home and its log are in the folder."""
    cache = Settings().cache_dir
    program, weights = _program(cache), _weights(cache)
    address = f"127.0.0.1:{free_port()}"
    # A developer's own variables would point it at their models.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("OLLAMA_")} | {
        "HOME": str(folder),
        "OLLAMA_HOST": address,
        "OLLAMA_MODELS": str(cache / "ollama-models"),
        "OLLAMA_NO_CLOUD": "1",
    }
    with (folder / "ollama.log").open("w") as log:
        server = subprocess.Popen([program, "serve"], env=environment, stdout=log, stderr=log)
        try:
            if f"{MODEL}:latest" not in _models(server, address, log):
                (folder / "Modelfile").write_text(MODELFILE.format(folder=weights))
                create = [program, "create", MODEL, "--file", folder / "Modelfile"]
                subprocess.run(create, env=environment, stdout=log, stderr=log, check=True)
            yield {"llm_url": f"http://{address}/v1", "llm_model": MODEL}
        finally:
            _stop(server)


def _program(cache):
    if installed := shutil.which("ollama"):
        return installed
    advice = "Or put ollama on PATH."
    folder = fetch_once(cache / "ollama", lambda into: install_program(PACKAGE, into), what="Ollama", advice=advice)
    return folder / "bin/ollama"


def _weights(cache):
    def download(folder):
        from huggingface_hub import snapshot_download

        wanted, unwanted = ["*.json", "*.safetensors", "merges.txt"], ["*/*"]
        snapshot_download(WEIGHTS, local_dir=folder, allow_patterns=wanted, ignore_patterns=unwanted)

    return fetch_once(cache / WEIGHTS.replace("/", "--"), download, what=WEIGHTS, advice="")


def _models(server, address, log):
    """The names of those that it has, once it answers."""
    deadline = time.monotonic() + LIMIT_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(httpx.TransportError):
            return [
                model["name"] for model in httpx.get(f"http://{address}/api/tags", trust_env=False).json()["models"]
            ]
        time.sleep(0.2)
    raise RuntimeError(f"Ollama did not start. See {log.name}.")


def _stop(server):
    # Asked first, so that it stops the process in which it runs the model.
    server.terminate()
    try:
        server.wait(STOP_SECONDS)
    except subprocess.TimeoutExpired:
        for process in [*psutil.Process(server.pid).children(recursive=True), server]:
            process.kill()
        server.wait()
