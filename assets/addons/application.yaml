apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: applications.kubeloop.example
spec:
  group: kubeloop.example
  scope: Namespaced
  names: {kind: Application, plural: applications, singular: application, shortNames: [app]}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
      additionalPrinterColumns:
        - {name: Sync, type: string, jsonPath: .status.sync}
        - {name: Revision, type: string, jsonPath: .status.revision}
        - {name: Self-heal, type: boolean, jsonPath: .spec.selfHeal}
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              default: {}
              properties:
                path: {type: string}
                automated: {type: boolean, default: true}
                selfHeal: {type: boolean, default: false}
                prune: {type: boolean, default: false}
                ignore: {type: array, items: {type: string}}
            status:
              type: object
              properties:
                sync: {type: string}
                revision: {type: string}
                syncedRevision: {type: string}
                differences: {type: array, items: {type: string}}
                resources:
                  type: array
                  items:
                    type: object
                    properties:
                      apiVersion: {type: string}
                      kind: {type: string}
                      namespace: {type: string}
                      name: {type: string}
