# Every sentence that kubeloop says in its own voice. Kubernetes' messages are not here: they stay
# in English, beside the code that gives them.
#
# {name} stands for a value, and {name|one|many} picks a word by whether that value is 1.

# Reading files
yaml.too-large: it is larger than kubeloop's limit of {limit} MiB
yaml.too-deep: it nests deeper than kubeloop's limit of {limit} levels
yaml.too-many-values: it holds more than kubeloop's limit of {limit} values, counting each use of an alias
yaml.not-unicode: line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8
yaml.tab: this line is indented with a tab. YAML allows only spaces there
yaml.wide-colon: this line has a full-width colon (：, U+FF1A). Type a plain colon and a space
yaml.no-break-space: this line has a non-breaking space ({code}), as text from a web page often does. Type a plain space
yaml.odd-space: this line has a full-width or other unusual space ({code}). Type a plain space
yaml.curly-quote: this line has a curly quote ({quote}, {code}), which YAML keeps as part of the text. Type a straight one
yaml.invisible: this line has an invisible character ({code}). Delete it, or type the line afresh
yaml.template: this line has double braces, as in a Helm template. Render the chart first, with helm template
yaml.fence: this line is a Markdown code fence. Delete it
yaml.no-separator: a second object starts without a line of --- before it, so it overwrites the first
yaml.dash: this line starts with a long dash ({dash}, {code}). Type a plain hyphen
yaml.wide-letter: this line has a full-width letter or digit ({letter}, {code}). Type a plain one
yaml.cause: "{cause} ({problem})"
yaml.cause-elsewhere: "{cause} (line {line}: {problem})"
limit.replicas: kubeloop's limit is {limit} replicas for one workload on this many nodes
limit.pods: kubeloop's limit is {limit} pods on this many nodes
limit.nodes: kubeloop's limit is {limit} nodes
limit.requests: a Service can be sent at most {limit} requests a second

# What woke a controller
object: "{kind} {name}"
cause.command: "{line}"
cause.several: "{first} (and {more} more)"
cause.several.brief: "{first}"
cause.started: it has just started, and lists what exists
cause.relisted: "it has listed again, and finds that {found}"
cause.resync: a resync. It looks again at what is in its cache
cause.retry: a retry, after {failures} failed {failures|pass|passes}
news.created: "{object} was created"
news.created.brief: "new {object}"
news.gone: "{object} is gone"
news.deleting: "{object} is being deleted"
news.deleting.brief: "{object} is going"
news.released: "{object} has lost its owner"
news.adopted: "{object} was adopted by {owner}"
news.bound: "{object} was bound to {node}"
news.bound.brief: "{object} on {node}"
news.pod-status: "{object} is {state}"
news.pod-status.brief: "{object} changed"
news.changed: "{object}: {fields}"
news.changed.brief: "{object} changed"
state.plain: "{status}"
state.ready: "{status} and ready"
state.unready: "{status} but not ready"

# What it wrote
write.create: create {object}
write.delete: delete {object}
write.update: "change {object}: {fields}"
write.update.brief: "change {object}"
write.status: "write status: {fields}"
write.status.brief: "write status"
write.pod-status: report {object} as {state}
write.pod-status.brief: "{state}"
write.refused: "refused: {why}"
write.refused.brief: "refused"
write.token.create: "create"
write.token.delete: "delete"
write.token.fault: "fault"
write.token.event: "event"
pass.gone: "{name} no longer exists"
pass.cannot-list: "it cannot begin until it may list and watch all that it looks after"
pass.list-again: "time to try to list again"
pass.crash: crash, here. The rest of the pass is never done
pass.overtaken: someone else writes {object} just before it does
pass.being-deleted: it is being deleted, so nothing more is made for it
ownership.adopt: "adopt {object}: it matches {selector} and has no owner"
ownership.adopt.brief: "adopt {object}"
ownership.release: "release {object}: it no longer matches {selector}"
ownership.release.brief: "release {object}"

# The ReplicaSet controller
replicaset.counted: "{count} active {count|pod matches|pods match} {selector}"
replicaset.counted.brief: "{count} {count|pod|pods}"
replicaset.counted-without: "{count} active {count|pod matches|pods match} {selector}; {pod} no longer counts"
replicaset.counted-without.brief: "{count} {count|pod|pods}"
pod.expecting: it has yet to hear of {count} of its own changes, so it waits
pod.expecting.brief: "{count} not yet heard of"
replicaset.short: "wants {wants}, has {has}: {gap} short"
replicaset.short.brief: "{wants} − {has} = {gap} short"
replicaset.surplus: "wants {wants}, has {has}: {gap} too many"
replicaset.surplus.brief: "{has} − {wants} = {gap} too many"
replicaset.even: "wants {wants}, has {has}: nothing to create or delete"
replicaset.even.brief: "{wants} − {has} = 0"
pod.delete: "delete pod {pod}: {why}"
pod.delete.brief: "delete pod {pod}"
replicaset.min-ready-over: a pod has now been ready for minReadySeconds
rank.all: none is to stay
rank.no-node: it has no node yet
rank.not-running: it is not running yet
rank.not-ready: it is not ready
rank.cheaper: its deletion cost is lower
rank.crowded: its node has more replicas
rank.recently-ready: it became ready more recently
rank.restarts: it has restarted more often
rank.newer: it is newer
rank.tie: a tie, settled by uid
rank.before: "{place}. pod {pod} goes before {next}: {why}"
rank.last: "{place}. pod {pod} would go last"

# The Deployment controller
deployment.no-set: no ReplicaSet has the current template
deployment.no-set.brief: "no set for the template"
deployment.one-set: revision {revision} asks for {size} {size|pod|pods} and has {available} available
deployment.one-set.brief: "rev {revision}: {available} of {size} available"
deployment.sets: "new set: {available} of {size} available; old: {old_available} of {old}"
deployment.sets.brief: "new {available}/{size}, old {old_available}/{old}"
deployment.paused: it is paused, so it scales but does not roll out
deployment.wrong-size: wants {wants}, and its ReplicaSet asks for {size}
deployment.wrong-size.brief: "{wants} ≠ {size}"
deployment.right-size: wants {wants}, and its ReplicaSet already asks for that many
deployment.right-size.brief: "its set asks for {wants}"
deployment.room: "{total} asked for, at most {ceiling} allowed: room for {room} new"
deployment.room.brief: "{ceiling} − {total}: room for {room}"
deployment.spare: "{available} available, {floor} must stay: {spare} old can go"
deployment.spare.brief: "{available} − {floor}: {spare} can go"
deployment.waiting: "{floor} must stay available: it waits for a new pod"
deployment.waiting.brief: "at the floor of {floor}"
deployment.status-lags: an old set's status is behind, so it waits for the next report
deployment.recreate-stop: Recreate stops every old pod first
deployment.recreate-wait: Recreate waits for {count} old {count|pod|pods} to go
deployment.recreate-wait.brief: "{count} old still there"
deployment.proportional: scaled in mid-rollout, so {ceiling} replicas are shared out by size
deployment.create: create replicaset {name} (revision {revision}) of size {size}
deployment.create.brief: "new set: rev {revision}, size {size}"
deployment.resize: scale replicaset {name} from {from} to {to}
deployment.resize.brief: "scale a set {from} → {to}"
deployment.reuse: "reuse replicaset {name}: revision {was} becomes {revision}"
deployment.reuse.brief: "rev {was} becomes {revision}"
deployment.annotate: bring the settings of replicaset {name} up to date
deployment.prune: "delete replicaset {name}: only {limit} old {limit|one is|ones are} kept"
deployment.deadline-due: the progress deadline has come
deployment.timed-out: no progress in time. That is reported, and nothing is undone
# StatefulSets, DaemonSets and Jobs
pod.finished: it has finished, and should be running
pod.outdated: it is not of revision {revision}
pod.namespace-going: namespace {name} is being deleted, so it does not try again
history.create: record the template as revision {revision}
history.reuse: revision {was} becomes revision {revision}
history.prune: forget revision {revision}
statefulset.counted: wants {wants}, has {has}, of which {ready} {ready|is|are} ready
statefulset.counted.brief: "{ready} ready"
statefulset.missing: pod {pod} is missing
statefulset.missing.brief: "{pod} is missing"
statefulset.create: create pod {pod}, of revision {revision}
statefulset.create.brief: "create pod {pod}"
statefulset.unready: it waits for pod {pod} to be ready, and does nothing meanwhile
statefulset.unready.brief: "wait for {pod}"
statefulset.leaving: it waits for pod {pod} to be gone
statefulset.leaving.brief: "{pod} is still there"
statefulset.surplus: it has the highest number
statefulset.whole: every pod is there, and none is due an update
statefulset.whole.brief: "all are there"
statefulset.retention: change the owner of claim {claim}, as the retention policy says
statefulset.two-unready: neither pod {pod} nor pod {lower} below it is ready, so it removes none yet
statefulset.no-claim: pod {pod} needs claim {claim}, which is missing
statefulset.claim-leaving: it waits for claim {claim} to be gone
statefulset.mislabelled: pod {pod} lacks the label that gives its name
statefulset.relabel: put back the label {label}
daemonset.counted: "{wants} {wants|node needs|nodes need} a pod, and {has} {has|has|have} one"
daemonset.counted.brief: "{has} of {wants} nodes"
daemonset.create: create a pod for {node}
daemonset.create.brief: "a pod for {node}"
daemonset.unwanted: it may not run on {node}
daemonset.double: "{node} has one already"
daemonset.leaving: pod {pod} is terminating, and with maxSurge it need not wait for that
daemonset.retry: it is time to try {node} again
daemonset.up-to-date: no pod is due an update
daemonset.up-to-date.brief: "all up to date"
daemonset.outdated: "{count} {count|pod is|pods are} out of date, and {room} more may be replaced now"
daemonset.outdated.brief: "{count} old, {room} may go"
job.counted: "{active} running, {succeeded} succeeded, {failed} failed"
job.counted.brief: "{succeeded} done, {failed} failed"
job.wants: wants {wants} running, has {has}
job.rule: "pod {pod} failed, and a rule of the failure policy says {action}"
job.managed-by: "leave it to {other}, which its managedBy names"
cronjob.counted: "its Jobs: {count}, and of those still running: {active}"
cronjob.counted.brief: "Jobs {count}, running {active}"
cronjob.trim: "delete job {job}: the history keeps {limit}"
cronjob.time: "a time of the schedule has come"
cronjob.time.brief: "it is time"
cronjob.not-due: "no time of the schedule has passed since the last run"
cronjob.not-due.brief: "not yet time"
cronjob.too-late: "skip the run of {time}: it is more than {deadline} late"
cronjob.due: "the run of {time} is due"
cronjob.due.brief: "a run is due"
cronjob.missed: "several runs were missed, and only the latest, of {time}, is made up"
cronjob.forbid: "start nothing: job {job} is still running, and the policy is Forbid"
cronjob.replace: "delete job {job}: it is still running, and the policy is Replace"
clusterrole.parts: "roles that {role} selects: {count}, and their rules: {rules}"
clusterrole.part: "it takes in the rules of {role}"
clusterrole.write: "set the rules of {role}, {count} in all"
loadbalancer.needs-none: "service {service} needs no new load balancer"
loadbalancer.needs-one: "service {service} is a LoadBalancer, and has no address"
loadbalancer.order: "ask the cloud for a load balancer for {service}"
loadbalancer.ready: "time to ask whether the load balancer is ready"
loadbalancer.no-address: "the cloud has no such address free"
loadbalancer.address: "the load balancer is at {address}"
preemption.never: "it may not preempt, since its preemptionPolicy is Never"
preemption.waiting: "wait for {pod} to end, which will make room on {node}"
preemption.way: "{node} would have room without {victims} (highest priority {priority}; pods that a budget protects: {budgets})"
preemption.chosen: "making room on {node} does the least harm (pods to end: {count})"
preemption.chosen-despite: "every way breaks a disruption budget, and {node} does the least harm (pods to end: {count})"
preemption.victim: "preempt pod {victim} (priority {low}) for {pod} (priority {high})"
ingress.other-class: "leave {name} alone: its class does not name this controller"
ingress.no-address: "the controller's own Service has no address yet"
ingress.rules: "rules to route by: {count}"
ingress.answers: "say in the conditions of {name} whether it is accepted"
ingress.no-parent: "this controller has no Gateway called {name}"
ingress.route-refused: "gateway {name} does not take the route: {why}"
nodes.scan: "time to look at the nodes again"
nodes.counted: "nodes: {nodes}, and pods that fit on none: {pending}"
nodes.counted.brief: "{pending} without a node"
nodes.order: "order new machines: {count}"
nodes.booting: "machines that are still starting: {count}"
nodes.booted: "a new machine has started"
nodes.at-most: "pod {pod} would fit on a new node, but the group may have only {most}"
nodes.no-help: "pod {pod} would not fit on a new node either"
nodes.needed: "new nodes that would help, within the limit of {most}: {count}"
nodes.unneeded: "{node} is not needed: its pods would fit on the others"
nodes.taint: "taint {node}, so that no pod comes there"
nodes.needed-since: "{node} stays: {why}"
nodes.annotated: "an annotation forbids its removal"
nodes.busy: "half of it or more is requested"
nodes.unsafe: "pod {pod} has no controller, has files on the node, or is marked as not safe to evict"
nodes.budget: "a disruption budget protects pod {pod}"
nodes.no-room: "pod {pod} would fit nowhere else"
nodes.evict: "evict pod {pod} from {node}"
nodes.delete: "delete node {node}, which is empty"
nodes.release: "give the machine of {node} back"
job.backoff: after {failures} {failures|failure|failures} in a row, the next pod waits {delay}
job.retry: it is time for another try
job.deadline-due: the job's deadline has come
job.ending: "{message}"
job.over: the job is over
job.surplus: it is one too many
job.orphan: pod {pod} no longer has a job to be counted for
job.let-go: count pod {pod}, and remove the finalizer that held it
job.let-go.brief: "count pod {pod}"
job.finished: it is {state}, so there is nothing more to do
job.finished.brief: "{state}"
job.expired: its time to live is up
job.expire: "delete job {name}: its time to live is up"

# Services
service.counted: "{count} {count|pod|pods} with an address {count|matches|match} {selector}; {ready} ready"
service.counted.brief: "{ready} of {count} ready"
service.no-selector: "{name} has no selector to follow"
service.write-slice: list {count} {count|endpoint|endpoints}, {ready} of them ready
service.write-slice.brief: "list {ready} as ready"
service.drop-slice: delete an empty EndpointSlice
service.write-list: copy the list into the older Endpoints object
service.write-list.brief: "copy the list"
service.drop-list: delete its Endpoints object
service.mirror: copy the Endpoints that were made by hand into a slice
service.drop-mirror: delete the copy of the Endpoints made by hand, which is no longer wanted

# Nodes
node.beating: the lease of {node} is being renewed
node.new: it sees {node} for the first time
node.silent: the lease of {node} was last renewed {time} ago
node.unreachable: "{node} is not being heard from"
node.grace-over: the grace period of {node} is over
node.too-long: that is more than {limit}, so its state is unknown
node.taint: "taint {node}: {taints}"
node.untaint: "take the taints off {node}: {taints}"
node.all-down: no node is ready, so the fault may be ours, and nothing is evicted
node.zone-down: most of {zone} is down, so the fault may be the network's, and nothing is evicted
node.eviction-turn: it is the turn of {node} to be tainted
taint.harmless: "{node} has no NoExecute taint that troubles pod {pod}"
taint.tolerates: "{node} has a NoExecute taint, which pod {pod} tolerates for {time}"
taint.schedule: set a timer, to delete pod {pod} in {time}
taint.schedule.brief: "delete it in {time}"
taint.timer-stays: its timer was set for {time}, and a later change does not move it
taint.cancel: call off the deletion of pod {pod}
taint.over: the toleration of pod {pod} has run out
taint.evict: delete pod {pod} from {node}
taint.evict.brief: "delete pod {pod}"
podgc.no-node: pod {pod} is on {node}, which no longer exists
podgc.written-off: pod {pod} is terminating on {node}, which is out of service
podgc.unscheduled: pod {pod} is terminating, and has no node to end it
podgc.due: it is time to collect pods
podgc.delete: delete pod {pod} by force

# Budgets, quotas and volumes
disruption.counted: "{healthy} of {expected} pods are healthy"
disruption.allowed: "{needed} must stay, so {allowed} may be evicted"
disruption.unmanaged: "{count} {count|pod has|pods have} no controller to say how many there should be"
disruption.failed: "it cannot tell how many pods there should be, so none may be evicted: {why}"
quota.counted: "{usage}"
quota.unknown: "{name} names no known kind, so it is not counted"
volume.wants: claim {claim} asks for {size}, and has no volume
volume.bound: claim {claim} has its volume
volume.in-use: claim {claim} is being deleted, but pod {pod} still uses it
volume.no-consumer: claim {claim} waits for a pod that uses it
volume.no-node: claim {claim} waits for pod {pod} to be scheduled
volume.named: claim {claim} asks for volume {volume} by name
volume.absent: there is no volume {volume} yet, so it waits
volume.no-class: it names no class, and {class} is now the default
volume.assign-class: give the claim class {class}
volume.none: "{why}"
volume.provision: make a volume of class {class}
volume.reserve: reserve a volume for claim {claim}
volume.bind: bind claim {claim} to the volume
volume.lost: claim {claim} is bound to volume {volume}, which is gone
volume.misbound: claim {claim} is bound to volume {volume}, which now names another
volume.half-bound: claim {claim} can have volume {volume} again
volume.outgrown: it wants {wants}, and has {has}
volume.no-resizer: nothing that runs here can enlarge volume {volume}
volume.expand: enlarge the volume to {size}
volume.phase: volume {volume} is {phase}
volume.reclaim: delete the volume, as its reclaim policy says
volume.scrub: erase its files
volume.recycle: offer the volume again, as its reclaim policy says
volume.unreclaimable: "its reclaim policy cannot be carried out: {why}"
volume.no-deleter: only {driver} can delete it, and that is not running here
volume.ask: "ask {provisioner} for a volume"
volume.foreign: "class {class} counts on {provisioner}, which is not running here, so its claims stay Pending. For a claim that binds, leave out storageClassName, or use a class with provisioner: {ours}"
disk.counted: "the pods on {node} use {wants} {wants|disk|disks}, and it has {has}"
disk.attach: "the disk of claim {claim} can be attached to {node}"
disk.held: "the disk of claim {claim} is for one node at a time, and {node} has it"
disk.detach: "no pod on {node} uses {volume}, so it can be detached"
disk.may-be-mounted: "{node} is not Ready, and may still be writing to {volume}"
disk.timed-out: "the node has had six minutes to unmount the disk"
scheduler.select-node: "ask for a volume for claim {claim} that {node} can reach"
scheduler.awaits-claim: "claim {claim} must be bound first"

# The autoscaler
autoscaler.new: it is new, and gets its first look in {time}
autoscaler.due: it looks every {time}
autoscaler.utilization: "{count} {count|pod uses|pods use} {used} of the {requested} requested: {level}"
autoscaler.utilization.brief: "{used} ÷ {requested} = {level}"
autoscaler.average: "{count} {count|pod uses|pods use} {level} of {resource} each"
autoscaler.average.brief: "{count} × {level}"
autoscaler.formula: "{count} × {level} ÷ {target}, rounded up, is {replicas}"
autoscaler.formula.brief: "{count} × {level} ÷ {target} → {replicas}"
autoscaler.near-enough: "{level} is near enough to {target}, so it stays at {current}"
autoscaler.near-enough.brief: "{level} is near {target}"
autoscaler.idle: "{count} unready {count|pod counts|pods count} as idle, which makes it {level}"
autoscaler.enough: that is not above {target}, so it stays at {current}
autoscaler.busy: "{count} {count|pod with no metrics counts|pods with no metrics count} as busy, which makes it {level}"
autoscaler.needed: that is not below {target}, so it stays at {current}
autoscaler.wrong-way: that would go against the load, so it stays at {current}
autoscaler.stabilized: it holds to {steady}, which it wanted within the last {time}
autoscaler.stabilized.brief: "it holds to {steady}"
autoscaler.bounded: it must stay from {least} to {most}, so {desired}
autoscaler.bounded.brief: "{least} to {most}: {desired}"
autoscaler.paced: it may go only as far as {desired} in one move
autoscaler.paced.brief: "at most to {desired}"
autoscaler.out-of-range: "{current} is not from {least} to {most}"
autoscaler.disabled: the workload is at 0, so it stands down
autoscaler.ambiguous: its pods have more than one autoscaler ({names}), so it stands down
autoscaler.stuck: "{why}"
autoscaler.scale: scale {target} from {from} to {to}
autoscaler.scale.brief: "scale {from} → {to}"

# The garbage collector, and namespaces
gc.owned: "{object} has all its owners"
gc.already-going: "{object} is already being deleted"
gc.owner-gone: "{object} belongs to {owner}, which is gone"
gc.owner-waiting: "{object} belongs to {owner}, which is being deleted"
gc.owner-elsewhere: "{owner} is in namespace {namespace}, and an owner must be in the same one"
gc.other-owner: another owner remains, so it stays
gc.no-owner: no owner remains, so it is garbage
gc.orphaning: "{object} is to leave {count} {count|dependent|dependents} behind"
gc.foreground: "{object} waits for {count} {count|dependent|dependents} to go"
gc.cycle: its dependent {dependent} is waiting too, so they might wait for each other
gc.unblock: let the owners of {object} go without waiting for it
gc.disown: remove the owner reference from {object}
gc.finalize: remove finalizer {finalizer} from {object}
namespace.head-start: namespace {name} is being deleted; emptying starts in a moment
namespace.due: it is time to look at the namespace again
namespace.content: namespace {name} holds {count} {count|object|objects}
namespace.finalize: let the empty namespace {name} go
serviceaccount.needs: namespace {name} needs a default ServiceAccount and a certificate
serviceaccount.edited: "{name} has been edited"
serviceaccount.restore: put the certificate back as it was

# The operator, the GitOps agent and the gardeners
database.parts: database {name} has {count} of its 3 parts as they should be
database.parts.brief: "{count} of 3 parts"
database.hold: add finalizer {finalizer}, so that it cannot go unseen
database.reserve: reserve {backup}, outside the cluster
database.taken: "{object} exists and is not its own, so it is left alone"
database.going: database {name} is being deleted
database.release: release {backup}, outside the cluster
gitops.webhook: commit {id} was pushed
gitops.no-commit: the repository has no commit yet
gitops.compared: commit {id} has {count} {count|object|objects}; {differing} {differing|differs|differ} from the cluster
gitops.compared.brief: "{differing} of {count} differ"
gitops.difference: "{line}"
gitops.synced: the cluster matches Git
gitops.manual: automated sync is off, so it only reports
gitops.new-commit: that commit is new, so it syncs
gitops.left: the cluster has drifted. Self-heal is off, so it only reports
gitops.will-heal: the cluster has drifted. Self-heal will undo that in {time}
gitops.healing: the cluster has drifted, and Git wins
gitops.heal-due: it is time to self-heal
gitops.prune: "delete {object}: it is no longer in Git"
countdown.self-heal: self-heal
edge.ledger: the ledger says {ledger}, and {lost} {lost|loss was|losses were} reported
edge.believes: wants {wants}, believes that it has {believed}
edge.believes.brief: "{wants} − {believed}"
edge.pull-up: delete pod {pod}
level.counted: "it counts the bed: {has} living, {withered} withered"
level.counted.brief: "{has} living"
level.compares: wants {wants}, has {has}
level.withered: it has withered

# A scripted controller
scripted.says: "{text}"
scripted.in: "{path}: {words}"
scripted.requeued: it asked to look again now
scripted.too-long: it is larger than kubeloop's limit of {limit} KiB
scripted.no-kind: it must say what it reconciles, as in const KIND = "Garden";
scripted.bad-account: "SERVICE_ACCOUNT must be a name, or a namespace and a name, such as \"default/gardener\""
scripted.no-reconcile: it needs fn reconcile(object), or fn reconcile(object, events)
scripted.no-state: a script remembers nothing between passes, so {name} must be a const, or be inside a function
scripted.no-sleep: a pass cannot sleep. requeue_after(seconds) asks for another one later
scripted.endless: the pass was stopped after {limit} operations. Is this loop endless?
scripted.runaway: "{name} would own more than {limit} objects. Does it count those that exist, and is every field spelled right?"
scripted.restless: it has made {limit} writes within a minute. Does every pass write something?
scripted.no-manifest-kind: 'create needs a kind, as in kind: "Pod"'
scripted.own-kind: a script cannot create a {kind}, the kind that it reconciles
scripted.not-data: a manifest holds only maps, arrays, text, numbers and booleans, and this has a value of type {kind}

# The scheduler
scheduler.no-longer: pod {pod} no longer needs a node
scheduler.filtered: pod {pod} has no node; it fits on {fit} of {nodes}
scheduler.filtered.brief: "fits {fit} of {nodes}"
scheduler.nowhere: "{reasons}"
scheduler.nowhere.brief: "no node will do"
scheduler.bind: bind pod {pod} to {node}
scheduler.bind.brief: "bind {pod} to {node}"
scheduler.kept-out: "other pods keep it out, and Kubernetes 1.34 does not notice when they go: it tries again only after five minutes"
scheduler.kept-out.brief: "next try in 5 minutes"
scheduler.retry: pod {pod} has waited five minutes for room
score.only: "{node} is the only choice"
score.only.brief: "only {node}"
score.taints: "{node} scores best: other nodes ask to be avoided"
score.taints.brief: "{node} scores best"
score.affinity: "{node} scores best: the pod prefers it"
score.affinity.brief: "{node} scores best"
scheduler.misfit: "{node}: {reasons}"
scheduler.misfit.brief: "✗ {reasons}"
scheduler.score: "{node} fits, and scores {score}"
scheduler.score.brief: "scores {score}"
score.spread: "{node} scores best: it has the fewest pods of this set"
score.spread.brief: "{node} scores best"
score.free: "{node} scores best: it has the most room"
score.free.brief: "{node} scores best"
score.balance: "{node} scores best: its CPU and memory stay in balance"
score.balance.brief: "{node} scores best"
score.tie: the best nodes tie, and {node} is drawn by lot
score.tie.brief: "a tie: {node}"
countdown.min-ready: minReadySeconds
countdown.deadline: progress deadline
countdown.grace: grace period
countdown.restart: next restart
countdown.schedule: next try at a node
countdown.pull: next pull
countdown.mount: next mount
countdown.node: node grace period
countdown.toleration: toleration
countdown.collection: pod collection
countdown.detach: "forced detach"
countdown.stabilization: stabilization window
countdown.job-deadline: job deadline
countdown.job-retry: next try
countdown.cronjob: "next run"
countdown.loadbalancer: "load balancer ready"
countdown.boot: "new nodes start"
countdown.unneeded: "{node} is removed"
countdown.pressure: pressure cools off
countdown.relist: "{name} lists again"
countdown.rewatch: "{name} watches again"
countdown.comeback: "{name} is back"

# The kubelet
kubelet.looks: it is time to look at pod {pod} again
kubelet.retry: it is time to try pod {pod} again
kubelet.sandbox-up: the sandbox of pod {pod} is up
kubelet.sandbox-up.brief: "the sandbox is up"
kubelet.started: a container of pod {pod} has started
kubelet.started.brief: "a container started"
kubelet.exited: a container of pod {pod} has exited
kubelet.exited.brief: "a container exited"
kubelet.stopped: the containers of pod {pod} have stopped
kubelet.stopped.brief: "its containers stopped"
kubelet.pull-over: the image pull for pod {pod} has ended
kubelet.pull-over.brief: "the pull has ended"
kubelet.probe-due: the {probe} probe of pod {pod} is due
kubelet.probe-due.brief: "a {probe} probe"
kubelet.new: pod {pod} is meant for {node}, and nothing of it runs yet
kubelet.new.brief: "{pod} is for {node}"
kubelet.saw-running: container {name} is running
kubelet.saw-running.brief: "{name} is running"
kubelet.saw-running-probed: container {name} is running; its readiness probe has yet to pass
kubelet.saw-running-probed.brief: "{name} is running"
kubelet.saw-exit: container {name} exited with code {code} ({reason})
kubelet.saw-exit.brief: "exit code {code}"
kubelet.probe-passed: the {probe} probe passes
kubelet.probe-passed.brief: "{probe} passes"
kubelet.probe-failed: "the {probe} probe fails: {output}"
kubelet.probe-failed.brief: "{probe} fails"
kubelet.probe-count: "count a {probe} failure for pod {pod}: {count} of {threshold}"
kubelet.probe-count.brief: "failure {count} of {threshold}"
kubelet.no-volume: "volume {volume} cannot be mounted: {why}"
kubelet.remount: refresh the mounted files of pod {pod}
kubelet.gives-up: "{message}"
kubelet.cannot-start: "it cannot start: {why}"
kubelet.crash-backoff: it exited again, so the restart waits at least {delay}
kubelet.crash-backoff.brief: "back off for {delay}"
kubelet.pull-backoff: the pull failed, so the next waits at least {delay}
kubelet.pull-backoff.brief: "back off for {delay}"
kubelet.pull: pull image {image}
kubelet.pull.brief: "pull the image"
kubelet.pull-failed: "fail to pull {image}: the registry has no such tag"
kubelet.pull-failed.brief: "the pull fails"
kubelet.start: start container {name} in pod {pod}
kubelet.start.brief: "start {name}"
kubelet.restart: restart container {name} in the same pod {pod} (restart {count})
kubelet.restart.brief: "restart {name} (↻{count})"
kubelet.kill-probe: "stop container {name} in pod {pod}: it failed its {probe} probe"
kubelet.kill-probe.brief: "stop {name}"
kubelet.kill-redefined: "stop container {name} in pod {pod}: its image was changed"
kubelet.grace: it has {grace} to stop before it is killed
kubelet.grace.brief: "{grace} of grace"
kubelet.sigterm: send SIGTERM to container {name} in pod {pod}
kubelet.sigterm.brief: "SIGTERM to {name}"
kubelet.stop-signal: "send its stop signal, SIG{signal}, to container {name} in pod {pod}"
kubelet.stop-signal.brief: "SIG{signal} to {name}"
kubelet.post-start: "run the postStart hook of {name} in pod {pod}"
kubelet.hook-over: "a hook of pod {pod} has ended"
kubelet.hook-failed: "the {hook} hook of {name} has failed"
kubelet.kill-hook: "stop container {name} in pod {pod}: its postStart hook failed"
kubelet.probe-running: "the command of the {probe} probe is still running"
kubelet.probe-errored: "the {probe} probe cannot be made, and counts for nothing: {output}"
kubelet.no-repository: "fail to pull {image}: the registry has no image of that name"
kubelet.unattached: "the volume of claim {claim} is not attached to this node yet"
kubelet.stands-in: "{why}. So this container is a stand-in: what it does is made up, and is not what Kubernetes would show"
kubelet.action-made-up: "{why}. So a probe or a hook that needs it is taken to succeed, which may not be what Kubernetes would show"
kubelet.beside: "another container of this pod is not simulated, which may be why this one failed: {why}"
kubelet.no-registry: "the registry does not answer, so {image} cannot be pulled"
kubelet.probe-slow: "the answer takes {time}, and the probe waits {timeout}"
kubectl.left-out: "{names} {count|is|are} not simulated, so a container or a probe that runs {count|it|them} is taken to succeed"
kubelet.unknown-image: "kubeloop does not know {image}, so this container is a stand-in: its files and its own program are made up"
exec.start: "run {command} in container {name} of pod {pod}"
exec.type: "type into container {name} of pod {pod}"
exec.signal: "send SIG{signal} to a command in container {name} of pod {pod}"
exec.output-cut: "it printed more than kubeloop keeps, so the start is left out"
kubelet.pre-stop: run the preStop hook of {name} in pod {pod}, then send its stop signal
kubelet.pre-stop.brief: "run preStop"
kubelet.remove: "let pod {pod} go: nothing of it runs any more"
kubelet.remove.brief: "let pod {pod} go"
kubelet.abandoned: stop what still runs of pod {pod}, which was deleted by force
kubelet.cut-off: "{node} is cut off, so its kubelet hears nothing and is not heard"
kubelet.connected: "{node} has come online"
kubelet.server-back: the API server answers again
kubelet.housekeeping: it is time to check the memory and disk of {node}
kubelet.register: register {node}
kubelet.lease: take out a lease for {node}, and renew it every 10 s
kubelet.plenty: "{node} has {amount} of memory free"
kubelet.short: "{node} has only {amount} of {resource} left, and needs {threshold}"
kubelet.evict: "evict pod {pod}: it is furthest over its request"

# Faults
fault.crashed: the container of pod {pod} exits with code 1
fault.out-of-memory: the container of pod {pod} is killed for want of memory
fault.unready: pod {pod} now fails its readiness probe
fault.ready: pod {pod} now passes its readiness probe
fault.memory: pods with {label} now need {amount} of memory
fault.stopped: "{component} stops, and forgets all that it knew"
fault.started: "{component} starts"
fault.no-pod: "{why}"
fault.not-running: pod {pod} has no running container
fault.no-probe: pod {pod} has no readiness probe, so it counts as ready for as long as it runs
fault.hung: the container of pod {pod} hangs. It runs on, and answers nothing
fault.load: the ready pods with {label} now share {amount} of CPU
fault.traffic: service {service} now gets {rate} requests a second
fault.cut-off: "{node} is cut off. Its containers run on, unheard and out of reach"
fault.connected: "{node} is back in touch"
fault.squeezed: something on {node} uses up its {resource}
fault.relieved: "{node} has memory and disk to spare again"
fault.added: a new machine, {node}, is switched on
fault.chaos: a fault will be drawn by lot every {time}
fault.calm: no more faults are drawn
fault.no-node: there is no machine called {node}
fault.no-zone: "there is no node in a zone called {zone}"
fault.zone-lost: "{zone} is lost, with {count} {count|node|nodes}"
fault.zone-back: "{zone} is back in touch"
fault.dns-up: "the cluster's DNS answers again"
fault.registry-down: "the registry is down. A node can run only the images that it has"
fault.registry-up: "the registry answers again"
fault.latency: "the pods with {label} now answer {time} later"
fault.no-latency: "the pods with {label} answer promptly again"
fault.no-partition: "all pods can reach each other again"
fault.no-component: there is no controller {component} here. Choose from {known}, or all
fault.no-expectations: "{component} has no expectations. These have: {known}"
fault.unreachable: the API server stops answering. Containers run on, and nothing can be changed
fault.reachable: the API server answers again
fault.drop: the watch of {name} will break at its next event, and lose all events for {time}
fault.delay: events now take {time} to reach {name}
fault.no-delay: events reach {name} at once again
fault.duplicate: "{name} now hears every event twice"
fault.no-duplicate: "{name} hears each event once again"
fault.interrupt: "{name} will crash after {writes} more {writes|write|writes}"
fault.conflict: someone else will write just before {name} next updates an object
fault.expectations-off: "{name} no longer waits to hear of its own changes"
fault.expectations-on: "{name} waits to hear of its own changes again"
fault.mended: nothing troubles {name} any more
fault.resync: "{name} is told to look again at all that is in its cache"
fault.loaded: "{path} starts, as the controller called script"
fault.unloaded: the script stops
fault.committed: "commit {id} is pushed: {message}"
chaos.due: it is time for another fault
chaos.nothing: there is no running pod to harm
fault.usage: "the faults are: {others}; and for a CONTROLLER: {of_controllers}"
fault.form: "{name} {operands}"
list.word: "{word}"
list.comma: "{first}, {next}"
list.semicolon: "{first}; {next}"
list.or: "{first} or {next}"
list.and: "{first}, and {next}"
resync.usage: resync takes the name of a controller, as in resync replicaset
addon.usage: addon prints manifests, to pipe into kubectl apply -f -. Choose from {known}
git.usage: >-
  git works here on one simulated repository, and takes: commit -m MESSAGE FILE..., commit -am MESSAGE,
  rm FILE, revert COMMIT, log, show COMMIT:FILE and ls-files
git.pushed: there is nothing to push. Here a commit reaches the agent at once
git.no-file: there is no file {path} in that commit. git ls-files lists them
git.no-revision: there is no commit {revision}. git log lists them
git.conflict: a later commit has changed {path} too, and merging is not simulated
git.not-a-manifest: every object needs apiVersion, kind and metadata.name
controller.usage: controller takes load FILE, check FILE or unload
controller.unchanged: "{why}. The last version that loaded is still running"
controller.no-kind: "{path} reconciles {kind}, and has nothing to do until there is such a kind"

# Checking a scripted controller
check.runs: runs without error
check.converges: converges
check.idempotent: is idempotent
check.restart: survives a restart
check.status: keeps to status
check.fails: "FAIL  {claim}\n        {when}:\n        {why}"
check.untried: "-     {claim}"
check.passed: It passed all {runs} runs.
check.untroubled: with no fault at all
check.deleted: one of its {kind} is deleted
check.scaled: it is scaled to {size}
check.under: "{deed} {trouble}"
check.several: after {count} disturbances
check.dropped: while its watch is broken
check.doubled: while it hears every event twice
check.delayed: while its events come late
check.conflict: and its next update meets a conflict
check.outage: just before the API server goes away for 3 s
check.stopped: while it is stopped
check.shortage: while a quota allows no new pod
check.crashed: and it crashes between two writes
check.gap: "{object} ends with {has} {kind}, and should have {wants}"
check.broken-pod: "its pod {pod} does not run: {status}"
check.restless: it never comes to rest
check.repeats: "with nothing to do, another pass would still {write}"
check.trespass: "it writes the spec, which is the user's: {write}"
check.no-status: it never reports a status
check.untrue: the status says {says}, and there are {has}
check.stale: observedGeneration is {seen}, and the generation is {generation}
check.other-status: the status is {says}, and should be {wants}
check.no-subject: "{path} reconciles {kind}, and there is none. To check it, run: kubeloop controller check {path} MANIFEST..."
check.replay: "The shortest failing run. Save it, and replay it with kubeloop run --keep-going FILE:"
check.saved: "The shortest failing run is in {path}. Replay it with: kubeloop run --keep-going {path}"
controller.written: "Wrote {path}. Run it with: kubeloop --controller {path}"
node.usage: node add takes only taints, as in node add team=a:NoSchedule

# Scripts
script.at-line: "line {line}: {problem}"
script.unexpected: "{token} cannot stand here"
script.no-command: the command is not finished
script.no-file: a redirection needs a file name after it
script.unclosed: the closing {end} is missing
script.braces: "what follows the $ cannot be read"
script.too-deep: "it nests deeper than kubeloop's limit of {limit} levels"
script.too-long: the command expands past kubeloop's limit of {limit} MiB
script.stand-in: "pod {pod}: {why}"
script.gave-up: gave up after an hour of simulated time. A real kubectl would still be waiting
script.never-settles: "the cluster did not come to rest in {hours} simulated {hours|hour|hours}"
script.time-usage: "settle takes no argument, and sleep takes a time such as 30 or 5m, up to a week"
script.unknown-command: "{name} is not simulated: kubeloop starts no other programs. Type help for the commands"
script.lookalike: "{word} has a long dash, a curly quote or an odd space, as text from a web page often does. Type it afresh"
script.cannot-read: "cannot read {path}: {why}"
script.cannot-write: "cannot write {path}: {why}"
script.kept: "{path} is left as it was"
script.endless: "stopped after kubeloop's limit of {limit} commands in loops"
script.not-text: "{path} is not text, and kubeloop writes only text to your files"
script.your-files: "{path} is left as it is: kubeloop never removes, moves or links your files, or changes their modes"
sh.not-simulated: "{what} is not simulated"
sh.full: "a volume holds at most {limit} MiB and {files} files here. That is kubeloop's limit, and not Kubernetes'"
sh.too-many-processes: "that is more than kubeloop's limit of {limit} processes"
sh.too-large: "what {name} was given is larger or nests more deeply than kubeloop's limit of {limit}"
sh.too-many-steps: "that takes more than kubeloop's limit of {limit} steps at once"
sh.too-many-words: "the braces expand past kubeloop's limit of {limit} words"
sh.too-deep: "functions call each other more deeply than kubeloop allows"
curl.names: only this cluster can be reached, by NAME or NAME.NAMESPACE of a Service
curl.body: Hello from {pod}, running {image}
curl.answered-by: "pod {pod} answered"
curl.no-forward: "nothing listens on port {port} here. kubectl port-forward opens one"
network.dns-down: "the cluster's DNS is down, so no name can be looked up"
network.no-name-server: "no pod of the cluster's DNS is ready, so no name can be looked up"
network.dns-blocked: "the name cannot be looked up, because the cluster's DNS is out of reach"
network.no-name: "DNS has no address for {name}"
network.no-port: "service {service} has no port {port}"
network.no-node-port: "nothing on {node} listens on port {port}"
network.no-endpoints: "service {service} has no ready endpoint"
network.no-local-endpoints: "service {service} has no ready endpoint on {node}, and its traffic policy is Local"
network.source-ranges: "{address} is not in the loadBalancerSourceRanges of service {service}"
network.nobody: "no pod has the address {address}"
network.cut-off: "{node} is cut off"
network.partition: "a partition separates {one} from {other}"
network.egress: "networkpolicy {policy} does not let {from} connect out to {to} on port {port}"
network.ingress: "networkpolicy {policy} does not let {from} in to {to} on port {port}"
network.unlabelled: "a pod with no labels in {namespace}"
network.stopped: "pod {pod} has stopped listening, and the nodes still send it requests"
network.not-listening: "nothing in pod {pod} listens on port {port}"
network.hung: "pod {pod} takes the connection and never answers"
network.errors: "pod {pod} answers every request with an error"
network.status: "pod {pod} answers a request for {path} with {status}"
network.call-fails: "pod {pod} calls {target}, and that fails"
network.circle: "the calls go round in a circle, back to pod {pod}"
network.overloaded: "the requests to pod {pod} need {wanted}m of CPU, and it can have {limit}m"
network.too-slow: "pod {pod} takes {time} to answer, and clients wait {limit}"
ingress.no-rule: "no rule matches the host {host} and the path {path}"
ingress.no-backend: "the rule has no Service to send the request to"
ingress.no-service: "there is no service {name}"
ingress.no-pods: "no pod of the ingress controller is ready"
ingress.no-controller: "An Ingress does nothing until a controller serves its class. addon ingress-controller prints one."
ingress.install: "an Ingress does nothing until a controller serves its class. This one serves the class nginx, and any Ingress with none: addon ingress-controller | kubectl apply -f -"
application.bad-time: "{name} is ignored: \"{value}\" is not a time of up to an hour, such as 20ms"
application.bad-call: "{name} takes up to {limit} hosts, such as db:5432. \"{value}\" will not do"
application.bad-retries: "{name} is ignored: \"{value}\" is not a number from 0 to {limit}"
kubectl.forwarding: "no port of your computer is opened. Try curl localhost:{port} at this prompt"
exec.stand-in: "a real container may have answered otherwise: {why}"
cp.too-many: "that is more than kubeloop's limit of {limit} files for one copy"
cp.nothing: "nothing was copied: there is no plain file at {path}. A link, as in a ConfigMap volume, is skipped"
script.help: |-
  kubectl, k, or just the verb:
    {verbs}
  {faults}
  why KIND/NAME|STEP    controller load|check FILE    save|load|edit FILE
  addon NAME    git    curl SERVICE    settle    sleep SECONDS
  sh: for, while, if, pipes, alias, watch, jq, grep, sed, awk, ls, cat and more
  Add --help to a kubectl command for its flags.
limit.objects: it holds more than kubeloop's limit of {limit} objects
limit.template: "a template may take {steps} steps and make {size} MiB of text, which is kubeloop's limit"
limit.template-depth: "the template is nested deeper than kubeloop's limit of {limit} levels"
limit.diff: "{name} is longer than the {limit} lines that kubeloop can compare"
limit.kustomizations: "kubeloop's limit is {limit} kustomizations in one build, {depth} deep"

# kubectl
kubectl.not-simulated: "{what} is valid kubectl, but is not simulated"
kubectl.commands: "{verb} takes one of these here: {commands}"
kubectl.flags: "kubectl {verb} takes these flags here: {flags}"
kubectl.stored-only: "{names} {count|is|are} stored but not simulated, so a real cluster may behave otherwise"
kubectl.short-description: the full description of a {kind} is not simulated. kubectl get -o yaml shows all of it
kubectl.version: this is kubeloop {version}, which simulates that version
kubectl.other-context: "the context \"{context}\" leads to a cluster or a user that is not simulated. Use one that has --cluster={cluster}, and --user={user} or a user with a --token"
edit.heading: |-
  Change what you like, then save and close. Lines that start with # are ignored.
  To cancel, close without saving.
edit.no-editor: "the editor could not be used: {why}"
edit.kept: your text is kept in {path}
edit.other-object: This must stay {object}, with its kind, name and metadata in place.

# Notes that follow a refusal
hint.at: "{source}:{line}: {words}"
hint.object: this is about {object}
hint.syntax: YAML stops making sense here. Check that this line is indented like its neighbours, and that a space follows each colon
hint.no-type: every object starts with apiVersion and kind, neither of them indented
hint.api-version: "Kubernetes 1.34 serves {kind} as apiVersion: {api_version}"
hint.kind: there is no kind {name}. Did you mean {meant}?
hint.kind-case: "capitals matter: write kind: {kind}"
hint.custom-kind: "{name} is not built in. Apply its CustomResourceDefinition first"
hint.namespace: "create the namespace first: kubectl create namespace {namespace}"
hint.misspelled: there is no field {field} here. Did you mean {meant}?
hint.misplaced: there is no field {field} here. Check its spelling and how far it is indented
hint.match-labels: "this selector keeps its labels one level down: put {field} under matchLabels"
hint.quote-number: "{field} must be a string. Put the number in quotes"
hint.quote-bool: "{field} must be a string, and YAML reads yes, no, on, off, true and false as booleans. Put it in quotes"
hint.list: "{field} must be a list. Start each item with a dash"
hint.number: "{field} must be a whole number, in digits and not in quotes"
hint.bool: "{field} must be true or false, without quotes"
hint.text: "{field} must be one piece of text"
hint.map: "{field} must hold indented key: value lines, without dashes"
hint.quantity: "{field} must be an amount such as 250m, 2, 128Mi or 1Gi. There is no MB or GB"
hint.base64: "{field} must be base64. For plain text, use stringData in place of data"
hint.selector-mismatch: the pods would not match their own selector. Change spec.selector, or the template's labels, until they fit
hint.immutable: "{path} is fixed once the object exists. Put it back, or delete the object and create it again"
hint.pod-update: little but a pod's image and labels can change. Delete it and create it again, or change its Deployment
hint.required: "{path} is missing"
hint.field: "{path} is set here"
hint.merge-patch: a custom resource needs --type=merge or --type=json
hint.download: "kubeloop fetches nothing. Open {url} in a browser, and paste it here or save it as a file"
hint.full-name: its full name is {name}
hint.edit-file: "kubectl edit is for objects. For a file, leave out kubectl: edit {path}"
hint.plain-selector: this kind of selector holds only key and value lines, with no {field}

# The command line
cli.working: "kubeloop: {count} {count|step|steps} in {time}. Ctrl-C stops it"
cli.no-terminal: the screen needs a terminal. To run commands without one, use kubeloop run SCRIPT
host.no-input: nothing is piped in. Use a file, a pipe or a here-document
host.no-editor: "{editor}: {why}. Set EDITOR to the editor that you use"

# The screen
screen.too-small: kubeloop needs {columns}x{rows}, and this window is {width}x{height}. Make it larger, or press Ctrl-C.
header.converged: converged
header.not-converged: not converged
header.stalled: stalled
header.unknown: not known
header.paused: paused
header.step: step {step}
header.rewound: step {step}/{last}
pane.spec: "spec: what you asked for"
pane.status: "status: last reported"
pane.pods: pods by owner
pane.nodes: pods by node
pane.nodes-in-part: "pods by node: this namespace only"
pane.labels: pods by label
pane.map: "the application"
pane.steps: steps
pane.prompt: prompt, in namespace {namespace}
gap.short: "{count} short"
gap.extra: "{count} extra"
gap.old: "{count} still old"
gap.unready: "{count} not ready"
gap.unseen: not seen yet
gap.refused: pods refused
gap.deadline: past deadline
gap.no-node: no node yet
gap.not-serving: not serving
gap.given-up: gave up
gap.no-endpoints: no answer
gap.silent: not heard from
gap.evicting: evicting
gap.held: held back
gap.blind: cannot measure
gap.spent: used up
gap.no-volume: no volume
gap.no-role: "grants nothing"
gap.no-pods: "no effect"
gap.unserved: "no address"
field.ready-endpoints: "Its slices list {count} ready,"
field.unready-endpoints: and {count} not ready.
field.addresses: Requests go to {addresses}
field.requested: "{name}: {asked} requested of {size}"
field.no-status: It has no status.
field.readers: "{count} {count|pod reads|pods read} it."
field.reveal: "{key} shows its values."
field.class-pods: "{count} {count|pod has|pods have} this priority."
field.preempts: "It may end pods of lower priority."
field.never-preempts: "It goes first, and ends no pod."
field.limits-new-pods: "It is applied to each new pod."
field.limits-filled: "{count} {count|pod has|pods have} its defaults."
field.fall-short: "{count} {count|pod falls|pods fall} short of that."
field.unbound: "No binding gives it to anybody."
field.bound-to: "It is given to {names}."
field.no-role: "There is no role {name}."
field.grants-everywhere: "It grants {count} {count|rule|rules} everywhere."
field.grants-in: "It grants {count} {count|rule|rules} in {namespace}."
field.policy-pods: "It selects {count} {count|pod|pods}."
field.in-open: "It does not limit what comes in."
field.in-closed: "It lets nothing in."
field.in-only: "It lets in only those."
field.out-open: "It does not limit what goes out."
field.out-closed: "It lets nothing out, not even DNS."
field.out-only: "It lets out only those."
field.class-ingresses: "{count} {count|Ingress is|Ingresses are} of this class."
field.backend: "{name} has {count} ready."
field.next-run: "The next run is in {time}."
cronjob.suspended: "It is suspended, so it starts nothing."
cronjob.never: "Its schedule never comes round."
card.wait: "{time}"
card.wanted: "wanted"
card.stand-in: "stand-in"
grid.revision: rev {number}
grid.counts: wants {wants}, has {has}, ready {ready}
grid.wants: "wants {wants}"
grid.job-done: "{done} of {wants} done"
gauge.rollout: "ready {ready}, floor {floor}  pods {pods}, ceiling {ceiling}"
gauge.autoscaler: "{level}%, target {target}% → {wants} {wants|pod|pods}"
loop.on: "on {name}"
loop.at-rest: "at rest"
relay.next: "next:"
field.stale: "stale"
grid.hidden: +{count} more
grid.no-owner: no owner
grid.no-owner-means: nothing is counting these pods
grid.owner-gone: owner is gone
grid.stopped: "stopped: {components}"
grid.tab: Tab {index}/{count}
grid.unsettled: "◔ {count}"
grid.no-pods: It has no pods just now.
grid.empty: No pods.
grid.job-counts: wants {wants} done, has {done}, running {has}
grid.no-node: no node
grid.cut-off: cut off
labels.tally: selects {count} of {all}
labels.edit: "{key} to change it"
labels.typing: Enter when done
labels.unfinished: not a whole selector yet
labels.absent: no label
labels.selected: selected
labels.passed-over: "no"
map.empty: Nothing has been made yet.
map.owns: owns
map.calls: "requests"
map.names: "names"
map.unserved: no controller
map.more: "↑/↓ for more"
map.ready: "{ready} of {wants}"
map.selects: selects
map.mounts: mounts
map.scales: scales
map.routes: "routes to"
map.grants: "grants"
map.missing: does not exist
map.unseen: not seen
map.no-pods: no pods
map.not-enforced: stored, not enforced
role.context: context
role.root: aggregate root
role.entity: entity
role.value: value
role.specification: specification
meter.traffic: requests to {service}
meter.served: "{version}: {rate}/s"
meter.failing: × {rate}/s fail
meter.failed: "{count} failed"
meter.load: load {load}
meter.replicas: replicas {replicas}
steps.you: you
steps.lesson: lesson
steps.observed: observed
steps.only-observed: a real cluster shows what changed, and not why
steps.woken: "woken by: {cause}"
steps.observe: observe
steps.compare: compare
steps.detail: ""
steps.act: act
steps.nothing: nothing
steps.quiet: "{count} {count|pass|passes} changed nothing (Enter opens)"
steps.next: "next: {actor}, {cause}"
steps.later: "in {time}: {actor}, {cause}"
steps.at-rest: "at rest: no controller has anything to do"
steps.flood: "{count} {count|object is|objects are} in motion"
steps.only-looking: nothing is about to change
steps.held: the lesson is holding the clock
welcome: The cluster is at rest. Disturb it, and watch it answer.
welcome.kill: kill a pod. Who notices, and who makes the next one?
welcome.break: break a pod's label. Does it still count?
welcome.mend: "put the label back. Who takes the pod in, and what follows?"
welcome.image: roll out a new image, good or bad
welcome.lessons: take the lessons (kubeloop learn)
page.place: "{first}-{last} of {count}"
prompt.greeting: Type kubectl as you would anywhere, or just the verb. Try get pods -o wide, or help.
prompt.below: "{count} more below"
prompt.wider: "←/→ scrolls sideways"
prompt.a-key: to use the key {key}, first close the prompt with Esc
prompt.waiting: running; Ctrl-C stops it
prompt.attached: "inside the container: exit or Ctrl-D leaves"
prompt.waiting-paused: "waiting while paused: Esc, then {key}"
prompt.overwrite: "{path} exists. Overwrite it? y/N"
prompt.no-history: "the history cannot be saved, and lasts only for this run: {why}"
notice.no-pod: "There is no pod to do that to. Press {key} and type, say, create deployment web --image=nginx"
notice.no-workload: There is no workload yet. Create one at the prompt.
notice.no-replicas: That has no replica count. Select a Deployment or a StatefulSet to scale.
notice.no-rollout: Only a Deployment, a StatefulSet or a DaemonSet has rollouts to undo.
notice.no-label: This pod has no label to break.
notice.already-empty: It already asks for no pods.
notice.at-rest: "There is no next step: no controller has anything to do."
notice.at-start: This is the beginning.
notice.no-timer: No timer is running.
notice.no-secret: Select a Secret first. The map has them, on {key}.
notice.at-end: This is the latest step.
notice.before-the-stage: That step came before this stage, so this is as far back as it goes.
notice.no-plant: No plant is growing.
notice.no-expectations: "{name} has no expectations. The ReplicaSet controller has: choose it with the arrows."
notice.untroubled: Nothing troubles {name}.

# Why
why.title: why?
why.because: because
why.step: Why step {step} was taken
why.working: Its working
why.here: Why {object} is here
why.going: Why {object} was deleted
why.latest: Its latest change
why.ranking: The ranking that chose it
why.placed: Why it is on {node}
why.before: That goes back to before this run began.
why.endless: It goes on like this for more than {limit} steps.
why.waiting: What {object} is waiting for
why.stands: How {object} stands
why.no-server: The API server does not answer, so no controller can act.
why.no-controller: No controller is running for {object}. A definition adds only the kind.
why.held: "{object} is being deleted, and stays until this finalizer is removed: {finalizers}"
why.ails: "{controller}: {what}"
why.thinks: "{controller}, on {object}: {words}"
why.countdown: "{what}: {time} to go"
why.pods: "{count} {count|pod is|pods are} not ready, and {count|shows|show} {status}: pod {pod}"
why.says: "It says: {text}"
why.requests: "How the requests to service {service} fare"
why.failing: "Why requests to service {service} fail"
why.all-answered: "It gets {rate} a second, and none fails."
why.all-answered-in: "It gets {rate} a second, and answers each in {time}."
why.failed-of: "{failed} of {rate} a second fail."
why.more-calls: "and so on, through {count} more calls"
why.wants-none: "{object} is scaled to 0"
why.selects-none: "no pod has the labels {selector}"
why.usage: why takes KIND/NAME, or the number of a step
why.no-step: the steps so far are 1 to {last}
problem.stopped: stopped
problem.restarting: restarting
problem.no-server: gave up
problem.broken: "{lost} {lost|event|events} lost"
problem.will-break: watch will break
problem.late: "{time} late"
problem.twice: hears twice
problem.will-crash: will crash
problem.will-conflict: will conflict
problem.no-expectations: no expectations

# The control plane, the timeline and the gardens
pane.control-plane: control plane
pane.timeline: timeline
pane.beds: gardens
plane.more: ↑/↓ picks a controller; {count} more
plane.server: API server
plane.store: store (etcd)
plane.unreachable: unreachable
plane.idle: no request
plane.valid: ✓ valid
plane.defaulted: ✓ valid, {count} {count|default|defaults}
plane.cache: cache {count}
plane.its-cache: "cache"
plane.its-pods: "pods"
plane.stale: cache {count}, {behind} behind
plane.no-cache: no cache
plane.no-queue: queue empty
plane.queue: queue {name}
plane.long-queue: queue {name} +{more}
plane.timer: timer in {time}
route.request: request
route.validate: validate
route.store: store
route.watch: watch
route.status: status
route.sends: kubectl sends {method} {path}
route.valid: It is valid. Nothing is stored yet.
route.defaults: "Valid, and {count} {count|default is|defaults are} filled in: {names}"
route.no-change: It changes nothing, so nothing is stored and nobody is told.
route.stored: Stored as version {version}. kubectl has its answer, and nothing has acted yet.
route.removed: "{object} is taken out of the store."
route.watched: An event sets out for each of the {count} controllers that watch {kind}.
timeline.desired: desired {desired}
timeline.steps: "steps {first}-{last}"
timeline.lanes: "the latest steps, one after another"
timeline.deed: "an action"
timeline.report: "a status write"
timeline.cause: "woke"
timeline.ready: "pod ready"
timeline.unready: "not ready"
timeline.available: available {available}
beds.none: There is no Garden. kubeloop --demo gardeners has two.
beds.edge: "{name}: edge-triggered"
beds.edge-way: replants for each reported loss
beds.level: "{name}: level-triggered"
beds.level-way: counts the bed, and fills the gap
beds.script: "{name}: your controller"
beds.script-way: kept by {path}
beds.no-way: nobody keeps it. controller load FILE starts a script
beds.counts: wants {wants}, believes {reported}, has {has}
beds.drift: drift {drift}
beds.total: "{total} plant-{total|second|seconds} off"
meter.manual: sync is off
meter.heal-on: self-heal on
meter.heal-off: self-heal off

# Menus
menu.image: roll out an image to {object}
menu.type: or type an image of your own
menu.typed: any other name is taken to be a healthy image
image.good: a good release
image.missing: the registry has no such tag
image.crash: exits just after it starts, every time
image.unready: runs, but fails its readiness probe
image.unready-unprobed: cannot serve, and no probe here would notice
image.leak: works, then grows until its memory limit kills it
image.slow: takes 30 s to start serving
image.stubborn: works, but ignores SIGTERM when asked to stop
menu.faults: faults
faults.kill: kill pod {pod}
faults.kill-effect: the pod is deleted
faults.crash: crash its container
faults.crash-effect: it exits with code 1; the pod stays
faults.oom: run it out of memory
faults.oom-effect: it is killed with code 137; the pod stays
faults.unready: fail its readiness probe
faults.unready-effect: it runs on, but is not ready
faults.ready: pass its readiness probe
faults.ready-effect: it turns ready at the next probe
faults.break: break its label
faults.break-effect: it stops matching its selector
faults.mend: put its label back
faults.mend-effect: it matches again
faults.delete-set: delete its {kind}
faults.delete-set-effect: the pods lose their owner and are collected
faults.orphan: the same, but keep the pods
faults.orphan-effect: they are left with no owner
faults.stop: stop the {component}
faults.scheduler-effect: new pods get no node
faults.manager-effect: nothing is replaced, scaled or rolled out
faults.start: start the {component}
faults.start-effect: it lists what exists, and catches up
faults.hang: hang its container
faults.hang-effect: it runs on, and answers nothing
faults.load-up: raise the load
faults.load-down: lower the load
faults.load-effect: its ready pods share {amount} of CPU
faults.expose: send it requests
faults.expose-effect: it gets a Service, and failures are counted
faults.unselect: break its Service's selector
faults.unselect-effect: the Service finds no pods
faults.reselect: mend its Service's selector
faults.reselect-effect: the Service finds its pods again
faults.break-config: break its {kind}
faults.break-config-effect: it loses the key {key}
faults.delete-config: delete its {kind}
faults.delete-config-effect: only a container that starts will notice
faults.cut-off: stop {node}
faults.cut-off-effect: it falls silent, with its pods on it
faults.dns-effect: "no name can be looked up"
faults.registry-effect: "no image can be pulled"
faults.answers-again: "it answers again"
faults.latency: "slow its pods down"
faults.latency-effect: "each answer comes 2 s late"
faults.no-latency: "end the slowness"
faults.no-latency-effect: "answers come promptly again"
faults.no-partition: "end the partition"
faults.connect: start {node}
faults.connect-effect: it reports in, and catches up
faults.memory: fill the memory of {node}
faults.disk: fill the disk of {node}
faults.pressure-effect: its kubelet evicts pods
faults.relieve: make room on {node}
faults.relieve-effect: it stops evicting
faults.chaos: start chaos
faults.chaos-effect: a fault drawn by lot every {seconds} s
faults.calm: stop the chaos
faults.calm-effect: the last fault is undone
faults.heal-on: turn self-heal on
faults.heal-on-effect: changes made by hand are undone
faults.heal-off: turn self-heal off
faults.heal-off-effect: changes made by hand are only reported
faults.commit: commit the live change
faults.commit-effect: Git comes to say what the cluster does
faults.revert: revert the last commit
faults.revert-effect: "it undoes: {message}"
menu.control-plane: faults of the control plane
controller-menu.stop: stop the {name} controller
controller-menu.stop-effect: it forgets its cache and its queue
controller-menu.start: start the {name} controller
controller-menu.interrupt: crash the {name} controller
controller-menu.interrupt-effect: after its next write; back in 15 s
controller-menu.drop: break its watch
controller-menu.drop-effect: 10 s of events are lost; then it lists
controller-menu.delay: delay its events
controller-menu.delay-effect: its cache is 5 s behind
controller-menu.no-delay: stop delaying its events
controller-menu.duplicate: double its events
controller-menu.duplicate-effect: it hears each one twice
controller-menu.no-duplicate: stop doubling its events
controller-menu.conflict: make it meet a conflict
controller-menu.conflict-effect: someone else writes first
controller-menu.expectations-off: switch its expectations off
controller-menu.expectations-effect: it acts again before it has heard back
controller-menu.expectations-on: switch its expectations on
controller-menu.server-off: stop the API server
controller-menu.server-off-effect: pods run on, and nothing can change
controller-menu.server-on: start the API server
controller-menu.server-on-effect: the controllers catch up
controller-menu.resync: make it look again
controller-menu.resync-effect: a pass over all that is in its cache
controller-menu.mend: mend the {name} controller
controller-menu.as-usual: it is as usual again

# Keys
help.title: keys
help.prompt: At the prompt
help.closing: An action key only types a command for you. The mouse selects and scrolls.
key.kill: "kill: delete the pod"
key.break: break its label, or mend it
key.image: roll out an image
key.scale: one replica more, or fewer
key.pause: pause, or run
key.step: "one step back, or forward"
key.explain: "explain a word on the screen"
key.prompt: the kubectl prompt
key.faults: the menu of all faults
key.crash: crash the pod's container
key.undo: undo the rollout
key.skip: skip to the next timer
key.speed: slower, faster
key.across: select a pod
key.along: workload, owner or pod
key.workload: next, previous workload
key.zoom: zoom each pane in turn
key.read: YAML; describe; edit
key.view: the next view
key.look: control plane; timeline
key.why: why is this so?
key.close: close; quit; stop
key.stop: stop the controller, or start it
key.crash-it: crash it after its next write
key.drop: break its watch for 10 s
key.delay: delay its events, or do not
key.duplicate: double its events, or do not
key.conflict: make its next update conflict
key.expectations: its expectations off, or on
key.server: the API server off, or on
key.resync: make it look again
key.mend: end all its troubles
key.slug: a plant goes, and is reported
key.hail: plants go, and no report comes
key.echo: a loss is reported twice
key.sleep: half go while the gardeners sleep
key.drought: plants wither where they stand
key.scrub: back and forth in time
key.leap: to your previous or next action
key.selector: try a selector
key.reveal: show a Secret's values
key.field-owners: "show who owns each field"
managers.none: "No field here has a manager."
managers.more: "… {count} more; {key} zooms"
key.unfold: "the full log, or back"
key.scroll: "scroll the log"
key.record: record; link; language
key.quit: quit
key.help: this page
key.lessons: "the lessons"
key.proceed: go on, or lock in an answer
key.text: the lesson's text so far
key.hint: ask for a hint
key.restart: start this stage again
key.show-step: see the step that settled it
key.submit: run the command
key.complete: complete a word
key.recall: earlier commands
key.scroll-output: scroll the output
key.interrupt: stop the command
key.close-prompt: back to the keys
hint-bar.kill: kill
hint-bar.break: label
hint-bar.image: image
hint-bar.scale: scale
hint-bar.pause: pause
hint-bar.run: run
hint-bar.step: step
hint-bar.explain: "explain"
hint-bar.lessons: "lessons"
hint-bar.prompt: kubectl
hint-bar.faults: faults
hint-bar.view: view
hint-bar.why: why
hint-bar.go-there: go there
hint-bar.ask-another: ask about another
hint-bar.stop: stop
hint-bar.drop: drop
hint-bar.delay: delay
hint-bar.duplicate: twice
hint-bar.conflict: conflict
hint-bar.expectations: expect
hint-bar.server: API
hint-bar.resync: resync
hint-bar.mend: mend
hint-bar.slug: a slug
hint-bar.hail: hail at night
hint-bar.echo: doubled report
hint-bar.sleep: three days asleep
hint-bar.drought: drought
hint-bar.scrub: scrub
hint-bar.leap: actions
hint-bar.crash: crash
hint-bar.undo: undo
hint-bar.skip: skip
hint-bar.speed: speed
hint-bar.help: more
hint-bar.complete: complete
hint-bar.recall: history
hint-bar.scroll: scroll
hint-bar.interrupt: stop
hint-bar.close: close
hint-bar.choose: choose
hint-bar.do: do it
hint-bar.open: open
hint-bar.text: text
hint-bar.hint: hint
hint-bar.restart: restart
hint-bar.suggest: type it for me
hint-bar.save: save and close
hint-bar.cancel: cancel

# The editor
editor.title: editing {path}
editor.place: line {line}
editor.discard: Your changes are not saved. Ctrl-S saves them, and Esc again drops them
editor.unsaved: "It could not be saved: {why}"

# Taking a lesson
syllabus.title: lessons
syllabus.progress: "{done} of {count} finished"
syllabus.start: "Start: {title}"
syllabus.continue: "Continue: {title}"
syllabus.sandbox: The sandbox
syllabus.sandbox-means: A cluster of your own to disturb, with no goals.
syllabus.practice: Practise
syllabus.practice-means: Short tasks with no narration. Those that you missed come first.
syllabus.exam: Sit an exam
syllabus.exam-means: 15 tasks in 45 minutes, with no hints, and a score by subject.
syllabus.hand-in: Hand in your work
syllabus.hand-in-means: Saves all your progress as one file, for your teacher or for another computer.
syllabus.name: your name, as your teacher knows it
syllabus.talks: Talks
syllabus.talk-means: Slides for a room. PgDn goes on, and PgUp goes back.
syllabus.demos: Ready-made sandboxes
demo.web: One Deployment, behind a Service.
demo.shop: A shop in three tiers, which call each other behind an Ingress.
demo.autoscale: A service with an autoscaler, under a load that it must grow to meet.
demo.nodes: A node autoscaler, and one pod too many for the nodes that there are.
demo.database: A StatefulSet with claims and a budget, a DaemonSet and a Job.
demo.thousand: A thousand pods on twelve nodes.
demo.gardeners: Two beds under the same faults, one kept by events and one by counting.
demo.operator: A Database, and the operator that looks after it.
demo.gitops: A Deployment that is kept as Git has it.
demo.garden: A Garden with no controller, for one of your own.
syllabus.stage: stage {stage} of {count}
tutor.title: "{title}  {stage}/{count}"
tutor.next: go on
tutor.lock: lock it in
tutor.finish: to the menu
tutor.fold: see the whole screen
tutor.unfold: read on
tutor.more: more
tutor.pick-one: choose
tutor.pick-several: mark all that apply
tutor.pick-order: pick in order; again to take back
tutor.other-options: why each
tutor.show-step: see the step
tutor.predict-first: Predict first. The clock holds until your answer is locked in with Enter.
tutor.right: You called it.
tutor.wrong: Not quite, and that costs nothing.
tutor.yours: you chose this
tutor.missed: you missed this
tutor.yes: "yes"
tutor.no: "no"
tutor.your-place: "you said #{place}"
tutor.done: Done.
tutor.remark: The lesson has stopped the clock.
tutor.goal: goal
tutor.instead: "but"
instead.silence: "its check got no answer"
instead.output: "its check got: {line}"
instead.failed: "{count} {count|request has|requests have} failed"
instead.surplus: "it finds {count}, which is too many, such as {object}"
instead.too-few: "it finds only {count} such {kind}"
instead.absent: "it finds no {object} in the namespace {namespace}"
instead.unlabelled: "it finds no {kind} with the labels {labels}"
instead.label: "{object} has the label {label}"
instead.no-label: "{object} lacks the label {key}"
instead.unready-pod: "{object} shows {status}, and is not ready"
instead.unready: "{object} is not ready"
instead.not-serving: "requests to {object} fail"
instead.old: "{object} was there before this task"
instead.new: "{object} is a new one, and not the one that was there"
instead.is-not: "{object} is not {state}"
instead.is: "{object} is {state}"
instead.shows: "{object} shows {status}"
instead.latency: "{object} answers in {time} ms"
instead.no-field: "{object} has nothing at {path}"
instead.field: "{object} has {value} at {path}"
tutor.rule: "All along: {rule}"
tutor.reviewing: This is the step that settled it.
tutor.broken: "This stopped being true at step {step}: {rule} `s` goes back to just before, and `r` restarts."
tutor.hint: "**Hint {number} of {count}.** {text}"
tutor.more-help: Press `a` again to watch the solution.
tutor.solution: "**The solution, played for you:**"
tutor.no-hint: Hints come with a task.
tutor.no-step: There is no step to show here.
tutor.restarted: The cluster is back as this stage began.
tutor.takeaway: Take away
tutor.real: "Try it on a real cluster:"
tutor.reloaded: Reloaded {path}.
lesson.incomplete: Choose first, with the digits or the arrows. An order needs every line.
lesson.tidied: The cluster was put back in order for this stage.
lesson.lasts: It lasts {time} of cluster time, hands off, with every controller running.
lesson.lasting: "Hands off while {time} of cluster time rush by: {left} to go."
lesson.surprise: It recovers from a surprise, unaided.
lesson.surprised: "It recovers from a surprise: `{command}`"
lesson.outside: a lesson uses only the files in its own folder
lesson.no-editor: a lesson's script cannot open the editor
lesson.no-such: there is no lesson {name}. kubeloop lesson list shows them all
lesson.misspelled: there is no lesson {name}. Did you mean {meant}?
progress.newer: "Progress is not being saved: {path} is from a newer kubeloop, and is left as it is."
progress.damaged: Your progress file could not be read. It is kept as {path}, and a new one is begun.
progress.unsaved: "Progress lasts only for this run: it cannot be saved in {path}: {why}"
progress.no-home: Progress lasts only for this run. Set KUBELOOP_HOME to a folder to keep it.

# Writing a lesson
lesson.written: "Wrote {path}. Play it with: kubeloop learn {path}"
lesson.none-here: there are no lesson files in {path}
lesson.sound: "ok    {name}"
lesson.unsound: "FAIL  {name}"
lesson.problem: "{problem}"
lesson.no-format: "this file must start with the line format: 1"
lesson.second-document: this file must be one document. Indent manifests, with their --- lines, under files or setup
lesson.newer: this file is in format {format}, which needs a newer kubeloop
lesson.empty: "{field} needs at least one entry"
lesson.bad-id: this needs an id of small letters, digits and dashes
lesson.same-id: the id {id} is used twice here
lesson.stage-kind: a stage has either explain, or else predict, goals or both
lesson.needs-goals: "{field} belongs in a stage that has goals"
lesson.goals-need: a stage with goals needs {field}
lesson.hint-count: there must be {count} hints, from a nudge to nearly the answer
lesson.order-and-trial: goals that are inOrder stay ticked, so lasts and surprise could not test them
lesson.option-count: a prediction has from 2 to {limit} options
lesson.right-count: "mark one option right: true for pick one, one or more for several, and none for order"
lesson.bad-script: "line {line} of this script: {problem}"
lesson.unknown-word: "there is no {word} here. Choose from {known}"
lesson.unknown-kind: there is no kind {kind}
lesson.unknown-variable: nothing sets ${name}. Set it in vary or in a setup script
lesson.cannot-read: "cannot read {text}: {why}"
lesson.empty-condition: this condition says nothing
lesson.no-of: "this condition must say which objects it is about, as in of: pods"
lesson.did-or-refused: a condition on the steps has one of did and refused, and by goes with either
lesson.bad-count: count is a number, alone or after one of >=, <=, >, < and !=
lesson.with-seed: "with seed {seed}, {words}"
lesson.setup-fails: "the set-up fails:{output}"
lesson.too-long: this takes more than kubeloop's limit of {limit} steps
lesson.starts-solved: the goals are met before the learner does anything
lesson.solves-itself: the goals are met by waiting, though the solution does more than wait
lesson.not-solved: "the solution is refused by: {unmet}{output}"
lesson.futures: "It must hold up in what may come next, which is tried on a hidden copy."
lesson.refuted: "It works now, but on a hidden copy it did not survive this: {future}"
lesson.prints-needs-run: "prints goes with run. For what the learner's own command printed, use printed"
lesson.misspelt-field: "there is no field {name} in {path}. Did you mean {meant}?"
lesson.bad-combine: "combine needs draw, and at least as many tasks as the two multiplied"
lesson.other-fix: "its script passes, but its when is not the first that then holds"
lesson.out-of-sight: "{name}: stage {id} points at {words}, which is not on a screen of 80x24 when it begins"
assignment.no-student: "{student} is not among the students of this assignment"
assignment.other-seed: "{name} did {slug} with another seed than the assignment gives them"
series.place: "{title} {index}/{count}"
series.timed: "{place}, {left} left"
series.practice: "practice"
series.exam: "exam"
series.score: "# You passed {passed} of {count}"
series.spent: You took {time}.
series.subject: "- {subject}: **{passed} of {count}**"
series.missed: "Not passed: {slugs}. Give one of those names to `kubeloop learn` to try it again."
series.none: "This key skips a task in practice, an exam or an assignment."
series.no-help: "An exam gives no hints."
syllabus.needs: "Take first: {titles}"
key.next: "skip to the next task"
hint-bar.chapter: "chapter"
lesson.wrong-passes: this wrong solution passes
lesson.never-pauses: the solution never comes to this pause
lesson.wrong-does-nothing: "this wrong solution does nothing to the cluster{output}"
lesson.fails-otherwise: "this wrong solution is refused not by {id} but by: {unmet}"
lesson.right-is-false: option {id} is part of the right answer, but its condition does not hold after the solution
lesson.wrong-is-true: option {id} is not marked right, but its condition holds after the solution
lesson.out-of-order: option {id} does not come true after the one before it
lesson.never-settled: option {id} is true from the start, so there is no step to show for it. Add settled to the prediction
translation.missing: "{id} is not translated"
translation.unknown: the original has no text {id}
translation.at: "line {line}: {words}"
translation.differs: "{id}: {words} is in only one of the original and the translation"
lesson.needs-drill: "inject belongs in a lesson that has drill: true"
lesson.draw-needs-fresh: "with draw, the rounds come in any order, so each needs fresh: true"

# Presenting
route.scene-kind: a scene has either lesson (and perhaps stages), or say (and perhaps setup, run, view, select and point)
present.several: Several may be right.
present.order: In which order?
present.aside: Off the script. PgDn comes back.
present.folded: Esc brings the caption back.
present.end: That was the last slide.
hint-bar.next: next
hint-bar.previous: previous

# Drills
drill.title: drill
drill.veiled: the steps are hidden until the debrief
drill.hidden: Not during a drill. The debrief shows everything.
drill.failed: "{failed} failed {failed|request|requests}"
drill.repaired: Repaired.
drill.cause: "**The cause.** {cause}"
drill.figures: Repaired in **{time}**, after **{failed}** failed {failed|request|requests}, with **{helps}** {helps|hint or restart|hints or restarts}.
drill.shown: The solution was played, so this round has no score.
drill.total: "In all: **{time}** and **{failed}** failed {failed|request|requests}."
drill.calm: Keep watch. Something is about to break.
drill.replay: replay it, with the steps
drill.replaying: This is the replay.
drill.seed: "For the same drill again, add `--seed {seed}`."

# Recordings
recording.usage: "save and load take the name of a file, as in save demo.jsonl"
recording.saved: "Saved. Play it with: kubeloop replay {path}"
recording.unsaved: "This run is not being saved in {path}: {why}"
recording.opened: Paused. {key} plays, and acting starts a new future.
recording.none: there is no run to resume. The sandbox is saved once you have done something in it
recording.not-one: this is not a kubeloop recording
recording.newer: this file is in format {format}, which needs a newer kubeloop
recording.damaged: "this line is damaged: {why}"
recording.cut-short: the file ends in the middle of this line, and plays up to it
recording.unknown: "this cannot be done here: {command}"
recording.differs: "this recording holds only its inputs. They land, but the run matches only up to step {matched}, and has gone another way by step {step}"
recording.played-back: "its inputs come to another run here, from step {step}. The steps that it saved are shown, and acting goes on from them. It was recorded by engine {theirs}, and this is engine {ours}"
recording.played-back-here: "its inputs come to another run here, from step {step}. The steps that it saved are shown, and acting goes on from them. Either the file was edited, or a program depended on the value of a Secret, which a recording leaves out"
recording.inputs-land: "{path} holds only its inputs. They all land, and come to {count} {count|step|steps} as they did"
recording.no-counterpart: "nothing here takes the place of the object that this names: {command}"
recording.miscounted: "this line does not hold as many steps as it says"
progress.interrupted: "stopped by Ctrl-C"
recording.no-past: "this run has kept no past. A script keeps one if it has the word save"
recording.not-in-a-lesson: "a recording cannot be loaded during a lesson"
runs.headings: "N\tLEFT\tRAN FOR\tSTEPS\tWORKLOADS"
runs.ago: "{ago} ago"
runs.open: "still open"
runs.more: "{names} and {more} more"
runs.unreadable: "(this file cannot be read)"
runs.how: "To go on with one: kubeloop --resume N"
runs.no-such: "there {count|is|are} only {count} saved {count|run|runs}. kubeloop runs lists them"
files.exists: "{path} exists already, and holds something that would be lost. It is left as it was, so give another name"
files.kept: "what {path} held before is kept as {copy}"
recording.matches: "{path} plays as it was recorded, for all {count} {count|step|steps}"
export.ending: "{path} must end in .svg or .cast"
export.size: a size is from {least} to {most}
export.no-step: the steps of this recording go from 0 to {last}
export.too-long: that is more than kubeloop's limit of {limit} frames, which is reached at step {step}. Use --from and --to
export.written: Wrote {path}.

# Hand-ins
hand-in.not-one: this is not a kubeloop hand-in. kubeloop progress export writes one
hand-in.damaged: "this hand-in is damaged: {why}"
hand-in.too-many: it has more than kubeloop's limit of {limit} runs of one lesson
hand-in.no-name: "the name is empty: it needs a letter or a digit"
hand-in.newer: "it was made by a newer kubeloop, which is needed to read it"
hand-in.fuller: "{path} holds work that is not in your progress here, and is left as it was. Take it in first with: kubeloop progress import {path}"
hand-in.altered: "the progress of these lessons was edited by hand, and will be graded as altered: {lessons}"
hand-in.left-out: "these lessons have been altered, and are left out: {lessons}"
hand-in.nothing: there is no progress yet. kubeloop learn starts the lessons
hand-in.written: Wrote {path}, with {count} finished {count|lesson|lessons}.
hand-in.merged: Merged {count} {count|lesson|lessons} from {path}.
link.only-in-a-browser: Links are made by kubeloop in a browser. Here, Ctrl-S saves a recording that you can send.
link.too-long: A link holds at most {letters} characters, {steps} steps and {hours} simulated hours. Ctrl-S saves a longer run as a recording.
link.damaged: This link is damaged. Perhaps only a part of it was copied.
link.unknown: This link asks for {name}={value}, which this kubeloop does not have.
link.copied: A link to this moment is on the clipboard. It holds no value of a Secret.
link.in-the-bar: The browser would not copy the link, so it is in the address bar. It holds no value of a Secret.
page.unkept: This browser will not keep your progress or your files. Before you leave, press m and hand in your work.
page.storage: this browser's progress
page.downloaded: Downloaded {path}. To open it again, drop it on this page.
page.busy: Working… To give up, load the page again.
page.crashed: kubeloop has crashed, which is a fault of its own. Your progress is saved. Load the page again to go on.
page.open: Open a file
grade.none: there is no hand-in to grade
grade.written: Wrote {path}, with {count} {count|student|students}.
grade.passed: passed
grade.helped: passed with a solution shown
grade.partly: "{done} of {count} tasks"
grade.unverified: unverified
grade.failed: "does not replay"
grade.altered: "altered"
grade.check-reproduced: "reproduced"
grade.check-not-reproduced: "not reproduced: {lessons}"
grade.check-altered: "altered: {lessons}"
grade.check-format-1: "answers and help have no checksum (format 1): {lessons}"
grade.same: "{one} and {other} have handed in the very same run of a lesson."
grade.none-missed: No prediction was missed.
grade.most-missed: "The most-missed predictions:"
grade.missed: "{missed} of {answered}  {slug}: {question}"
grade.favourite: "        Most often chosen in error: {text}"

# The config file
config.bad-key: "{key} cannot be used. Give one character that is no digit, space, F1 to F12, or Ctrl- and a letter other than c, h, i, j, m, s and z"
config.clash: "{key} would be both {action} and {other}. Give {other} another key too"

# Line by line
plain.welcome: >-
  Type a command, or one key such as x, and then Enter. h and l select a pod.
  An empty line goes on or waits.
  look repeats where things stand, ? lists the keys, help lists the commands, and exit leaves.
plain.step: "Step {number}, {actor}: {gist}"
plain.whole-step: "Step {number}, {actor}, woken by: {cause}. {notes}"
plain.skipped: "{count} more {count|step is|steps are} left out here."
plain.stopped: "The command was stopped, because it was still running after an hour of simulated time."
plain.verdict: "{object} is {verdict}."
plain.fields: "The spec of {object}: {spec}. Its status: {status}."
plain.metadata: "Its metadata: {fields}."
plain.pods: "{owner}, {count} {count|pod|pods}: {pods}"
plain.pod: "{name}, {state}, on {node}"
plain.unplaced: "{name}, {state}, with no node"
plain.cursor: The keys act on pod {name}.
plain.timer: "The next timer is {what}, in {time}. An empty line waits for it."
plain.paused: The clock is paused. A full stop takes one step, and the word space lets it run.
plain.answer: Type the number of your answer, or several numbers with spaces between.
plain.act: Type a command or a key. An empty line waits, and a asks for a hint.
plain.go-on: An empty line goes on.
plain.choose: Type a number, or anything else to go on without.
plain.open: "To do:"
plain.yes: "Yes:"
plain.no: "No:"
plain.rule: "Rule:"
plain.finished: finished
plain.no-talk: a talk needs the screen. Its lessons can be taken with kubeloop learn --plain
plain.no-watch: --watch needs the screen. With --plain, type kubectl apply -f FILE after each save

# Serving the API
serve.cannot-listen: "cannot listen on port {port} of 127.0.0.1: {why}. Choose another with --port"
serve.invitation: "Serving the Kubernetes API. For kubectl, k9s or helm, in another terminal:\nexport KUBECONFIG={path}"
serve.not-ours: "{path} is not for kubeloop to write, and was left alone. Give --write-kubeconfig a new name"
serve.no-home: there is no data folder for the kubeconfig. Name a file with --write-kubeconfig
serve.not-simulated: "{what} is valid Kubernetes, but kubeloop does not simulate it"
serve.too-many-streams: "kubeloop serves at most {limit} exec and attach streams at a time"
serve.too-much-input: "that is more input than kubeloop's limit of {size} MiB or {count} lines for one stream"
serve.rewound: "kubeloop went back in time or to another run, which ends this stream"
serve.partly-simulated: "kubeloop could not simulate all of this command"
serve.disarmed: "kubeloop replaced control characters and bytes that are not text. They pass only to a terminal (-it), or with kubectl cp"
serve.needs-the-flag: "--write-kubeconfig and --port go with --serve"
plain.no-serve: "--serve needs the screen. Without one, use kubeloop serve"

# A real cluster
attach.live: live
attach.past: the past
attach.stale: stale for {time}
attach.banner: read-only  context {context}  namespace {namespace}
attach.banner-writes: "! REAL WRITES to context {context}  namespace {namespace}"
attach.real: this changes a real cluster
attach.consent: Press y to do it. Any other key leaves the cluster alone.
attach.event: "Event from {source}, {reason}: {text}"
attach.late: "found on listing again: {words}"
attach.cannot: "cannot attach to {context}: {why}"
attach.kubeconfig: "the kubeconfig cannot be used: {why}"
attach.bad-namespace: "{namespace} cannot be a namespace: {why}"
attach.unauthorized: "the cluster refuses your credentials. They may have expired: log in again"
attach.no-login: "there are no credentials to be had: {why}"
attach.no-server: it gives no server for the cluster "{cluster}"
attach.no-provider-token: the auth-provider {name} has no token that kubeloop can use. Log in again, or use an exec plugin
attach.provider-output: what it printed has nothing valid at {path}
attach.not-kubernetes: the answer is not that of a Kubernetes API server
attach.no-kubeconfig: "none of the files in KUBECONFIG exists: {list}"
attach.bad-proxy: "{source} must be a URL that starts with http://, https:// or socks5://"
attach.proxy: "no connection through the proxy {proxy}: {why}"
attach.bad-identity: "your client certificate cannot be used: {why}"
attach.no-certificate: it holds no certificate in PEM form
attach.no-key: "it needs an unencrypted key in PEM form: RSA of 2048 to 4096 bits, P-256, P-384 or Ed25519"
attach.other-key: the key belongs to another certificate
attach.no-plugin: the kubeconfig's exec section names no command
attach.plugin: "logging in with {program}: {why}"
attach.plugin-wants-terminal: its interactiveMode is Always, and standard input is not a terminal
attach.plugin-wants-keyboard: it needs the keyboard. Quit, and attach again
attach.plugin-not-started: "it cannot be started: {why}"
attach.plugin-failed: "it failed: {why}"
attach.plugin-slow: it was stopped after {time} without an answer
attach.plugin-output: what it printed is not an ExecCredential with a valid {field}
attach.refused: "the cluster says: {why}"
attach.lost: "no connection: {why}"
attach.silent: the cluster does not answer
attach.moved: the context now names another server. Attach again to see that one
attach.listing: the watch of {kind} has expired, and they are being listed again
attach.delayed: the cluster keeps the watch of {kind} waiting
attach.forbidden: "forbidden or not served, and so not shown: {kinds}"
attach.unreadable: "a {kind} of this cluster cannot be read: {why}"
attach.read-only: This is a real cluster, and read-only. Attach with --allow-writes to act on it.
attach.not-offered: That exists only in the simulator. On a real cluster, use kubectl itself.
attach.not-live: Nothing is changed unless the screen is live.
attach.elsewhere: Only the namespace {namespace} is ever changed.
attach.at-the-end: That is all that was seen up to the pause. {key} pauses, and goes back to live.
attach.nothing: There is nothing to send. {why}
attach.done: "Done: {line}"
attach.failed: "{line}: {why}"
attach.unanswered: "The connection was lost before the answer came, so this may or may not have been done: {line}"
attach.gone: "{object} is gone, so nothing was sent"
attach.undo-paused: the Deployment has been paused, so nothing was sent
attach.undo-same: the Deployment has that template already, so nothing was sent
attach.empty: there is nothing to save in the namespace {namespace}
attach.saved: "Wrote {count} {count|object|objects} to {path}. To try it: kubeloop {path}"
plain.no-attach: attach needs the screen. kubectl get --watch tells the same line by line

# A crash
crash.report: "it has crashed, which is a fault of its own. The view and size: {screen}. The last keys: {keys}\n{next}"
crash.saved: "This plays the run again, up to the crash: kubeloop replay {path}"
crash.unsaved: No recording was saved.

term.spec: "spec: The part of an object that says what you want. Controllers work to make it come true."
term.status: "status: The part of an object where the cluster reports what it last saw. It can lag behind what is really there."
term.metadata: "metadata: The part of an object that identifies it and keeps notes on it, such as its name, namespace, labels and owners."
term.labels: "labels / label: Labels are key=value tags on an object. Selectors find objects by them, so a changed label can move a pod out of a group."
term.owner: "owner / ownerReferences: The owner is the object that this one belongs to. By default, deleting the owner deletes this one too."
term.uid: "uid: Each object gets this unique ID when it is created. One that is made again under the same name gets a new one."
term.resource-version: "resourceVersion: This mark changes whenever the stored object does. An update that carries an old one is refused as a conflict."
term.generation: "generation: This counter goes up when the spec changes. Compare it with observedGeneration to see whether the controller has caught up."
term.observed-generation: "observedGeneration: The last generation that the controller has looked at. While it is behind, the status is about an older spec."
term.finalizers: "finalizers / finalizer: Each finalizer names some cleanup that is still owed. A deleted object stays until all of them have been removed."
term.deletion-timestamp: "deletionTimestamp: This time is set when a deletion has to wait for a grace period or for finalizers. Once it is set, there is no way back."
term.pod-template-hash: "pod-template-hash: This label is a fingerprint of the pod template. A Deployment adds it so that each ReplicaSet counts only its own pods."
term.replicas: "replicas: In the spec, it is how many pods you want. In the status, it is how many exist, ready or not, leaving out those being deleted."
term.available-replicas: "availableReplicas: This counts the pods that are ready and have stayed so for minReadySeconds, which is 0 unless you set it."
term.ready-replicas: "readyReplicas: This counts the pods that are ready to take requests, however briefly they have been so."
term.updated-replicas: "updatedReplicas: This counts the pods that were made from the current template, ready or not. It grows as a rollout goes on."
term.fully-labeled-replicas: "fullyLabeledReplicas: This counts the ReplicaSet's pods that carry every label of its template, and not just the ones that its selector asks for."
term.min-ready-seconds: "minReadySeconds: A new pod must stay ready for this many seconds before it counts as available."
term.selector: "selector: A selector is a test on labels. It picks out the pods that this object counts, protects or sends requests to."
term.match-labels: "matchLabels: An object must carry every one of these labels to be selected. It may have other labels too."
term.match-expressions: "matchExpressions: These are tests on labels, such as whether a value is in a list. An object must pass them all to be selected."
term.template: "template: New pods are copied from this pattern. Changing a Deployment's template starts a rollout, which replaces its pods."
term.containers: "containers / container: A container is one program, run from an image. The containers of a pod share its node and its network address."
term.image: "image: An image is a packaged program with its files, from which a container starts. The tag after the colon names its version."
term.strategy: "strategy: This says how a Deployment swaps old pods for new ones: a few at a time (RollingUpdate) or all at once (Recreate)."
term.rolling-update: "RollingUpdate / rollingUpdate: Old pods are replaced a few at a time, so that the others can keep serving during the change."
term.recreate: "Recreate: All the old pods are stopped before any new one is made. The two versions do not overlap, but for a while nothing serves."
term.max-surge: "maxSurge: A rolling update may add this many pods above the number that you want. A percentage is rounded up."
term.max-unavailable: "maxUnavailable: This many of the wanted pods may be unavailable at once: during a rolling update or, in a disruption budget, after evictions."
term.surge-and-unavailable: "+# -#: These are maxSurge and maxUnavailable as numbers of pods: how far above and below replicas a rolling update may go."
term.paused: "paused: A paused Deployment rolls out no change to its template, but can still be scaled. In the header, it means that the clock is stopped."
term.update-strategy: "updateStrategy: This says how pods get a new template: they are replaced in turn (RollingUpdate), or only when you delete them (OnDelete)."
term.on-delete: "OnDelete: The controller leaves old pods alone. A pod gets the new template only when it is deleted and made again."
term.partition: "partition: Only the StatefulSet's pods with this number or a higher one get the new template. The rest keep the old one."
term.conditions: "conditions: Each condition answers one question about the object with True, False or Unknown, and often gives a reason."
term.available: "Available: A Deployment is Available while its available pods number at least replicas minus maxUnavailable. An Available volume is unclaimed."
term.progressing: "Progressing: This is True while a rollout is moving and after it has finished. It turns False when the rollout is stuck past its deadline."
term.ready: "Ready / ready: A ready pod passes its checks, so Services send it requests; a count says how many do. A Ready node is healthy and reporting in."
term.minimum-replicas-available: "MinimumReplicasAvailable: This is why Available is True: the Deployment has at least as many available pods as its strategy demands."
term.minimum-replicas-unavailable: "MinimumReplicasUnavailable: This is why Available is False: the Deployment has fewer available pods than its strategy demands."
term.new-replica-set-available: "NewReplicaSetAvailable: The last rollout finished: the new ReplicaSet had all its pods available, and no old ones were left."
term.replica-set-updated: "ReplicaSetUpdated: The rollout is under way and has made progress: new pods were added or became ready, or old ones went."
term.progress-deadline-exceeded: "ProgressDeadlineExceeded: The rollout made no progress for progressDeadlineSeconds. Kubernetes reports this and keeps trying, but undoes nothing."
term.replica-failure: "ReplicaFailure: The ReplicaSet could not create or delete a pod, for instance because a quota or a policy refused it."
term.node-selector: "nodeSelector: The pod may be placed only on a node that has all these labels. A DaemonSet makes pods only for such nodes."
term.desired-number-scheduled: "desiredNumberScheduled: This counts the nodes that should have a pod of this DaemonSet. It follows from the nodes, and you do not set it."
term.current-number-scheduled: "currentNumberScheduled: Of the nodes that should have a pod of this DaemonSet, this many have one, ready or not."
term.updated-number-scheduled: "updatedNumberScheduled: This counts the nodes whose pod was made from the DaemonSet's current template."
term.number-available: "numberAvailable: This counts the nodes where the DaemonSet's pod is ready and has stayed so for minReadySeconds."
term.node-name: "nodeName: This is the node that the pod is bound to, usually by the scheduler. Once it is set, the pod never moves."
term.phase: "phase: One word sums up where an object is in its life, such as Pending or Running for a pod, or Bound for a claim."
term.state: "state: This says what the container is doing now: it is waiting to start, it is running, or it has ended."
term.last-state: "lastState: This says how the container's previous run ended. Look here for the cause of a restart."
term.exit-code: "exitCode: The program ended with this number. 0 means success, and 137 usually means that it was killed."
term.readiness-probe: "readinessProbe: The kubelet repeats this check on the container. While it fails, Services send the pod no requests, but nothing is restarted."
term.http-get: "httpGet: This probe asks the container for a web page. It passes if the answer's code is from 200 to 399."
term.tcp-socket: "tcpSocket: This probe tries to connect to a port of the container. It passes if the connection opens."
term.restart-policy: "restartPolicy: This says whether the kubelet starts a container again in the same pod when it ends: Always, OnFailure or Never."
term.restart-count: "restartCount / ↻#: This counts how often the kubelet has restarted a container in this pod. It is still the same pod, on the same node."
term.completions: "completions: The Job is done when this many of its pods have ended in success."
term.succeeded: "succeeded / Succeeded: A pod has succeeded when all its containers have ended without error, for good. A Job counts such pods towards its completions."
term.parallelism: "parallelism: The Job runs up to this many pods at the same time."
term.active: "active: For a Job, this counts the pods that are pending or running. For a CronJob, it counts the Jobs that have not finished."
term.backoff-limit: "backoffLimit: The Job tries again this many times after failures, and then gives up. The default is 6."
term.failed: "failed / Failed: A failed pod has ended in error and will not restart; a Job counts those, and is Failed once it gives up. Requests can fail too."
term.complete: "Complete: Enough of the Job's pods have succeeded, so it is done and makes no more."
term.success-criteria-met: "SuccessCriteriaMet: The Job has done enough to succeed. It becomes Complete once its last pods have stopped."
term.failure-target: "FailureTarget: The Job is bound to fail. It becomes Failed once its last pods have stopped."
term.suspend: "suspend / Suspended: A suspended CronJob starts no new Jobs. A suspended Job stops its running pods, and makes none until it is resumed."
term.schedule: "schedule: This says when the CronJob starts a Job. The five parts are minute, hour, day of month, month and day of week, and * means every."
term.time-zone: "timeZone: The schedule is read in this time zone. Without one, it is read in the controller manager's own."
term.last-schedule-time: "lastScheduleTime: This is the latest scheduled time for which the CronJob started a Job, however that Job turned out."
term.last-successful-time: "lastSuccessfulTime: This is when one of the CronJob's Jobs last finished in success."
term.concurrency-policy: "concurrencyPolicy: If the last Job still runs when the next is due, Allow runs both, Forbid holds back the new one, and Replace deletes the old one."
term.target: "target / metrics: This is the load per pod that the autoscaler aims for. A percentage is measured against what the pods request."
term.current: "current: For an autoscaler, this is the average load that it last measured. Above the target it adds pods, and below it removes some."
term.min-replicas: "minReplicas: The autoscaler never asks for fewer pods than this, however light the load is."
term.max-replicas: "maxReplicas: The autoscaler never asks for more pods than this, however heavy the load is."
term.desired-replicas: "desiredReplicas: This is the number of pods that the autoscaler last decided on. It writes that number into the workload's replicas."
term.current-replicas: "currentReplicas: For an autoscaler, this is how many replicas the workload had when it last looked."
term.scale-target-ref: "scaleTargetRef: This names the workload, such as a Deployment, whose replicas the autoscaler sets."
term.scaling-limited: "ScalingLimited: This is True when the load calls for a number of pods that minReplicas, maxReplicas or a limit on speed does not allow."
term.scaling-active: "ScalingActive: This is True when the autoscaler can work out a number of pods. False often means that metrics or requests are missing."
term.min-available: "minAvailable: An eviction is refused if it would leave fewer healthy pods than this. It does not stop a crash or a plain delete."
term.desired-healthy: "desiredHealthy: The disruption budget needs this many pods to stay ready. It is worked out from minAvailable or maxUnavailable."
term.current-healthy: "currentHealthy: This counts the disruption budget's pods that are ready and are not being deleted."
term.disruptions-allowed: "disruptionsAllowed: This many healthy pods may be evicted right now. At 0, a drain has to wait."
term.ports: "ports: Each entry gives a port that the Service is reached on, and the port on the pods that it leads to."
term.target-port: "targetPort: The Service sends requests to this port on its pods. If nothing listens there, they fail."
term.cluster-ip: "clusterIP / ClusterIP: This is a Service's fixed address inside the cluster, which outlasts its pods. A Service of this type has no outside address."
term.node-port: "nodePort / NodePort: The same port is opened on every node and leads to the Service, so that it can be reached from outside."
term.load-balancer: "loadBalancer / LoadBalancer: A Service of this type asks the cloud for an address outside the cluster. The status shows it once it has been given."
term.ingress-class-name: "ingressClassName: This names the IngressClass, and so the ingress controller, that should carry out these rules."
term.address: "address: For an Ingress, this is where requests from outside come in. It is empty until an ingress controller takes the Ingress on."
term.controller: "controller: A controller is a loop that compares what is wanted with what exists, and acts on the gap. An IngressClass names the one it is for."
term.pod-selector: "podSelector: This picks pods by their labels, for a NetworkPolicy or one of its rules. An empty one picks every pod in the namespace."
term.egress: "egress / Egress: These rules list where the selected pods may connect to. Anything else is blocked, DNS too, unless another policy allows it."
term.volume-name: "volumeName: This names the PersistentVolume that the claim is bound to. It is usually empty until one has been found or made."
term.storage: "storage: In a claim's spec, it is how much disk space is asked for. In the status, it is the size of the volume that was given."
term.access-modes: "accessModes: This says how the volume may be mounted, such as by one node at a time (ReadWriteOnce) or by many (ReadWriteMany)."
term.storage-class-name: "storageClassName: This names the StorageClass, which says what sort of disk the volume is and who makes it."
term.bound: "Bound: The claim and a volume have been paired, and neither can be paired with another."
term.immutable: "immutable: When this is true, the data can never be changed. To get other values, you must make a new object."
term.role-ref: "roleRef: This names the Role or ClusterRole whose permissions the binding hands out. It cannot be changed later."
term.preemption-policy: "preemptionPolicy: This says whether a pod that finds no room may have pods of lower priority removed to make some."
term.global-default: "globalDefault: When this is true, new pods that name no PriorityClass get this one."
term.min-and-max: "min / max: In a LimitRange, min is the least that may be requested and max is the highest limit. A new pod outside them is refused."
term.default-request: "defaultRequest: A LimitRange gives this request to each new container that sets neither a request nor a limit of its own."
term.default: "default: This is the namespace that is used when you name none. In a LimitRange, it is the limit for containers that set none."
term.max-limit-request-ratio: "maxLimitRequestRatio: A limit may be at most this many times its request. A new pod that goes beyond that is refused."
term.quota-requests: "requests.cpu / requests.memory: In a quota, this caps the sum of what the namespace's pods request. A new pod that would go over it is refused."
term.quota-limits: "limits.cpu / limits.memory: In a quota, this caps the sum of the limits of the namespace's pods. A new pod that would go over it is refused."
term.enforce: "enforce: New pods in this namespace are refused unless they meet this Pod Security standard. Those already running stay."
term.warn: "warn: You get a warning when a pod or template falls short of this Pod Security standard, but it is not refused for that."
term.zone: "zone: A zone is a group of nodes that can fail together, such as one data centre. Pods spread across zones can survive the loss of one."
term.memory-pressure: "MemoryPressure: This is True when the node is short of memory. Its kubelet may then evict pods to free some."
term.disk-pressure: "DiskPressure: This is True when the node is short of disk space. Its kubelet then clears unused images, and may evict pods."
term.pending: "Pending: A Pending pod is stored but not yet running: it waits for a node, an image or a volume. A Pending claim has no volume yet."
term.container-creating: "ContainerCreating: The pod has a node, and the kubelet is setting it up: mounting its volumes, connecting its network and pulling its images."
term.pod-initializing: "PodInitializing: The pod has init containers, which go first. Its main containers have not started yet."
term.running: "Running: The pod is on a node, and its containers have been started. That does not mean that it is ready for requests."
term.ready-containers: "#/#: On a pod, this is how many of its containers are ready, out of how many it has. The pod is ready only when all are."
term.terminating: "Terminating: The object has been deleted but is not gone yet. A pod stays so while its containers stop, or while a finalizer holds it."
term.completed: "Completed: The container's program ended with exit code 0. That is the goal for a Job, but a Deployment's container is started again."
term.error: "Error: The container's program ended with an exit code other than 0. Its logs usually say why."
term.crash-loop-back-off: "CrashLoopBackOff: The container keeps ending, so the kubelet waits before it starts it again. The wait doubles each time, up to five minutes."
term.err-image-pull: "ErrImagePull: The kubelet has just failed to download the image. Its name or tag may be wrong, or the registry may have refused."
term.image-pull-back-off: "ImagePullBackOff: The image could not be downloaded, and the kubelet is waiting to try again. The wait grows each time, up to five minutes."
term.oom-killed: "OOMKilled: The container was killed for lack of memory, usually because it tried to use more than its limit."
term.evicted: "Evicted: The kubelet ended this pod, usually because its node ran short of memory or disk. It never restarts, but its owner may replace it."
term.create-container-config-error: "CreateContainerConfigError: The kubelet cannot put the container's settings together, often because a ConfigMap, a Secret or one of their keys is missing."
term.not-ready: "NotReady: The node is unhealthy or has stopped reporting in. It gets no new pods, and by default its pods are evicted after five minutes."
term.no-schedule: "NoSchedule: This taint keeps new pods off the node unless they tolerate it. Pods that are already there stay."
term.no-execute: "NoExecute: This taint keeps new pods off the node and also evicts those that are there, unless they tolerate it."
term.unschedulable: "unschedulable / Unschedulable: An unschedulable node is cordoned: it keeps its pods but takes no new ones. An Unschedulable pod fits on no node."
term.insufficient: "Insufficient cpu / Insufficient memory: The pod requests more than the node has left. The scheduler adds up what pods have requested, not what they really use."
term.cpu: "cpu: Processor time is counted in cores. A node's bar shows how much of it the pods there have requested, not how much they use."
term.mem: "mem / memory: Memory is counted in bytes, often as Mi or Gi. A node's bar shows how much the pods there have requested, not how much they use."
term.millicores: "#m: For CPU, m means thousandths of a core, so 500m is half a core. In an age or a wait, it means minutes."
term.deployment: "deployment / deployments / Deployment / Deployments / deploy: A Deployment keeps copies of a pod running, and rolls out changes to them. It does so with one ReplicaSet for each version."
term.replicaset: "replicaset / replicasets / ReplicaSet / ReplicaSets / rs: A ReplicaSet counts the pods that match its selector, and creates or deletes pods until the count is right."
term.statefulset: "statefulset / statefulsets / StatefulSet / StatefulSets / sts: A StatefulSet runs numbered pods. One that is replaced comes back with the same name and the same volumes."
term.daemonset: "daemonset / daemonsets / DaemonSet / DaemonSets / ds: A DaemonSet keeps one pod on every node that suits it, for work such as collecting logs. A new node gets one too."
term.job: "job / jobs / Job / Jobs: A Job is for work that has an end. It runs pods until enough have succeeded, or until it gives up."
term.cronjob: "cronjob / cronjobs / CronJob / CronJobs / cj: A CronJob makes a new Job at set times, such as every night."
term.pod: "pod / pods / Pod / Pods: A pod is one or more containers that run together on one node and share an address. It is never moved, only replaced."
term.service: "service / services / Service / Services / svc: A Service gives a changing group of pods one steady name and address. Requests to it go to the ready pods that it selects."
term.ingress: "ingress / ingresses / Ingress / Ingresses / ing: An Ingress routes web requests from outside to Services, by host and path. In a NetworkPolicy, ingress lists who may connect in."
term.networkpolicy: "networkpolicy / networkpolicies / NetworkPolicy / netpol: A NetworkPolicy limits the connections to or from the pods that it selects. A pod that no policy selects is open to all."
term.configmap: "configmap / configmaps / ConfigMap / ConfigMaps / cm: A ConfigMap holds settings apart from the image. Pods read them as files or as environment variables."
term.secret: "secret / secrets / Secret / Secrets: A Secret holds passwords, keys and the like for pods to read. Its values are shown in base64, which is not encryption."
term.persistentvolumeclaim: "persistentvolumeclaim / persistentvolumeclaims / PersistentVolumeClaim / pvc: A claim asks for disk space, and is bound to a volume that provides it. The data outlives the pods that mount it."
term.persistentvolume: "persistentvolume / persistentvolumes / PersistentVolume / pv: A PersistentVolume stands for a real piece of storage, such as a disk. A pod reaches it through a claim."
term.horizontalpodautoscaler: "horizontalpodautoscaler / horizontalpodautoscalers / HorizontalPodAutoscaler / autoscaler / hpa: An autoscaler measures the load on a workload's pods, and raises or lowers its replicas to keep that load near a target."
term.poddisruptionbudget: "poddisruptionbudget / poddisruptionbudgets / PodDisruptionBudget / pdb: A disruption budget refuses an eviction, as in a drain, if too few pods would be left. It cannot stop crashes or plain deletes."
term.namespace: "namespace / namespaces / Namespace / ns: A namespace is a group of objects with names of its own, so that two namespaces can use the same name. Deleting it deletes them all."
term.node: "node-# / node / nodes / Node: A node is one machine of the cluster. The scheduler gives it pods, and its kubelet runs them."
term.scheduler: "scheduler: The scheduler picks a node for each pod that has none: it rules out those that do not fit, and scores the rest. It starts nothing."
term.kubelet: "kubelet: The kubelet is the agent on each node. It starts, probes and restarts the containers of that node's pods, and reports on them."
term.endpoints: "endpoints / Endpoints / endpoint: Endpoints are the addresses of the pods behind a Service. The kind and controller of this name are the older form of slices."
term.slices: "slices / endpointslice / endpointslices / EndpointSlice / EndpointSlices: An EndpointSlice lists the addresses of a Service's pods, and which are ready. A controller keeps the list up to date."
term.garbage: "garbage / garbage collector: The garbage collector deletes objects whose owners are all gone. That is why a deleted Deployment takes its pods with it."
term.taints: "taints / taint: A taint marks a node to keep off pods that do not tolerate it. The controller called taints evicts pods for NoExecute ones."
term.etcd: "etcd: This database stores every object of the cluster. Only the API server talks to it."
term.observe: "observe: A pass begins here: the controller reads what is wanted and what exists, usually from its cache."
term.compare: "compare: The controller sets what is wanted against what it saw. The difference, if there is one, decides what it does."
term.act: "act: The controller does something to close the gap, usually by asking the API server to create, change or delete an object."
term.woken-by: "woken by: This change or timer made the controller look again. What it then does depends on the state that it finds, not on what woke it."
term.converged: "converged: What exists matches what the spec asks for, so there is no gap left to close."
term.not-converged: "not converged: What exists does not yet match what the spec asks for. The controllers are working on it, or waiting for something."
term.stalled: "stalled: The work is stuck, as when a rollout is past its deadline or a Job has failed. It probably needs a change from you."
term.step: "step # / step #/#: A step is one turn by one actor, such as a controller's pass. With two numbers, you have gone back, and the second is the latest."
term.revision: "rev #: A revision numbers one version of the pod template, and the highest is the newest. An undo gives an old template a new number."
term.no-owner: "no owner: No controller counts these pods. If one is deleted or its node is lost, nothing replaces it."
term.cut-off: "cut off: The node cannot be reached. Its containers may still run, but the control plane only notices that its reports have stopped."
term.stand-in: "stand-in: kubeloop cannot simulate this image or command, so it makes up what the container does. A real cluster may behave otherwise."
term.score: "scores #: The node's marks for few taints (times 3), affinity and spread (times 2), free room and balance are added up. The highest wins."
term.api-server: "API server: Every read and write of an object goes through this server. It checks changes, stores them in etcd and tells those who watch."
term.cache: "cache: The cache is a controller's own copy of the objects that it watches. It can lag, and then the controller acts on old news."
term.queue: "queue: The queue holds the names of objects that the controller must look at. A name waits there only once, however often it changes."
term.owns: "owns: The second object names the first as its owner. By default, deleting the owner deletes what it owns."
term.selects: "selects: This object finds those pods by their labels. Selecting is not owning, so it does not take them along when it is deleted."
term.mounts: "mounts: The pods use this ConfigMap, Secret or claim, which they refer to by name. Using is not owning, so it stays when they go."
term.role-context: "context: In domain-driven design, a context is a boundary within which a name means one thing. Here, each namespace is one."
term.role-root: "aggregate root: An aggregate is a group that is changed as one, through its root. The root, such as a Deployment, owns the rest and has no owner."
term.role-entity: "entity: An entity has an identity that outlasts changes to it. A pod that is relabelled or restarted keeps its uid, and is the same pod."
term.role-value: "value: On the map, a value matters only for its contents, as a ConfigMap does. In a PriorityClass, it is the priority: higher goes first."
term.role-specification: "specification: A specification is a rule that says whether an object qualifies, as a Service's selector does for pods. It is not the spec field."
term.grace-period: "grace period: A deleted pod gets this long to stop by itself, 30 seconds by default. Whatever still runs after that is killed."
term.node-grace-period: "node grace period: A node may be silent for this long, 50 seconds by default, before the control plane stops counting it as Ready."
term.progress-deadline: "progress deadline / progressDeadlineSeconds: A rollout that makes no progress for this long, 10 minutes by default, is reported as stuck. Any progress resets the clock."
term.toleration: "toleration: A toleration lets a pod stay on a tainted node. One for a lost node lasts five minutes by default, and then the pod is evicted."
term.next-restart: "next restart: The kubelet starts the container again when this wait is over. It doubles with each crash, from 10 seconds up to five minutes."
term.next-pull: "next pull: The kubelet tries to download the image again when this wait is over. It doubles with each failure, up to five minutes."
term.stabilization-window: "stabilization window: The autoscaler removes pods only after the load has stayed low this long, five minutes by default, so a brief dip changes nothing."
term.wants: "wants: This is how many pods the owner asks for, or for a Job how many must succeed. The counts after it say how far it has got."
term.stale: "stale: The status is only a report, and this one no longer matches the pods. It stays so until the controller looks again and rewrites it."
term.floor: "floor: This is the fewest available pods that a rollout allows: replicas minus maxUnavailable. At the floor, it waits for new pods."
term.ceiling: "ceiling: This is the most pods that a rollout may ask for, old and new together: replicas plus maxSurge. Terminating pods do not count."
term.wanted: "wanted: This is an empty slot: a pod is asked for, and does not exist. It is filled when the controller manages to create one."
term.ready-mark: "■: In a row of these marks, each is a pod that is ready. In a chart it is a colour key."
term.unready-mark: "▣: A pod that exists and is not ready yet."
term.missing-mark: "□: Each of these marks is one pod that is wanted and does not exist yet."
