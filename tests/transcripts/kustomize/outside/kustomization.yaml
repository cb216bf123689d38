resources: [../base/web.yaml]
