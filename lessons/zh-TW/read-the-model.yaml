title: |-
  讀懂模型
summary: |-
  依領域驅動設計的角色替商店的物件分類，再檢驗分得對不對。
words.explain: |-
  這是一家商店：一個 Deployment 和它的 Pod、一個 Service，還有存放價格的 ConfigMap。

  **領域驅動設計**是用軟體為業務建立模型的一種方法。它替各部分扮演的角色取了名字，能幫你讀懂從沒見過的種類。
entity.ask: |-
  **實體**有身分，再怎麼改，身分也不變。**值物件**只有內容。哪些是實體？`kubectl get` 可以單獨取得一個實體。
entity.option.pod: |-
  Pod。
entity.option.pod.why: |-
  改它的標籤或重新啟動它的程式，uid 都表示它還是同一個 Pod。
entity.option.container: |-
  寫在 Pod 的 spec 裡的容器。
entity.option.container.why: |-
  `kubectl get containers` 找不到這個種類。它沒有 uid，只能透過所在的 Pod 存取。
entity.option.replicaset: |-
  ReplicaSet。
entity.option.replicaset.why: |-
  不管怎麼擴縮，Pod 怎麼來來去去，它的 uid 都不變。
entity.option.template: |-
  Deployment 的 Pod 範本。
entity.option.template.why: |-
  它是值物件。兩個相等的範本就是同一個，復原正是靠這一點找到舊的 ReplicaSet。
specification.ask: |-
  Service 如何指出哪些 Pod 屬於商店？
specification.option.owns: |-
  它擁有它們。
specification.option.owns.why: |-
  它們的擁有者是 ReplicaSet。Service 不擁有任何 Pod。
specification.option.rule: |-
  它有個條件，任何 Pod 都可能符合。
specification.option.rule.why: |-
  這個條件就是它的選擇器。判斷物件是否合格的規則叫做**規格**，這就是 Service 的角色。
specification.option.names: |-
  它指名了 Deployment。
specification.option.names.why: |-
  兩者同名只是習慣。Service 裡沒有任何地方提到 Deployment。
context.ask: |-
  在一個**脈絡**裡，一個名稱只指一樣東西。這裡有兩個 Service 都叫 `shop`。靠什麼區分它們？試試 `kubectl get services -A`
context.option.node: |-
  它們在不同的節點上。
context.option.node.why: |-
  Service 不在任何節點上。只有 Pod 會分到節點。
context.option.labels: |-
  它們的標籤不同。
context.option.labels.why: |-
  兩者的標籤都是 `app=shop`。標籤不是物件名稱的一部分。
context.option.namespace: |-
  它們在不同的命名空間裡。
context.option.namespace.why: |-
  命名空間就是脈絡。在 `default` 裡，`shop` 指一個 Service，在 `staging` 裡指另一個。
map.explain: |-
  圖上有三種關係：**擁有**、**選擇**和**掛載**。**聚合**是一組物件，要透過**聚合根**整體修改。這裡的聚合根是 Deployment。
map.point.1: |-
  擁有
root.task: |-
  試試聚合的邊界在哪裡。
root.ask: |-
  你刪除聚合根。哪些會跟著消失？
root.option.owned: |-
  ReplicaSet 和 Pod。
root.option.owned.why: |-
  它們是被擁有的，所以在聚合之內。垃圾回收器順著這些關係找到了它們。
root.option.service: |-
  Service。
root.option.service.why: |-
  它只是選擇這些 Pod。它還在，只是請求沒地方可送。
root.option.config: |-
  ConfigMap。
root.option.config.why: |-
  Pod 只是依名稱掛載了它。被使用不等於被擁有。
root.goal.deleted: |-
  按 `:` 並執行 `kubectl delete deployment shop`
root.rule.only-root: |-
  你不親手刪除 Service 或 ConfigMap。
root.hint.1: |-
  聚合根擁有別的物件，自己卻沒有擁有者。
root.hint.2: |-
  刪除它底下的任何東西，都會被重新建立。
root.hint.3: |-
  按 `:`、`Tab` 和 `Enter`。
loops.task: |-
  最後幾個角色不在圖上。有變化時它們才會現身。
loops.ask: |-
  **領域服務**負責不屬於任何單一物件的工作，例如替 Pod 配對節點。你把商店恢復回來。這件事由誰來做？
loops.option.scheduler: |-
  排程器。
loops.option.scheduler.why: |-
  它為一個 Pod 衡量所有節點，自己不儲存任何東西。每個控制器也都是這樣的服務。
loops.option.api: |-
  API 伺服器，在儲存每個 Pod 時。
loops.option.api.why: |-
  它存下 Pod 時還沒有節點。它是**儲存庫**，用來存放和查詢物件。
loops.option.service: |-
  Service `shop`。
loops.option.service.why: |-
  只是用詞相同。Service 是儲存起來的物件，自己不做任何事。
loops.goal.back: |-
  按 `:` 並執行 `kubectl apply -f shop.yaml`
loops.pause.event: |-
  API 伺服器，也就是**儲存庫**，存下了你的 Deployment 並通知了監看者。這則消息就是**領域事件**。它喚醒了這個控制器。
loops.hint.1: |-
  Service 和 ConfigMap 都還在，只缺聚合根。
loops.hint.2: |-
  用 `cat shop.yaml` 查看。
loops.hint.3: |-
  按 `:`、`Tab`、`Enter` 和 `Esc`。
takeaway: |-
  對任何種類都問三件事：靠什麼**識別**它？誰**擁有**它？哪個**迴圈**為它服務？被擁有的跟著聚合根消失，被選擇或掛載的會留下。
