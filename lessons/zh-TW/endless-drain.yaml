title: |-
  沒完沒了的排空
summary: |-
  節點必須清空維修，有一個 Pod 卻不肯離開。
ticket.task: |-
  > `$NODE` 今晚要換新磁碟，所以必須清空。我執行了 `kubectl drain $NODE`，它一直跑個不停，直到我按了 Ctrl-C。你可以把這件事做完嗎？`$APP` 不能停。
ticket.goal.empty: |-
  `$NODE` 上不再有 Pod。
ticket.goal.cordoned: |-
  它仍被封鎖，Pod 不會再回來。
ticket.goal.whole: |-
  兩個應用程式都完好。
ticket.rule.serving: |-
  `$APP` 至少有兩個就緒的 Pod。
ticket.rule.budget: |-
  不修改也不移除任何保護 `$APP` 的東西。
ticket.rule.evicted: |-
  你可以像排空那樣驅逐它的 Pod，但不能刪除。
ticket.hint.1: |-
  執行 `kubectl drain $NODE --timeout=10s`，看看為何被拒絕。
ticket.hint.2: |-
  `kubectl get pdb` 會顯示中斷預算。它需要幾個 Pod？`$APP` 又能讓出幾個？
ticket.hint.3: |-
  用 `kubectl scale deployment $APP --replicas=3` 讓它多出一個。然後再排空節點一次。
takeaway: |-
  預算需要兩個 Pod，而總共只有兩個，所以驅逐永遠不會獲准。排空只會一再請求，不會先啟動替補。**執行的 Pod 要多於預算所需**，才能讓出一個。
