title: |-
  誰先走？
summary: |-
  五個 Pod，名額卻不夠。看看 ReplicaSet 怎麼取捨。
five.explain: |-
  這個 ReplicaSet 收養了五個 Pod，它們的狀況各不相同。一個還沒找到節點。一個正在執行，卻沒有**就緒**：它沒通過健康檢查，所以不會收到流量。
order.task: |-
  每一次，步驟都會說明選了哪個 Pod，以及原因。
order.ask: |-
  你要縮減副本，一次一個 Pod。它們會依什麼順序被刪除？
order.option.stuck: |-
  `stuck`，沒有節點
order.option.stuck.why: |-
  它什麼都沒做，刪除它毫無損失。
order.option.sick: |-
  `sick`，執行中但未就緒
order.option.sick.why: |-
  它沒有服務任何人，所以比有在服務的 Pod 先走。
order.option.young: |-
  `young`，已就緒一分鐘
order.option.young.why: |-
  在就緒的 Pod 中，它受過的考驗最少。
order.option.adult: |-
  `adult`，已就緒五小時
order.option.adult.why: |-
  幾小時勝過一分鐘，但比不上幾天。
order.option.elder: |-
  `elder`，已就緒三天
order.option.elder.why: |-
  很多人以為最老的先走。其實它的紀錄最好，所以最後才走。
order.goal.none: |-
  按 `-` 並閱讀步驟。重複到一個 Pod 都不剩。
order.pause.stuck: |-
  控制器替 Pod 排了名次，並說明這一個為何落選。
order.pause.stuck.point.1: |-
  刪除
order.pause.sick: |-
  剩下的都有節點，所以由下一項標準決定。
order.pause.sick.point.1: |-
  刪除
order.pause.young: |-
  沒用的 Pod 都走了。只有同樣有用的 Pod 之間，才會比較新舊。
order.pause.young.point.1: |-
  刪除
order.hint.1: |-
  `-` 表示少要一個 Pod。
order.hint.2: |-
  等每個 Pod 走了再按下一次。
order.hint.3: |-
  總共要按五次。
cost.task: |-
  五個又都回來了。假設 `young` 正在做一項很耗時的工作，一定要留下它。你可以用**註解**來說明。註解是物件上的一則備註，選擇器不會讀它。
cost.goal.cost: |-
  按 `:` 執行 `kubectl annotate pod young controller.kubernetes.io/pod-deletion-cost=100`
cost.goal.survivor: |-
  用 `Esc` 關閉命令列，按 `-` 直到只剩一個 Pod。
cost.rule.young: |-
  `young` 不被刪除。
cost.hint.1: |-
  先設定成本，再縮減副本。
cost.hint.2: |-
  沒有這則註解的 Pod 成本是 0，成本低的先走。
cost.hint.3: |-
  按 `:`、`Tab`、`Enter` 和 `Esc`，再按四次 `-`。
takeaway: |-
  縮減時會先放棄**最沒用**的 Pod：先是沒有節點的，再來是未就緒的。接著看刪除成本和節點是否擁擠。新舊是很後面才比的標準，較新的 Pod 先走。
