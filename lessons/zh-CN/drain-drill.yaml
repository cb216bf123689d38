title: |-
  倒霉夜里的排空
summary: |-
  节点必须清空检修，这一夜却不太顺利。
ticket.task: |-
  > `$NODE` 今晚要换新磁盘，所以必须清空。我运行了 `kubectl drain $NODE`，它一直没完没了，直到我按了 Ctrl-C。你能把这事做完吗？`$APP` 不能停。
ticket.cause: |-
  预算需要两个 Pod，而总共只有两个，所以排空被拒绝。接着 `$LOST` 出了故障，其中一个就在它上面。节点被标为 NotReady 之前，请求仍会发往那里；它的 Pod 还要再等五分钟才会被替换。
ticket.goal.empty: |-
  `$NODE` 上不再有 Pod。
ticket.goal.cordoned: |-
  它仍被封锁，Pod 不会再回来。
ticket.goal.answers: |-
  Service `$APP` 响应每个请求。
ticket.goal.whole: |-
  `$APP` 至少有两个就绪的 Pod，`$OTHER` 至少三个。
ticket.rule.serving: |-
  `$APP` 始终有就绪的 Pod。
ticket.rule.budget: |-
  不修改也不删除任何保护 `$APP` 的东西。
ticket.rule.evicted: |-
  它在 `$NODE` 上的 Pod 可以驱逐，但不能删除。
ticket.hint.1: |-
  运行 `kubectl get pdb` 和 `kubectl get nodes`。`$APP` 能让出 Pod 吗？节点都正常吗？
ticket.hint.2: |-
  预算需要两个就绪的 Pod，所以排空需要三个。失联节点上的 Pod 不再算数，而且五分钟后才会被替换。
ticket.hint.3: |-
  等 `$LOST` 变为 NotReady，运行 `kubectl delete pods --field-selector=spec.nodeName=$LOST --wait=false`。把 `$APP` 扩到 3，再次排空 `$NODE`。
takeaway: |-
  预算拦得住驱逐，却拦不住故障，而失去的 Pod 会用掉排空所需的余量。**运行的 Pod 要多于预算所需**，余量要够同时应付一次排空和一次故障。
