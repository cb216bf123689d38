apiVersion: kubeloop.example/v1
kind: Database
metadata:
  name: orders
spec:
  replicas: 2
  version: "17"
