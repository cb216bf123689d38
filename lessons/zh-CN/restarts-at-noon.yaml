title: |-
  一到中午就重启
summary: |-
  一个应用每天最忙时都会重启，日志里却看不出问题。
ticket.task: |-
  > 每天中午，`$APP` 的所有 Pod 都会重启。日志里看不出问题，等我们去看时又一切正常。`cat load-test.txt` 可以看到我们上次的测试。你弄好之后，我们会重放中午的情况。
ticket.goal.steady: |-
  无论现在还是重放中午之后，`$APP` 的 Pod 都没有重启记录。
ticket.goal.whole: |-
  `$APP` 至少有三个 Pod，且全部就绪。
ticket.goal.limited: |-
  它仍然不能占用节点的全部资源。
ticket.hint.1: |-
  被杀死的程序来不及写日志。用 describe 查看一个 Pod，读它的 *Last State*。
ticket.hint.2: |-
  `OOMKilled` 表示它的内存用完了。比较它的限制和中午时一个副本的需要。
ticket.hint.3: |-
  每个 Pod 需 $PEAK。运行 `kubectl set resources deployment/$APP --requests=memory=1Gi --limits=memory=1Gi`。
takeaway: |-
  中午每个 Pod 需要 $PEAK，而限制是 $LIMIT。内核不加警告就杀死了它，所以证据在它的**上次状态**里，而不在日志里。多加 Pod 也没用，因为每个都要加载同样的菜单。要按峰值设置内存限制。
