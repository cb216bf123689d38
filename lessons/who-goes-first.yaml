format: 1
title: Who goes first?
summary: Five pods, and room for fewer. Learn how a ReplicaSet chooses.

setup: |
  kubectl run elder --image=nginx:1.27 -l app=web --overrides='{"spec":{"nodeName":"node-1"}}'
  sleep 241200
  kubectl run adult --image=nginx:1.27 -l app=web --overrides='{"spec":{"nodeName":"node-2"}}'
  sleep 17400
  kubectl run stuck --image=nginx:1.27 -l app=web --overrides='{"spec":{"nodeSelector":{"disk":"fast"}}}'
  sleep 300
  kubectl apply -f - <<EOF
  apiVersion: v1
  kind: Pod
  metadata: {name: sick, labels: {app: web}}
  spec:
    nodeName: node-4
    containers: [{name: nginx, image: "nginx:1.27", readinessProbe: {tcpSocket: {port: 81}}}]
  EOF
  sleep 300
  kubectl run young --image=nginx:1.27 -l app=web --overrides='{"spec":{"nodeName":"node-3"}}'
  sleep 60
  kubectl apply -f - <<EOF
  apiVersion: apps/v1
  kind: ReplicaSet
  metadata: {name: web}
  spec:
    replicas: 5
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: {containers: [{name: nginx, image: "nginx:1.27"}]}
  EOF
nodes: 4

stages:
  - id: five
    point: [pods]
    explain: |
      This ReplicaSet has adopted five pods, and they are not equally well. One has
      found no node. One is running but is not **ready**: it fails its health check,
      so it would be sent no traffic.

  - id: order
    predict:
      ask: You scale down, one pod at a time. In what order are they deleted?
      pick: order
      options:
        - id: stuck
          text: "`stuck`, which has no node"
          why: It is doing nothing at all, so deleting it costs nothing.
          when: {did: delete, of: pod/stuck}
        - id: sick
          text: "`sick`, which runs but is not ready"
          why: It serves nobody, so it goes before any pod that does.
          when: {did: delete, of: pod/sick}
        - id: young
          text: "`young`, ready for a minute"
          why: Of the pods that are ready, it has proved itself least.
          when: {did: delete, of: pod/young}
        - id: adult
          text: "`adult`, ready for five hours"
          why: Hours beat a minute, and lose to days.
          when: {did: delete, of: pod/adult}
        - id: elder
          text: "`elder`, ready for three days"
          why: Many expect the oldest to go first. It has the best record, so it goes last.
          when: {did: delete, of: pod/elder}
    task: Each time, the steps say which pod was chosen, and why.
    goals:
      - id: none
        caption: Press `-` and read the steps. Repeat until no pod is left.
        when: {all: [{of: replicaset/web, where: {.spec.replicas: 0}}, {of: pods, count: 0}]}
    pauses:
      - id: stuck
        when: {did: delete, of: pod/stuck, by: replicaset}
        point: [steps delete]
        say: The controller ranks its pods, and says why this one lost.
      - id: sick
        when: {did: delete, of: pod/sick, by: replicaset}
        point: [steps delete]
        say: All that are left have a node, so the next test decides.
      - id: young
        when: {did: delete, of: pod/young, by: replicaset}
        point: [steps delete]
        say: The useless pods have gone. Only among pods that are equally useful does age come into it.
    hints:
      - "`-` asks for one pod fewer."
      - Let each pod go before you press it again.
      - It takes five presses in all.
    solution: |
      kubectl scale rs web --replicas=4; settle
      kubectl scale rs web --replicas=3; settle
      kubectl scale rs web --replicas=2; settle
      kubectl scale rs web --replicas=1; settle
      kubectl scale rs web --replicas=0
    wrong:
      - script: kubectl delete pods --all
        fails: none

  - id: cost
    fresh: true
    task: |
      Here are all five again. Suppose that `young` is in the middle of a long job,
      and must be the one that stays. You can say so with an **annotation**, a note
      on an object that no selector reads.
    goals:
      - id: cost
        caption: >-
          Press `:` and run
          `kubectl annotate pod young controller.kubernetes.io/pod-deletion-cost=100`
        when: {once: {of: pods, where: {.metadata.annotations: has pod-deletion-cost}}}
      - id: survivor
        caption: Close the prompt with `Esc`, and press `-` until just one pod is left.
        when: {all: [{of: pod/young}, {of: pods, count: 1}]}
    rules:
      - id: young
        caption: "`young` is not deleted."
        always: {of: pod/young, is: [active]}
    hints:
      - Set the cost first, and scale down afterwards.
      - A pod without the annotation costs 0, and cheaper pods go first.
      - Press `:`, `Tab`, `Enter` and `Esc`, and then `-` four times.
    solution: |
      kubectl annotate pod young controller.kubernetes.io/pod-deletion-cost=100
      kubectl scale rs web --replicas=1
    wrong:
      - script: kubectl scale rs web --replicas=1
        fails: young
      - script: |
          kubectl annotate pod young controller.kubernetes.io/pod-deletion-cost=-100
          kubectl scale rs web --replicas=1
        fails: young

takeaway: |
  Scaling down gives up the **least useful** pod first: one with no node, then one
  that is not ready. Next come deletion cost and crowded nodes. Age is a late
  tie-break, and the newer pod loses it.
real: |
  kubectl create deployment web --image=nginx:1.27 --replicas=1
  sleep 120; kubectl scale deployment web --replicas=2
  sleep 10; kubectl scale deployment web --replicas=1
  kubectl get pods
  kubectl delete deployment web

course:
  chapter: counting-by-label
  place: 60
  keys: ["-~-~-~-~-", "T----"]
