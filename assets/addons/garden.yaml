apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gardens.kubeloop.example
spec:
  group: kubeloop.example
  scope: Namespaced
  names: {kind: Garden, plural: gardens, singular: garden}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.plants, statusReplicasPath: .status.plants}
      additionalPrinterColumns:
        - {name: Wanted, type: integer, jsonPath: .spec.plants}
        - {name: Reported, type: integer, jsonPath: .status.plants}
        - {name: Gardener, type: string, jsonPath: .spec.gardener}
      schema:
        openAPIV3Schema:
          type: object
          required: [spec]
          properties:
            spec:
              type: object
              required: [plants]
              properties:
                plants: {type: integer, minimum: 0, maximum: 100}
                gardener: {type: string, enum: [edge, level]}
            status:
              type: object
              properties:
                plants: {type: integer}
                observedGeneration: {type: integer}
