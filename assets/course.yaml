# The chapters of the menu, in order. Each lesson is the file of that name in lessons/.
- title: Wanting and having
  lessons: [who-comes-back, spec-and-status, crash-is-not-delete, one-reconcile, journey-of-an-apply]
- title: Counting by label
  lessons:
    - selector-must-fit
    - all-or-nothing
    - four-operators
    - template-is-a-stamp
    - orphan-and-adopt
    - who-goes-first
    - graceful-exit
- title: Present but not working
  lessons:
    - pending-still-counts
    - three-kinds-of-unready
    - no-probe-no-protection
    - limits-bite
    - node-goes-dark
- title: Changing versions
  lessons: [rolling-update, stuck-is-not-undone, undo-goes-forward, pause-holds-the-template]
- title: Why the loop survives
  lessons: [two-gardeners, look-again, stale-cache, name-uid-version, owners-and-cascades]
- title: The neighbours
  lessons:
    - service-follows-labels
    - config-is-copied
    - namespace-and-quota
    - autoscaler-arithmetic
    - other-promises
- title: A model of your own
  lessons: [read-the-model, model-leaks, teach-a-new-kind, write-a-controller, git-outranks-you]
- title: Challenges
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
