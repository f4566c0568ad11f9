"""`make test-k8s`: a real API server takes the manifests, and admits each pod at the `restricted` level.

It checks what no schema holds, such as that a mount names a volume. There is no node, so nothing is started.
"""

import json
import secrets
import subprocess
from contextlib import ExitStack
from copy import deepcopy

import pytest

from tests.support.ports import free_port
from tests.support.programs import program
from tests.support.waiting import until
from tests.system.deploy.files import built, named, pods
from tests.system.deploy.schemas import KEDA_KINDS, keda_definition


@pytest.fixture(scope="module")
async def kubectl(tmp_path_factory):
    folder, token = tmp_path_factory.mktemp("kubernetes"), secrets.token_hex(16)
    store, peer, port = f"http://127.0.0.1:{free_port()}", f"http://127.0.0.1:{free_port()}", free_port()
    (folder / "tokens.csv").write_text(f"{token},admin,admin,system:masters\n")
    (folder / "kubeconfig").touch()
    subprocess.run(["openssl", "genrsa", "-out", folder / "key.pem", "2048"], check=True, capture_output=True)
    etcd = [program("etcd"), f"--listen-client-urls={store}", f"--advertise-client-urls={store}"]
    server = [
        program("kube-apiserver", "kubernetes-server"),
        *(f"--etcd-servers={store}", "--bind-address=127.0.0.1", f"--secure-port={port}", "--cert-dir=."),
        *("--advertise-address=127.0.0.1", "--endpoint-reconciler-type=none", "--token-auth-file=tokens.csv"),
        *("--service-account-key-file=key.pem", "--service-account-signing-key-file=key.pem"),
        *("--service-account-issuer=test", "--service-cluster-ip-range=10.96.0.0/24"),
        # No controller runs to make the default account.
        "--disable-admission-plugins=ServiceAccount",
    ]
    client = [
        program("kubectl", "kubernetes-client"),
        *(f"--server=https://127.0.0.1:{port}", f"--token={token}", "--certificate-authority=apiserver.crt"),
        *("--kubeconfig=kubeconfig", "--cache-dir=cache", "--namespace=citeloom", "--warnings-as-errors"),
    ]

    def run(*arguments, items=()):
        listed = json.dumps({"apiVersion": "v1", "kind": "List", "items": items})
        return subprocess.run([*client, *arguments], input=listed, cwd=folder, capture_output=True, text=True)

    with ExitStack() as stack, (folder / "servers.log").open("w") as log:
        for command in ([*etcd, f"--listen-peer-urls={peer}"], server):
            process = subprocess.Popen(command, cwd=folder, stdout=log, stderr=log)
            stack.callback(process.wait)
            stack.callback(process.kill)
        await until(lambda: process.poll() is not None or run("get", "--raw=/readyz").returncode == 0)
        assert process.poll() is None, (folder / "servers.log").read_text()
        for kind in KEDA_KINDS:
            run("create", "--filename", keda_definition(kind), "--warnings-as-errors=false").check_returncode()
        run("wait", "--for=condition=Established", "crd", "--all").check_returncode()
        run("create", "--filename=-", items=[named("bundled", "Namespace")["citeloom"]]).check_returncode()
        yield run


def try_out(kubectl, items):
    result = kubectl("apply", "--server-side", "--dry-run=server", "--validate=strict", "--filename=-", items=items)
    return result.returncode, result.stderr


def pod_of(name, template):
    claims = named("bundled", "StatefulSet").get(name, {}).get("spec", {}).get("volumeClaimTemplates", [])
    pod = deepcopy(template) | {"apiVersion": "v1", "kind": "Pod"}
    pod["metadata"]["name"] = name
    for claim in claims:
        pod["spec"]["volumes"].append({"name": claim["metadata"]["name"], "persistentVolumeClaim": {"claimName": name}})
    return pod


@pytest.mark.parametrize("overlay", ["bundled", "external"])
def test_every_resource_and_pod_is_admitted(kubectl, overlay):
    assert try_out(kubectl, built(overlay)) == (0, "")
    assert try_out(kubectl, [pod_of(*each) for each in pods(overlay).items()]) == (0, "")


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda spec: spec["securityContext"].pop("seccompProfile"), 'violates PodSecurity "restricted'),
        (lambda spec: spec.pop("volumes"), 'Not found: "tmp"'),
    ],
)
def test_a_faulty_pod_is_refused(kubectl, spoil, fault):
    pod = pod_of("parser", pods("bundled")["parser"])
    spoil(pod["spec"])
    assert fault in try_out(kubectl, [pod])[1]
