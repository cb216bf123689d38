title: |-
  兩位園丁
summary: |-
  一位聽消息做事，一位看現況做事。給他們都來點壞天氣。
meet.explain: |-
  每個花圃應有 30 株植物，每株是一個 Pod。每位園丁是一個為本課虛構的控制器。兩人收到同樣的回報，稱為**事件**。

  東邊的 east 記帳本，每回報損失一株，就補種一株。它依變化行動，是**邊緣觸發**的。西邊的 west 把回報當成清點花圃的訊號。它依現況行動，是**位準觸發**的。
slug.task: |-
  先從好天氣開始。蛞蝓在每個花圃各吃掉一株，兩邊的損失都有回報。
slug.goal.replanted: |-
  按 `1` 放出蛞蝓，看兩個花圃重新種滿。
slug.hint.1: |-
  在這個檢視中，數字鍵就是天氣，對兩個花圃一視同仁。
slug.hint.2: |-
  `x` 只從一個花圃拔掉一株。兩邊都得少一株。
slug.hint.3: |-
  按 `r` 重來，再按一次 `1`。
hail.task: |-
  這條線路就是**監看**。真正的監看中斷後，通常能接續而毫無遺漏，但不是每次都行。比較每位園丁*以為*的數量和花圃*現有*的數量。
hail.ask: |-
  冰雹在每個花圃各砸掉三株，還讓線路斷了十秒。這些回報永遠不會送達。之後哪個花圃會重新種滿？
hail.option.both: |-
  都會
hail.option.both.why: |-
  east 只為聽說的損失補種。它的帳本上還是 30，所以沒事可做。
hail.option.west: |-
  只有 west
hail.option.west.why: |-
  線路恢復後，west 重新**列出**花圃裡的植物，數了一遍。east 以為有 30，實際上只有 27，之後的回報也無法更正。
hail.option.neither: |-
  都不會。沒人收到通知。
hail.option.neither.why: |-
  west 也沒收到通知。但斷線之後它會重新**列出**花圃裡的植物，而空缺還在那裡，一看就知道。
hail.goal.lost: |-
  按 `2` 下冰雹。等線路恢復，或按 `>` 跳過。
hail.hint.1: |-
  ○ 是原本該有植物的空缺。
hail.hint.2: |-
  線路會斷十秒，這段期間不會補種。
hail.hint.3: |-
  按 `r` 重來，再按一次 `2`，然後等待。
echo.task: |-
  花圃下方的*偏差*表示它多了或少了幾株。
echo.ask: |-
  兩個花圃又滿了。各損失一株，而這次損失回報了兩次。誰最後會有 31 株？
echo.option.both: |-
  都會
echo.option.both.why: |-
  回報只是叫 west 去清點。數兩次，空缺也不會變大。
echo.option.east: |-
  只有 east
echo.option.east.why: |-
  east 聽說損失兩株，就種了兩株。west 數到 29，就種了一株。
echo.option.neither: |-
  都不會。
echo.option.neither.why: |-
  對 east 來說，每則回報都是補種的指令，第二則就是第二株。
echo.goal.doubled: |-
  按 `3` 送出重複回報，觀察偏差。
echo.hint.1: |-
  這個鍵讓事件重複，在每個花圃各刪除一株，再停止重複。
echo.hint.2: |-
  如果你用過其他天氣，帳本可能已經不準了。
echo.hint.3: |-
  按 `r` 重來，再按一次 `3`。
sleep.task: |-
  這三天需要一點時間。這段期間別用其他天氣。
sleep.ask: |-
  花圃又滿了。兩位園丁沉睡三天，就像控制器停機一樣，每個花圃都少了一半。他們醒來後會做什麼？
sleep.option.backlog: |-
  兩人都讀完累積的回報，然後補種。
sleep.option.backlog.why: |-
  什麼都沒累積。API 伺服器只保留幾分鐘的歷史，不會替不在的控制器留信箱。
sleep.option.west: |-
  west 補種，east 什麼都不做。
sleep.option.west.why: |-
  west 不需要歷史。三天後的第一次清點和平常沒兩樣。east 還在等消息。
sleep.option.nothing: |-
  兩人都不動，直到下一則回報送來。
sleep.option.nothing.why: |-
  east 是這樣。但 west 一啟動就列出花圃裡的植物，這個訊號就夠了。
sleep.goal.woken: |-
  按 `4`，等園丁醒來。
sleep.hint.1: |-
  這個鍵會停止兩位園丁、刪除每個花圃的一半、沉睡，再啟動他們。
sleep.hint.2: |-
  如果他們一直停著，按 `:` 並執行 `fault start gardeners`。
sleep.hint.3: |-
  按 `r` 重來，再按一次 `4`，然後等待。
drought.task: |-
  花圃最後一次種滿，每個事件都會送達。但乾旱時，植物會在原地枯萎。沒有東西被刪除，而 east 的規則只管刪除。
drought.goal.withered: |-
  按 `5` 引發乾旱，看誰會清掉 ✗ 並補種。
drought.hint.1: |-
  枯萎的植物是已失敗的 Pod。它還在那裡。
drought.hint.2: |-
  west 只問還有幾株活著，所以不必為每種死法各訂一條規則。
drought.hint.3: |-
  按 `r` 重來，再按一次 `5`。
takeaway: |-
  讓事件決定**何時去看**，讓現況決定**該做什麼**。Kubernetes 的控制器都設計得像 west，所以回報遺失、重複或錯過，損失的只是時間。
