title: |-
  旧消息
summary: |-
  让控制器晚些听到消息，看它会不会把一个空缺补两次。
cache.explain: |-
  控制器并不是每次清点都去问 API 服务器。它读的是自己的**缓存**：一份拷贝，靠虚线上传来的事件保持更新。这里的缓存中有 ReplicaSet `shop` 和三个 Pod。

  如果看不到缓存，按 `Esc` 腾出空间，按 `t` 返回。
cache.point.1: |-
  ▶ replicaset
slow.task: |-
  缓存总是慢一点。在繁忙的集群上，可能慢上好几秒。
slow.goal.delay: |-
  按 `4`，让事件晚 5 秒到达 ReplicaSet 控制器。
slow.hint.1: |-
  数字键作用于标有 ▶ 的控制器，方向键可以移动这个标记。
slow.hint.2: |-
  控制平面的底边写着每个数字键的作用。
slow.hint.3: |-
  或按 `:` 并运行 `fault delay replicaset 5`。
twice.task: |-
  没有写入的一轮会在步骤里折叠起来。这一次，其中有一轮值得一读。
twice.ask: |-
  你删除一个 Pod，控制器新建了一个。有五秒钟，它的缓存里没有这个 Pod。如果这时被唤醒，它又会数到 2。然后呢？
twice.option.another: |-
  它再建一个 Pod。
twice.option.another.why: |-
  光靠清点确实会这样。但它已经记下有一个 Pod 在路上。
twice.option.holds: |-
  它不再创建。
twice.option.holds.why: |-
  它记下了一次创建，在缓存里看到之前不会再行动。
twice.option.refused: |-
  它会试，但 API 服务器拒绝第四个 Pod。
twice.option.refused.why: |-
  API 服务器不数副本。每个新 Pod 都有新名字，所以会被存下来。
twice.goal.delete: |-
  按 `x` 删除一个 Pod。
twice.goal.heal: |-
  观察步骤，直到缓存跟上。按 `>` 跳过等待。
twice.pause.behind: |-
  Pod 已从存储中消失，但这条消息 ● 还在线路上。缓存**过时**了：它显示有三个 Pod，控制器甚至还没被唤醒。
twice.pause.behind.point.1: |-
  ●
twice.pause.first: |-
  第一个事件到了，这一轮创建了一个 Pod。它直接进入存储，但要等五秒后，才会以事件的形式到达缓存。
twice.pause.first.point.1: |-
  创建
twice.pause.waits: |-
  又有旧消息唤醒它，它又数到 2。但它记下了自己请求过什么，而且还没看到，所以先不动。这样的记录叫作**预期**。
twice.hint.1: |-
  只删除一个 Pod。
twice.hint.2: |-
  五秒之内，控制器什么也收不到。如果时钟暂停了，按 `space`。
twice.hint.3: |-
  按 `r` 重来，再按一次 `x`，每次停下时按 `Enter`。
without.task: |-
  事件仍然晚到五秒。先把预期关掉。
without.ask: |-
  再来一遍，但关掉预期，这只有模拟器才做得到。结果会怎样？
without.option.endless: |-
  它没完没了地创建 Pod。
without.option.endless.why: |-
  缓存虽慢，但终究会跟上。那时数出来就是太多，而不是太少。
without.option.stays: |-
  它建多了，多的一直留着。
without.option.stays.why: |-
  它确实建多了。但后来的一轮把它们和别的 Pod 一样数了进去。
without.option.trims: |-
  它建多了，然后删除多余的。
without.option.trims.why: |-
  循环连自己的错误也能修正。有了预期，就不必白白启动 Pod 再停掉。
without.goal.extra: |-
  按 `7` 关掉预期，再按 `x`，然后观察。
without.goal.trimmed: |-
  继续观察，直到缓存跟上。
without.rule.three: |-
  `shop` 想要三个 Pod。
without.pause.again: |-
  它又数到 2，这次没有什么拦着它。存储里现在有四个 Pod。这一轮对缓存的判断没错，对集群的判断却错了。
without.pause.again.point.1: |-
  比较
without.hint.1: |-
  ▶ 必须在 `replicaset` 上。再按 `7` 会重新打开预期。
without.hint.2: |-
  如果只创建了一个 Pod，说明预期还开着。
without.hint.3: |-
  按 `r` 重来，再按 `7`，然后按 `x`。
takeaway: |-
  控制器根据**缓存**行动，而缓存里可能连它自己刚写入的都没有。所以 ReplicaSet 控制器会记下自己请求过什么，一直等到看见为止。
