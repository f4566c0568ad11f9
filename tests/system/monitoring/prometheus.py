"""A real Prometheus on the committed configuration, with addresses in place of discovery."""

import shutil
import subprocess
from contextlib import contextmanager

import httpx
import yaml

from tests.support.ports import free_port
from tests.support.programs import program
from tests.system.monitoring.files import FOLDER, read


class Prometheus:
    def __init__(self, http, url, process, log):
        self._http = http
        self._url = url
        self._process = process
        self._log = log

    async def get(self, path, **parameters):
        """None until it has started."""
        assert self._process.poll() is None, self._log.read_text()
        try:
            response = await self._http.get(f"{self._url}/api/v1/{path}", params=parameters)
        except httpx.ConnectError:
            return None
        if response.status_code == httpx.codes.SERVICE_UNAVAILABLE:
            return None
        assert response.is_success, f"{parameters}: {response.text}"
        return response.json()["data"]

    async def series(self, expression):
        """The labels and value of each series that has a number, as Grafana would ask for them."""
        query = expression.replace("$__rate_interval", "1h").replace("$__range", "1h")
        data = await self.get("query", query=query) or {"result": []}
        return [(each["metric"], float(each["value"][1])) for each in data["result"] if each["value"][1] != "NaN"]

    async def by(self, label, expression):
        return {labels.get(label): value for labels, value in await self.series(expression)}


@contextmanager
def running_prometheus(http, folder, addresses):
    config = read("prometheus.yml")
    for job in config["scrape_configs"]:
        (discovery,) = job.pop("dns_sd_configs")
        job["static_configs"] = [{"targets": [addresses[name] for name in discovery["names"]]}]
    (folder / "prometheus.yml").write_text(yaml.safe_dump(config))
    shutil.copy(FOLDER / "alerts.yml", folder)
    address, log = f"127.0.0.1:{free_port()}", folder / "prometheus.log"
    flags = {"config.file": folder / "prometheus.yml", "storage.tsdb.path": folder / "tsdb"}
    command = [program("prometheus"), f"--web.listen-address={address}", *(f"--{k}={v}" for k, v in flags.items())]
    with log.open("w") as output, subprocess.Popen(command, stderr=output, cwd=folder) as process:
        try:
            yield Prometheus(http, f"http://{address}", process, log)
        finally:
            process.kill()
