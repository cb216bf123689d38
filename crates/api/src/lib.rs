//! The API server: a table of kinds, the store, defaults, validation, admission, patches,
//! selectors and watches.

mod apply;
mod custom;
mod defaults;
mod deletion;
pub mod describe;
pub mod fields;
mod fieldset;
mod hash;
mod jsonpath;
mod kind;
pub mod kinds;
mod metrics;
mod object;
pub mod patch;
mod quantity;
pub mod relations;
mod repository;
mod request;
pub mod schema;
mod selector;
mod server;
mod status;
mod store;
pub mod time;
pub mod validation;
mod warnings;
pub mod yaml;
mod zero_values;

pub use apply::Applied;
pub use defaults::{decoded, defaulted};
pub use deletion::{DeleteOptions, FOREGROUND_FINALIZER, ORPHAN_FINALIZER, Propagation};
pub use hash::{PinnedHashes, Seed, looks_generated};
pub use jsonpath::{JsonPath, escape_html, go_json};
pub use kind::{Attach, Columns, Kind, Subject};
pub use metrics::Demand;
pub use object::{Identity, Key, Meta, MetaMut, Object, Resource, Strategy};
pub use quantity::Quantity;
pub use repository::{Commit, File, Files, Push, Repository};
pub use request::{
    FieldValidation, MAX_BODY_BYTES, Part, Reply, Request, SCALE_COLUMNS, Verb, scale_of,
};
pub use selector::{FieldSelector, Labels, Selector};
pub use server::{Api, Change, Limits};
pub use status::{FieldError, IgnoreNotFound, Problem, Reason, Status};
pub use store::Store;
pub use time::Time;
pub use zero_values::{Entries, Items, Text};
