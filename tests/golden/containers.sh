kubectl create deployment web --image=nginx:1.27 --replicas=2
kubectl expose deployment web --port=80
kubectl run client --image=busybox:1.36 -- sh -c 'until wget -qO /tmp/page web; do sleep 2; done; while [ -e /tmp/page ]; do sleep 5; done; exit 3'
kubectl create job count --image=busybox:1.36 -- sh -c 'for n in 1 2 3; do echo $n; sleep 4; done'
settle
sleep 10
echo 'rm /tmp/page' | kubectl exec -i client -- sh
sleep 30
kubectl delete pod client
