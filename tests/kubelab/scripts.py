"""Random scripts: a seed gives a few manifests, and then edits, scales, deletions and rollouts of them."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from functools import reduce
from random import Random

from cluster import Object
from manifests import IMAGES, KINDS, amount, at, merged, template_options

NAMES = ["web", "api"]
WORKLOADS = ["deployment"] * 5 + ["statefulset"] * 3 + ["daemonset"] * 2 + ["job"] * 2 + ["replicaset", "rc"]
# One script in so many changes the nodes.
NODES_EVERY = 10


@dataclass(frozen=True)
class Move:
    """One command. If it has a manifest, that is its input."""

    command: str
    manifest: Object | None = None
    options: list[Object] = field(default_factory=list)

    def text(self) -> str:
        if self.manifest is None:
            return self.command
        whole = reduce(merged, self.options, self.manifest)
        return f"{self.command} -f - <<EOF\n{json.dumps(whole, separators=(', ', ': '))}\nEOF"

    def changes_nodes(self) -> bool:
        return "node-" in self.command


def generate(seed: int) -> list[Move]:
    dice = Random(seed)
    made = [(dice.choice(WORKLOADS), NAMES[0])]
    moves = [apply(dice, *made[0])]
    for _ in range(dice.randint(5, 9)):
        if seed % NODES_EVERY == 0 and dice.random() < 0.35:
            moves.append(Move(f"kubectl {node_edit(dice)}"))
        elif dice.random() < 0.25:
            made.append((dice.choice([*KINDS, "service", "service", "pdb"]), dice.choice([NAMES[0], *NAMES])))
            moves.append(apply(dice, *made[-1]))
        else:
            moves.append(edit(dice, *dice.choice([made[0], *made])))
    return moves


def apply(dice: Random, kind: str, name: str, verb: str = "apply") -> Move:
    base, options = KINDS[kind](dice, name)
    return Move(f"kubectl {verb}", base, dice.sample(options, min(dice.choice([0, 1, 1, 2, 3]), len(options))))


def node_edit(dice: Random) -> str:
    node = f"node-{dice.randint(1, 3)}"
    edits = [f"cordon {node}", f"uncordon {node}", f"label node {node} disk=fast", f"label node {node} disk-"]
    return dice.choice([*edits, f"taint node {node} reserved:NoSchedule", f"taint node {node} reserved-"])


def edit(dice: Random, kind: str, name: str) -> Move:
    # A Job's refusal of another template spells out the whole of it as a Go value.
    if kind != "job" and dice.random() < 0.2:
        return apply(dice, kind, name, dice.choice(["apply", "apply", "apply --server-side --force-conflicts"]))
    return Move(f"kubectl {dice.choice(edits(dice, kind, name))}")


def edits(dice: Random, kind: str, name: str) -> list[str]:
    """What can be done to an object. Pods go by label, since their names differ between two clusters."""
    it, pods = f"{kind}/{name}", f"pods -l app={name}"

    def patch(change: Object) -> str:
        return f"patch {it} -p '{json.dumps(change)}'"

    cascade = dice.choice(["background", "foreground", "orphan", "orphan"])
    found = [f"delete {it} --cascade={cascade} --wait=false", f"label {it} --overwrite team={dice.choice('xy')}"]
    if kind in ("deployment", "replicaset", "rc", "statefulset", "daemonset"):
        scheduling = [option for option in template_options(dice, name) if "containers" not in json.dumps(option)]
        found += [f"set image {it} main={dice.choice(IMAGES)}"] * 4 + [patch(dice.choice(scheduling))]
        found += [f"set env {it} MODE={dice.choice('xy')}", f"set resources {it} --requests=cpu=10m"]
        found += [f"delete {pods} --wait=false | wc -l", f"expose {it} --port=80"]
        found += [f"label {pods} --overwrite {dice.choice(['app=api', 'app-', 'tier=front'])} | wc -l"]
    if kind in ("deployment", "replicaset", "rc", "statefulset"):
        found += [f"scale {it} --replicas={dice.randrange(7)}"] * 4
    if kind in ("deployment", "statefulset", "daemonset"):
        # A second restart within a second is refused, and settling can take less than that.
        found += [f"rollout restart {it} && sleep 1"]
        found += [f"rollout {verb} {it}" for verb in ("undo", "undo", "history", "status --watch=false")]
        found += [f"rollout undo {it} --to-revision={dice.randint(1, 3)}"]
    if kind == "deployment":
        limits = {"maxSurge": amount(dice), "maxUnavailable": amount(dice)}
        found += [f"rollout pause {it}", f"rollout resume {it}", patch(at("spec.strategy.rollingUpdate", limits))]
        # The outcome depends on the order. By name it would be that of their hashes, which differ here.
        by_revision = r"--sort-by='{.metadata.annotations.deployment\.kubernetes\.io/revision}'"
        sets = f"$(kubectl get replicasets -l app={name} -o name {by_revision})"
        found += [f"delete {sets} --cascade={cascade} --wait=false | wc -l"]
    if kind == "statefulset":
        found += [f"delete pod {name}-{dice.randrange(3)} --wait=false", "delete pvc --all --wait=false"]
        found += [patch(at("spec.updateStrategy.rollingUpdate.partition", dice.randrange(4)))]
    if kind == "job":
        found += [patch(at("spec.suspend", value)) for value in (True, False)]
        found += [patch(at("spec.parallelism", dice.randrange(4)))] * 2
    if kind == "cronjob":
        found += [f"create job {name}-by-hand --from={it}"] * 3
    if kind == "service":
        found += [f"set selector {it} {dice.choice(['app=web', 'app=api', 'tier=front'])}"] * 2
        found += [patch({"spec": {"type": "ExternalName", "externalName": "db.example"}})]
        found += [patch(at("spec.type", "ClusterIP"))]
        found += [patch(at("spec.selector", None)), f"delete endpoints {name} 2>/dev/null"]
    return found
