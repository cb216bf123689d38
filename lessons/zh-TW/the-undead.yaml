title: |-
  不死之身
summary: |-
  一個應用程式上週就退役了，它的 Pod 卻一直回來。
ticket.task: |-
  > `$OLD` 上週就退役了，它的 Deployment 也不在了。但它的 Pod 還在執行，刪掉又會回來。請小心 `$LIVE`：它屬於同一個團隊，而且正在接訂單。
ticket.goal.pods: |-
  `$OLD` 的 Pod 一個不剩。
ticket.goal.source: |-
  沒有留下任何能讓它們回來的東西。
ticket.goal.live: |-
  `$LIVE` 完好。
ticket.rule.no-dip: |-
  `$LIVE` 有三個就緒的 Pod。
ticket.hint.1: |-
  會回來的 Pod 一定有擁有者。`kubectl describe` 會寫在 *Controlled By* 那一欄。
ticket.hint.2: |-
  建立 Pod 的並不是 Deployment。試試 `kubectl get replicasets --show-labels`。
ticket.hint.3: |-
  用名稱或 `-l app=$OLD` 刪除 `$OLD` 的 ReplicaSet。`team` 標籤是共用的。
takeaway: |-
  刪除 Deployment 時用了 `--cascade=orphan`，於是它的 ReplicaSet 繼續執行，上面卻沒人管。有東西一直回來時，**沿著擁有者往上找**，刪掉最上層的那個。
