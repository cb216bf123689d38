apiVersion: kubeloop.example/v1
kind: Garden
metadata:
  name: east
spec:
  plants: 30
  gardener: edge
---
apiVersion: kubeloop.example/v1
kind: Garden
metadata:
  name: west
spec:
  plants: 30
  gardener: level
