title: |-
  啟動不了的新版本
summary: |-
  推出一個不存在的映像檔，然後走開，十分鐘後再回來。
friday.explain: |-
  週五傍晚，你正要發布一個版本，但它的名稱打錯了。三個 Pod 正在服務你的客戶。
walk-away.task: |-
  這裡的時間就是 Kubernetes 的真實時間，所以不妨跳過一些。
walk-away.ask: |-
  新的映像檔無法下載。十分鐘多一點之後，你會看到什麼？
walk-away.option.myth: |-
  Deployment 已經放棄，自己復原了。
walk-away.option.myth.why: |-
  它發現了，也寫進了 status。但 spec 是你的，它從不更動。
walk-away.option.down: |-
  三個 Pod 全壞了，應用程式停擺。
walk-away.option.down.why: |-
  三個 Pod 時，maxUnavailable 算出來是 0。有新 Pod 就緒，舊 Pod 才能走，而新的始終沒就緒。
walk-away.option.stuck: |-
  三個舊 Pod 照常服務，一個新 Pod 還在嘗試。
walk-away.option.stuck.why: |-
  這些限制保住了應用程式。推出既沒完成，也沒復原，整個週末都會如此。
walk-away.goal.release: |-
  按 `i`，選擇以 `-missing` 結尾的映像檔，再按 `Enter`。
walk-away.goal.wait: |-
  反覆按 `>` 快轉，直到過了十分鐘。
walk-away.pause.deadline: |-
  十分鐘沒有進展，就到了**進度期限**。控制器回報期限已過。現在看看 spec 裡的映像檔。
walk-away.pause.deadline.point.1: |-
  Progressing
walk-away.pause.deadline.point.2: |-
  image
walk-away.hint.1: |-
  在映像檔清單中，按 `↓` 移到下一個。
walk-away.hint.2: |-
  時鐘在右上角。每按一次 `>`，就跳過一段等待。
walk-away.hint.3: |-
  kubelet 會嘗試下載好幾次，所以大約要按八次。
rescue.task: |-
  沒有人會來幫忙，只能靠你了。`u` 復原一次推出，`i` 另選一個映像檔。
rescue.goal.whole: |-
  `web` 有三個就緒的 Pod，且沒有出錯的 Pod。
rescue.rule.serving: |-
  三個 Pod 就緒。
rescue.hint.1: |-
  刪除壞掉的 Pod，只會再來一個一樣的。
rescue.hint.2: |-
  錯的是目標，所以要改目標。
rescue.hint.3: |-
  `u` 會復原這次推出。用 `i` 選個正常的映像檔也可以。
takeaway: |-
  迴圈追求**錯誤的目標**，和追求正確的一樣忠實。推出卡住了，Kubernetes 會回報，但復原要靠你或你的工具。
