"""deploy/k8s, as kustomize builds it."""

import re
from copy import deepcopy

import pytest

from citeloom_common.bus.queue import STREAM
from citeloom_common.jobs.job import ERASER, ROUTES
from tests.system.deploy.files import SERVICES, built, compose_services, environment_of, named, pods, secret_for
from tests.system.deploy.schemas import KUBERNETES_VERSIONS, faults, keda_source
from tests.system.deploy.settings import settings_from

each_overlay = pytest.mark.parametrize("overlay", ["bundled", "external"])
STORES = {"nats": 4222, "neo4j": 7687, "qdrant": 6333}
NAMESPACE_NAME = "kubernetes.io/metadata.name"


@each_overlay
@pytest.mark.parametrize("version", KUBERNETES_VERSIONS)
def test_every_resource_fits_its_schema(overlay, version):
    assert named(overlay, "Deployment").keys() == set(SERVICES)
    for resource in built(overlay):
        assert faults(resource, version) == [], resource["metadata"]["name"]
        assert resource["metadata"].get("namespace", resource["metadata"]["name"]) == "citeloom"


@pytest.mark.parametrize(
    ("kind", "spoil", "fault"),
    [
        ("Deployment", lambda spec: spec["template"]["spec"]["containers"][0].update(readyProbe={}), "readyProbe"),
        ("Deployment", lambda spec: spec.update(replicas="two"), "integer"),
        ("Deployment", lambda spec: spec.pop("selector"), "selector"),
        ("ScaledObject", lambda spec: spec.update(maxReplicas=2), "maxReplicas"),
        ("ScaledObject", lambda spec: spec["triggers"][0]["metadata"].update(lagThreshold=4), "string"),
        ("ScaledObject", lambda spec: spec.pop("triggers"), "triggers"),
    ],
)
def test_the_schemas_refuse_a_mistake(kind, spoil, fault):
    resource = deepcopy(named("bundled", kind)["parser"])
    spoil(resource["spec"])
    assert fault in " ".join(faults(resource))


@each_overlay
def test_every_pod_is_restricted_sized_and_probed(overlay):
    labels = named(overlay, "Namespace")["citeloom"]["metadata"]["labels"]
    assert labels["pod-security.kubernetes.io/enforce"] == "restricted"
    for name, pod in pods(overlay).items():
        spec, (container,) = pod["spec"], pod["spec"]["containers"]
        assert pod["metadata"]["labels"]["app.kubernetes.io/component"] == name
        assert container["image"] == compose_services()["query-api" if name == "migrate" else name]["image"]
        assert (spec["automountServiceAccountToken"], spec["enableServiceLinks"]) == (False, False), name
        assert spec["securityContext"]["runAsNonRoot"], name
        assert spec["securityContext"]["seccompProfile"] == {"type": "RuntimeDefault"}, name
        assert container["securityContext"] == {
            "allowPrivilegeEscalation": False,
            "capabilities": {"drop": ["ALL"]},
            "readOnlyRootFilesystem": name != "neo4j",
        }
        assert {"cpu", "memory"} <= container["resources"]["requests"].keys(), name
        assert "memory" in container["resources"]["limits"], name
        for probe in ("startupProbe", "readinessProbe", "livenessProbe") if name != "migrate" else ():
            action = container[probe].get("httpGet") or container[probe]["tcpSocket"]
            assert action["port"] in [port["name"] for port in container["ports"]], name


@each_overlay
def test_services_get_valid_settings_and_time_to_drain(overlay):
    assert named(overlay, "Secret") == {}
    for config in named(overlay, "ConfigMap").values():
        assert not [key for key in config["data"] if re.search("PASSWORD|KEY|AUTH|NATS_URL", key)]
    for name in (*SERVICES, "migrate"):
        variables = environment_of(overlay, name, secret_for(overlay))
        assert "$(" not in "".join(variables.values())
        settings, spec = settings_from(variables), pods(overlay)[name]["spec"]
        assert all([settings.neo4j_url, settings.neo4j_password, settings.nats_url, settings.qdrant_url])
        assert settings.nats_replicas == 3
        if name != "migrate":
            pause = spec["containers"][0].get("lifecycle", {}).get("preStop", {}).get("sleep", {}).get("seconds", 0)
            assert spec["terminationGracePeriodSeconds"] > pause + settings.drain_timeout


@each_overlay
def test_a_drain_takes_one_pod_of_a_service_or_of_nats_at_a_time(overlay):
    budgets = named(overlay, "PodDisruptionBudget")
    assert budgets.keys() == pods(overlay).keys() - {"migrate", "neo4j", "qdrant"}
    for name, budget in budgets.items():
        chosen = [key for key, pod in pods(overlay).items() if selects(budget["spec"]["selector"], labels_of(pod))]
        assert (chosen, budget["spec"]["maxUnavailable"]) == ([name], 1)


@each_overlay
def test_keda_watches_exactly_the_consumers_of_each_service(overlay):
    consumers = {}
    for topic, route in ROUTES.items():
        consumers.setdefault("linker" if route.stage == ERASER else route.stage, []).append((STREAM, topic.consumer))
    scaled = {each["spec"]["scaleTargetRef"]["name"]: each["spec"] for each in named(overlay, "ScaledObject").values()}
    assert scaled.keys() == consumers.keys()
    for name, spec in scaled.items():
        watched = [(each["metadata"]["stream"], each["metadata"]["consumer"]) for each in spec["triggers"]]
        assert sorted(watched) == sorted(consumers[name])
        assert spec["minReplicaCount"] == 1
        assert "replicas" not in named(overlay, "Deployment")[name]["spec"]


@each_overlay
def test_triggers_give_the_parameters_that_kedas_scaler_declares(overlay):
    """Its schema takes any."""
    source = (keda_source() / "pkg/scalers/nats_jetstream_scaler.go").read_text()
    declared = dict(re.findall(r'keda:"name=(\w+),([^"]*)"', source))
    required = {name for name, options in declared.items() if not re.search("optional|default", options)}
    for scaled in named(overlay, "ScaledObject").values():
        for trigger in scaled["spec"]["triggers"]:
            shared = named(overlay, "TriggerAuthentication")[trigger["authenticationRef"]["name"]]
            references = shared["spec"]["configMapTargetRef"]
            for reference in references:
                assert "authParams" in declared[reference["parameter"]]
                assert named(overlay, "ConfigMap")[reference["name"]]["data"][reference["key"]]
            given = {*trigger["metadata"], *(reference["parameter"] for reference in references)}
            assert trigger["type"] == "nats-jetstream"
            assert {"account", *required} <= given <= declared.keys()


def test_the_network_lets_through_what_is_needed_and_no_more():
    outsiders = {"keda": {}, "monitoring": {}, "ingress": {"citeloom-client": "true"}, "stranger": {}}
    ends = {name: ({NAMESPACE_NAME: "citeloom"}, labels_of(pod)) for name, pod in pods("bundled").items()}
    ends |= {name: ({NAMESPACE_NAME: name} | labels, {}) for name, labels in outsiders.items()}
    open_paths = {
        (source, name, port["containerPort"])
        for source in ends
        for name, pod in pods("bundled").items()
        for port in pod["spec"]["containers"][0].get("ports", [])
        if allows("ingress", ends[name], ends[source], port["containerPort"])
        and (source in outsiders or allows("egress", ends[source], ends[name], port["containerPort"]))
    }
    assert open_paths == {
        *((name, store, port) for name in (*SERVICES, "migrate") for store, port in STORES.items()),
        *(("monitoring", name, 9100) for name in SERVICES),
        ("nats", "nats", 6222),
        ("keda", "nats", 8222),
        ("ingress", "query-api", 8000),
    }


def labels_of(pod):
    return pod["metadata"]["labels"]


def selects(selector, labels):
    expressions = selector.get("matchExpressions", [])
    assert all(each["operator"] == "In" for each in expressions)
    return selector.get("matchLabels", {}).items() <= labels.items() and all(
        labels.get(each["key"]) in each["values"] for each in expressions
    )


def allows(direction, own, other, port):
    """By the rules of NetworkPolicy. An end is its namespace's labels and its pod's."""
    policies = [each["spec"] for each in named("bundled", "NetworkPolicy").values()]
    applying = [each for each in policies if direction.title() in each["policyTypes"]]
    applying = [each for each in applying if selects(each["podSelector"], own[1])]
    return not applying or any(
        port in [each["port"] for each in rule["ports"]] and names(rule.get("from") or rule.get("to"), *other)
        for policy in applying
        for rule in policy.get(direction, [])
    )


def names(peers, namespace, labels):
    same_namespace = {"matchLabels": {NAMESPACE_NAME: "citeloom"}}
    return not peers or any(
        selects(peer.get("namespaceSelector", same_namespace), namespace)
        and selects(peer.get("podSelector", {}), labels)
        for peer in peers
        if "ipBlock" not in peer
    )
