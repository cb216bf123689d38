apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources: [../base, namespace.yaml]
namespace: shop
namePrefix: test-
nameSuffix: -a
labels:
  - pairs: {owner: ada}
  - {pairs: {stage: test}, includeSelectors: true}
  - {pairs: {cost: low}, includeTemplates: true}
commonAnnotations: {phone: "555"}
images:
  - {name: nginx, newTag: "1.28"}
  - {name: postgres, newName: example.com/postgres}
replicas:
  - {name: web, count: 3}
configMapGenerator:
  - {name: settings, behavior: merge, literals: [MODE=fast]}
patches:
  - path: limits.yaml
  - target: {kind: StatefulSet, name: d.*}
    patch: |
      - {op: add, path: /spec/minReadySeconds, value: 1}
  - patch: |
      {apiVersion: autoscaling/v2, kind: HorizontalPodAutoscaler, metadata: {name: web}, spec: {minReplicas: 3}}
