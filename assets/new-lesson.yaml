# Play this with `kubeloop learn FILE`, which reloads it whenever you save.
# Prove it with `kubeloop lesson check FILE`. docs/writing-lessons.md has every field.
format: 1
title: One pod down
summary: Delete a pod, and see what notices.

setup: |
  kubectl create deployment web --image=nginx:1.27 --replicas=2

stages:
  - id: meet
    point: [spec replicas]
    explain: |
      The Deployment `web` asks for two pods, and it has them.

  - id: delete-one
    predict:
      ask: You delete one of the two. How many are ready a minute later?
      options:
        - id: one
          text: One.
          why: That would be so if nothing were counting.
          when: {of: pods, is: [ready], count: 1}
        - id: two
          text: Two.
          right: true
          why: The ReplicaSet controller counts one too few, and makes another.
          when: {of: pods, is: [ready], count: 2}
    task: Try it.
    goals:
      - id: replaced
        caption: Press `x` to delete a pod, and wait until a new one is ready.
        when:
          all:
            - {did: delete, of: pods, by: you}
            - {of: pods, is: [ready, new]}
    hints:
      - The pod with the thick border is the selected one.
      - The bottom line lists the keys.
      - Press `x`.
    solution: |
      kubectl delete $(kubectl get pods -o name | head -1)
    wrong:
      - script: kubectl scale deployment web --replicas=3
        fails: replaced

takeaway: A declared goal keeps being enforced.
real: |
  kubectl create deployment web --image=nginx:1.27 --replicas=2
  kubectl delete $(kubectl get pods -l app=web -o name | head -1)
  kubectl get pods
