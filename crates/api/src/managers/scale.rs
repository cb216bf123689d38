//! What a write to `scale` does to the managers. The server sees only who owns the replica count.

use super::{Entry, Manager, Managers, NO_TIME, Stored, encoded};
use crate::fieldset::{self, FieldSet, Path};
use crate::request::scale_pointers;
use crate::strategy::Body;
use crate::{Object, Part};

impl Managers {
    pub(super) fn after_scaling(old: &Object, new: &dyn Body, manager: Manager) -> Self {
        let [pointer, _] = scale_pointers(old.kind());
        let count = Path::from_iter(pointer[1..].split('/').map(|name| format!("f:{name}")));
        let mut entries = old.entries_for(Some(Part::Scale));
        // A Scale that has no managers is not tracked, like any other object.
        if !entries.iter().any(|entry| entry.fields.contains(&count)) {
            return old.managers().clone();
        }
        let is_changed =
            fieldset::find(&encoded(old.kind(), new), &count) != fieldset::find(old.json(), &count);
        let mut owners = Vec::from_iter(is_changed.then_some(manager));
        // Even if the count stays, Kubernetes 1.34 moves it to an entry of its own, unless it was applied.
        for entry in entries.iter_mut().filter(|entry| is_changed || !entry.manager.is_apply) {
            if entry.fields.remove(&count) && !is_changed {
                owners.push(entry.manager.clone());
            }
        }
        let fields = FieldSet::from([count]);
        let entry = |manager| Entry { manager, time: NO_TIME, fields: fields.clone() };
        entries.extend(owners.into_iter().map(entry));
        Self::replacing(Some(old), Part::Scale, &entries)
    }
}

impl Object {
    /// The next write keeps only one entry for each manager, so that nobody owns the count.
    /// `None` if there is no other.
    pub(crate) fn without_split_entries(&self) -> Option<Object> {
        let all = self.managers().all();
        let is_split_off = |it: &Stored| {
            it.time == NO_TIME
                && all.iter().any(|other| other.manager == it.manager && other.time != NO_TIME)
        };
        let kept = || Managers::holding(all.iter().filter(|it| !is_split_off(it)).cloned());
        all.iter().any(is_split_off).then(|| self.clone().managed_by(kept()))
    }
}
