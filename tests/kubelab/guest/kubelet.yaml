apiVersion: kubelet.config.k8s.io/v1beta1
kind: KubeletConfiguration
containerRuntimeEndpoint: unix:///run/containerd/containerd.sock
clusterDNS: [10.96.0.10]
clusterDomain: cluster.local
authentication:
  x509: {clientCAFile: /etc/kubelab/cert.pem}
# Measuring the node would take much of an emulated processor, so nothing is evicted.
evictionHard: {}
localStorageCapacityIsolation: false
makeIPTablesUtilChains: false
tlsCertFile: /etc/kubelab/cert.pem
tlsPrivateKeyFile: /etc/kubelab/key.pem
