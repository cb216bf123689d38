title: |-
  舊消息
summary: |-
  讓控制器晚一點聽到消息，看它會不會把一個空缺補兩次。
cache.explain: |-
  控制器並不是每次清點都去問 API 伺服器。它讀的是自己的**快取**：一份複本，靠虛線上傳來的事件持續更新。這裡的快取中有 ReplicaSet `shop` 和三個 Pod。

  如果看不到快取，按 `Esc` 騰出空間，按 `t` 返回。
cache.point.1: |-
  ▶ replicaset
slow.task: |-
  快取總是慢一點。在忙碌的叢集上，可能慢上好幾秒。
slow.goal.delay: |-
  按 `4`，讓事件晚 5 秒抵達 ReplicaSet 控制器。
slow.hint.1: |-
  數字鍵作用於標有 ▶ 的控制器，方向鍵可以移動這個標記。
slow.hint.2: |-
  控制平面的下緣寫著每個數字鍵的作用。
slow.hint.3: |-
  或按 `:` 並執行 `fault delay replicaset 5`。
twice.task: |-
  沒有寫入的一輪會在步驟裡收合起來。這一次，其中有一輪值得一讀。
twice.ask: |-
  你刪除一個 Pod，控制器建立了新的。有五秒鐘，它的快取裡沒有這個 Pod。如果這時被喚醒，它又會數到 2。然後呢？
twice.option.another: |-
  它再建一個 Pod。
twice.option.another.why: |-
  光靠清點的確會這樣。但它已經記下有一個 Pod 在路上。
twice.option.holds: |-
  它不再建立。
twice.option.holds.why: |-
  它記下了一次建立，在快取裡看到之前不會再行動。
twice.option.refused: |-
  它會試，但 API 伺服器拒絕第四個 Pod。
twice.option.refused.why: |-
  API 伺服器不數副本。每個新 Pod 都有新名稱，所以會被存下來。
twice.goal.delete: |-
  按 `x` 刪除一個 Pod。
twice.goal.heal: |-
  觀察步驟，直到快取跟上。按 `>` 跳過等待。
twice.pause.behind: |-
  Pod 已從儲存區消失，但這則消息 ● 還在線路上。快取**過時**了：它顯示有三個 Pod，控制器甚至還沒被喚醒。
twice.pause.behind.point.1: |-
  ●
twice.pause.first: |-
  第一個事件到了，這一輪建立了一個 Pod。它直接進入儲存區，但要等五秒後，才會以事件的形式抵達快取。
twice.pause.first.point.1: |-
  建立
twice.pause.waits: |-
  又有舊消息喚醒它，它又數到 2。但它記下了自己要求過什麼，而且還沒看到，所以先不動。這樣的紀錄稱為**預期**。
twice.hint.1: |-
  只刪除一個 Pod。
twice.hint.2: |-
  五秒之內，控制器什麼都收不到。如果時鐘暫停了，按 `space`。
twice.hint.3: |-
  按 `r` 重來，再按一次 `x`，每次停下時按 `Enter`。
without.task: |-
  事件仍然晚五秒才到。先把預期關掉。
without.ask: |-
  再來一次，但關掉預期，這只有模擬器才做得到。結果會怎麼樣？
without.option.endless: |-
  它沒完沒了地建立 Pod。
without.option.endless.why: |-
  快取雖然慢，但終究會跟上。那時數出來就是太多，而不是太少。
without.option.stays: |-
  它建太多，多的一直留著。
without.option.stays.why: |-
  它的確建太多了。但後來的一輪把它們和其他 Pod 一樣算了進去。
without.option.trims: |-
  它建太多，然後刪除多餘的。
without.option.trims.why: |-
  迴圈連自己的錯誤也能修正。有了預期，就不必白白啟動 Pod 再停掉。
without.goal.extra: |-
  按 `7` 關掉預期，再按 `x`，然後觀察。
without.goal.trimmed: |-
  繼續觀察，直到快取跟上。
without.rule.three: |-
  `shop` 想要三個 Pod。
without.pause.again: |-
  它又數到 2，這次沒有東西擋著它。儲存區裡現在有四個 Pod。這一輪對快取的判斷沒錯，對叢集的判斷卻錯了。
without.pause.again.point.1: |-
  比較
without.hint.1: |-
  ▶ 必須在 `replicaset` 上。再按 `7` 會重新開啟預期。
without.hint.2: |-
  如果只建立了一個 Pod，表示預期還開著。
without.hint.3: |-
  按 `r` 重來，再按 `7`，然後按 `x`。
takeaway: |-
  控制器依據**快取**行動，而快取裡可能連它自己剛寫入的都沒有。所以 ReplicaSet 控制器會記下自己要求過什麼，一直等到看見為止。
