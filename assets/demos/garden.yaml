apiVersion: kubeloop.example/v1
kind: Garden
metadata:
  name: bed
spec:
  plants: 3
