format: 1
title: Sawtooth
summary: Under a steady load the pods climb, drop to two, and climb again.

vary:
  APP: [checkout, tickets, ledger, feed]
  TAG: ["2.3", "4.1", "5.6"]
  LOAD: [1050m, 1100m, 1200m]

files:
  deployment.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: $APP
    spec:
      replicas: 2
      selector:
        matchLabels: {app: $APP}
      template:
        metadata:
          labels: {app: $APP}
        spec:
          containers:
            - name: app
              image: $APP:$TAG
              resources:
                requests: {cpu: 500m}
  autoscaler.yaml: |
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata:
      name: $APP
    spec:
      scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: $APP}
      minReplicas: 2
      maxReplicas: 12
      metrics:
        - type: Resource
          resource:
            name: cpu
            target: {type: Utilization, averageUtilization: 60}

setup: |
  addon application-crd gitops-agent | kubectl apply -f -
  settle
  git commit -m "Add $APP" deployment.yaml
  git commit -m "Autoscale $APP" autoscaler.yaml
  kubectl apply -f - <<EOF
  apiVersion: kubeloop.example/v1
  kind: Application
  metadata: {name: $APP}
  spec: {selfHeal: true}
  EOF
  settle
  fault load app=$APP $LOAD
  sleep 100

stages:
  - id: ticket
    select: deployment/$APP
    task: |
      > The load on `$APP` is steady, yet its pods climb, drop to 2 and climb again.
      > We deploy it from Git, and that must go on. When you are done we will send
      > a higher load, and the pods should follow it.
    goals:
      - id: steady
        caption: "`$APP` stays at the size that the load calls for."
        when:
          for: 30
          all:
            - {of: deployment/$APP, where: {.spec.replicas: ">= 3", .status.readyReplicas: ">= 3"}}
            - of: horizontalpodautoscalers
              where:
                .spec.scaleTargetRef.name: $APP
                .status.currentReplicas: .status.desiredReplicas
                '.status.conditions[?(@.type=="ScalingActive")].status': "True"
                '.status.conditions[?(@.type=="ScalingLimited")].status': "False"
      - id: range
        caption: Its autoscaler may still go down to 2 pods, and up to 12.
        when:
          of: horizontalpodautoscalers
          where:
            .spec.scaleTargetRef.name: $APP
            .spec.minReplicas: "<= 2"
            .spec.maxReplicas: ">= 12"
      - id: git
        caption: Git still deploys and heals it, and stays Synced.
        when:
          for: 30
          all:
            - of: applications.kubeloop.example
              where:
                .spec.automated: true
                .spec.selfHeal: true
                '.spec.ignore[?(@!="/spec/replicas")]': ""
                .status.sync: Synced
                '.status.resources[?(@.kind=="Deployment")].name': $APP
            - {of: pods, namespace: operators, is: [ready, active]}
            - {of: deployment/$APP, is: [not new], where: {.spec..image: "$APP:$TAG"}}
    lasts: 600
    surprise: |
      fault load app=$APP 1750m
      kubectl delete $(kubectl get pods -l app=$APP -o name | head -1)
      sleep 45
    hints:
      - Watch the steps. Who raises the Deployment's `replicas`, and who lowers it?
      - Two loops want different values in one field. See `git show HEAD:deployment.yaml`.
      - Leave the number to the autoscaler. Take the `replicas` line out with `edit deployment.yaml`, and run `git commit -am "Drop replicas"`.
    solution: |
      git show HEAD:deployment.yaml | grep -v replicas: > deployment.yaml
      git commit -am "Drop replicas"
    wrong:
      - script: |
          git rm autoscaler.yaml
          kubectl delete hpa $APP
        fails: range
      - script: |
          kubectl patch application $APP --type=merge -p 'spec: {automated: false}'
        fails: git
      - script: |
          kubectl patch application $APP --type=merge -p 'spec: {selfHeal: false}'
        fails: git
      - script: kubectl scale deployment gitops-agent -n operators --replicas=0
        fails: git
      - script: |
          git commit -m "Pin the size" autoscaler.yaml <<EOF
          apiVersion: autoscaling/v2
          kind: HorizontalPodAutoscaler
          metadata: {name: $APP}
          spec:
            scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: $APP}
            minReplicas: 2
            maxReplicas: 2
          EOF
        fails: range
      # Today's number: each of the loads above calls for four pods.
      - script: |
          git commit -m "Four replicas" deployment.yaml <<EOF
          $(grep -B 5 '^spec:' deployment.yaml)
            replicas: 4
          $(grep -A 20 selector: deployment.yaml)
          EOF
        fails: surprise
      - script: |
          kubectl patch application $APP --type=merge -p 'spec: {ignore: [/spec]}'
        fails: git

takeaway: |
  Git said 2, the autoscaler said more, and each loop undid the other. **Give a field one
  owner.** Taking `replicas` out of Git works, though that apply resets it to 1 once.
  Having the Application `ignore` `/spec/replicas` works with no dip.
real: |
  kubectl get hpa -A
  kubectl get events -A --field-selector reason=ScalingReplicaSet
  kubectl get deployments -A -o yaml --show-managed-fields

course:
  chapter: challenges
  place: 80
  keys: ["aaaa"]
