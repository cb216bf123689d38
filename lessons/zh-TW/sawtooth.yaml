title: |-
  鋸齒
summary: |-
  負載穩定，Pod 卻往上增加，掉到兩個，又再增加。
ticket.task: |-
  > `$APP` 的負載很穩定，Pod 卻往上增加，掉到 2 個，又再增加。我們從 Git 部署它，這一點不能變。你弄好之後，我們會加大負載，Pod 應該跟上。
ticket.goal.steady: |-
  `$APP` 維持在負載所需的規模。
ticket.goal.range: |-
  它的自動擴縮器仍可減到 2 個 Pod，加到 12 個。
ticket.goal.git: |-
  Git 仍負責部署和修復它，並維持 Synced。
ticket.hint.1: |-
  留意步驟。誰調高了 Deployment 的 `replicas`，誰又調低了它？
ticket.hint.2: |-
  兩個迴圈想在同一個欄位填不同的值。看看 `git show HEAD:deployment.yaml`。
ticket.hint.3: |-
  把數量交給自動擴縮器。用 `edit deployment.yaml` 拿掉 `replicas` 那一行，再執行 `git commit -am "Drop replicas"`。
takeaway: |-
  Git 說要 2 個，自動擴縮器說要更多，兩個迴圈互相推翻。**一個欄位只該有一個擁有者**。從 Git 拿掉 `replicas` 可行，不過那次套用會把它重設為 1，僅此一次。讓 Application `ignore` `/spec/replicas` 也可行，而且數量不會下滑。
