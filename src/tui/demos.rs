//! The ready-made worlds. Each is a manifest in `assets/demos`, and what is done once it is up.

use super::scene::Scene;
use api::Store;
use lesson::Lens;

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
pub enum Demo {
    /// One Deployment
    #[default]
    Web,
    /// A shop in three tiers, with Services and configuration
    Shop,
    /// A service with an autoscaler, under a load that it must grow to meet
    Autoscale,
    /// A StatefulSet with claims and a budget, a DaemonSet and a Job
    Database,
    /// A thousand pods on twelve nodes
    Thousand,
    /// Two beds under the same faults, one kept by events and one by counting
    Gardeners,
    /// A Database, and the operator that looks after it
    Operator,
    /// A Deployment that is kept as Git has it
    Gitops,
    /// A Garden with no controller, for one of your own
    Garden,
}

impl Demo {
    pub(super) fn frame(self, scene: &mut Scene, store: &Store) {
        if matches!(self, Demo::Gardeners | Demo::Garden) {
            scene.look_through(Lens::Beds, store);
        }
    }

    pub fn script(self) -> String {
        macro_rules! manifest {
            ($name:literal) => {
                concat!(
                    "<<'EOF'\n",
                    include_str!(concat!("../../assets/demos/", $name, ".yaml")),
                    "EOF\n"
                )
            };
        }
        let install = |names: &str| format!("addon {names} | kubectl apply -f -\nsettle\n");
        let (first, manifest, then) = match self {
            Demo::Web => (String::new(), manifest!("web"), ""),
            Demo::Shop => (String::new(), manifest!("shop"), ""),
            Demo::Autoscale => (String::new(), manifest!("autoscale"), "fault load app=api 600m"),
            Demo::Database => (String::new(), manifest!("database"), ""),
            Demo::Thousand => ("node add\n".repeat(9), manifest!("thousand"), ""),
            Demo::Gardeners => (install("garden-crd gardeners"), manifest!("gardeners"), ""),
            Demo::Operator => {
                (install("database-crd database-operator"), manifest!("operator"), "")
            }
            Demo::Gitops => {
                let commit = concat!("git commit -m 'Add web' web.yaml ", manifest!("web"));
                (install("application-crd gitops-agent") + commit, manifest!("gitops"), "")
            }
            Demo::Garden => (install("garden-crd"), manifest!("garden"), ""),
        };
        format!("{first}kubectl apply -f - {manifest}settle\n{then}")
    }
}
