//! Hand-ins of the present format, and their grades.

use std::fs;
use std::path::Path;

use serde_json::Value;
use tempfile::tempdir;

use super::{
    assert_refused, folder_with, kubeloop, read, rewrite, rows, succeed, take_the_first_lesson,
};

fn hand_in(class: &Path, name: &str, file: &str, answer: u8, ending: &str) {
    let own = tempdir().unwrap();
    take_the_first_lesson(own.path(), answer, file.len(), ending);
    succeed(
        own.path(),
        &["progress", "export", "--name", name, class.join(file).to_str().unwrap()],
        "",
    );
}

#[test]
fn a_class_is_graded() {
    let folder = tempdir().unwrap();
    let (at, class) = (folder.path(), folder.path().join("class"));
    fs::create_dir(&class).unwrap();
    hand_in(&class, "學生甲", "a", 3, "delete deployment web");
    hand_in(&class, "=1+1", "bb", 1, "a\na\na\na");
    hand_in(&class, "Student, \"C\";=1", "ccc", 1, "exit");
    hand_in(&class, "Student D", "dddd", 2, "a\ndelete deployment web");
    fs::write(class.join("essay"), [0xff, 0, 0xd8]).unwrap();
    fs::write(class.join("half"), &fs::read(class.join("a")).unwrap()[..200]).unwrap();
    fs::write(class.join("nameless"), read(&class, "a").replace("學生甲", " \u{200b}")).unwrap();

    let (status, output) = kubeloop(at, &["grade", "class"], "");
    let table = read(at, "grades.csv");
    assert!(status == 1 && table.starts_with('\u{feff}') && table.ends_with("\r\n"));
    // The minutes are real ones.
    let table = regex_lite::Regex::new(r#"\d+,"reproduced"#)
        .unwrap()
        .replace_all(&table[3..], "N,\"reproduced");
    insta::assert_snapshot!(format!("{output}\n{}", table.replace('\r', "")).replace('\\', "/"));

    assert!(succeed(at, &["progress", "import", "class/a"], "").contains("Merged 1 lesson"));
    succeed(at, &["progress", "import", "class/ccc"], "");
    succeed(at, &["progress", "export", "--name", "../x"], "");
    succeed(at, &["grade", "___x.kubeloop.json", "class/a"], "");
    assert!(rows(at, "grades.csv").iter().all(|row| row["who-comes-back"] == "passed"));
    assert_refused(at, &["progress", "export", "--name", " "], "the name is empty");
}

/// Every file that differs from `json` in one value, or by one missing item.
fn edits(json: &Value) -> Vec<Value> {
    let within = |pointer: String, inner: &Value| {
        let put = |edit| {
            let mut copy = json.clone();
            *copy.pointer_mut(&pointer).unwrap() = edit;
            copy
        };
        Vec::from_iter(edits(inner).into_iter().map(put))
    };
    match json {
        Value::Object(fields) => {
            fields.iter().flat_map(|(name, own)| within(format!("/{name}"), own)).collect()
        }
        Value::Array(items) => {
            let without =
                |index: usize| Value::from([&items[..index], &items[index + 1..]].concat());
            let edited =
                items.iter().enumerate().flat_map(|(index, own)| within(format!("/{index}"), own));
            (0..items.len()).map(without).chain(edited).collect()
        }
        Value::String(text) => vec![format!("{text}x").into()],
        Value::Number(number) => vec![(number.as_u64().unwrap() ^ 1).into()],
        _ => Vec::new(),
    }
}

#[test]
fn no_edit_earns_a_kinder_verdict() {
    let folder = folder_with(&["samples/hand-in-2.json"]);
    let at = folder.path();
    let mut hand_in: Value = serde_json::from_str(&read(at, "hand-in-2.json")).unwrap();
    fs::create_dir(at.join("class")).unwrap();
    for (index, edit) in edits(&hand_in["lessons"]["who-comes-back"]).into_iter().enumerate() {
        hand_in["lessons"] = serde_json::json!({ "who-comes-back": edit });
        fs::write(at.join(format!("class/{index}")), hand_in.to_string()).unwrap();
    }
    kubeloop(at, &["grade", "class"], "");
    let rows = rows(at, "grades.csv");
    assert!(rows.len() > 50);
    for row in rows {
        assert_eq!(
            [&row["who-comes-back"], &row["passed"], &row["predictions right"]],
            ["altered", "0", "0"]
        );
    }
}

#[test]
fn an_edit_cannot_be_washed_out_by_exporting_or_importing() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    take_the_first_lesson(at, 1, 1, "a\na\na\na");
    rewrite(&at.join("home/progress.json"), |text| text.replace("solutionShown", "hint"));
    take_the_first_lesson(at, 3, 2, "delete deployment web");
    assert!(succeed(at, &["progress", "export", "--name", "A"], "").contains("graded as altered"));
    succeed(at, &["grade", "A.kubeloop.json"], "");
    assert_eq!(rows(at, "grades.csv")[0]["check"], "altered: who-comes-back");

    fs::remove_file(at.join("home/progress.json")).unwrap();
    assert!(
        succeed(at, &["progress", "import", "A.kubeloop.json"], "").contains("Merged 0 lessons")
    );
}

#[test]
fn quitting_does_not_take_back_an_answer_or_a_solution() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    succeed(at, &["learn", "who-comes-back", "--plain"], "\n\n1\nspace\na\na\na\na\nexit\n");
    succeed(at, &["learn", "who-comes-back", "--plain"], "3\nexit\n");
    succeed(at, &["progress", "export", "--name", "A"], "");
    assert!(read(at, "A.kubeloop.json").contains("solutionShown"));
    succeed(at, &["grade", "A.kubeloop.json"], "");
    let row = &rows(at, "grades.csv")[0];
    assert_eq!(
        [&row["predictions made"], &row["predictions right"], &row["hints"]],
        ["1", "0", "3"]
    );
}

#[test]
fn a_hand_in_of_format_2_gets_the_grades_that_it_got_when_it_was_made() {
    let folder = folder_with(&["samples/hand-in-2.json", "samples/grades-2.csv"]);
    succeed(folder.path(), &["grade", "hand-in-2.json"], "");
    let [mut then, mut now] =
        ["grades-2.csv", "grades.csv"].map(|name| rows(folder.path(), name).remove(0));
    // A later engine may fail to reproduce it, which changes no grade.
    assert!(then.remove("check").is_some() && !now.remove("check").unwrap().contains("altered"));
    assert_eq!(now, then);
    assert!(then["shop-drill failed requests"].parse::<u64>().unwrap() > 0);
}

#[test]
fn progress_of_format_2_opens_whole() {
    let folder = folder_with(&["samples/hand-in-2.json"]);
    let at = folder.path();
    fs::create_dir(at.join("home")).unwrap();
    fs::copy("tests/samples/progress-2.json", at.join("home/progress.json")).unwrap();
    succeed(at, &["progress", "export", "--name", "Student A", "again.json"], "");
    assert_eq!(read(at, "again.json"), read(at, "hand-in-2.json"));
}

#[test]
fn a_grade_outlives_its_lesson() {
    let folder = folder_with(&["../assets/new-lesson.yaml"]);
    let at = folder.path();
    succeed(at, &["learn", "new-lesson.yaml", "--plain"], &"\n1\na\na\na\na\n\n\n".repeat(2));
    succeed(at, &["progress", "export", "--name", "A"], "");
    let graded = |lesson: &[&str]| {
        succeed(at, &[&["grade", "A.kubeloop.json"], lesson].concat(), "");
        let row = rows(at, "grades.csv").remove(0);
        [row["file/new-lesson"].clone(), row["check"].clone()]
    };
    let (with_the_lesson, grade) =
        (["--lesson", "new-lesson.yaml"], "passed with a solution shown");
    assert_eq!(graded(&with_the_lesson), [grade, "reproduced"]);
    assert_eq!(graded(&[]), [grade, "not reproduced: file/new-lesson"]);
    rewrite(&at.join("new-lesson.yaml"), |text| text.replace("\n  - id: ", "\n  - id: other-"));
    assert_eq!(graded(&with_the_lesson), [grade, "not reproduced: file/new-lesson"]);
}
