kubectl apply -f ../../assets/demos/autoscale.yaml -f ../../assets/demos/database.yaml
fault load app=web 900m
kubectl create namespace batch
kubectl create quota few --hard=pods=2 -n batch
kubectl create job once --image=busybox -n batch -- sleep 5
kubectl create job fails --image=busybox:crash -n batch
kubectl apply -f - <<END
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: agent}
spec:
  selector: {matchLabels: {app: agent}}
  template:
    metadata: {labels: {app: agent}}
    spec: {containers: [{name: agent, image: "nginx:1.27"}]}
END
sleep 70
kubectl set image daemonset/agent agent=nginx:1.28
kubectl delete namespace batch
sleep 30
