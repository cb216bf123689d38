title: |-
  迴圈的一輪
summary: |-
  當場看控制器怎麼補上一個 Pod，然後對它說個謊。
family.explain: |-
  Deployment 和它的 Pod 之間還有第三個物件：**ReplicaSet**。它是 Deployment 建立的。兩者各有自己的 spec、status 和控制器。
family.point.1: |-
  replicaset
who.task: |-
  這是**控制平面**：各個控制器圍繞著儲存所有物件的 **API 伺服器**。時鐘已暫停。
who.ask: |-
  你刪除一個 Pod。新的由誰來建立？它是怎麼知道的？
who.option.myth: |-
  Deployment 的控制器看到 status 降到 2。
who.option.myth.why: |-
  它從不建立 Pod。它的 status 的確降了，但那時新的 Pod 已經建立好了。
who.option.replicaset: |-
  ReplicaSet 的控制器清點 Pod，發現是 2 個。
who.option.replicaset.why: |-
  它直接清點 Pod，和 spec 比較，然後補上缺口。
who.option.kubelet: |-
  kubelet 發現自己少了一個 Pod。
who.option.kubelet.why: |-
  kubelet 停掉舊的 Pod，執行新的 Pod。它並不知道應該有幾個。
who.goal.delete: |-
  按 `x` 刪除一個 Pod。
who.goal.heal: |-
  按 `.` 走一步，或按 `space` 執行，直到三個都就緒。
who.pause.event: |-
  你的請求只送到 API 伺服器，不會送給別人。按三次 `.`，看它經過檢查、儲存，再以**事件** ● 的形式沿虛線送出。接著再按一次 `.`，看看誰來回應。
who.pause.event.point.1: |-
  API 伺服器
who.pause.pass: |-
  這就是一輪完整的**調諧**。有件事喚醒了控制器。它**觀察** Pod，和目標**比較**，再針對落差**行動**。然後就結束了：它不會等 Pod 啟動。
who.pause.pass.point.1: |-
  觀察
who.pause.queue: |-
  事件只是更新控制器的**快取**（它自己的一份物件複本），並把一個名稱放進它的**佇列**。每一輪取出一個名稱，然後讀快取。

  如果看不到快取，按 `Esc` 騰出空間，按 `t` 回來。
who.pause.queue.point.1: |-
  佇列 web
who.hint.1: |-
  三個 Pod 任選一個都可以。
who.hint.2: |-
  按 `x` 之後，要單步或執行才會有動靜。
who.hint.3: |-
  按 `x`，再按 `space`。
why.explain: |-
  這一切並沒有誰在指揮。每一輪都是被先前某一輪做的事喚醒的。

  按 `w` 問問**為什麼**會有最後這一步。沿著這一串往下讀，最底下就是你的那次刪除。按 `Esc` 關閉。
lie.task: |-
  `patch` 修改物件的一部分，`rs` 是 ReplicaSet 的縮寫。`Tab` 會幫你填入指令。
lie.point.1: |-
  replicas
lie.ask: |-
  這是那個 ReplicaSet。控制器透過另一個入口寫 status，叫做 **status 子資源**。你用它謊稱只有一個 Pod。會怎樣？
lie.option.two-more: |-
  它再建立兩個 Pod。
lie.option.two-more.why: |-
  如果它比較的是 spec 和 status，就會這樣。但它每次都重新清點 Pod。
lie.option.corrects: |-
  它更正 status，不建立 Pod。
lie.option.corrects.why: |-
  status 只是它自己寫的回報。它數到三個，就寫下三個。
lie.option.nothing: |-
  沒反應。status 一直是錯的。
lie.option.nothing.why: |-
  ReplicaSet 的任何變更都會喚醒它的控制器，這次也不例外。
lie.goal.lie: |-
  按 `:` 並執行 `kubectl patch rs $RS --subresource=status --patch-file=lie.yaml`
lie.goal.answer: |-
  按 `Esc` 關閉命令列，看看 status，再按 `.` 單步前進。
lie.hint.1: |-
  `--subresource=status` 就是控制器寫入時用的入口。
lie.hint.2: |-
  依序按 `:`、`Tab`、`Enter`。
lie.hint.3: |-
  時鐘已暫停。按 `Esc`，再按 `.` 或 `space`。
takeaway: |-
  控制器就像恆溫器。每一輪都**測量實際情況**，針對落差行動，然後結束。
