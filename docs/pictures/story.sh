kubectl create deployment web --image=nginx:1.27 --replicas=3
settle
sleep 5
kubectl delete $(kubectl get pods -o name | head -1) --wait=false
settle
sleep 5
kubectl set image deployment/web nginx=nginx:1.28
settle
save web.jsonl
