title: |-
  改对了，还是卡住
summary: |-
  数据库镜像名的笔误已经改正，有一个 Pod 却没察觉。
ticket.task: |-
  > 我升级 `$DB` 时打错了字，二十分钟前已改成 `datastore:$NEW`。可 `$DB-2` 还是拉取不到镜像。当心：数据库的三个成员必须有两个在线，而且没有备份。
ticket.goal.upgraded: |-
  三个成员都运行 `datastore:$NEW` 且就绪。
ticket.rule.quorum: |-
  至少有两个成员就绪。
ticket.rule.claims: |-
  每个成员都保住卷申领，从而保住数据。
ticket.rule.same-set: |-
  不删除 StatefulSet。
ticket.hint.1: |-
  `$DB-2` 想拉取的是哪个镜像？和 StatefulSet 模板里的比较一下。
ticket.hint.2: |-
  这个 StatefulSet 要等所有 Pod 就绪才会替换，而 `$DB-2` 永远不会就绪。如果这个 Pod 不见了，它会怎么做？
ticket.hint.3: |-
  运行 `kubectl delete pod $DB-2`。它的卷申领会保留，替补会按改正后的模板创建。
takeaway: |-
  默认情况下，StatefulSet 要等每个 Pod 都就绪才替换其中一个，哪怕它等的正是该替换的那个。所以上线出错后，要**先改正模板，再删除卡住的 Pod**。它的名字和卷申领会交给新 Pod。
