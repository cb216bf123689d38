kubectl apply -f ../../assets/demos/web.yaml
kubectl expose deployment web --port=80
kubectl scale deployment web --replicas=6
settle
kubectl set image deployment/web nginx=nginx:1.28-crash
sleep 60
kubectl set image deployment/web nginx=nginx:1.28-missing
sleep 30
kubectl rollout undo deployment/web --to-revision=1
settle
kubectl scale deployment web --replicas=3
settle
kubectl label $(kubectl get pods -o name | head -1) app=other --overwrite
fault hang $(kubectl get pods -l app=web -o name | head -1)
fault oom $(kubectl get pods -l app=web -o name | tail -1)
sleep 20
kubectl delete deployment web --cascade=foreground
settle
