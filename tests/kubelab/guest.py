"""A real kubelet as node-1, in a qemu guest that reaches only the API server and kubelab's registry."""

from __future__ import annotations

import json
import queue
import subprocess
import tarfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from cluster import ControlPlane, Object, free_port, wait_for
from disk import guest_files
from nodes import provide_storage
from registry import registry

# How the guest sees kubelab, and its own address. guest/start.sh has them too.
KUBELAB, NODE = "10.0.2.100", "10.0.2.15"
WORKLOADS = "cronjobs,jobs,deployments,replicasets,statefulsets,daemonsets,pods"


class Guest:
    def __init__(self, api: ControlPlane, registry_port: int) -> None:
        self.api, self.kubelet_port = api, free_port()
        self.console = api.dir / "console.log"
        self.register()
        files = guest_files()
        network = ["user", "id=net", "restrict=on", "ipv6=off"]
        network += [f"hostfwd=tcp:127.0.0.1:{self.kubelet_port}-{NODE}:{self.kubelet_port}"]
        for inside, outside in ((6443, api.port), (5000, registry_port)):
            network += [f"guestfwd=tcp:{KUBELAB}:{inside}-cmd:{files}/busybox nc 127.0.0.1 {outside}"]
        kernel = "console=ttyS0 quiet root=/dev/nvme0n1 rootwait rw init=/init panic=-1"
        # Emulation is faster with fixed addresses, a cheap clock and coarse timers.
        kernel += " nokaslr norandmaps mitigations=off init_on_alloc=0 tsc=reliable highres=off"
        command = [
            "qemu-system-x86_64", "-nodefaults", "-no-reboot", "-display", "none", "-serial", "stdio",
            "-accel", "tcg", "-smp", "1", "-m", "2G",
            "-kernel", f"{files}/kernel", "-append", f"{kernel} kubelet_port={self.kubelet_port}",
            "-drive", f"file={files}/disk,format=raw,if=none,id=disk,snapshot=on",
            "-device", "nvme,drive=disk,serial=disk",
            "-drive", f"file={self.write_settings()},format=raw,if=virtio,readonly=on",
            "-netdev", ",".join(network), "-device", "virtio-net-pci,netdev=net,romfile=",
            "-device", "virtio-rng-pci",
        ]  # fmt: skip
        with self.console.open("wb") as log:
            self.qemu = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=log, stderr=log)

    def register(self) -> None:
        """The API server calls a kubelet at its ExternalIP, where qemu passes the port on."""
        addresses = {"InternalIP": NODE, "ExternalIP": "127.0.0.1", "Hostname": "node-1"}
        status = {"addresses": [{"type": kind, "address": address} for kind, address in addresses.items()]}
        self.api.call("POST", "/api/v1/nodes", {"metadata": {"name": "node-1"}, "status": status})
        dns = {"name": "dns", "port": 53, "protocol": "UDP"}
        service = {"metadata": {"name": "kube-dns"}, "spec": {"clusterIP": "10.96.0.10", "ports": [dns]}}
        self.api.call("POST", "/api/v1/namespaces/kube-system/services", service)
        self.add_endpoint("kube-system", "kube-dns", NODE, dns)
        self.add_endpoint("default", "kubernetes", KUBELAB, {"name": "https", "port": 6443})

    def add_endpoint(self, namespace: str, service: str, address: str, port: Object) -> None:
        body = {
            "metadata": {"name": service, "labels": {"kubernetes.io/service-name": service}},
            "addressType": "IPv4",
            "endpoints": [{"addresses": [address]}],
            "ports": [port],
        }
        self.api.call("POST", f"/apis/discovery.k8s.io/v1/namespaces/{namespace}/endpointslices", body)

    def write_settings(self) -> Path:
        config = json.loads(self.api.kubeconfig.read_text())
        server = {"server": f"https://{KUBELAB}:6443", "certificate-authority": "/etc/kubelab/cert.pem"}
        config["clusters"][0]["cluster"] = server | {"tls-server-name": "localhost"}
        kubeconfig, settings = self.api.dir / "guest-kubeconfig", self.api.dir / "guest.tar"
        kubeconfig.write_text(json.dumps(config))
        with tarfile.open(settings, "w", format=tarfile.GNU_FORMAT) as archive:
            archive.add(kubeconfig, "kubeconfig")
            for file in (self.api.cert, self.api.key, *Path(__file__).with_name("guest").iterdir()):
                archive.add(file, file.name)
        return settings

    def wait_for_console(self, text: str, start: int) -> None:
        def printed() -> bool:
            console = self.console.read_bytes()
            if self.qemu.poll() is not None:
                raise OSError(f"the guest stopped: {console[-2000:].decode(errors='replace')}")
            return text.encode() in console[start:]

        wait_for(f"the guest to print {text!r}", printed, 600)

    def wait_until_ready(self) -> None:
        def ready() -> bool:
            node = self.api.call("GET", "/api/v1/nodes/node-1")
            conditions = {c["type"]: c["status"] for c in node["status"].get("conditions", [])}
            return conditions.get("Ready") == "True" and not node["spec"].get("taints")

        self.wait_for_console("@@done", 0)
        wait_for("node-1", ready, 600)

    def run(self, line: str) -> None:
        """Runs one line of shell in the guest. What it prints goes to `console`."""
        assert self.qemu.stdin
        start = self.console.stat().st_size
        self.qemu.stdin.write(f"{line}\n".encode())
        self.qemu.stdin.flush()
        self.wait_for_console("@@done", start)

    def reset(self) -> None:
        """Removes what a transcript may leave: objects in `default`, pulled images, and files on the node."""
        for words in (
            f"{WORKLOADS} --all --grace-period=1",
            "pods --all --grace-period=1",
            "services --field-selector=metadata.name!=kubernetes",
            "configmaps --field-selector=metadata.name!=kube-root-ca.crt",
            "serviceaccounts --field-selector=metadata.name!=default",
            "secrets,roles,rolebindings,persistentvolumeclaims,persistentvolumes --all",
        ):
            delete = [str(self.api.bin / "kubectl"), f"--kubeconfig={self.api.kubeconfig}", "delete"]
            delete += [f"--cache-dir={self.api.dir}/cache", *words.split()]
            subprocess.run(delete, check=True, capture_output=True, timeout=300)
        self.run("reset")
        self.api.call("DELETE", "/api/v1/namespaces/default/events")

    def close(self) -> None:
        self.qemu.kill()
        self.qemu.wait()


@contextmanager
def real_node() -> Iterator[Guest]:
    """A control plane with a guest as its only node."""
    with ExitStack() as stack:
        registry_port = stack.enter_context(registry(guest_files() / "images"))
        api = ControlPlane()
        stack.callback(api.close)
        api.boot()
        provide_storage(api)
        guest = Guest(api, registry_port)
        stack.callback(guest.close)
        guest.wait_until_ready()
        yield guest


class Guests(ExitStack):
    """Lends each guest to one transcript at a time, and keeps it for the next, since it is slow to start."""

    def __init__(self) -> None:
        super().__init__()
        self.idle: queue.SimpleQueue[Guest] = queue.SimpleQueue()

    @contextmanager
    def borrow(self) -> Iterator[Guest]:
        try:
            guest = self.idle.get_nowait()
        except queue.Empty:
            guest = self.enter_context(real_node())
        try:
            guest.reset()
            yield guest
        finally:
            self.idle.put(guest)
