//! Making an object say what a manifest says, as `kubectl apply` does.

use serde_json::Value;

use crate::informer::Pass;
use crate::trace::changed_fields;
use api::patch::{Patch, three_way};
use api::{Key, Part, Status, Verb};
use text::msg;

/// How an object falls short of its manifest, and the request that would mend that.
pub struct Gap {
    pub key: Key,
    /// `None` if the object is missing.
    pub fields: Option<String>,
    request: Verb,
}

impl Gap {
    /// Fields that `previous` named and `wanted` does not are to go. What others have added stays.
    pub fn between(pass: &Pass, key: &Key, previous: &Value, wanted: Value) -> Option<Self> {
        let gap = |fields, request| Some(Self { key: key.clone(), fields, request });
        let Some(seen) = pass.cache.object(key) else { return gap(None, Verb::Create(wanted)) };
        let patch = three_way(key.kind.shape(), previous, &wanted, seen.json());
        if patch.is_empty() {
            return None;
        }
        let patch = Value::from(patch);
        let patch =
            if key.kind.is_custom() { Patch::Merge(patch) } else { Patch::Strategic(patch) };
        let request = Verb::Patch(Part::Whole, patch);
        // Only the API server knows its defaults, and so whether a patch would change anything.
        let fields = match (pass.live().object(key), pass.dry_run(key, request.clone())) {
            (Some(live), Ok(patched)) if *live == patched => return None,
            (_, Ok(patched)) => changed_fields(seen, &patched),
            (_, Err(refusal)) => refusal.message,
        };
        gap(Some(fields), request)
    }

    pub fn close(self, pass: &mut Pass) -> Result<(), Status> {
        let object = msg!("object", kind = self.key.kind.singular(), name = self.key.name);
        let words = self.fields.map(|fields| msg!("write.update", object, fields));
        pass.send(&self.key, self.request, words).map(drop)
    }
}
