# Every field of format 1. It must pass `kubeloop lesson check` in every later release.
format: 1
title: A sample
summary: It uses every field.
nodes: 2
images:
  "app:2": {ports: [8080], size: 1000, startupSeconds: 2, logs: {up: [listening]}}
vary:
  APP: [web, shop]
files:
  patch.yaml: "spec: {minReadySeconds: 1}"

setup: |
  kubectl create deployment $APP --image=app:2 --replicas=2
  kubectl run solo --image=nginx

stages:
  - id: meet
    select: pod/solo
    point: [pods solo, spec]
    explain: Here is `$APP`.

  - id: scale
    paused: true
    predict:
      ask: Is a pod made?
      options:
        - id: yes
          text: Yes
          right: true
          why: One is missing.
          when: {did: create, of: pods, by: replicaset}
        - id: no
          text: No
          why: One is missing.
          when: {of: pods, is: [new], count: 0}
      settled: {did: create, of: pods}
    task: Ask for three.
    goals: # scale
      - {id: three, caption: Three., when: {of: pods, labels: app=$APP, is: [ready], count: 3}}
    rules:
      - {id: solo, caption: It stays., always: {of: pod/solo, namespace: default, is: [not terminating]}}
    pauses:
      - {id: pending, say: No node yet., point: [steps], when: {of: pods, shows: Pending}}
    lasts: 60
    surprise: kubectl delete $(kubectl get pods -l app=$APP -o name | head -1)
    hints: [One., Two., Three.]
    solution: |
      kubectl scale deployment $APP --replicas=3
    wrong:
      - script: kubectl scale deployment $APP --replicas=1
        fails: three

  - id: refuse
    fresh: true
    setup: kubectl patch deployment $APP --patch-file=patch.yaml
    predict:
      ask: In which order?
      pick: order
      options:
        - {id: refused, text: A refusal, why: First., when: {refused: already exists, of: pods}}
        - {id: stopped, text: A stop, why: Second., when: {once: {stopped: scheduler}}}
    task: Do both.
    inOrder: true
    goals:
      - {id: again, caption: Again., when: {any: [{refused: "", of: pods}, {did: remove, of: pods}]}}
      - {id: stop, caption: Stop., when: {stopped: any, for: 5}}
    hints: [One., Two., Three.]
    solution: kubectl run solo --image=nginx; fault stop scheduler

  - id: quiz
    predict:
      ask: Which hold?
      pick: several
      options:
        - {id: whole, text: Whole, right: true, why: It is., when: {of: deployment/$APP, is: [ready]}}
        - id: behind
          text: Behind
          why: It is not.
          when:
            not: {all: [{always: {of: deployments, where: {.metadata.generation: .status.observedGeneration}}}]}

takeaway: That is all.
real: kubectl get pods
