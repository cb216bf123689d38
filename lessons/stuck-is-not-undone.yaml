format: 1
title: A release that cannot start
summary: Roll out an image that does not exist, walk away, and come back in ten minutes.

setup: |
  kubectl create deployment web --image=nginx:1.27 --replicas=3

stages:
  - id: friday
    point: [pods]
    explain: |
      It is Friday evening, and you are about to release a version with a typo in its
      name. Three pods are serving your customers.

  - id: walk-away
    predict:
      ask: The new image cannot be downloaded. What do you find a little over ten minutes later?
      options:
        - id: myth
          text: The Deployment has given up, and rolled itself back.
          why: It noticed, and said so in its status. But the spec is yours, and it never changes that.
          when: {of: deployment/web, where: {.spec..image: "nginx:1.27"}}
        - id: down
          text: All three pods are broken, and the app is down.
          why: With three pods, maxUnavailable comes to 0. An old pod may go only when a new one is ready, and none ever was.
          when: {of: pods, is: [ready], count: 0}
        - id: stuck
          text: The three old pods serve, and one new pod is still trying.
          right: true
          why: The limits kept the app up. The rollout is neither finished nor undone, and will stay so all weekend.
          when:
            all:
              - {of: pods, is: [ready, not new], count: 3}
              - {of: pods, is: [new, not ready], count: 1}
              - {of: deployment/web, where: {.spec..image: has missing}}
      settled: &late
        of: deployment/web
        where: {'.status.conditions[?(@.type=="Progressing")].reason': ProgressDeadlineExceeded}
    task: Time here is real Kubernetes time, so you will want to skip some of it.
    goals:
      - id: release
        caption: Press `i`, choose the image that ends in `-missing`, and press `Enter`.
        when: {once: {of: pods, shows: ErrImagePull | ImagePullBackOff}}
      - id: wait
        caption: Press `>` again and again to skip ahead, until ten minutes have passed.
        when: *late
    pauses:
      - id: deadline
        when: *late
        point: [status Progressing, spec image]
        say: |
          Ten minutes without progress is the **progress deadline**. The controller
          reports that it has passed. Now look at the image in the spec.
    hints:
      - In the list of images, `↓` moves to the next.
      - The clock is at the top right. Each `>` skips to the end of one wait.
      - The kubelet tries the download several times, so it takes about eight presses.
    solution: |
      kubectl set image deployment/web nginx=nginx:1.28-missing
      sleep 610
    wrong:
      - script: kubectl set image deployment/web nginx=nginx:1.28
        fails: release

  - id: rescue
    task: Nobody is coming, so it is up to you. `u` undoes a rollout, and `i` picks another image.
    goals:
      - id: whole
        caption: "`web` has three ready pods, and no pod that is failing."
        when:
          all:
            - {of: deployment/web, is: [ready], where: {.spec.replicas: 3}}
            - {of: pods, count: 3}
    rules:
      - id: serving
        caption: Three pods are ready.
        always: {of: pods, is: [ready], count: ">= 3"}
    hints:
      - Deleting the broken pod gets you another just like it.
      - The goal is what is wrong, so change the goal.
      - "`u` undoes the rollout. A good image from `i` would do as well."
    solution: kubectl rollout undo deployment/web
    wrong:
      - script: kubectl delete pods --field-selector=status.phase=Pending
        fails: whole
      - script: |
          kubectl delete deployment web
          kubectl create deployment web --image=nginx:1.27 --replicas=3
        fails: serving

takeaway: |
  A loop pursues a **bad goal** as faithfully as a good one. Kubernetes reports a stuck
  rollout, and leaves the undoing to you or your tools.
real: |
  kubectl create deployment web --image=nginx:1.27 --replicas=3
  kubectl rollout status deployment/web
  kubectl set image deployment/web nginx=nginx:no-such-tag
  kubectl rollout status deployment/web
  kubectl rollout undo deployment/web
  kubectl delete deployment web

course:
  chapter: changing-versions
  place: 20
  keys: ["i↓↓↓\n~~>~>~>~>~>~>~>~>", "u"]
