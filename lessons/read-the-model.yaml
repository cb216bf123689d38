format: 1
title: Reading the model
summary: Sort a shop's objects into the roles of domain-driven design, and test the sorting.

files:
  config.yaml: |
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: prices
    data:
      currency: EUR
  shop.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: shop
    spec:
      replicas: 2
      selector:
        matchLabels: {app: shop}
      template:
        metadata:
          labels: {app: shop}
        spec:
          containers:
            - name: app
              image: shop:1.0
              volumeMounts: [{name: prices, mountPath: /etc/shop}]
          volumes:
            - name: prices
              configMap: {name: prices}

setup: |
  kubectl apply -f config.yaml -f shop.yaml
  kubectl expose deployment shop --port=80
  kubectl create namespace staging
  kubectl create service clusterip shop --tcp=80 -n staging
  sleep 60

stages:
  - id: words
    select: deployment/shop
    explain: |
      Here is a shop: a Deployment, its pods, a Service and a ConfigMap of prices.

      **Domain-driven design** is a way to model a business in software. It has names for
      the roles that parts play, and they help you to read a kind that you have never met.

  - id: entity
    select: deployment/shop
    predict:
      ask: |
        An **entity** has an identity that outlasts changes to it. A **value** is only its
        contents. Which are entities? `kubectl get` can fetch an entity by itself.
      pick: several
      options:
        - id: pod
          text: A pod.
          right: true
          why: Relabel it or restart its program, and its uid says that it is the same pod.
          when: {of: pods, where: {.metadata.uid: has -}}
        - id: container
          text: A container, as written in a pod's spec.
          why: "`kubectl get containers` finds no such kind. It has no uid, and is reached only through its pod."
          when: {of: pods, where: {".spec.containers[0].uid": has -}}
        - id: replicaset
          text: The ReplicaSet.
          right: true
          why: It keeps its uid while it is scaled, and while its pods come and go.
          when: {of: replicasets, where: {.metadata.uid: has -}}
        - id: template
          text: The Deployment's pod template.
          why: It is a value. Two equal templates are the same one, which is how an undo finds its old ReplicaSet.
          when: {of: deployment/shop, where: {.spec.template.metadata.uid: has -}}

  - id: specification
    select: deployment/shop
    predict:
      ask: How does the Service say which pods are the shop's?
      options:
        - id: owns
          text: It owns them.
          why: Their owner is the ReplicaSet. The Service owns no pod.
          when: {of: pods, where: {".metadata.ownerReferences[0].kind": Service}}
        - id: rule
          text: It has a test, which any pod may pass.
          right: true
          why: The test is its selector. A rule that says whether an object qualifies is a **specification**, and that is the Service's role.
          when: {of: service/shop, where: {.spec.selector.app: shop}}
        - id: names
          text: It names the Deployment.
          why: They share a name only by habit. Nothing in the Service refers to a Deployment.
          when: {of: service/shop, where: {.spec..kind: Deployment}}

  - id: context
    select: deployment/shop
    predict:
      ask: |
        Within a **context**, a name means one thing. Two Services here are both called `shop`.
        What keeps them apart? Try `kubectl get services -A`
      options:
        - id: node
          text: They are on different nodes.
          why: A Service is on no node. Only pods are given one.
          when: {of: service/shop, where: {.spec.nodeName: has node}}
        - id: labels
          text: They have different labels.
          why: Both are labelled `app=shop`. A label is no part of an object's name.
          when: {of: service/shop, namespace: staging, labels: app!=shop}
        - id: namespace
          text: They are in different namespaces.
          right: true
          why: A namespace is the context. In `default`, `shop` means one Service, and in `staging` another.
          when: {all: [{of: service/shop}, {of: service/shop, namespace: staging}]}

  - id: map
    view: map
    select: deployment/shop
    point: [pods owns]
    explain: |
      The map shows three ties: **owns**, **selects** and **mounts**. An **aggregate** is a
      group that is changed as one, through its **root**. Here that is the Deployment.

  - id: root
    view: map
    select: deployment/shop
    predict:
      ask: You delete the root. What goes with it?
      pick: several
      options:
        - id: owned
          text: The ReplicaSet and the pods.
          right: true
          why: They are owned, so they are inside the aggregate. The garbage collector followed the ties.
          when: &gone {all: [{of: replicasets, count: 0}, {of: pods, count: 0}]}
        - id: service
          text: The Service.
          why: It only selects the pods. It stays, with nowhere to send requests.
          when: {of: service/shop, count: 0}
        - id: config
          text: The ConfigMap.
          why: The pods only mounted it, by name. Being used is not being owned.
          when: {of: configmap/prices, count: 0}
    task: Test where the aggregate ends.
    goals:
      - id: deleted
        caption: Press `:` and run `kubectl delete deployment shop`
        when: {all: [{of: deployment/shop, count: 0}, *gone]}
    rules:
      - id: only-root
        caption: You delete neither the Service nor the ConfigMap yourself.
        always: {all: [{did: delete, of: services, by: you, count: 0}, {did: delete, of: configmaps, by: you, count: 0}]}
    hints:
      - The root is the one that owns, and has no owner.
      - Delete anything below it, and that is made again.
      - Press `:`, `Tab` and `Enter`.
    solution: kubectl delete deployment shop
    wrong:
      - script: kubectl delete replicasets --all
        fails: deleted
      - script: kubectl delete deployment,service shop
        fails: only-root

  - id: loops
    predict:
      ask: |
        A **domain service** does work that belongs to no one object, such as matching pods
        to nodes. You bring the shop back. Which does that job?
      options:
        - id: scheduler
          text: The scheduler.
          right: true
          why: It weighs one pod against all the nodes, and stores nothing of its own. Each controller is such a service too.
          when: {did: update, of: pods, by: scheduler}
        - id: api
          text: The API server, as it stores each pod.
          why: It stored them with no node. It is the **repository**, where objects are kept and looked up.
          when: {did: create, of: pods, where: {.spec.nodeName: has node}}
        - id: service
          text: The Service `shop`.
          why: Only the word is the same. A Service is a stored object, and does no work itself.
          when: {of: pods, where: {".metadata.ownerReferences[0].kind": Service}}
    task: The last roles are not on the map. They show when something changes.
    goals:
      - id: back
        caption: Press `:` and run `kubectl apply -f shop.yaml`
        when: {all: [{of: deployment/shop, is: [ready]}, {of: service/shop, is: [serving]}]}
    pauses:
      - id: event
        when: {did: create, of: replicasets}
        point: [steps]
        say: |
          The API server, the **repository**, stored your Deployment and told its watchers.
          That news is a **domain event**. It woke this controller.
    hints:
      - The Service and the ConfigMap are still there, so only the root is missing.
      - "`cat shop.yaml` shows it."
      - Press `:`, `Tab`, `Enter` and `Esc`.
    solution: kubectl apply -f shop.yaml
    wrong:
      - script: kubectl run shop --image=shop:1.0 --labels=app=shop
        fails: back

takeaway: |
  Ask three things of any kind. What **identifies** it? What **owns** it? Which **loop**
  serves it? What is owned goes with its root. What is selected or mounted stays.
real: |
  kubectl api-resources
  kubectl get containers
  kubectl describe pods,replicasets -A | grep -E '^(Name|Controlled By):'

course:
  chapter: a-model-of-your-own
  place: 10
  keys: ["T", "T"]
