title: |-
  循环的一轮
summary: |-
  当场看控制器怎样补上一个 Pod，然后对它撒个谎。
family.explain: |-
  Deployment 和它的 Pod 之间还有第三个对象：**ReplicaSet**。它是 Deployment 创建的。两者各有自己的 spec、status 和控制器。
family.point.1: |-
  replicaset
who.task: |-
  这是**控制平面**：各个控制器围绕着存储所有对象的 **API 服务器**。时钟已暂停。
who.ask: |-
  你删除一个 Pod。新的由谁来创建？它是怎么知道的？
who.option.myth: |-
  Deployment 的控制器看到 status 降到了 2。
who.option.myth.why: |-
  它从不创建 Pod。它的 status 确实降了，但那时新 Pod 已经创建好了。
who.option.replicaset: |-
  ReplicaSet 的控制器清点 Pod，发现是 2 个。
who.option.replicaset.why: |-
  它直接清点 Pod，与 spec 比较，然后补上缺口。
who.option.kubelet: |-
  kubelet 发现自己少了一个 Pod。
who.option.kubelet.why: |-
  kubelet 停掉了旧 Pod，运行了新 Pod。它并不知道应该有几个。
who.goal.delete: |-
  按 `x` 删除一个 Pod。
who.goal.heal: |-
  按 `.` 走一步，或按 `space` 运行，直到三个都就绪。
who.pause.event: |-
  你的请求只发给 API 服务器，不发给别人。按三次 `.`，看它被检查、存储，再作为**事件** ● 沿虚线发出去。然后再按一次 `.`，看看谁来响应。
who.pause.event.point.1: |-
  API 服务器
who.pause.pass: |-
  这就是一轮完整的**调谐**。有件事唤醒了控制器。它**观察** Pod，与目标**比较**，再针对差距**行动**。然后就结束了：它不会等 Pod 启动。
who.pause.pass.point.1: |-
  观察
who.pause.queue: |-
  事件只是更新控制器的**缓存**（它自己的一份对象拷贝），并把一个名字放进它的**队列**。每一轮取出一个名字，然后读缓存。

  如果看不到缓存，按 `Esc` 腾出空间，按 `t` 回来。
who.pause.queue.point.1: |-
  队列 web
who.hint.1: |-
  三个 Pod 中任选一个都行。
who.hint.2: |-
  按 `x` 之后，要单步或运行才会有动静。
who.hint.3: |-
  按 `x`，再按 `space`。
why.explain: |-
  这一切并没有谁在指挥。每一轮都是被之前某一轮做的事唤醒的。

  按 `w` 问问**为什么**会有最后这一步。顺着链条往下读，最底下就是你的那次删除。按 `Esc` 关闭。
lie.task: |-
  `patch` 修改对象的一部分，`rs` 是 ReplicaSet 的简写。`Tab` 会替你填入命令。
lie.point.1: |-
  replicas
lie.ask: |-
  这是那个 ReplicaSet。控制器通过单独的入口写 status，它叫 **status 子资源**。你用它谎称只有一个 Pod。会怎样？
lie.option.two-more: |-
  它再创建两个 Pod。
lie.option.two-more.why: |-
  如果它比较的是 spec 和 status，就会这样。但它每次都重新清点 Pod。
lie.option.corrects: |-
  它纠正 status，不创建 Pod。
lie.option.corrects.why: |-
  status 只是它自己写的报告。它数出三个，就写下三个。
lie.option.nothing: |-
  没反应。status 一直错着。
lie.option.nothing.why: |-
  ReplicaSet 的任何改动都会唤醒它的控制器，这次也不例外。
lie.goal.lie: |-
  按 `:` 并运行 `kubectl patch rs $RS --subresource=status --patch-file=lie.yaml`
lie.goal.answer: |-
  按 `Esc` 关闭命令行，看看 status，再按 `.` 单步前进。
lie.hint.1: |-
  `--subresource=status` 就是控制器写入时用的入口。
lie.hint.2: |-
  依次按 `:`、`Tab`、`Enter`。
lie.hint.3: |-
  时钟已暂停。按 `Esc`，再按 `.` 或 `space`。
takeaway: |-
  控制器就像恒温器。每一轮都**测量实际情况**，针对差距行动，然后结束。
