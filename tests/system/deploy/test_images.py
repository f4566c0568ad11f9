"""Each target of the Dockerfile is installed into a clean environment, and its service is run from there."""

import asyncio
import json
import os
import re
import stat
import subprocess
import sys
from contextlib import ExitStack

import pytest

from citeloom_common.resources.tesseract import prepare_ocr
from citeloom_common.settings import Settings
from citeloom_launcher.services import API, VECTORS
from tests.support.folders import ROOT
from tests.support.library import Library
from tests.support.memory import Memory
from tests.support.office import saved, word_file
from tests.support.ports import free_port
from tests.support.scans import scanned, slips
from tests.support.waiting import until
from tests.system.deploy.dockerfile import Builder, arguments_of, context, share_bytecode, stages, variables_of
from tests.system.deploy.files import SERVICES, compose_services
from tests.system.deploy.settings import settings_from

EMBEDDING = {"parser", "linker", "consolidator", API}
# The large packages, and the only images that may hold each.
HOLDERS = {
    "en_core_web_sm": {"extractor"},
    "fastapi": {API},
    "graspologic_native": {"consolidator"},
    "onnxruntime": EMBEDDING,
    "openai": set(SERVICES) - {"parser"},
    "pypdfium2": {"parser"},
    "qdrant_client": EMBEDDING,
    "spacy": {"parser", "extractor"},
    "unstructured": {"parser"},
    "jgo": set(),
    "pytest": set(),
    "qdrant_edge": set(),
}
# What a service imports only with a Qdrant server or a language model.
LATE_IMPORTS = {"openai": "citeloom_common.llm.client", "qdrant_client": "citeloom_common.vectors.qdrant"}


@pytest.fixture(scope="module")
def images(tmp_path_factory):
    builder = Builder(tmp_path_factory.mktemp("images"))
    images = {name: builder.build(name) for name in SERVICES}
    share_bytecode(list(images.values()))
    # Here, since a first fetch cannot be made within the test's event loop.
    prepare_ocr(Settings())
    return images


class Container:
    """An image's processes. Whatever they ask of the web goes to a proxy, which notes it and hangs up."""

    def __init__(self, image, system, scratch, proxy):
        scratch.mkdir()
        self.image, self.scratch, self.log = image, scratch, scratch.with_suffix(".log")
        settings = system.settings(health_port=free_port(), ack_wait=60, consolidation_share=1, require_keys=True)
        self.port = settings.port if image.name == API else settings.health_port
        given = {f"CITELOOM_{name.upper()}" for name in settings.model_fields_set - {"data_dir"}}
        self.variables = (
            image.variables(scratch)
            | {name: value for name, value in settings.as_environment().items() if name in given}
            | {"CITELOOM_HOST": "127.0.0.1", "CITELOOM_HEALTH_HOST": "127.0.0.1"}
            | {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1,localhost"}
        )
        if any("tesseract-ocr" in step for step in arguments_of(image.name, "RUN")):
            self.variables["PATH"] += f"{os.pathsep}{prepare_ocr(Settings()).program.parent}"

    def start(self, stack):
        log = stack.enter_context(self.log.open("w"))
        self.process = subprocess.Popen(self.image.command(), env=self.variables, cwd=self.scratch, stderr=log)
        stack.callback(self.process.wait)
        stack.callback(self.process.kill)

    def has_started(self):
        assert self.process.poll() is None, self.log.read_text()
        return any(event in self.log.read_text() for event in ('"worker.ready"', '"api.ready"'))

    async def run(self, *command):
        options = {"env": self.variables, "cwd": self.scratch, "capture_output": True, "text": True}
        return await asyncio.to_thread(subprocess.run, command, **options)

    async def citeloom(self, *arguments):
        result = await self.run(*self.image.command(*arguments, "--json"))
        assert result.returncode == 0, result.stdout + result.stderr
        return json.loads(result.stdout)

    async def is_healthy(self):
        """By Compose's own check."""
        _, *command, _ = compose_services()[self.image.name]["healthcheck"]["test"]
        return (await self.run(*command, str(self.port))).returncode == 0


@pytest.fixture
async def proxy():
    requests = []

    async def note(reader, writer):
        requests.append(await reader.readline())
        writer.close()

    async with await asyncio.start_server(note, "127.0.0.1", port := free_port()):
        yield f"http://127.0.0.1:{port}"
    assert requests == []


async def test_the_six_images_work_together_offline_and_write_only_to_tmp(images, system, proxy, tmp_path):
    check_contents(images)
    built = {path for image in images.values() for path in image.files()}
    assert [path for path in built if not os.stat(path).st_mode & stat.S_IROTH] == []  # noqa: PTH116

    containers = {name: Container(image, system, tmp_path / name, proxy) for name, image in images.items()}
    assert not await containers["critic"].is_healthy()
    await system.start(VECTORS)
    with ExitStack() as stack:
        for container in containers.values():
            container.start(stack)
        for container in containers.values():
            await until(container.has_started)
            assert await container.is_healthy()
        await use_every_service(system, containers[API])
        await operate(containers[API])
        for container in containers.values():
            container.process.terminate()
        for container in containers.values():
            assert await asyncio.to_thread(container.process.wait) == 0
            assert "Traceback" not in container.log.read_text()

    for name, container in containers.items():
        late = [module for package, module in LATE_IMPORTS.items() if name in HOLDERS[package]]
        result = await container.run("python", "-c", f"import {', '.join(late)}")
        assert result.returncode == 0, result.stderr
    written = {path for image in images.values() for path in image.files()} - built
    # Ask keeps its examples' vectors only where it can.
    assert [path for path in written if "/models/intents/" not in path] == []


def check_contents(images):
    for package, holders in HOLDERS.items():
        assert {name for name, image in images.items() if image.has(package)} == holders, package
    assert {name for name, image in images.items() if any((image.folder / "models").iterdir())} == EMBEDDING
    # Imports within functions too, which a run may never reach.
    for name, image in images.items():
        source = "".join(path.read_text() for path in (ROOT / "services" / name).rglob("*.py"))
        imported = re.findall(r"^ *(?:from (\w+)\S* import |import (\w+)\S*(?: as \w+)?$)", source, re.MULTILINE)
        packages = {"".join(groups) for groups in imported} - sys.stdlib_module_names
        assert {package for package in packages if not image.has(package)} == set(), name


async def use_every_service(system, api):
    key = await api.citeloom("keys", "create", "--workspace", "*", "--all-users")
    library = Library(system.http, "lab", key["secret"])
    await library.call("PUT")
    await library.upload((ROOT / "examples/papers/quillnet.pdf").read_bytes())
    await library.upload(saved(word_file("Field notes", "Herons nest beside the weir.")), "notes.docx")
    await library.upload(scanned(slips("Otters swim under the bridge at night.")), "scan.pdf")
    memory = Memory(library, "ada")
    await library.call("POST", "/episodes", json={"episodes": [memory.episode("I live in Lisbon.")]})
    await library.settle()

    assert [document["status"] for document in await library.all("/documents")] == ["done"] * 3
    assert "Otters" in (await library.search("otters"))[0]["text"]
    assert "Lisbon" in await memory.objects()
    assert "Quillnet" in (await library.call("POST", "/ask", json={"question": "What is Quillnet?"}))["answer"]
    cycle = await library.call("POST", "/cycles", json={"kind": "daily"})

    async def outcome():
        run = await library.get(f"/cycles/{cycle['id']}")
        return run["finished_at"] and run

    run = await until(outcome)
    assert (run["status"], run["warnings"]) == ("done", [])


async def operate(api):
    assert (await api.citeloom("migrate", "--wait"))["applied"] == []
    await api.citeloom("doctor")
    await api.citeloom("reembed")
    await api.citeloom("reconcile")
    assert (await api.run(*api.image.command("export", "lab.archive", "--workspace", "lab"))).returncode == 0
    assert (await api.citeloom("import", "lab.archive", "--workspace", "copy"))["counts"]["documents"] == 3


@pytest.mark.parametrize("name", SERVICES)
def test_a_target_runs_its_own_service_as_a_plain_user(name):
    assert json.loads(arguments_of(name, "CMD")[-1]) == ["worker", name]
    assert arguments_of(name, "USER")[-1] == "10001:10001"
    settings = settings_from(variables_of(name))
    served = [(settings.host, settings.port)] * (name == API) + [(settings.health_host, settings.health_port)]
    assert served == [("0.0.0.0", int(port)) for port in arguments_of(name, "EXPOSE")[0].split()]


def test_the_base_image_is_pinned_and_no_private_file_reaches_a_build():
    (base,) = {steps[0][1] for steps in stages().values()}
    assert base.split(":")[1].split("-")[0].count(".") == 2
    tops = {path.parts[0] for path in context()} - {"cli", "launcher", "libs", "services", "tools", "deploy"}
    assert tops <= {".dockerignore", "Dockerfile", "LICENSE", "README.md", "pyproject.toml", "requirements.lock"}
