resources: [settings.yaml]
patches:
- patch: |
    {apiVersion: v1, kind: ConfigMap, metadata: {name: settings}, data: {cache: off}}
