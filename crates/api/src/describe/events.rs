//! The Events at the end of a page.

use k8s_openapi::api::core::v1::Event;

use super::{Page, row};
use crate::kinds::{first_seen, last_seen};
use crate::time::human_duration;
use crate::{Meta, Object, Subject, Text, Time};

pub(super) fn describe(page: &mut Page, subject: &Subject) {
    let (namespace, uid) = (subject.object.namespace(), subject.object.uid());
    let mut events = Vec::from_iter(subject.store.events_about(namespace, uid).cloned());
    if events.is_empty() {
        return row!(page, "Events:\t<none>");
    }
    sort_events(&mut events);
    row!(page, "Events:\n  Type\tReason\tAge\tFrom\tMessage\n  ----\t------\t----\t----\t-------");
    for event in events.iter().filter_map(Object::typed::<Event>) {
        let [kind, reason, from, message] =
            [&event.type_, &event.reason, &event.reporting_component, &event.message]
                .map(Text::text);
        row!(
            page,
            "  {kind}\t{reason}\t{}\t{from}\t{}",
            event_age(event, subject.now),
            message.trim()
        );
    }
}

/// `5s`, or `5s (x3 over 40s)` for one that was repeated.
pub fn event_age(event: &Event, now: Time) -> String {
    let last = human_duration(now - last_seen(event));
    let first = human_duration(now - first_seen(event));
    event
        .count
        .filter(|&count| count > 1)
        .map_or(first.clone(), |count| format!("{last} (x{count} over {first})"))
}

/// The most recent last, and within one second in the order in which they were written.
pub fn sort_events(events: &mut [Object]) {
    let version = |event: &Object| event.resource_version().unwrap_or_default().parse::<u64>().ok();
    events.sort_by_key(|event| (event.typed().map(last_seen), version(event)));
}
