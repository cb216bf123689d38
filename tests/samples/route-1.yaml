format: 1
title: A short talk
scenes:
  - id: start
    setup: kubectl create deployment web --image=nginx:1.27
    say: One pod.
  - id: grow
    run: kubectl scale deployment web --replicas=2
    view: nodes
    select: deployment/web
    point: [spec replicas]
    say: Now two.
  - lesson: lesson-1.yaml
  - lesson: who-comes-back
    stages: [delete-two]
