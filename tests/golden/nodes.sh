kubectl apply -f ../../assets/demos/shop.yaml
kubectl create poddisruptionbudget front --selector=app=front --min-available=2
settle
node add
kubectl drain node-1 --ignore-daemonsets
fault stop node/node-2
sleep 400
fault start node/node-2
fault pressure node-3 memory
sleep 30
fault pressure node-3 off
kubectl delete node node-1
fault chaos 10
sleep 90
