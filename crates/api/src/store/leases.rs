//! The leases. Each node renews its own every ten seconds, and nearly no renewal is ever read,
//! so one is written out only when somebody asks for a lease.

use std::fmt::{self, Debug};
use std::sync::{Arc, OnceLock};

use imbl::OrdSet;
use k8s_openapi::api::coordination::v1::Lease;

use super::Objects;
use crate::{Key, Object, Time, kinds};

#[derive(Clone, Default)]
pub(super) struct Leases {
    written: Objects,
    renewal: Option<Arc<Renewal>>,
}

struct Renewal {
    of: OrdSet<Key>,
    at: Time,
    result: OnceLock<Objects>,
}

impl Leases {
    /// It takes the place of the renewal before, so `keys` must have all of those that still exist.
    pub fn renew(&mut self, keys: &OrdSet<Key>, at: Time) {
        self.renewal = Some(Renewal { of: keys.clone(), at, result: OnceLock::new() }.into());
    }

    pub fn count(&self) -> usize {
        self.written.len()
    }

    pub fn all(&self) -> &Objects {
        let Some(renewal) = &self.renewal else { return &self.written };
        renewal.result.get_or_init(|| {
            let mut all = self.written.clone();
            for key in &renewal.of {
                let Some(mut lease) = all.get(key).and_then(Object::typed::<Lease>).cloned() else {
                    continue;
                };
                kinds::renew(&mut lease, renewal.at);
                all.insert(key.clone(), Object::new(key.clone(), Box::new(lease)));
            }
            all
        })
    }

    pub fn all_mut(&mut self) -> &mut Objects {
        (self.written, self.renewal) = (self.all().clone(), None);
        &mut self.written
    }
}

/// The same whether or not they have been read.
impl Debug for Leases {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.all().fmt(f)
    }
}
