apiVersion: v1
kind: ConfigMap
metadata: {name: settings}
immutable: True
data: {debug: yes, country: NO, on: always}
