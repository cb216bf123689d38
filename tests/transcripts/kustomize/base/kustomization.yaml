resources: [web.yaml, others.yaml]
configMapGenerator:
  - name: settings
    envs: [settings.env]
    literals: ['GREETING="good day"']
  - name: pages
    files: [page.html, index.html=page.html]
    options: {disableNameSuffixHash: true, labels: {part: pages}}
secretGenerator:
  - name: login
    literals: [password=example, phrase=a phrase that is long enough to need more than one line of base64]
generatorOptions:
  annotations: {made: by-kustomize}
