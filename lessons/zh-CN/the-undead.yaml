title: |-
  不死之身
summary: |-
  一个应用上周就下线了，它的 Pod 却总是回来。
ticket.task: |-
  > `$OLD` 上周就下线了，它的 Deployment 也没了。可它的 Pod 还在运行，删掉又会回来。请当心 `$LIVE`：它属于同一个团队，而且正在接订单。
ticket.goal.pods: |-
  `$OLD` 的 Pod 一个不剩。
ticket.goal.source: |-
  没有留下任何能让它们回来的东西。
ticket.goal.live: |-
  `$LIVE` 完好。
ticket.rule.no-dip: |-
  `$LIVE` 有三个就绪的 Pod。
ticket.hint.1: |-
  会回来的 Pod 一定有属主。`kubectl describe` 会在 *Controlled By* 处写明。
ticket.hint.2: |-
  创建 Pod 的并不是 Deployment。试试 `kubectl get replicasets --show-labels`。
ticket.hint.3: |-
  按名字或用 `-l app=$OLD` 删除 `$OLD` 的 ReplicaSet。`team` 标签是共用的。
takeaway: |-
  删除 Deployment 时用了 `--cascade=orphan`，于是它的 ReplicaSet 继续运行，上面却没人管。有东西总是回来时，**沿着属主往上找**，删掉最上层的那个。
