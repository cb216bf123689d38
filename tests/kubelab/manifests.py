"""Random manifests. Each is a plain base with options on top, so that an option can be taken away again."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from random import Random
from typing import Any

from cluster import Object

# A base, and the options that it can take.
Choices = tuple[Object, list[Object]]

IMAGES = ["nginx:1.27", "nginx:1.28", "nginx:1.28", "nginx:1.28-missing", "nginx:1.28-unready"]


def merged(base: Any, option: Any) -> Any:
    """Lists merge item by item, since an option always means the first container."""
    if isinstance(base, dict) and isinstance(option, dict):
        return base | {key: merged(base.get(key), value) for key, value in option.items()}
    if isinstance(base, list) and isinstance(option, list):
        both = [merged(*pair) for pair in zip(base, option, strict=False)]
        return both + base[len(both) :] + option[len(both) :]
    return option


def at(path: str, value: Any) -> Any:
    return reduce(lambda inner, key: {key: inner}, reversed(path.split(".")), value)


def head(api_version: str, kind: str, name: str, spec: Object) -> Object:
    return {"apiVersion": api_version, "kind": kind, "metadata": {"name": name, "labels": {"app": name}}, "spec": spec}


def amount(dice: Random) -> int | str:
    amounts: list[int | str] = [0, 1, 1, 2, 3, "0%", "10%", "34%", "50%", "100%"]
    return dice.choice(amounts)


def pod_spec_options(dice: Random, name: str) -> list[Object]:
    own = {"labelSelector": {"matchLabels": {"app": name}}}
    apart = {"requiredDuringSchedulingIgnoredDuringExecution": [own | {"topologyKey": "kubernetes.io/hostname"}]}
    spread = own | {"maxSkew": 1, "topologyKey": "topology.kubernetes.io/zone", "whenUnsatisfiable": "DoNotSchedule"}
    requests = {"cpu": dice.choice(["10m", "20m", "64"]), "memory": "16Mi"}
    return [
        {"containers": [{"resources": {"requests": requests}}]},
        {"containers": [{"resources": {"limits": {"cpu": "20m", "memory": "64Mi"}}}]},
        {"containers": [{"ports": [{"name": "http", "containerPort": 80}]}]},
        {"containers": [{"envFrom": [{"configMapRef": {"name": "absent", "optional": dice.random() < 0.5}}]}]},
        {"nodeSelector": {"topology.kubernetes.io/zone": dice.choice(["zone-a", "zone-b", "zone-z"])}},
        {"affinity": {"podAntiAffinity": apart}},
        {"topologySpreadConstraints": [spread]},
        {"tolerations": [{"key": "reserved", "operator": "Exists"}]},
        {"serviceAccountName": "absent"},
        {"schedulingGates": [{"name": "example.com/approval"}]},
        {"readinessGates": [{"conditionType": "example.com/warm"}]},
    ]


def template_options(dice: Random, name: str) -> list[Object]:
    options = [{"spec": option} for option in dice.sample(pod_spec_options(dice, name), 3)]
    return [at("spec.template", it) for it in [*options, at("metadata.labels.tier", "front")]]


def server(dice: Random) -> Object:
    probe = {"httpGet": {"port": 80}, "periodSeconds": 1}
    return {"containers": [{"name": "main", "image": dice.choice(IMAGES[:2] * 3 + IMAGES), "readinessProbe": probe}]}


def workload(dice: Random, kind: str, name: str, spec: Object) -> Object:
    template = {"metadata": {"labels": {"app": name}}, "spec": server(dice)}
    return head("apps/v1", kind, name, {"selector": {"matchLabels": {"app": name}}, "template": template} | spec)


def history_options(dice: Random) -> list[Object]:
    return [at("spec.revisionHistoryLimit", dice.randrange(3)), at("spec.minReadySeconds", dice.choice([0, 590]))]


def deployment(dice: Random, name: str) -> Choices:
    rolling = at("spec.strategy.rollingUpdate", {"maxSurge": amount(dice), "maxUnavailable": amount(dice)})
    strategy = dice.choice([rolling, rolling, at("spec.strategy.type", "Recreate")])
    options = [strategy, strategy, at("spec.paused", dice.random() < 0.5), *history_options(dice)]
    base = workload(dice, "Deployment", name, {"replicas": dice.randrange(6)})
    return base, options + template_options(dice, name)


def replica_set(dice: Random, name: str) -> Choices:
    base = workload(dice, "ReplicaSet", name, {"replicas": dice.randrange(5)})
    return base, [at("spec.minReadySeconds", 590), *template_options(dice, name)]


def replication_controller(dice: Random, name: str) -> Choices:
    base, options = replica_set(dice, name)
    base["spec"]["selector"] = {"app": name}
    return base | {"apiVersion": "v1", "kind": "ReplicationController"}, options


def claim_spec(dice: Random) -> Object:
    size = dice.choice(["1Gi", "1Gi", "2Gi"])
    return {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": size}}}


def stateful_set(dice: Random, name: str) -> Choices:
    claims = at("spec.volumeClaimTemplates", [{"metadata": {"name": "data"}, "spec": claim_spec(dice)}])
    retention = {when: dice.choice(["Delete", "Retain"]) for when in ("whenDeleted", "whenScaled")}
    strategy = dice.choice([at("rollingUpdate.partition", dice.randrange(4)), {"type": "OnDelete"}])
    options = [
        claims,
        merged(claims, at("spec.persistentVolumeClaimRetentionPolicy", retention)),
        at("spec.podManagementPolicy", "Parallel"),
        at("spec.updateStrategy", strategy),
        at("spec.ordinals.start", dice.randrange(3)),
    ]
    base = workload(dice, "StatefulSet", name, {"replicas": dice.randrange(5), "serviceName": name})
    return base, options + history_options(dice) + template_options(dice, name)


def daemon_set(dice: Random, name: str) -> Choices:
    limits = dice.choice([{"maxUnavailable": amount(dice)}, {"maxSurge": amount(dice), "maxUnavailable": 0}])
    strategy = at("spec.updateStrategy", dice.choice([{"rollingUpdate": limits}] * 2 + [{"type": "OnDelete"}]))
    options = [strategy, strategy, at("spec.template.spec.nodeSelector.disk", "fast"), *history_options(dice)]
    return workload(dice, "DaemonSet", name, {}), options + template_options(dice, name)


def job_spec(dice: Random, name: str) -> Object:
    image = dice.choice(["busybox:1.36", "busybox:1.36", "busybox:1.36-missing"])
    spec = {"restartPolicy": "Never", "containers": [{"name": "main", "image": image, "command": ["true"]}]}
    return {"template": {"metadata": {"labels": {"app": name}}, "spec": spec}}


def job(dice: Random, name: str) -> Choices:
    options = [
        {"completions": dice.randrange(5)},
        {"parallelism": dice.randrange(4)},
        {"completions": dice.randrange(1, 5), "parallelism": dice.randrange(1, 4), "completionMode": "Indexed"},
        {"suspend": True},
        {"ttlSecondsAfterFinished": dice.choice([0, 3600])},
        {"podReplacementPolicy": "Failed"},
        {"backoffLimit": dice.randrange(2)},
    ]
    return head("batch/v1", "Job", name, job_spec(dice, name)), [{"spec": option} for option in options]


def cron_job(dice: Random, name: str) -> Choices:
    """It is suspended, since the two clusters' clocks differ."""
    spec = {"schedule": "0 3 * * *", "suspend": True, "jobTemplate": {"spec": job_spec(dice, name)}}
    options = [at("spec.successfulJobsHistoryLimit", dice.randrange(2)), at("spec.concurrencyPolicy", "Forbid")]
    return head("batch/v1", "CronJob", name, spec), options


def pod(dice: Random, name: str) -> Choices:
    options = [{"spec": option} for option in pod_spec_options(dice, name)]
    return head("v1", "Pod", name, server(dice)), [*options, at("metadata.labels.tier", "front")]


def selector(dice: Random, name: str) -> Object:
    return dice.choice([{"app": name}, {"app": name}, {"tier": "front"}, {"app": name, "tier": "front"}])


def service(dice: Random, name: str) -> Choices:
    """It has no node port, since that is drawn at random."""
    options = [
        at("spec.clusterIP", "None"),
        at("spec.publishNotReadyAddresses", True),
        at("spec.ports", [{"targetPort": dice.choice(["http", 8080])}]),
        at("spec.sessionAffinity", "ClientIP"),
        at("spec.ports", [{"name": "web"}, {"name": "dns", "port": 53, "protocol": dice.choice(["TCP", "UDP"])}]),
        at("spec.selector", {} if dice.random() < 0.5 else None),
    ]
    return head("v1", "Service", name, {"selector": selector(dice, name), "ports": [{"port": 80}]}), options


def budget(dice: Random, name: str) -> Choices:
    spec = {"selector": {"matchLabels": selector(dice, name)}}
    base = head("policy/v1", "PodDisruptionBudget", name, spec)
    limit = at(f"spec.{dice.choice(['minAvailable', 'maxUnavailable'])}", amount(dice))
    return merged(base, limit), [at("spec.unhealthyPodEvictionPolicy", "AlwaysAllow")]


def quota(dice: Random, name: str) -> Choices:
    """It has room for all pods, since who gets the last place is a race."""
    hard = {"requests.cpu": "2000", "limits.memory": "50Gi", "services": "1", "persistentvolumeclaims": "40"}
    hard |= {"count/deployments.apps": "1", "requests.storage": "100Gi", "count/pods": "90"}
    options = [at("spec.hard", {key: value}) for key, value in hard.items()]
    scope = at("spec.scopes", [dice.choice(["BestEffort", "NotBestEffort", "NotTerminating"])])
    return head("v1", "ResourceQuota", name, {"hard": {"pods": "80"}}), [*options, scope]


def limit_range(dice: Random, name: str) -> Choices:
    limits = [
        {"default": {"cpu": "30m", "memory": "32Mi"}},
        {"defaultRequest": {"cpu": dice.choice(["5m", "50m"])}},
        {"min": {"cpu": "15m"}},
        {"max": {"cpu": "40m"}},
        {"maxLimitRequestRatio": {"memory": "2"}},
    ]
    base = head("v1", "LimitRange", name, {"limits": [{"type": "Container"}]})
    return base, [at("spec.limits", [limit]) for limit in limits]


def claim(dice: Random, name: str) -> Choices:
    return head("v1", "PersistentVolumeClaim", name, claim_spec(dice)), [at("spec.storageClassName", "absent")]


# By the word that kubectl has for the kind.
KINDS: dict[str, Callable[[Random, str], Choices]] = {
    "deployment": deployment,
    "replicaset": replica_set,
    "rc": replication_controller,
    "statefulset": stateful_set,
    "daemonset": daemon_set,
    "job": job,
    "cronjob": cron_job,
    "pod": pod,
    "service": service,
    "pdb": budget,
    "quota": quota,
    "limitrange": limit_range,
    "pvc": claim,
}
