format: 1
title: How Kubernetes reconciles
scenes:
  - id: welcome
    setup: kubectl create deployment web --image=nginx:1.27 --replicas=3
    say: |
      You never tell Kubernetes what to do. You tell it **what you want**, and it keeps
      comparing that with **what there is**. Today we break things, and watch it answer.
  - id: taste
    run: kubectl delete $(kubectl get pods -o name | head -1) --wait=false
    point: [steps]
    say: |
      A pod is deleted, and another takes its place. Nobody asked for that. Before each
      experiment from here on, **predict** what will happen.
  - lesson: who-comes-back
  - lesson: crash-is-not-delete
  - lesson: one-reconcile
  - lesson: journey-of-an-apply
  - lesson: all-or-nothing
  - lesson: orphan-and-adopt
  - lesson: two-gardeners
  - lesson: rolling-update
  - lesson: stuck-is-not-undone
  - lesson: all-green-no-answers
  - id: close
    view: timeline
    say: |
      Every controller does the same three things: it **observes**, **compares** and **acts**.
      An event says only when to look. To go on by yourself, run `kubeloop learn`.
