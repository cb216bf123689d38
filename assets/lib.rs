//! The files of this folder, built into the program.

use include_dir::{Dir, include_dir};

/// A catalogue for each language.
pub static MESSAGES: Dir = include_dir!("$CARGO_MANIFEST_DIR/messages");

pub const COURSE: &str = include_str!("course.yaml");
pub const IMAGES: &str = include_str!("images.yaml");
pub const INTERNAL_TYPES: &str = include_str!("internal-types.yaml");
pub const KUBECTL: &str = include_str!("kubectl.yaml");
pub const LESSONS_OF_FORMAT_1: &str = include_str!("lessons-of-format-1.json");
pub const NEW_CONTROLLER: &str = include_str!("controllers/garden.rhai");
pub const NEW_LESSON: &str = include_str!("new-lesson.yaml");
pub const PROTOBUF: &str = include_str!("protobuf.yaml");
pub const SCHEMAS: &str = include_str!("schemas/kubernetes.tsv");

pub mod addons {
    pub const APPLICATION: &str = include_str!("addons/application.yaml");
    pub const COREDNS: &str = include_str!("addons/coredns.yaml");
    pub const DATABASE: &str = include_str!("addons/database.yaml");
    pub const DATABASE_RBAC: &str = include_str!("addons/database-rbac.yaml");
    pub const GARDEN: &str = include_str!("addons/garden.yaml");
    pub const GATEWAY_API: &str = include_str!("addons/gateway-api.yaml");
    pub const INGRESS: &str = include_str!("addons/ingress.yaml");
    pub const NODE_GROUP: &str = include_str!("addons/node-group.yaml");
    pub const PROGRAM: &str = include_str!("addons/program.yaml");
}

pub mod demos {
    pub const AUTOSCALE: &str = include_str!("demos/autoscale.yaml");
    pub const DATABASE: &str = include_str!("demos/database.yaml");
    pub const GARDEN: &str = include_str!("demos/garden.yaml");
    pub const GARDENERS: &str = include_str!("demos/gardeners.yaml");
    pub const GITOPS: &str = include_str!("demos/gitops.yaml");
    pub const NODES: &str = include_str!("demos/nodes.yaml");
    pub const OPERATOR: &str = include_str!("demos/operator.yaml");
    pub const SHOP: &str = include_str!("demos/shop.yaml");
    pub const THOUSAND: &str = include_str!("demos/thousand.yaml");
    pub const WEB: &str = include_str!("demos/web.yaml");
}
