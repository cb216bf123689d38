addon database-crd application-crd garden-crd database-operator gitops-agent gardeners | kubectl apply -f -
settle
kubectl apply -f ../../assets/demos/operator.yaml -f ../../assets/demos/gardeners.yaml -f ../../assets/demos/gitops.yaml
git commit -m "Add web" web.yaml < ../../assets/demos/web.yaml
sleep 20
fault interrupt replicaset
fault conflict deployment
fault delay scheduler 5
kubectl scale deployment web --replicas=6
sleep 30
fault drop all
kubectl delete pods -l garden
sleep 20
fault stop apiserver
sleep 15
fault start apiserver
fault mend all
sleep 30
