title: |-
  改對了，還是卡住
summary: |-
  資料庫映像檔名稱的錯字已經更正，有一個 Pod 卻沒發現。
ticket.task: |-
  > 我升級 `$DB` 時打錯了字，二十分鐘前已改成 `datastore:$NEW`。但 `$DB-2` 還是拉不到映像檔。小心：資料庫的三個成員必須有兩個在線上，而且沒有備份。
ticket.goal.upgraded: |-
  三個成員都執行 `datastore:$NEW` 且就緒。
ticket.rule.quorum: |-
  至少有兩個成員就緒。
ticket.rule.claims: |-
  每個成員都保住磁碟區宣告，也就保住資料。
ticket.rule.same-set: |-
  不刪除 StatefulSet。
ticket.hint.1: |-
  `$DB-2` 想拉取的是哪個映像檔？和 StatefulSet 範本裡的比較一下。
ticket.hint.2: |-
  這個 StatefulSet 要等所有 Pod 就緒才會替換，而 `$DB-2` 永遠不會就緒。如果這個 Pod 不見了，它會怎麼做？
ticket.hint.3: |-
  執行 `kubectl delete pod $DB-2`。它的磁碟區宣告會保留，替補會依更正後的範本建立。
takeaway: |-
  StatefulSet 預設要等每個 Pod 都就緒才替換其中一個，即使它等的正是該替換的那個。所以推出失敗後，要**先更正範本，再刪除卡住的 Pod**。它的名稱和磁碟區宣告會交給新 Pod。
