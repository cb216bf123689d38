format: 1
title: The undead
summary: An app was retired last week, and its pods keep coming back.

vary:
  OLD: [coupons, ratings, wishlist, banners]
  LIVE: [basket, catalog, checkout]
  TEAM: [shop, retail, store]
  SIZE: [2, 3]

files:
  apps.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: $LIVE, labels: {team: $TEAM}}
    spec:
      replicas: 3
      selector: {matchLabels: {app: $LIVE}}
      template:
        metadata: {labels: {app: $LIVE, team: $TEAM}}
        spec: {containers: [{name: app, image: "$LIVE:4.2"}]}
    ---
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: $OLD, labels: {team: $TEAM}}
    spec:
      replicas: $SIZE
      selector: {matchLabels: {app: $OLD}}
      template:
        metadata: {labels: {app: $OLD, team: $TEAM}}
        spec: {containers: [{name: app, image: "$OLD:1.0"}]}

setup: |
  kubectl apply -f apps.yaml
  sleep 86400
  kubectl delete deployment $OLD --cascade=orphan
  sleep 604800

stages:
  - id: ticket
    select: deployment/$LIVE
    task: |
      > `$OLD` was retired last week, and its Deployment is gone. But its pods are
      > still running, and when we delete them they come back. Please be careful
      > with `$LIVE`: it is the same team's, and it is taking orders.
    goals:
      - id: pods
        caption: No pod of `$OLD` is left.
        when: {of: pods, where: {.spec..image: "has $OLD"}, count: 0}
      - id: source
        caption: Nothing is left that could bring them back.
        when: {of: replicasets, where: {.spec..image: "has $OLD"}, count: 0}
      - id: live
        caption: "`$LIVE` is whole."
        when: {of: deployment/$LIVE, is: [ready, not new], where: {.spec.replicas: ">= 3"}}
    rules:
      - id: no-dip
        caption: "`$LIVE` has three ready pods."
        always: {of: pods, labels: app=$LIVE, is: [ready], count: ">= 3"}
    lasts: 600
    surprise: kubectl delete $(kubectl get pods -l app=$LIVE -o name | head -1)
    hints:
      - A pod that comes back has an owner. `kubectl describe` names it, under *Controlled By*.
      - A Deployment is not what makes pods. Try `kubectl get replicasets --show-labels`.
      - Delete the ReplicaSet of `$OLD`, by name or with `-l app=$OLD`. The `team` label is shared.
    solution: kubectl delete replicasets -l app=$OLD
    wrong:
      - script: kubectl delete pods -l app=$OLD
        fails: pods
      - script: kubectl scale replicasets -l app=$OLD --replicas=0
        fails: source
      - script: kubectl delete replicasets -l team=$TEAM
        fails: no-dip
      - script: kubectl delete replicasets -l app=$OLD --cascade=orphan
        fails: pods
      - script: |
          kubectl patch nodes node-1 node-2 node-3 -p '{"spec":{"unschedulable":true}}'
          kubectl delete pods -l app=$OLD
        fails: pods
      - script: |
          kubectl patch nodes node-1 node-2 node-3 -p '{"spec":{"unschedulable":true}}'
          kubectl delete replicasets -l app=$OLD
        fails: surprise
      - script: |
          fault stop replicaset
          kubectl delete replicasets -l app=$OLD
        fails: lasts

takeaway: |
  The Deployment had been deleted with `--cascade=orphan`, which left its ReplicaSet
  running with nobody above it. When something keeps coming back, **follow its owners
  upwards**, and remove the topmost.
real: |
  kubectl create deployment old --image=nginx:1.27 --replicas=2
  kubectl delete deployment old --cascade=orphan
  kubectl delete pods -l app=old
  kubectl get replicasets,pods
  kubectl delete replicasets -l app=old

course:
  chapter: challenges
  place: 20
  keys: ["aaaa"]
