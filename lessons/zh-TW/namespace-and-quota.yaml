title: |-
  兩個團隊，一個叢集
summary: |-
  和另一個團隊共用叢集，看看是什麼把你們分開。
names.explain: |-
  兩個團隊各有一個名為 `web` 的 Deployment 和 Service。它們不會衝突，因為名稱只要在所屬的**命名空間**內不重複就好。你的是 `default`，他們的是 `shop`：按 `Tab` 查看，或在指令後加上 `-n shop`。
quota.explain: |-
  命名空間可以有一份預算，叫做 **ResourceQuota**。你的配額允許四個 Pod，目前有三個。`shop` 裡的兩個不算在內。
quota.point.1: |-
  pods
over.task: |-
  邊做邊數數看 Pod。
over.ask: |-
  你把自己的 `web` 擴充到六個。會怎麼樣？
over.option.myth: |-
  指令被拒絕，`web` 維持三個。
over.option.myth.why: |-
  配額算的是 Pod，而你的指令沒有建立 Pod。它只改了 Deployment 裡的一個數字。
over.option.pending: |-
  有六個 Pod，其中兩個是 `Pending`。
over.option.pending.why: |-
  `Pending` 的 Pod 已經存在，只是在等節點。超出配額的 Pod 在儲存之前就被拒絕了。
over.option.four: |-
  指令被接受，但只有四個 Pod。
over.option.four.why: |-
  ReplicaSet 控制器一再要求建立另外兩個，API 伺服器每次都拒絕。
over.goal.six: |-
  按 `:` 並執行 `kubectl scale deployment web --replicas=6`
over.hint.1: |-
  擴充 `default` 裡的 `web`，不要動配額。
over.hint.2: |-
  按三次 `+` 也可以。
over.hint.3: |-
  按 `:`、`Tab` 和 `Enter`。
evidence.ask: |-
  你的指令沒有回報錯誤。哪個物件的事件說明了問題出在哪裡？
evidence.option.pods: |-
  少掉的那兩個 Pod。
evidence.option.pods.why: |-
  它們從未被儲存，所以沒有東西可查。
evidence.option.deployment: |-
  Deployment。
evidence.option.deployment.why: |-
  它的事件只說擴充了 ReplicaSet。不過它的 status 裡有個線索：狀況 `ReplicaFailure`。
evidence.option.replicaset: |-
  ReplicaSet。
evidence.option.replicaset.why: |-
  被拒絕的正是它的控制器。`kubectl describe replicaset` 會顯示 `FailedCreate`，並指出是哪個配額。
raise.task: |-
  你獲准使用六個 Pod，那就調高配額吧。控制器每被拒絕一次，就會等得更久：如果沒動靜，按 `>` 跳到它的下一次嘗試。
raise.goal.raised: |-
  用 `kubectl patch quota budget -p '{"spec":{"hard":{"pods":"6"}}}'`
raise.goal.six: |-
  等待六個 Pod 就緒。按 `Esc`，再按 `>` 快轉。
raise.hint.1: |-
  不必再擴充一次。Deployment 仍然想要六個。
raise.hint.2: |-
  配額變更不會喚醒 ReplicaSet 控制器。喚醒它的是它自己的計時器。
raise.hint.3: |-
  按 `:`、`Tab`、`Enter` 和 `Esc`，再按 `>` 直到 Pod 出現。
call.ask: |-
  在你的 Pod 裡，名稱 `web` 指向你自己的 Service。另一個團隊的是 `web.shop`。他們沒給你任何授權。如果你的 Pod 去呼叫它，會怎麼樣？
call.option.myth: |-
  呼叫被擋下。命名空間是一道牆。
call.option.myth.why: |-
  命名空間劃分的是名稱和預算。所有 Pod 都在同一個網路上，可以互相呼叫。
call.option.unknown: |-
  在 `shop` 之外找不到這個名稱。
call.option.unknown.why: |-
  短名稱 `web` 會在呼叫端的命名空間裡查詢。`web.shop` 在叢集裡任何地方都能用。
call.option.answered: |-
  他們的一個 Pod 會回應。
call.option.answered.why: |-
  沒有任何阻礙，除非有人特地加上。
try.explain: |-
  這裡的 `curl` 會像你的 Pod 那樣發出呼叫。按 `:`，執行 `curl web`，再執行 `curl web.shop`。你的由 nginx 回應，他們的由 httpd 回應。要把你擋在外面，他們需要 **NetworkPolicy**，以及能落實它的網路。
takeaway: |-
  命名空間劃定**名稱**和**預算**的範圍，但不會隔開網路：那要靠 NetworkPolicy。Pod 配額拒絕的是 **Pod**，所以要到 ReplicaSet 上找原因。
