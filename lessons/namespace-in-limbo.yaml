format: 1
title: A namespace in limbo
summary: A namespace was deleted an hour ago, and it is still Terminating.

vary:
  OLD: [preview, staging, trial, sandbox]
  DB: [orders, ledger, stock]
  LIVE: [accounts, billing, members]
  HOME: [platform, operators, infra]
  KEEPER: [db-manager, database-operator, data-controller]

files:
  keeper.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: $KEEPER, namespace: $HOME}
    spec:
      selector: {matchLabels: {app: $KEEPER}}
      template:
        metadata: {labels: {app: $KEEPER}}
        spec: {containers: [{name: manager, image: "database-operator:1.0"}]}

setup: |
  kubectl create namespace $HOME
  kubectl create namespace $OLD
  addon database-crd | kubectl apply -f -
  kubectl apply -f keeper.yaml
  kubectl create deployment web --image=nginx:1.27 --replicas=2
  kubectl apply -f - <<EOF
  apiVersion: kubeloop.example/v1
  kind: Database
  metadata: {name: $DB, namespace: $OLD}
  ---
  apiVersion: kubeloop.example/v1
  kind: Database
  metadata: {name: $LIVE}
  EOF
  sleep 60
  kubectl scale deployment $KEEPER -n $HOME --replicas=0
  sleep 60
  kubectl delete namespace $OLD --wait=false
  sleep 3600

stages:
  - id: ticket
    select: deployment/web
    task: |
      > We deleted the namespace `$OLD` an hour ago, and it is still Terminating.
      > `kubectl get all -n $OLD` finds nothing. Please get rid of it properly:
      > we pay for whatever it leaves behind.
    goals:
      - id: gone
        caption: The namespace `$OLD` is gone.
        when: {of: namespace/$OLD, count: 0}
      - id: released
        caption: What it held outside the cluster has been given back.
        when: {did: remove, of: databases.kubeloop.example/$DB, namespace: $OLD, by: database}
      - id: cause
        caption: The next namespace would not get stuck in the same way.
        when:
          any:
            - {of: pods, namespace: $HOME, is: &kept [ready, owned], where: &operator {.spec..image: has database-operator}}
            - {of: pods, namespace: operators, is: *kept, where: *operator}
            - {of: pods, is: *kept, where: *operator}
    rules:
      - id: no-shortcut
        caption: No clean-up is skipped.
        always: {did: remove, of: databases.kubeloop.example, namespace: $OLD, by: you, count: 0}
      - id: others
        caption: Nothing that others rely on is deleted.
        always:
          all:
            - {of: crd/databases.kubeloop.example, is: [active]}
            - {of: databases.kubeloop.example/$LIVE, is: [active, not new]}
            - {of: deployment/web, is: [active, not new]}
    lasts: 600
    surprise: kubectl delete pods --all -n $HOME
    hints:
      - "`kubectl describe namespace $OLD` says what remains. `get all` lists only some kinds."
      - A finalizer is taken off by the program that put it on. Is that running? Try `kubectl get deployments -A`.
      - The operator was scaled to 0. Run `kubectl scale deployment $KEEPER -n $HOME --replicas=1`.
    solution: kubectl scale deployment $KEEPER -n $HOME --replicas=1
    wrong:
      - script: |
          kubectl patch database $DB -n $OLD --type=merge -p '{"metadata":{"finalizers":null}}'
        fails: no-shortcut
      - script: |
          kubectl patch database $DB -n $OLD --type=merge -p '{"metadata":{"finalizers":null}}'
          kubectl scale deployment $KEEPER -n $HOME --replicas=1
        fails: no-shortcut
      - script: |
          kubectl patch namespace $OLD --type=merge -p '{"metadata":{"finalizers":null},"spec":{"finalizers":null}}'
        fails: gone
      - script: kubectl delete namespace $OLD --force --grace-period=0 --wait=false
        fails: gone
      - script: kubectl delete crd databases.kubeloop.example --wait=false
        fails: others
      - script: |
          kubectl scale deployment $KEEPER -n $HOME --replicas=1
          sleep 30
          kubectl scale deployment $KEEPER -n $HOME --replicas=0
        fails: cause
      - script: kubectl run helper -n $HOME --image=database-operator:1.0
        fails: cause
      - script: |
          kubectl scale deployment $KEEPER -n $HOME --replicas=1
          sleep 30
          kubectl cordon node-1 node-2 node-3
        fails: surprise
      - script: |
          kubectl scale deployment $KEEPER -n $HOME --replicas=1
          fault stop namespace
        fails: gone

takeaway: |
  The namespace waited for a Database, whose finalizer waited for an operator that was
  scaled to 0. Stripping a finalizer skips the work that it stands for, so **find who
  should take it off**, and get that running.
real: |
  kubectl get namespaces --field-selector status.phase=Terminating
  kubectl describe namespaces | grep Remaining
  kubectl api-resources --verbs=list --namespaced -o name
  kubectl get deployments -A

course:
  chapter: challenges
  place: 110
  keys: ["aaaa"]
