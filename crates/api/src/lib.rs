//! The API server: a table of kinds, the store, defaults, validation, admission, patches,
//! selectors and watches.

pub mod admission;
mod apply;
pub mod authorization;
mod compact_event;
mod custom;
mod default_objects;
mod defaults;
mod deletion;
pub mod describe;
mod digest;
pub mod fields;
mod fieldset;
mod hash;
pub mod json_text;
mod jsonpath;
mod key;
mod kind;
pub mod kinds;
pub mod managers;
mod metrics;
mod names;
mod object;
mod passwords;
pub mod patch;
mod quantity;
pub mod relations;
mod request;
pub mod schedule;
pub mod schema;
mod selector;
mod server;
mod status;
mod store;
pub mod time;
pub mod token;
mod user;
pub mod validation;
mod warnings;
mod write;
pub mod yaml;
mod zero_values;

pub use apply::{Applied, LAST_APPLIED};
pub use compact_event::{EventType, Occurrence};
pub use defaults::{decoded, defaulted};
pub use deletion::{DeleteOptions, FOREGROUND_FINALIZER, ORPHAN_FINALIZER, Propagation};
pub use digest::Digest;
pub use hash::{PinnedHashes, Seed, looks_generated};
pub use jsonpath::{JsonPath, escape_html, go_json};
pub use key::{Key, KeyParts};
pub use kind::{Attach, Columns, Kind, Subject};
pub use kinds::Pod;
pub use metrics::Demand;
pub use object::{Identity, Meta, MetaMut, Object, Resource, Strategy};
pub use passwords::each_password;
pub use quantity::Quantity;
pub use request::{
    FieldValidation, MAX_BODY_BYTES, Part, Reply, Request, SCALE_COLUMNS, Verb, scale_of,
};
pub use selector::{FieldSelector, Labels, Selector};
pub use server::{Api, Limits};
pub use status::{FieldError, IgnoreNotFound, Problem, Reason, Status};
pub use store::{Change, Store};
pub use time::Time;
pub use user::User;
pub use zero_values::{Entries, Items, Text};
