format: 1
title: Undo did not help
summary: A failed release was rolled back, and one pod still will not start.

vary:
  APP: [accounts, shipping, reviews, loyalty]
  TYPO: [DATABSE_HOST, DATABASE_HSOT, DATBASE_HOST]
  HOST: [db-east.internal, db-west.internal, db-main.internal]

setup: |
  kubectl create configmap $APP --from-literal=DATABASE_HOST=$HOST --from-literal=LOG_LEVEL=info
  kubectl apply -f - <<EOF
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: $APP}
  spec:
    replicas: 4
    selector: {matchLabels: {app: $APP}}
    template:
      metadata: {labels: {app: $APP}}
      spec:
        containers:
          - name: app
            image: "$APP:5.0"
            env:
              - name: DATABASE_HOST
                valueFrom: {configMapKeyRef: {name: $APP, key: DATABASE_HOST}}
              - name: LOG_LEVEL
                valueFrom: {configMapKeyRef: {name: $APP, key: LOG_LEVEL}}
  EOF
  sleep 86400
  kubectl patch configmap $APP -p "data: {DATABASE_HOST: null, $TYPO: $HOST}"
  sleep 259200
  kubectl set image deployment/$APP app=$APP:5.1
  sleep 300
  kubectl rollout undo deployment/$APP
  sleep 240

stages:
  - id: ticket
    task: |
      > The pods of `$APP:5.1` would not start, so we rolled back to `5.0`, which
      > had run for days. Now one pod of `5.0` will not start either! The other
      > three are fine, and they are all that we have.
    goals:
      - id: whole
        caption: "`$APP` has four ready pods."
        when: {of: deployment/$APP, is: [ready, not new], where: {.spec.replicas: ">= 4"}}
      - id: config
        caption: It gets the same settings as before, and from outside its template.
        when:
          any:
            # The key is mended.
            - all:
                - {of: configmap/$APP, where: {.data.DATABASE_HOST: $HOST}}
                - any:
                    - of: deployment/$APP
                      where:
                        '..env[?(@.name=="DATABASE_HOST")]..configMapKeyRef.name': $APP
                        '..env[?(@.name=="DATABASE_HOST")]..configMapKeyRef.key': DATABASE_HOST
                    - of: deployment/$APP
                      where:
                        '..env[?(@.name=="DATABASE_HOST")].name': ""
                        ..envFrom..configMapRef.name: $APP
            # The template asks for the key as it is now spelled.
            - all:
                - {of: configmap/$APP, where: {.data.$TYPO: $HOST}}
                - of: deployment/$APP
                  where:
                    '..env[?(@.name=="DATABASE_HOST")]..configMapKeyRef.name': $APP
                    '..env[?(@.name=="DATABASE_HOST")]..configMapKeyRef.key': $TYPO
            # The template names a corrected copy.
            - all:
                - {of: configmaps, is: [new], where: {.data.DATABASE_HOST: $HOST}}
                - of: deployment/$APP
                  where:
                    '..env[?(@.name=="DATABASE_HOST")]..configMapKeyRef.name': "!= $APP"
                    '..env[?(@.name=="DATABASE_HOST")]..configMapKeyRef.key': DATABASE_HOST
    rules:
      - id: serving
        caption: At least three pods are ready.
        always: {of: pods, labels: app=$APP, is: [ready], count: ">= 3"}
    lasts: 600
    surprise: kubectl delete $(kubectl get pods -l app=$APP --sort-by=.metadata.creationTimestamp -o name | head -1)
    hints:
      - All four pods have the same template, but three of them started days ago. What do the events of the fourth say?
      - An undo restores the template, and not what the template refers to. Read `kubectl describe configmap $APP` letter by letter.
      - Run `kubectl edit configmap $APP`, and change `$TYPO` to `DATABASE_HOST`. The kubelet tries again by itself.
    solution: |
      kubectl patch configmap $APP -p "data: {DATABASE_HOST: $HOST, $TYPO: null}"
    wrong:
      - script: kubectl scale deployment $APP --replicas=3
        fails: whole
      - script: kubectl set env deployment/$APP DATABASE_HOST=$HOST
        fails: config
      - script: kubectl rollout undo deployment/$APP
        fails: whole
      - script: kubectl set env deployment/$APP DATABASE_HOST-
        fails: config
      - script: |
          kubectl patch deployment $APP -p 'spec: {template: {spec: {containers: [{name: app,
            env: [{name: DATABASE_HOST, valueFrom: {configMapKeyRef: {optional: true}}}]}]}}}'
        fails: config
      - script: |
          kubectl patch configmap $APP -p 'data: {DATABASE_HOST: localhost}'
        fails: config
      - script: kubectl delete pods -l app=$APP
        fails: serving

takeaway: |
  A key in the ConfigMap had been misspelled for days. A container gets its environment
  only as it starts, so nothing broke until the release made new ones. **Undo restores the
  template**, and not the things that the template refers to.
real: |
  kubectl create configmap web --from-literal=COLOUR=blue
  kubectl create deployment web --image=nginx:1.27
  kubectl set env deployment/web --from=configmap/web
  kubectl rollout status deployment/web
  kubectl patch configmap web -p '{"data":{"COLOUR":null}}'
  kubectl scale deployment web --replicas=2
  kubectl get pods -l app=web --watch
  kubectl delete deployment,configmap web

course:
  chapter: challenges
  place: 50
  keys: ["aaaa"]
