//! Columns, padded as kubectl pads them.

use super::args::Args;
use api::kinds::label_list;
use api::{Kind, Meta, Object, Time};

/// Remembers its widths, so that the rows of a watch line up with those before them.
#[derive(Default)]
pub struct Table {
    widths: Vec<usize>,
    keeps_newlines: bool,
}

impl Table {
    /// Custom columns print a cell whole, where a kind's own stop at its first newline.
    pub fn for_custom_columns() -> Self {
        Self { keeps_newlines: true, ..Self::default() }
    }

    pub fn layout(&mut self, rows: &[Vec<String>]) -> String {
        const NARROWEST: usize = 6;
        const GAP: usize = 3;
        for row in rows {
            self.widths.resize(self.widths.len().max(row.len()), NARROWEST);
            for (width, cell) in self.widths.iter_mut().zip(row) {
                *width = (*width).max(cell.chars().count() + GAP);
            }
        }
        let pad = |(cell, width): (&String, &usize)| {
            let cut = cell.split_once('\n').filter(|_| !self.keeps_newlines);
            let cell = cut.map_or(cell.clone(), |(first, _)| format!("{first}..."));
            format!("{cell}{}", " ".repeat(width.saturating_sub(cell.chars().count())))
        };
        rows.iter()
            .map(|row| {
                format!(
                    "{}\n",
                    row.iter().zip(&self.widths).map(pad).collect::<String>().trim_end_matches(' ')
                )
            })
            .collect()
    }
}

pub fn cells(headings: &str) -> Vec<String> {
    headings.split(',').map(String::from).collect()
}

/// A kind's own columns, and those that flags add.
#[derive(Clone)]
pub struct Columns {
    wide: bool,
    namespaces: bool,
    with_kind: bool,
    labels: Vec<String>,
    all_labels: bool,
}

impl Columns {
    pub fn new(args: &Args, several_kinds: bool) -> Self {
        Self {
            wide: args.get("output") == Some("wide"),
            namespaces: args.has("all-namespaces"),
            with_kind: several_kinds || args.has("show-kind"),
            labels: args.list("label-columns").into_iter().map(String::from).collect(),
            all_labels: args.has("show-labels"),
        }
    }

    pub fn headings(&self, kind: &Kind) -> Vec<String> {
        let cells = kind
            .columns
            .headings
            .split(',')
            .map(|heading| heading.trim_start_matches('+').to_owned());
        let labels = self
            .labels
            .iter()
            .map(|label| label.rsplit('/').next().unwrap_or(label).to_uppercase());
        self.row(kind, "NAMESPACE", cells.collect(), labels.collect(), "LABELS".into())
    }

    pub fn cells(&self, object: &Object, now: Time) -> Vec<String> {
        let kind = object.kind();
        let mut cells = (kind.columns.cells)(object, now);
        if self.with_kind && kind.columns.headings.starts_with("NAME") {
            cells[0].insert_str(0, &format!("{}/", kind.qualified()));
        }
        let labels =
            self.labels.iter().map(|label| object.labels().get(label).cloned().unwrap_or_default());
        self.row(kind, object.namespace(), cells, labels.collect(), label_list(object.labels()))
    }

    fn row(
        &self,
        kind: &Kind,
        namespace: &str,
        cells: Vec<String>,
        labels: Vec<String>,
        all_labels: String,
    ) -> Vec<String> {
        let shown = cells
            .into_iter()
            .zip(kind.columns.headings.split(','))
            .filter(|(_, heading)| self.wide || !heading.starts_with('+'));
        let namespace = (self.namespaces && kind.namespaced).then(|| namespace.to_owned());
        namespace
            .into_iter()
            .chain(shown.map(|(cell, _)| cell))
            .chain(labels)
            .chain(self.all_labels.then_some(all_labels))
            .collect()
    }
}
