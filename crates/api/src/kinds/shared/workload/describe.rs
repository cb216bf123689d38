//! The lines that the pages of workloads share.

use serde_json::Value;

use crate::describe::{Page, row};
use crate::kinds::{PodExt, selector_of};
use crate::{Items, Meta, Pod, Subject, Text};

pub fn selector(page: &mut Page, subject: &Subject) {
    row!(page, "Selector:\t{}", selector_of(subject.object).unwrap_or_default());
}

pub fn pods_and_template(page: &mut Page, subject: &Subject) {
    let in_phase = |phase| {
        subject
            .store
            .controlled_by::<Pod>(subject.object.uid())
            .filter(|pod| pod.phase() == phase)
            .count()
    };
    let [running, waiting, succeeded, failed] =
        ["Running", "Pending", "Succeeded", "Failed"].map(in_phase);
    row!(
        page,
        "Pods Status:\t{running} Running / {waiting} Waiting / {succeeded} Succeeded / {failed} Failed"
    );
    page.pod_template(&subject.json["spec"]["template"]);
}

pub fn conditions(page: &mut Page, status: &Value) {
    for (index, condition) in status["conditions"].items().iter().enumerate() {
        if index == 0 {
            row!(page, "Conditions:\n  Type\tStatus\tReason\n  ----\t------\t------");
        }
        row!(
            page,
            "  {} \t{}\t{}",
            condition["type"].text(),
            condition["status"].text(),
            condition["reason"].text()
        );
    }
}
