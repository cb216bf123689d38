//! Who makes a request. The names are those of a cluster made by kubeadm.

const AUTHENTICATED: &str = "system:authenticated";
const MASTERS: &str = "system:masters";

#[derive(Clone, Debug, PartialEq)]
pub struct User {
    pub name: String,
    pub groups: Vec<String>,
}

impl User {
    /// A user in `groups`, and in the group of all who have signed in.
    pub fn new(name: impl Into<String>, groups: &[&str]) -> Self {
        let groups = groups.iter().chain([&AUTHENTICATED]).map(|group| group.to_string());
        Self { name: name.into(), groups: groups.collect() }
    }

    /// The person at the keyboard, a lesson's script, or a client of the served API.
    pub fn admin() -> Self {
        Self::new("kubernetes-admin", &[MASTERS])
    }

    /// The API server, for the writes that it makes by itself.
    pub fn api_server() -> Self {
        Self::new("system:apiserver", &[MASTERS])
    }

    pub fn service_account(namespace: &str, name: &str) -> Self {
        Self::new(
            format!("system:serviceaccount:{namespace}:{name}"),
            &["system:serviceaccounts", &format!("system:serviceaccounts:{namespace}")],
        )
    }

    /// The kubelet of a node.
    pub fn node(name: &str) -> Self {
        Self::new(format!("system:node:{name}"), &["system:nodes"])
    }
}
