resources: [pod.yaml]
secretGenerator: [{name: empty}]
patches:
  - patch: |
      {apiVersion: v1, kind: Pod, metadata: {name: pair}, spec: {containers: [{name: second, env: [{name: B, value: new}]}]}}
  - target: {kind: Pod}
    patch: '[{"op": "replace", "path": "/spec/hostname", "value": "absent-before"}]'
