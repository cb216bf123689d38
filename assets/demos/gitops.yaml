apiVersion: kubeloop.example/v1
kind: Application
metadata:
  name: web
spec:
  selfHeal: true
