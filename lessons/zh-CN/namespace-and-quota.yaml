title: |-
  两个团队，一个集群
summary: |-
  与另一个团队共用集群，看看是什么把你们分开。
names.explain: |-
  两个团队各有一个名为 `web` 的 Deployment 和 Service。它们并不冲突，因为名字只需在所属的**命名空间**内唯一。你的是 `default`，他们的是 `shop`：按 `Tab` 查看，或在命令后加上 `-n shop`。
quota.explain: |-
  可以给命名空间定一份预算，叫作 **ResourceQuota**。你的配额允许四个 Pod，现在有三个。`shop` 里的两个不算在内。
quota.point.1: |-
  pods
over.task: |-
  边做边数一数 Pod。
over.ask: |-
  你把自己的 `web` 扩到六个。会怎样？
over.option.myth: |-
  命令被拒绝，`web` 仍是三个。
over.option.myth.why: |-
  配额数的是 Pod，而你的命令没有创建 Pod。它只改了 Deployment 里的一个数字。
over.option.pending: |-
  有六个 Pod，其中两个是 `Pending`。
over.option.pending.why: |-
  `Pending` 的 Pod 已经存在，只是在等节点。超出配额的 Pod 在存储之前就被拒绝了。
over.option.four: |-
  命令被接受，但只有四个 Pod。
over.option.four.why: |-
  ReplicaSet 控制器一次次请求创建另外两个，API 服务器每次都拒绝。
over.goal.six: |-
  按 `:` 并运行 `kubectl scale deployment web --replicas=6`
over.hint.1: |-
  扩容 `default` 里的 `web`，不要动配额。
over.hint.2: |-
  按三次 `+` 也可以。
over.hint.3: |-
  按 `:`、`Tab` 和 `Enter`。
evidence.ask: |-
  你的命令没有报错。哪个对象的事件说明了问题所在？
evidence.option.pods: |-
  缺少的那两个 Pod。
evidence.option.pods.why: |-
  它们从未被存储，所以没有东西可查。
evidence.option.deployment: |-
  Deployment。
evidence.option.deployment.why: |-
  它的事件只说扩容了 ReplicaSet。不过它的 status 里有条线索：状况 `ReplicaFailure`。
evidence.option.replicaset: |-
  ReplicaSet。
evidence.option.replicaset.why: |-
  被拒绝的正是它的控制器。`kubectl describe replicaset` 会显示 `FailedCreate`，并指出是哪个配额。
raise.task: |-
  你获准使用六个 Pod，那就提高配额吧。控制器每被拒绝一次，就会等得更久：如果没动静，按 `>` 跳到它的下一次尝试。
raise.goal.raised: |-
  用 `kubectl patch quota budget -p '{"spec":{"hard":{"pods":"6"}}}'`
raise.goal.six: |-
  等待六个 Pod 就绪。按 `Esc`，再按 `>` 快进。
raise.hint.1: |-
  不必再次扩容。Deployment 仍然想要六个。
raise.hint.2: |-
  配额变化不会唤醒 ReplicaSet 控制器。唤醒它的是它自己的定时器。
raise.hint.3: |-
  按 `:`、`Tab`、`Enter` 和 `Esc`，再按 `>` 直到 Pod 出现。
call.ask: |-
  在你的 Pod 里，名字 `web` 指向你自己的 Service。另一个团队的是 `web.shop`。他们没给你任何授权。如果你的 Pod 去访问它，会怎样？
call.option.myth: |-
  访问被拦下。命名空间是一堵墙。
call.option.myth.why: |-
  命名空间划分的是名字和预算。所有 Pod 都在同一个网络里，可以互相访问。
call.option.unknown: |-
  在 `shop` 之外找不到这个名字。
call.option.unknown.why: |-
  短名字 `web` 会在调用方的命名空间里查找。`web.shop` 在集群里任何地方都能用。
call.option.answered: |-
  他们的一个 Pod 会应答。
call.option.answered.why: |-
  没有任何阻拦，除非有人特意设置。
try.explain: |-
  这里的 `curl` 会像你的 Pod 那样发起访问。按 `:`，运行 `curl web`，再运行 `curl web.shop`。你的由 nginx 应答，他们的由 httpd 应答。要把你挡在外面，他们需要 **NetworkPolicy**，以及能落实它的网络。
takeaway: |-
  命名空间划定**名字**和**预算**的范围，但不隔断网络：那要靠 NetworkPolicy。Pod 配额拒绝的是 **Pod**，所以要到 ReplicaSet 上找原因。
