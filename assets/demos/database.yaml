# A database of three members with a claim each, an agent on every node, and a backup that runs once.
apiVersion: v1
kind: Secret
metadata: {name: db-login}
stringData: {password: open-sesame}
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: db}
spec:
  serviceName: db
  replicas: 3
  selector: {matchLabels: {app: db}}
  template:
    metadata: {labels: {app: db}}
    spec:
      containers:
        - name: postgres
          image: postgres:17.1
          readinessProbe: {tcpSocket: {port: 5432}, periodSeconds: 2}
          resources: {requests: {cpu: "1", memory: 2Gi}, limits: {memory: 2Gi}}
          env:
            - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: db-login, key: password}}}
          volumeMounts: [{name: data, mountPath: /var/lib/postgresql/data}]
  volumeClaimTemplates:
    - metadata: {name: data}
      spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: v1
kind: Service
metadata: {name: db}
spec: {clusterIP: None, selector: {app: db}, ports: [{port: 5432}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: db}
spec: {minAvailable: 2, selector: {matchLabels: {app: db}}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec:
      containers:
        - {name: agent, image: "agent:1.0", resources: {requests: {cpu: 100m, memory: 64Mi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: backup}
spec:
  completions: 3
  template:
    spec:
      restartPolicy: Never
      containers:
        - {name: backup, image: "busybox:1.37", command: [sleep, "15"]}
