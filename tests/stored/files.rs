//! No file that kubeloop writes costs anybody what was there before.

use std::fs;

use tempfile::tempdir;

use super::{
    STORY, assert_refused, folder_with, kubeloop, read, rewrite, script, succeed,
    take_the_first_lesson,
};

const MANIFEST: &str = "apiVersion: v1\nkind: Namespace\nmetadata: {name: mine}\n";

#[test]
fn a_file_of_another_sort_is_left_alone() {
    let folder = folder_with(&["samples/released/a.kubeloop.json"]);
    let at = folder.path();
    script(at, STORY);
    succeed(at, &["progress", "import", "a.kubeloop.json"], "");
    let cases: [(&str, &[&str], &str); 8] = [
        ("app.yaml", &["run", "-"], "save app.yaml"),
        ("app.yaml", &["grade", "a.kubeloop.json", "-o", "app.yaml"], ""),
        ("app.yaml", &["progress", "export", "--name", "A", "app.yaml"], ""),
        ("app.yaml", &["lesson", "new", "app"], ""),
        ("app.yaml", &["serve", "--write-kubeconfig", "app.yaml"], ""),
        ("app.rhai", &["controller", "new", "app"], ""),
        ("app.svg", &["export", "it.jsonl", "app.svg", "--step=1"], ""),
        ("kubeloop.1", &["man", "."], ""),
    ];
    for (name, args, input) in cases {
        fs::write(at.join(name), MANIFEST).unwrap();
        let (status, output) = kubeloop(at, args, input);
        assert!(status != 0 && output.contains(name), "{args:?}: {output}");
        assert_eq!(read(at, name), MANIFEST);
    }
}

#[test]
fn an_earlier_output_is_kept_unless_the_new_one_holds_all_of_it() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    for _ in 0..2 {
        assert!(!script(at, STORY).contains("is kept"));
    }
    let story = read(at, "it.jsonl");
    assert!(
        script(at, "save it.jsonl").contains("what it.jsonl held before is kept as it.jsonl.~1~")
    );
    assert_eq!(read(at, "it.jsonl.~1~"), story);

    fs::write(at.join("app.yaml"), MANIFEST).unwrap();
    let output = script(at, "echo one > app.yaml; echo two > app.yaml; echo three >> app.yaml");
    assert_eq!(output.matches("is kept").count(), 1);
    assert_eq!([read(at, "app.yaml"), read(at, "app.yaml.~1~")], ["two\nthree\n", MANIFEST]);
}

#[test]
fn what_a_teacher_has_put_in_the_grades_is_not_lost() {
    let folder = folder_with(&["samples/released/a.kubeloop.json", "samples/released/grades.csv"]);
    let (at, grade) = (folder.path(), ["grade", "a.kubeloop.json"]);
    for _ in 0..2 {
        assert!(!succeed(at, &grade, "").contains("is kept"));
    }
    rewrite(&at.join("grades.csv"), |text| text.replace(",3,", ",2.5,"));
    assert!(
        succeed(at, &grade, "").contains("is kept") && read(at, "grades.csv.~1~").contains("2.5")
    );
    rewrite(&at.join("grades.csv"), |text| text.replace("\r\n", ",remarks\r\n"));
    assert_refused(at, &grade, "grades.csv exists already");
    assert!(read(at, "grades.csv").contains("remarks"));
}

#[test]
fn a_fuller_hand_in_is_not_replaced() {
    let folder = folder_with(&["samples/released/a.kubeloop.json"]);
    let (at, export) =
        (folder.path(), ["progress", "export", "--name", "Student A", "a.kubeloop.json"]);
    take_the_first_lesson(at, 3, 1, "delete deployment web");
    assert_refused(at, &export, "kubeloop progress import a.kubeloop.json");
    succeed(at, &["progress", "import", "a.kubeloop.json"], "");
    for _ in 0..2 {
        assert!(succeed(at, &export, "").contains("4 finished lessons"));
    }
    assert_refused(
        at,
        &["progress", "export", "--name", "Student B", "a.kubeloop.json"],
        "exists already",
    );
}

#[test]
fn every_run_of_the_sandbox_has_a_file_of_its_own() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    script(at, "kubectl run loaded --image=nginx; save it.jsonl");
    succeed(at, &["--plain"], "create deployment long --image=nginx\nsleep 7200\nload it.jsonl\n");
    for _ in 0..3 {
        succeed(at, &["--plain"], "x\n");
    }
    succeed(at, &["--plain"], "run last --image=nginx\n");
    let list = succeed(at, &["runs"], "");
    let row = |number: usize| Vec::from_iter(list.lines().nth(number).unwrap().split_whitespace());
    assert_eq!(row(1)[5..], ["deployment/web,", "pod/last"]);
    assert_eq!(row(5)[5..], ["pod/loaded"]);
    assert!(row(6)[3] == "120m" && row(6)[5] == "deployment/long,", "{list}");
    let names = "get deploy,pods -o name\n";
    assert!(succeed(at, &["--plain", "--resume"], names).contains("pod/last"));
    assert!(succeed(at, &["--plain", "--resume", "6"], names).contains("deployment.apps/long"));
    assert!(succeed(at, &["--plain", "--resume"], names).contains("deployment.apps/long"));
    assert_refused(at, &["--resume", "7"], "only 6 saved runs");
}

#[test]
fn the_runs_that_were_left_longest_ago_go_when_there_is_no_more_room() {
    let folder = tempdir().unwrap();
    let runs = folder.path().join("home/runs");
    fs::create_dir_all(&runs).unwrap();
    for (age, name) in (1..).zip(["new.jsonl", "old.jsonl", "oldest.jsonl"]) {
        let file = fs::File::create(runs.join(name)).unwrap();
        file.set_len(200 << 20).unwrap();
        file.set_modified(std::time::SystemTime::now() - std::time::Duration::from_hours(age))
            .unwrap();
    }
    succeed(folder.path(), &["--plain"], "x\n");
    assert_eq!(
        ["new", "old", "oldest"].map(|own| runs.join(format!("{own}.jsonl")).exists()),
        [true, true, false]
    );
}

#[cfg(unix)]
#[test]
fn the_data_folder_is_for_its_owner_alone() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempdir().unwrap();
    let (at, home) = (folder.path(), folder.path().join("home"));
    let assert_private = |least: usize| {
        let inside = [&home, &home.join("runs")].map(|own| fs::read_dir(own).unwrap().flatten());
        let paths = Vec::from_iter(
            inside.into_iter().flatten().map(|own| own.path()).chain([home.clone()]),
        );
        assert!(paths.len() >= least, "{paths:?}");
        for path in paths {
            assert_eq!(fs::metadata(&path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
        }
    };
    take_the_first_lesson(at, 3, 1, "exit");
    succeed(at, &["--plain"], "x\n");
    assert_private(5);
    for name in ["last-run.jsonl", "run-before.jsonl", "crash-a.jsonl", "progress.damaged-1.json"] {
        fs::write(home.join(name), "old").unwrap();
        fs::set_permissions(home.join(name), PermissionsExt::from_mode(0o644)).unwrap();
    }
    fs::set_permissions(&home, PermissionsExt::from_mode(0o755)).unwrap();
    script(at, "true");
    assert_private(9);
}

#[test]
fn a_file_that_cannot_be_written_is_named_and_its_draft_is_not() {
    let (_, output) = kubeloop(tempdir().unwrap().path(), &["run", "-"], "echo a > nowhere/x");
    assert!(output.contains("nowhere/x") && !output.contains(".tmp"), "{output}");
}
