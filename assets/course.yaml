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
  lessons: [three-kinds-of-unready]
- title: Changing versions
  lessons: [rolling-update, stuck-is-not-undone, undo-goes-forward, pause-holds-the-template]
- title: Challenges
  lessons: [the-undead, half-a-release]
