title: |-
  没有 Pod 的发布
summary: |-
  发布已经开始，却连一个可查看的新 Pod 都没有。
ticket.task: |-
  > 我两分钟前发布了 `$APP:$NEW`，3 个 Pod 里更新了 0 个。连一个可以查看的坏 Pod 都没有。暂时少一个 Pod 没关系，但今天我们没法找集群管理员帮任何忙。
ticket.goal.released: |-
  `$APP` 有三个就绪的 Pod，都运行 `$APP:$NEW`。
ticket.rule.serving: |-
  至少有两个 Pod 就绪。
ticket.rule.quota: |-
  管理员的设置保持原样。
ticket.hint.1: |-
  从未创建的 Pod 没有事件，但试图创建它的对象有。运行 `kubectl events`。
ticket.hint.2: |-
  配额只容得下三个 Pod，而上线会先加第四个，再去掉一个。它的 `strategy` 可以把顺序反过来。
ticket.hint.3: |-
  在 Deployment 上按 `e`。把 `maxSurge` 设为 0，`maxUnavailable` 设为 1。被拒绝的 Pod 要等一会儿才重试，按 `>` 可跳过等待。
takeaway: |-
  配额已满，所以 API 服务器拒绝了上线时多出的那个 Pod。而三的 25% 向下取整，`maxUnavailable` 就是 0，所以旧 Pod 都不能让位。没有 Pod 可查看时，**去读它的 ReplicaSet 的事件**。
