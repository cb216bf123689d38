apiVersion: v1
kind: Pod
metadata: {name: pair}
spec:
  containers:
    - {name: first, image: "nginx:1.27"}
    - {name: second, image: "redis:7", env: [{name: A, value: old}, {name: B, value: old}]}
