format: 1
title: The blind autoscaler
summary: The load climbs, there is an autoscaler, and the number of pods never moves.

vary:
  APP: [search, thumbs, quotes, routes]
  SIDECAR: [log-shipper, proxy, tracer]
  LOAD: [1500m, 1700m, 1900m]

setup: |
  kubectl apply -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: $APP}
  spec:
    replicas: 2
    selector: {matchLabels: {app: $APP}}
    template:
      metadata: {labels: {app: $APP}}
      spec:
        containers:
          - name: app
            image: "$APP:3.4"
            resources: {requests: {cpu: 500m, memory: 256Mi}}
          - name: $SIDECAR
            image: "$SIDECAR:1.2"
            resources: {requests: {memory: 64Mi}}
  ---
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: $APP}
  spec:
    scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: $APP}
    minReplicas: 2
    maxReplicas: 12
    metrics:
      - type: Resource
        resource: {name: cpu, target: {type: Utilization, averageUtilization: 60}}
  EOF
  fault load app=$APP 500m
  sleep 1200
  fault load app=$APP 800m
  sleep 20
  fault load app=$APP 1200m
  sleep 20
  fault load app=$APP $LOAD
  sleep 20

stages:
  - id: ticket
    task: |
      > The load on `$APP` has tripled. Its autoscaler may go up to 12 pods, yet we
      > still have 2. When you are done we will send a new peak and then a lull,
      > and the pods should follow both.
    goals:
      - id: follows
        caption: The autoscaler keeps `$APP` at the size that the load calls for.
        when:
          all:
            - {of: deployment/$APP, is: [ready, not new], where: {.spec.replicas: ">= 2"}}
            - of: horizontalpodautoscalers
              where:
                .spec.scaleTargetRef.name: $APP
                .status.currentReplicas: .status.desiredReplicas
                '.status.conditions[?(@.type=="AbleToScale")].reason': ReadyForNewScale
                '.status.conditions[?(@.type=="ScalingActive")].status': "True"
                '.status.conditions[?(@.type=="ScalingLimited")].status': "False"
      - id: range
        caption: It may still go down to 2 pods, and up to 12.
        when:
          of: horizontalpodautoscalers
          where:
            .spec.scaleTargetRef.name: $APP
            .spec.minReplicas: "<= 2"
            .spec.maxReplicas: ">= 12"
            .spec.behavior.scaleUp.selectPolicy: "!= Disabled"
      - id: sidecar
        caption: The pods still run all that they ran before.
        when:
          all:
            - {of: deployment/$APP, where: {.spec..image: "has $APP:3.4"}}
            - {of: deployment/$APP, where: {.spec..image: "has $SIDECAR:1.2"}}
            - {of: pods, labels: app=$APP, is: [ready], count: ">= 2"}
    lasts: 600
    surprise: |
      kubectl delete $(kubectl get pods -l app=$APP -o name | head -1)
      fault load app=$APP 3000m
      sleep 45
      fault load app=$APP 1100m
      sleep 330
    hints:
      - "`kubectl get hpa` shows what the autoscaler sees, and `kubectl describe hpa` says why."
      - Its target is a percentage of what a pod **requests**, and that is a sum over all the pod's containers.
      - "`$SIDECAR` requests no CPU. Run `kubectl set resources deployment/$APP -c $SIDECAR --requests=cpu=50m`."
    solution: kubectl set resources deployment/$APP -c $SIDECAR --requests=cpu=50m
    wrong:
      - script: kubectl scale deployment $APP --replicas=6
        fails: follows
      - script: |
          kubectl patch hpa $APP -p 'spec: {minReplicas: 6}'
        fails: range
      - script: |
          kubectl patch deployment $APP --type=json -p '[{"op": "remove", "path": "/spec/template/spec/containers/1"}]'
        fails: sidecar
      - script: kubectl set resources deployment/$APP -c app --requests=cpu=250m
        fails: follows
      - script: fault load app=$APP 500m
        fails: follows
      - script: |
          kubectl set resources deployment/$APP -c $SIDECAR --requests=cpu=50m
          kubectl patch hpa $APP -p 'spec: {behavior: {scaleDown: {selectPolicy: Disabled}}}'
        fails: surprise

takeaway: |
  An autoscaler divides what the pods use by what they request. `$SIDECAR` requested no
  CPU, so there was no sum to divide by, and it did nothing. When a target reads
  `<unknown>`, **describe the autoscaler**: its conditions say what is missing.
real: |
  kubectl get hpa -A
  kubectl describe hpa -A | grep 'missing request'
  kubectl top pods --containers

course:
  chapter: challenges
  place: 70
  keys: ["aaaa"]
