addon garden-crd gardeners | kubectl apply -f -
settle
kubectl apply -f - <<END
{apiVersion: kubeloop.example/v1, kind: Garden, metadata: {name: east}, spec: {plants: 30, gardener: edge}}
END
kubectl apply -f - <<END
{apiVersion: kubeloop.example/v1, kind: Garden, metadata: {name: west}, spec: {plants: 30, gardener: level}}
END
settle
sleep 10
fault drop gardeners
kubectl delete $(kubectl get pods -l garden=east -o name | head -4) $(kubectl get pods -l garden=west -o name | head -4)
sleep 10
settle
save hail.jsonl
