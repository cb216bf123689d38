# The older spellings.
bases: [../base]
commonLabels: {team: blue}
configMapGenerator:
  - {name: settings, behavior: replace, literals: [MODE=off]}
patchesStrategicMerge:
  - |
    {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: db}, $patch: delete}
patchesJson6902:
  - target: {group: apps, version: v1, kind: Deployment, name: web}
    patch: '[{"op": "replace", "path": "/spec/replicas", "value": 1}]'
