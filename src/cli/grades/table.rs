//! The grades as a CSV: a row for each hand-in, a column for each lesson, and then the totals.

use std::collections::BTreeSet;

use lesson::{Check, Grade, Verdict, built_in};
use stored::Existing;
use text::{Language, Message, msg, printable};

/// By which Excel knows the encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FIRST: [&str; 3] = ["name", "file", "passed"];
const TOTALS: [&str; 6] =
    ["passed unaided", "predictions right", "predictions made", "hints", "minutes", "check"];
/// Each follows a drill's slug.
const OF_A_DRILL: [&str; 2] = [" seconds to repair", " failed requests"];

pub struct Row {
    pub name: String,
    pub file: String,
    /// One for each lesson's column.
    pub verdicts: Vec<Option<Verdict>>,
}

impl Row {
    fn lessons(&self, slugs: &[&String], which: impl Fn(&Verdict) -> bool) -> Option<String> {
        let chosen = slugs
            .iter()
            .zip(&self.verdicts)
            .filter(|(_, verdict)| verdict.as_ref().is_some_and(&which));
        Some(Vec::from_iter(chosen.map(|(slug, _)| slug.as_str())).join(" "))
            .filter(|list| !list.is_empty())
    }

    /// The lessons that were altered or were not reproduced, if there are any.
    pub fn doubts(&self, slugs: &[&String], language: Language) -> Option<String> {
        let altered = self.lessons(slugs, |verdict| verdict.check == Check::Altered);
        let others = self.lessons(slugs, |verdict| verdict.check == Check::NotReproduced);
        let doubts = [
            altered.map(|lessons| msg!("grade.check-altered", lessons)),
            others.map(|lessons| msg!("grade.check-not-reproduced", lessons)),
        ];
        doubts
            .into_iter()
            .flatten()
            .map(|words| words.text(language))
            .reduce(|a, b| format!("{a}; {b}"))
    }

    fn cells(&self, slugs: &[&String], drills: &[usize], language: Language) -> Vec<String> {
        let all = || self.verdicts.iter().flatten();
        let sum = |count: fn(&Verdict) -> usize| all().map(count).sum::<usize>().to_string();
        let was_counted = all()
            .any(|verdict| !verdict.is_of_format_1 || verdict.seconds > 0 || verdict.hints > 0);
        let if_counted = |cell: String| if was_counted { cell } else { String::new() };
        let mut check =
            self.doubts(slugs, language).unwrap_or(msg!("grade.check-reproduced").text(language));
        if let Some(lessons) = self.lessons(slugs, |verdict| verdict.is_of_format_1) {
            check += &format!("; {}", msg!("grade.check-format-1", lessons).text(language));
        }

        let mut cells =
            vec![text(&self.name), text(&self.file), sum(|verdict| verdict.is_passed().into())];
        let grade = |verdict: &Verdict| text(&words(verdict.grade).text(language));
        cells.extend(
            self.verdicts.iter().map(|verdict| verdict.as_ref().map(grade).unwrap_or_default()),
        );
        cells.extend([
            sum(|verdict| verdict.is_unaided().into()),
            sum(|verdict| verdict.predictions_right),
            sum(|verdict| verdict.predictions),
            if_counted(sum(|verdict| verdict.hints)),
            if_counted(all().map(|verdict| verdict.seconds).sum::<u64>().div_ceil(60).to_string()),
            text(&check),
        ]);
        for &column in drills {
            let figures = self.verdicts[column].as_ref().and_then(|verdict| verdict.drill);
            cells.extend(
                figures
                    .map(|figures| <[u64; 2]>::from(figures).map(|figure| figure.to_string()))
                    .unwrap_or_default(),
            );
        }
        cells
    }
}

pub fn write(slugs: &[&String], rows: &[Row], language: Language) -> String {
    let was_drilled = |&column: &usize| {
        rows.iter().flat_map(|row| &row.verdicts[column]).any(|verdict| verdict.drill.is_some())
    };
    let drills = Vec::from_iter((0..slugs.len()).filter(was_drilled));
    let of_drills =
        drills.iter().flat_map(|&column| OF_A_DRILL.map(|what| format!("{}{what}", slugs[column])));
    let headings = FIRST.into_iter().chain(slugs.iter().map(|slug| slug.as_str())).chain(TOTALS);
    let headings = headings.map(text).chain(of_drills.map(|heading| text(&heading))).collect();
    let lines =
        [headings].into_iter().chain(rows.iter().map(|row| row.cells(slugs, &drills, language)));
    lines.fold(BYTE_ORDER_MARK.into(), |table, cells| table + cells.join(",").as_str() + "\r\n")
}

/// What the file `old` is, beside the table `new`.
pub fn compare(old: &str, new: &str) -> Existing {
    let (Some((headings, old)), Some((ours, new))) = (read(old), read(new)) else {
        return Existing::Foreign;
    };
    let is_ours = |heading: &String| {
        let slug = OF_A_DRILL.iter().fold(heading.as_str(), |rest, end| rest.trim_end_matches(end));
        ours.contains(heading) || built_in(slug).is_some() || slug.starts_with("file/")
    };
    if !headings.iter().take(FIRST.len()).eq(FIRST) || !headings.iter().all(is_ours) {
        Existing::Foreign
    } else if old.is_subset(&new) {
        Existing::Superseded
    } else {
        Existing::Earlier
    }
}

/// The headings, and each cell that holds something, with its row's name and its heading.
fn read(text: &str) -> Option<(Vec<String>, BTreeSet<[String; 3]>)> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let (headings, mut cells) =
        (Vec::from_iter(reader.headers().ok()?.iter().map(String::from)), BTreeSet::new());
    for row in reader.records() {
        let row = row.ok()?;
        let filled = headings.iter().zip(&row).filter(|(_, cell)| !cell.is_empty());
        cells.extend(filled.map(|(heading, cell)| [&row[0], heading, cell].map(String::from)));
    }
    Some((headings, cells))
}

/// Always in quotes, so that a spreadsheet that splits at semicolons finds no cell within it.
fn text(cell: &str) -> String {
    let cell = printable(cell).replace(['\n', '\t'], " ").replace('"', "\"\"");
    // A spreadsheet would take a cell that starts so for a formula.
    let is_a_formula = cell.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("\"{}{cell}\"", if is_a_formula { "'" } else { "" })
}

fn words(grade: Grade) -> Message {
    match grade {
        Grade::Passed => msg!("grade.passed"),
        Grade::Helped => msg!("grade.helped"),
        Grade::Partly(done, count) => msg!("grade.partly", done, count),
        Grade::Unverified => msg!("grade.unverified"),
        Grade::Failed => msg!("grade.failed"),
        Grade::Altered => msg!("grade.altered"),
    }
}
