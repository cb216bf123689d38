title: |-
  發布到一半
summary: |-
  一小時前開始的發布，既沒完成，也沒失敗。
ticket.task: |-
  > 我一小時前開始發布 `$APP` 的 `server:$NEW`，後來有事先離開了。這一版沒問題，我們今天就要用。你可以把它做完嗎？
ticket.goal.released: |-
  `$APP` 的四個 Pod 都執行 `server:$NEW` 且就緒。
ticket.goal.probed: |-
  它們仍有會詢問應用程式的就緒探針。
ticket.rule.serving: |-
  至少有三個 Pod 就緒。
ticket.hint.1: |-
  有兩個障礙。新 Pod 為什麼沒就緒？又為什麼一直沒有超過期限？
ticket.hint.2: |-
  比對新 Pod 的事件和日誌。再仔細讀 Deployment 的 spec。
ticket.hint.3: |-
  在 Deployment 上按 `e`。把探針的連接埠改成日誌裡的那個，並移除 `paused`。
takeaway: |-
  新版本換了連接埠，所以探針失敗，而且有人暫停了推出。暫停的 Deployment **不會超過期限**，所以沒有任何求救訊號。在探針跟著應用程式更新之前，它擋下發布是對的。
