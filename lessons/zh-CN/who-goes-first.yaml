title: |-
  谁先走？
summary: |-
  五个 Pod，名额却不够。看看 ReplicaSet 如何取舍。
five.explain: |-
  这个 ReplicaSet 收养了五个 Pod，它们的状况各不相同。一个还没找到节点。一个在运行，却没有**就绪**：它通不过健康检查，所以不会收到流量。
order.task: |-
  每一次，步骤都会说明选了哪个 Pod，以及原因。
order.ask: |-
  你来缩容，每次减一个 Pod。它们按什么顺序被删除？
order.option.stuck: |-
  `stuck`，没有节点
order.option.stuck.why: |-
  它什么都没做，删除它毫无损失。
order.option.sick: |-
  `sick`，在运行但未就绪
order.option.sick.why: |-
  它不为任何人服务，所以比在服务的 Pod 先走。
order.option.young: |-
  `young`，已就绪一分钟
order.option.young.why: |-
  在就绪的 Pod 中，它经受的考验最少。
order.option.adult: |-
  `adult`，已就绪五小时
order.option.adult.why: |-
  几小时胜过一分钟，但不如几天。
order.option.elder: |-
  `elder`，已就绪三天
order.option.elder.why: |-
  很多人以为最老的先走。其实它的记录最好，所以最后走。
order.goal.none: |-
  按 `-` 并阅读步骤。重复到一个 Pod 都不剩。
order.pause.stuck: |-
  控制器给 Pod 排了序，并说明这一个为何落选。
order.pause.stuck.point.1: |-
  删除
order.pause.sick: |-
  剩下的都有节点，所以由下一项标准决定。
order.pause.sick.point.1: |-
  删除
order.pause.young: |-
  没用的 Pod 都走了。只有同样有用的 Pod 之间，才会比较新旧。
order.pause.young.point.1: |-
  删除
order.hint.1: |-
  `-` 表示少要一个 Pod。
order.hint.2: |-
  等每个 Pod 走了再按下一次。
order.hint.3: |-
  一共要按五次。
cost.task: |-
  五个又都回来了。假设 `young` 正在做一项很耗时的工作，必须留下它。你可以用**注解**来说明。注解是对象上的一条备注，选择器不会读它。
cost.goal.cost: |-
  按 `:` 运行 `kubectl annotate pod young controller.kubernetes.io/pod-deletion-cost=100`
cost.goal.survivor: |-
  用 `Esc` 关闭命令行，按 `-` 直到只剩一个 Pod。
cost.rule.young: |-
  `young` 不被删除。
cost.hint.1: |-
  先设置成本，再缩容。
cost.hint.2: |-
  没有这条注解的 Pod 成本为 0，成本低的先走。
cost.hint.3: |-
  按 `:`、`Tab`、`Enter` 和 `Esc`，再按四次 `-`。
takeaway: |-
  缩容时先放弃**最没用**的 Pod：先是没有节点的，再是未就绪的。接着看删除成本和节点是否拥挤。新旧是很靠后的标准，较新的 Pod 先走。
