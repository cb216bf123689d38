apiVersion: v1
kind: Namespace
metadata:
  name: operators
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: PROGRAM
  namespace: operators
spec:
  selector:
    matchLabels: {app: PROGRAM}
  template:
    metadata:
      labels: {app: PROGRAM}
    spec:
      containers:
        - name: manager
          image: PROGRAM:1.0
