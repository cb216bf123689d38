//! Every file that people write as YAML says why it cannot be read, in the same words.

mod common;

use std::fs;

use common::kubeloop;
use tempfile::tempdir;

const LESSON: &str = "format: 1
title: Behind the scenes
summary: One stage.
stages:
  - id: meet
    explain: Here it is.
takeaway: That is all.
real: kubectl get pods
";
const MANIFEST: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  b: c\n";
const CONFIG: File = File {
    path: "home/config.yaml",
    text: "format: 1\nlanguage: en\nkeys:\n  kill: D\n  pause: F5\n",
    args: &["lesson", "list"],
    input: "",
};
const CHECKED: File =
    File { path: "a.yaml", text: LESSON, args: &["lesson", "check", "a.yaml"], input: "" };
const COMMITTED: File =
    File { path: "a.yaml", text: MANIFEST, args: &["run", "-"], input: "git commit -m one a.yaml" };
const TRANSLATION: File = File {
    path: "zh-CN/lesson.yaml",
    text: "title: 幕后\nsummary: “一步。”\nmeet.explain:\n  在这里。\ntakeaway: 完。\n",
    args: &["lesson", "check", "lesson.yaml"],
    input: "",
};
const FILES: [File; 7] = [
    CONFIG,
    CHECKED,
    COMMITTED,
    TRANSLATION,
    File { args: &["lesson", "texts", "a.yaml"], ..CHECKED },
    File { text: "format: 1\ntitle: A\nscenes:\n  - setup: echo\n    say: One.\n", ..CHECKED },
    File { input: "kubectl apply -f a.yaml", ..COMMITTED },
];

/// A sound file, and a command that reads it.
struct File {
    path: &'static str,
    text: &'static str,
    args: &'static [&'static str],
    input: &'static str,
}

impl File {
    fn run(&self, text: &str) -> (i32, String) {
        let folder = tempdir().unwrap();
        let path = folder.path().join(self.path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        fs::write(folder.path().join("lesson.yaml"), LESSON).unwrap();
        kubeloop(folder.path(), self.args, self.input)
    }

    #[track_caller]
    fn refuses(&self, text: &str, line: usize, cause: &str) {
        let (status, output) = self.run(text);
        let is_named = output.contains(&format!("{line}: {cause}"));
        assert!(status != 0 && is_named, "{:?} on\n{text}\nsaid\n{output}", self.args);
    }
}

#[test]
fn each_file_is_read_however_it_was_saved() {
    for file in FILES {
        let windows = format!("\u{feff}{}", file.text.replace('\n', "\r\n"));
        for text in [file.text.into(), windows, format!("---\n# A note\n---\n{}---\n", file.text)] {
            let (status, output) = file.run(&text);
            assert_eq!(status, 0, "{text}\n{output}");
        }
    }
}

#[test]
fn each_file_names_what_only_looks_like_yaml() {
    const SPACE: &str = "this line has a non-breaking space";
    const TAB: &str = "this line is indented with a tab";
    const FENCE: &str = "this line is a Markdown code fence";
    for file in FILES {
        let indented = file.text.lines().position(|line| line.starts_with(' ')).unwrap() + 1;
        for (text, line, cause) in [
            (file.text.replace("\n  ", "\n\t"), indented, TAB),
            (file.text.replacen('\n', "\n\t\n", 1), 2, TAB),
            (file.text.replacen('\n', "\n\t# A note\n", 1), 2, TAB),
            (file.text.replace("\n  ", "\n\u{a0}\u{a0}"), indented, SPACE),
            (file.text.replacen(": ", ":\u{a0}", 1), 1, SPACE),
            (file.text.replacen('\n', "\n\u{a0}\n", 1), 2, SPACE),
            (file.text.replacen(": ", "：", 1), 1, "this line has a full-width colon"),
            (format!("```yaml\n{}```\n", file.text), 1, FENCE),
            (format!("~~~yaml\n{}~~~\n", file.text), 1, FENCE),
            (file.text.replacen('\n', "\n a: b\n", 1), 2, "YAML stops making sense here"),
        ] {
            file.refuses(&text, line, cause);
        }
    }
}

#[test]
fn a_refused_value_has_its_odd_character_named() {
    for (plain, typed, line, cause) in [
        ("en", "en\u{a0}", 2, "this line has a non-breaking space"),
        ("en", "ｅｎ", 2, "this line has a full-width letter"),
        ("D", "“D”", 4, "this line has a curly quote"),
    ] {
        CONFIG.refuses(&CONFIG.text.replace(plain, typed), line, cause);
    }
}

#[test]
fn a_key_after_a_block_in_a_list_is_looked_at() {
    let text =
        LESSON.replace("id: meet\n    explain: Here it is.", "explain: |\n      Hi.\n    id：meet");
    CHECKED.refuses(&text, 7, "this line has a full-width colon");
}

#[test]
fn quotes_in_prose_are_not_blamed_for_another_mistake() {
    let text = LESSON.replace("One stage.", "“One” stage.\nnodes: many");
    CHECKED.refuses(&text, 4, "nodes: invalid type");
    assert!(!CHECKED.run(&text).1.contains("curly"));
}

#[test]
fn a_commit_notes_an_object_that_overwrites_another() {
    let (status, output) = COMMITTED.run(&MANIFEST.repeat(2));
    assert!(status == 0 && output.contains("a.yaml:8: a second object starts"), "{output}");
}

#[test]
fn what_kubectl_allows_and_yaml_1_2_does_not_is_read() {
    let show = "kubectl apply -f a.yaml\nkubectl get configmap a -o jsonpath='{.data}'";
    let file = File { input: show, ..COMMITTED };
    for (data, expected) in [
        ("{b: -, c: -}", r#"{"b":"-","c":"-"}"#),
        ("\n  b: \"c\"#note", r#"{"b":"c"}"#),
        ("{\n\tb: 'c',\n\td: 'e'\n\t}", r#"{"b":"c","d":"e"}"#),
        ("\n  b: |\n    c", r#"{"b":"c"}"#),
        ("\n  b: !!str &word no\n  c: *word", r#"{"b":"no","c":"no"}"#),
    ] {
        let (status, output) = file.run(&MANIFEST.replace("\n  b: c\n", &format!(" {data}")));
        assert!(status == 0 && output.contains(expected), "{data}: {output}");
    }
}
