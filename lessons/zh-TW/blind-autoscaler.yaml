title: |-
  失明的自動擴縮器
summary: |-
  負載一直上升，也有自動擴縮器，Pod 的數量卻動也不動。
ticket.task: |-
  > `$APP` 的負載變成了三倍。它的自動擴縮器最多可以加到 12 個 Pod，我們卻還是只有 2 個。你弄好之後，我們會先製造新的尖峰，再來一段離峰，Pod 兩次都應該跟上。
ticket.goal.follows: |-
  自動擴縮器讓 `$APP` 維持負載所需的規模。
ticket.goal.range: |-
  它仍可減到 2 個 Pod，加到 12 個。
ticket.goal.sidecar: |-
  Pod 仍執行著原本執行的一切。
ticket.hint.1: |-
  `kubectl get hpa` 顯示自動擴縮器看到了什麼，`kubectl describe hpa` 說明原因。
ticket.hint.2: |-
  它的目標是 Pod **請求量**的百分比，而請求量是 Pod 中所有容器的總和。
ticket.hint.3: |-
  `$SIDECAR` 沒有請求 CPU。執行 `kubectl set resources deployment/$APP -c $SIDECAR --requests=cpu=50m`。
takeaway: |-
  自動擴縮器把 Pod 的用量除以請求量。`$SIDECAR` 沒有請求 CPU，算不出當除數的總和，所以它什麼都沒做。目標顯示 `<unknown>` 時，**用 describe 查看自動擴縮器**：它的 conditions 會說明缺了什麼。
