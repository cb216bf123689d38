# Runs as PID 1 in the guest, never on the host. It then obeys each line from the console.
[ $$ = 1 ] || exit 1
cd /etc/kubelab

mkdir -p /dev/pts /dev/shm
mount -t devpts devpts /dev/pts
mount -t tmpfs tmpfs /run
mount -t cgroup2 cgroup2 /sys/fs/cgroup
mount --make-rshared /
echo /busybox/modprobe >/proc/sys/kernel/modprobe
modprobe -a virtio_net dummy overlay br_netfilter veth nf_conntrack
hostname node-1

ip link set lo up
ip address add 10.0.2.15/24 dev eth0
ip link set eth0 up
# A packet for any other address is lost, as one for a port that no Service has would be.
ip link add void type dummy
ip link set void up
ip route add default dev void
echo 1 >/proc/sys/net/ipv4/ip_forward
echo 'nameserver 10.96.0.10' >/etc/resolv.conf
iptables -t nat -A POSTROUTING -o eth0 -j MASQUERADE

mkdir -p /etc/containerd/certs.d/docker.io /etc/cni/net.d
cp hosts.toml /etc/containerd/certs.d/docker.io
cp bridge.conflist /etc/cni/net.d
# The programs collect garbage less often, which an emulated processor feels.
export GOGC=400
export CONTAINERD_NAMESPACE=k8s.io
containerd --config containerd.toml &
coredns -conf Corefile &
until [ -S /run/containerd/containerd.sock ]; do sleep 1; done

# Layers stay unpacked under other names, so that a pull is real but short.
for image in library/busybox library/nginx polinux/stress; do
  ctr images pull --hosts-dir /etc/containerd/certs.d docker.io/$image:latest >/dev/null
  ctr images tag docker.io/$image:latest kubelab.invalid/$image:layers
done

# With an external provider the kubelet keeps the addresses that kubelab gave its Node.
kubelet --config kubelet.yaml --kubeconfig kubeconfig --port "$kubelet_port" \
  --cloud-provider external --node-ip 10.0.2.15 --housekeeping-interval 1h &
kube-proxy --kubeconfig kubeconfig --cluster-cidr 10.244.0.0/16 --conntrack-max-per-core 0 \
  --iptables-sync-period 1h &
until nslookup kubernetes.default.svc.cluster.local; do sleep 1; done

reset() {
  ctr images remove $(ctr images list -q | grep ^docker.io/ | grep -v /kubelab/pause)
  rm -rf /tmp/* /mnt/* /volumes
}

echo "@@done"
while read -r line; do
  eval "$line"
  echo "@@done"
done
