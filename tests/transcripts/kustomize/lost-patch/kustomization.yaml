resources: [../base]
patches:
  - patch: "{apiVersion: apps/v1, kind: Deployment, metadata: {name: wbe}, spec: {replicas: 1}}"
