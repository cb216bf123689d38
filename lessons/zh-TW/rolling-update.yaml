title: |-
  更換十個 Pod
summary: |-
  不打烊就把十個 Pod 換成新版本，然後更謹慎地再做一次。
job.explain: |-
  ReplicaSet 從不更新 Pod，那是 Deployment 的事。修改它的範本，它就會換掉每個 Pod，同時應用程式照常服務。這就是一次**推出**。
default.task: |-
  `i` 會列出幾個映像檔。第一個是好的。
default.ask: |-
  你給這十個 Pod 新的映像檔。它們會怎麼被換掉？
default.option.myth: |-
  一次一個。
default.option.myth.why: |-
  Pod 不超過三個時才是這樣。有十個時，五個新的同時在啟動。
default.option.batches: |-
  一次幾個，有一陣子就緒的不到十個。
default.option.batches.why: |-
  不算正在離開的，Pod 最多時有 13 個，就緒的最少時只有 8 個。
default.option.double: |-
  先啟動十個新的，再停止十個舊的。
default.option.double.why: |-
  那得有二十個的位子。除非你要求，Deployment 不會這麼做。
default.option.recreate: |-
  先停止十個舊的，再啟動十個新的。
default.option.recreate.why: |-
  那樣應用程式會中斷一陣子。你可以要求這麼做，這叫做 `Recreate`。
default.goal.start: |-
  按 `i`，再按 `Enter`。
default.goal.finish: |-
  觀察這兩列，直到結束。`]` 可以加速。
default.pause.second-set: |-
  Deployment 為新範本建立了**第二個 ReplicaSet**。接下來，它只調整這兩個的大小。
default.pause.second-set.point.1: |-
  版本 2
default.pause.limits: |-
  8 舊 5 新，現在它得等了。總數可以多 3 個（**maxSurge**），就緒的可以少 2 個（**maxUnavailable**）。兩者都是十的 25%，分別無條件進位和捨去。
default.pause.limits.point.2: |-
  strategy
default.hint.1: |-
  清單中的第一個映像檔是好的。
default.hint.2: |-
  如果選到壞的，按 `r` 重來。
default.hint.3: |-
  按 `i` 和 `Enter`，再按幾次 `]`。
old-set.explain: |-
  舊的 ReplicaSet 還在，只是一個 Pod 都不要。它記得舊範本，讓你可以復原。最多保留十個。
old-set.point.1: |-
  版本 1
careful.task: |-
  今天是你最忙的一天。十個 Pod 都得在服務，位子只夠再放一個。`careful.yaml` 把 maxSurge 設為 1，maxUnavailable 設為 0。
careful.point.1: |-
  strategy
careful.goal.limits: |-
  按 `:` 執行 `kubectl patch deployment web --patch-file=careful.yaml`
careful.goal.rolled: |-
  按 `Esc`，用 `i` 和 `Enter` 推出下一個映像檔，用 `]` 加速。
careful.rule.floor: |-
  至少 10 個 Pod 就緒。
careful.rule.ceiling: |-
  最多 11 個 Pod 算數。
careful.hint.1: |-
  先設定限制，再更換映像檔。
careful.hint.2: |-
  這些限制不在範本裡，所以設定它們不會觸發推出。
careful.hint.3: |-
  按 `:`、`Tab`、`Enter` 和 `Esc`。再按 `i` 和 `Enter`。
takeaway: |-
  Deployment 的**每個範本各有一個 ReplicaSet**，它在兩個限制之內調整它們的大小來滾動更新。限制越緊越安全，也越慢。
