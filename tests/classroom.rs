//! The config file, routes and `--plain`, through the real binary.

mod common;

use std::fs;

use common::{assert_refused, kubeloop, succeed};
use tempfile::tempdir;

#[test]
fn the_sandbox_is_read_out_line_by_line() {
    let folder = tempdir().unwrap();
    let output = succeed(
        folder.path(),
        &["--plain", "--ascii"],
        "space\nl\nx\n.\n,\nspace\ni\n4\nw\napply -f - <<END\napiVersion: v1\nkind: Namespace\nmetadata:\n  name: a\nEND\nexit\nx\n",
    );
    assert!(output.is_ascii() && !output.contains('\x1b'));
    assert!(output.contains("namespace/a created"));
    insta::assert_snapshot!(output);
    assert!(succeed(folder.path(), &["--plain", "--resume"], "").contains("nginx:1.28-missing"));
}

#[test]
fn mistakes_in_the_config_file_are_named() {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("home")).unwrap();
    let write = |text: &str| fs::write(folder.path().join("home/config.yaml"), text).unwrap();
    let cases = [
        (
            "keys:\n  kill: D\n  slay: y",
            "config.yaml:4: there is no slay here. Choose from kill, crash",
        ),
        ("keys:\n  kill: c", "config.yaml:3: c would be both kill and crash"),
        ("keys:\n  kill: Hyper-X", "config.yaml:3: Hyper-X cannot be used"),
        ("keys:\n  kill: 1", "config.yaml:3: 1 cannot be used"),
        ("colour: red", "config.yaml:2: unknown field `colour`"),
        ("theme: pink", "config.yaml:2: theme: unknown variant `pink`"),
        ("language: tlh", "config.yaml:2: there is no tlh here. Choose from en, "),
    ];
    for (text, words) in cases {
        write(&format!("format: 1\n{text}\n"));
        assert_refused(folder.path(), &["--plain"], words);
    }
    write(
        "\u{feff}format: 1\r\nlanguage: zh_TW\r\nkeys: {kill: c, crash: x, describe: n, yaml: d, edit: y}\r\n",
    );
    assert!(succeed(folder.path(), &["--plain"], "c\n").contains("已收斂"));
    assert!(
        succeed(folder.path(), &["--lang=en", "learn", "--plain"], "").contains("Who comes back?")
    );
    assert_refused(
        folder.path(),
        &["--seed=1", "learn"],
        "'--seed <N>' cannot come before 'learn'",
    );
}

#[test]
fn a_route_is_checked_and_has_texts_as_a_lesson_does() {
    let folder = tempdir().unwrap();
    assert!(succeed(folder.path(), &["lesson", "texts", "class"], "").contains("welcome.say"));
    for (script, status) in [("get nodes", 0), ("get nothing", 1)] {
        fs::write(
            folder.path().join("talk.yaml"),
            format!("format: 1\ntitle: T\nscenes: [{{say: Hi, setup: {script}}}]"),
        )
        .unwrap();
        assert_eq!(kubeloop(folder.path(), &["lesson", "check", "."], "").0, status);
    }
}

#[test]
fn an_assignment_is_graded_by_its_items_and_its_seeds() {
    let folder = tempdir().unwrap();
    let write = |text: &str| fs::write(folder.path().join("week.yaml"), text).unwrap();
    let sample = include_str!("samples/assignment-1.yaml");
    write(sample);
    for (name, how) in [
        ("Student 1", &["assignment", "week.yaml", "--name", "student  1"][..]),
        ("Student 2", &["learn", "who-comes-back", "--seed=5"]),
    ] {
        succeed(folder.path(), &[how, &["--plain"]].concat(), "\n\n2\n\nx\n\n\n");
        succeed(folder.path(), &["progress", "export", "--name", name], "");
        fs::remove_dir_all(folder.path().join("home")).unwrap();
    }
    let said = succeed(
        folder.path(),
        &[
            "grade",
            "Student_1.kubeloop.json",
            "Student_2.kubeloop.json",
            "--assignment",
            "week.yaml",
        ],
        "",
    );
    assert!(said.contains("Student 2 did who-comes-back with another seed"), "{said}");
    assert!(!said.contains("Student 1 did"), "{said}");
    let grades = fs::read_to_string(folder.path().join("grades.csv")).unwrap();
    assert!(grades.contains(r#""who-comes-back","all-green-no-answers""#), "{grades}");

    let begin = ["assignment", "week.yaml", "--name=Student 3", "--plain"];
    assert_refused(folder.path(), &begin, "Student 3 is not among the students");
    write(&sample.replace("who-comes-back", "who-come-back"));
    assert_refused(folder.path(), &begin, "week.yaml:3: ");
}

#[test]
fn a_line_is_read_out_after_a_long_sleep_and_an_endless_one_is_stopped() {
    let folder = tempdir().unwrap();
    let lines = "true; sleep 2h; sleep 2h; echo awake\nwhile true; do sleep 60; done\n";
    let output = succeed(folder.path(), &["--plain"], lines);
    let (first, second) = output.split_once("awake\n").expect(&output);
    assert!(!first.contains("was stopped") && second.contains("was stopped"), "{output}");
}
