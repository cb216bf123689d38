format: 1
title: Which one, and which edit?
summary: Make a pod again under its old name, and try to save a copy that has gone stale.

setup: |
  kubectl create deployment web --image=nginx:1.27 --replicas=3
  kubectl run solo --image=nginx:1.27
  settle
  FIRST=$(kubectl get pod solo -o jsonpath='{.metadata.uid}')
  VERSION=$(kubectl get pod solo -o jsonpath='{.metadata.resourceVersion}')

stages:
  - id: marks
    select: pod/solo
    explain: |
      Every object has three marks in its `metadata`. You choose the first, and the API
      server fills in the others. These are the marks of the bare pod `solo`:

      - **name**: `solo`
      - **uid**: `$FIRST`
      - **resourceVersion**: `$VERSION`

  - id: relabel
    select: pod/solo
    predict:
      ask: You give `solo` one more label. Which of its marks change?
      options:
        - id: none
          text: None. They change only with the spec.
          why: That is the rule for `generation`. The resourceVersion changes with any edit that is stored.
          when: {of: pod/solo, where: {.metadata.resourceVersion: $VERSION}}
        - id: version
          text: Only the resourceVersion.
          right: true
          why: It is the same pod, so the uid is the same. Any stored change, even to the status, gets a new resourceVersion.
          when: {of: pod/solo, is: [not new], where: {.metadata.resourceVersion: "!= $VERSION"}}
        - id: both
          text: The resourceVersion and the uid.
          why: The uid is no fingerprint of the contents. It is given once, at creation, and never changes.
          when: {of: pod/solo, is: [new]}
    task: "`y` shows the pod as YAML. Look at its marks before and after."
    goals:
      - id: label
        caption: Press `:` and run `kubectl label pod solo colour=blue`
        when: {of: pod/solo, is: [not new], labels: colour}
    hints:
      - The marks are near the top of the YAML, under `metadata`.
      - At an empty prompt, `Tab` types the command of the next goal.
      - Press `:`, `Tab` and `Enter`.
    solution: kubectl label pod solo colour=blue
    wrong:
      - script: kubectl delete pod solo; kubectl run solo --image=nginx:1.27 -l colour=blue
        fails: label

  - id: twice
    select: pod/solo
    predict:
      ask: You create a second pod, with another image, and call it `solo` too. What happens?
      options:
        - id: two
          text: There are two called `solo`, told apart by their uids.
          why: The name is the address at which an object is stored, and an address holds only one.
          when: {of: pod/solo, count: 2}
        - id: overwrites
          text: The new one takes the place of the old.
          why: A request to create never overwrites anything.
          when: {of: pod/solo, where: {.spec..image: has redis}}
        - id: refused
          text: It is refused.
          right: true
          why: The answer is `AlreadyExists`. Within one kind and one namespace, a name has one holder at a time.
          when: &taken {refused: already exists, of: pod/solo}
    task: Try it, and read the answer.
    goals:
      - id: again
        caption: Press `:` and run `kubectl run solo --image=redis`
        when: *taken
    hints:
      - Leave the first `solo` where it is.
      - The word after `run` is the new pod's name.
      - Press `:`, `Tab` and `Enter`.
    solution: kubectl run solo --image=redis
    wrong:
      - script: kubectl run duo --image=redis
        fails: again

  - id: reborn
    select: pod/solo
    predict:
      ask: |
        You delete `solo`, and run the very command that first made it. The name and the
        image are the same. Is it the same pod?
      options:
        - id: same
          text: Yes. It gets its old uid back.
          why: A uid is not worked out from the name. It is made anew at each creation, and never used again.
          when: {of: pod/solo, where: {.metadata.uid: $FIRST}}
        - id: other
          text: No. It has a new uid.
          right: true
          why: The name was free again, and a new object took it. Nothing carried over, not even your label.
          when: {of: pod/solo, labels: "!colour", where: {.metadata.uid: "!= $FIRST"}}
        - id: refused
          text: It is refused, since the name has been used.
          why: A name is taken only for as long as its holder exists.
          when: {of: pod/solo, count: 0}
    task: Wait until the old pod has gone, and then make it again.
    inOrder: true
    goals:
      - id: gone
        caption: Press `x` to delete `solo`, and wait until it has gone.
        when: {did: remove, of: pod/solo}
      - id: back
        caption: Press `:` and run `kubectl run solo --image=nginx:1.27`
        when: {of: pod/solo, is: [new, ready]}
    hints:
      - "`x` deletes the selected pod. So does `kubectl delete pod solo`."
      - A pod that is Terminating still holds its name.
      - Once it has gone, press `:`, `Tab` and `Enter`.
    solution: |
      kubectl delete pod solo
      kubectl run solo --image=nginx:1.27
    wrong:
      - script: fault crash solo
        fails: gone
      - script: kubectl delete pod solo
        fails: back

  - id: two-uids
    setup: SECOND=$(kubectl get pod solo -o jsonpath='{.metadata.uid}')
    select: pod/solo
    explain: |
      One name has now been held by two pods:

      - before: `$FIRST`
      - after: `$SECOND`

      That is why a pod refers to its owner by uid as well as by name. A namesake is not
      mistaken for the original.

  - id: stale
    setup: kubectl set image deployment/web nginx=nginx:1.28 --dry-run=client -o yaml > web.yaml
    select: deployment/web
    point: [spec replicas]
    predict:
      ask: |
        `web.yaml` is a full copy of `web`, marks and all, with the image changed to 1.28. You
        scale `web` to 4, and then send the copy back with `replace`. What do you get?
      options:
        - id: last
          text: Three pods of 1.28. The last write wins.
          why: That would silently undo the scaling. It is what happens if the file has no resourceVersion.
          when: {of: deployment/web, where: {.spec.replicas: 3, .spec..image: "nginx:1.28"}}
        - id: merged
          text: Four pods of 1.28. The two changes are merged.
          why: "`replace` sends the whole object. The server cannot tell which parts you meant to change."
          when: {of: deployment/web, where: {.spec.replicas: 4, .spec..image: "nginx:1.28"}}
        - id: conflict
          text: Four pods of 1.27. The copy is refused.
          right: true
          why: The answer is `Conflict`. The copy's resourceVersion was no longer that of the stored object.
          when:
            all:
              - &conflict {refused: has been modified, of: deployment/web, by: you}
              - {of: deployment/web, where: {.spec.replicas: 4, .spec..image: "nginx:1.27"}}
    task: Play both parts. First be the colleague who scales, and then send your copy.
    inOrder: true
    goals:
      - id: scale
        caption: Press `+` once, to scale `web` to 4.
        when: {of: deployment/web, where: {.spec.replicas: 4}}
      - id: replace
        caption: Press `:`, run `kubectl replace -f web.yaml`, and wait for calm.
        # Its status must have settled too, or the next copy would go stale at once.
        when: {all: [*conflict, {of: deployment/web, is: [ready]}]}
    hints:
      - "`grep resourceVersion web.yaml` shows which edit of `web` was copied."
      - Scale first. If you sent the copy first, press `r` to start again.
      - Press `+`, then `:`, `Tab` and `Enter`.
    solution: |
      kubectl scale deployment web --replicas=4
      kubectl replace -f web.yaml
    wrong:
      - script: kubectl replace -f web.yaml; kubectl scale deployment web --replicas=4
        fails: replace

  - id: read
    select: deployment/web
    explain: |
      Sending it again will not help. Controllers meet conflicts often. Their answer is to
      **read afresh**, decide again, and write. Press `:` and take a new copy:

      `kubectl get deployment web -o yaml > web.yaml`

  - id: afresh
    select: deployment/web
    task: |
      In the new copy, scroll down to the image, change it to `nginx:1.28`, and send it. If you
      get another `Conflict`, first run `kubectl get deployment web -o yaml > web.yaml`
    goals:
      - id: image
        caption: Press `:` and run `edit web.yaml`, then `kubectl replace -f web.yaml`
        when: {of: deployment/web, where: {.spec..image: "nginx:1.28"}}
    rules:
      - id: kept
        caption: Your colleague's four replicas are kept.
        always: {of: deployment/web, is: [not new], where: {.spec.replicas: ">= 4"}}
    hints:
      - A fresh copy has the latest resourceVersion, and `replicas` is 4 in it.
      - The image is under `containers`. Save, close the editor, and run `kubectl replace -f web.yaml`.
      - Or send only the change, with `kubectl set image deployment/web nginx=nginx:1.28`.
    solution: |
      kubectl set image deployment/web nginx=nginx:1.28 --dry-run=client -o yaml > web.yaml
      kubectl replace -f web.yaml
    wrong:
      - script: kubectl replace -f web.yaml
        fails: image
      - script: grep -v resourceVersion web.yaml | kubectl replace -f -
        fails: kept

takeaway: |
  A name can be used again. The **uid** says which object, and the **resourceVersion**
  says which edit of it. After a `Conflict`, read afresh and make your change again.
real: |
  kubectl create deployment web --image=nginx:1.27 --replicas=3
  kubectl get deployment web -o yaml > web.yaml
  kubectl scale deployment web --replicas=4
  kubectl replace -f web.yaml
  kubectl delete deployment web

course:
  chapter: why-the-loop-survives
  place: 40
  keys:
    - "T"
    - "T"
    - "x~T"
    - "+T"
    - ":get deployment web -o yaml > web.yaml\n\t\n↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓↓⇥⌫8␓␛"
