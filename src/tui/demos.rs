//! The ready-made worlds. Each is a manifest in `assets/demos`, and what is done once it is up.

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
}

impl Demo {
    pub fn script(self) -> String {
        let (manifest, then) = match self {
            Demo::Web => (include_str!("../../assets/demos/web.yaml"), ""),
            Demo::Shop => (include_str!("../../assets/demos/shop.yaml"), ""),
            Demo::Autoscale => {
                (include_str!("../../assets/demos/autoscale.yaml"), "fault load app=api 600m")
            }
            Demo::Database => (include_str!("../../assets/demos/database.yaml"), ""),
            Demo::Thousand => (include_str!("../../assets/demos/thousand.yaml"), ""),
        };
        let nodes = "node add\n".repeat(if matches!(self, Demo::Thousand) { 9 } else { 0 });
        format!("{nodes}kubectl apply -f - <<'EOF'\n{manifest}EOF\nsettle\n{then}")
    }
}
