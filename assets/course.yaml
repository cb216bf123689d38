# The chapters of the menu, in order. Each lesson is the file of that name in lessons/.
- title: {en: Wanting and having, zh-CN: 想要与现有, zh-TW: 想要與現有}
  lessons: [who-comes-back, spec-and-status, crash-is-not-delete, one-reconcile, journey-of-an-apply]
- title: {en: Counting by label, zh-CN: 按标签计数, zh-TW: 依標籤計數}
  lessons:
    - selector-must-fit
    - all-or-nothing
    - four-operators
    - template-is-a-stamp
    - orphan-and-adopt
    - who-goes-first
    - graceful-exit
- title: {en: Present but not working, zh-CN: 存在却不工作, zh-TW: 存在卻不運作}
  lessons:
    - pending-still-counts
    - three-kinds-of-unready
    - no-probe-no-protection
    - limits-bite
    - node-goes-dark
- title: {en: Changing versions, zh-CN: 更换版本, zh-TW: 更換版本}
  lessons: [rolling-update, stuck-is-not-undone, undo-goes-forward, pause-holds-the-template]
- title: {en: Why the loop survives, zh-CN: 循环为何可靠, zh-TW: 迴圈為何可靠}
  lessons: [two-gardeners, look-again, stale-cache, name-uid-version, owners-and-cascades]
- title: {en: The neighbours, zh-CN: 左邻右舍, zh-TW: 左鄰右舍}
  lessons:
    - service-follows-labels
    - config-is-copied
    - namespace-and-quota
    - autoscaler-arithmetic
    - other-promises
- title: {en: A model of your own, zh-CN: 你自己的模型, zh-TW: 你自己的模型}
  lessons: [read-the-model, model-leaks, teach-a-new-kind, write-a-controller, git-outranks-you]
- title: {en: Challenges, zh-CN: 挑战, zh-TW: 挑戰}
  lessons:
    - all-green-no-answers
    - the-undead
    - half-a-release
    - release-with-no-pods
    - undo-did-not-help
    - restarts-at-noon
    - blind-autoscaler
    - sawtooth
    - endless-drain
    - corrected-but-stuck
    - namespace-in-limbo
- title: {en: Drills, zh-CN: 演练, zh-TW: 演練}
  lessons:
    - shop-drill
    - drain-drill
