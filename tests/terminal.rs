//! The real binary, by keystrokes.
#![cfg(unix)]

#[path = "common/terminal.rs"]
mod terminal;

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use tempfile::tempdir;
use terminal::{PATIENCE, Terminal};

#[test]
fn a_killed_pod_is_replaced_and_quitting_restores_the_terminal() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), &[]);
    terminal.press(" x", "Terminating");
    terminal.press(".", "3 − 2 = 1 short");
    terminal.press("]]]] ", "✓ converged");
    terminal.press("q", "");
    terminal.expect_restored(0);
}

#[test]
fn the_sandbox_survives_a_crash_and_a_recording_is_saved_by_key() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), &[]);
    terminal.press(" +", "replicas: 4");
    terminal.press("\x13", "kubeloop replay kubeloop-1.jsonl");
    let (deadline, runs) = (Instant::now() + PATIENCE, folder.path().join("runs"));
    let is_saved = |own: fs::DirEntry| own.path().extension().is_some_and(|end| end == "jsonl");
    while !fs::read_dir(&runs).into_iter().flatten().flatten().any(is_saved) {
        assert!(Instant::now() < deadline, "the run was never saved");
    }
    let id = terminal.child.process_id().unwrap().to_string();
    Command::new("kill").args(["-KILL", &id]).status().unwrap();
    // A sandbox in which nothing is done does not take its place.
    let mut idle = Terminal::open(folder.path(), &[]);
    idle.press("q", "");
    idle.expect_restored(0);

    let mut resumed = Terminal::open(folder.path(), &["--resume"]);
    resumed.expect("replicas: 4");
    resumed.press("]]] ", "wants 4, has 4, ready 4");
    let mut replay = Terminal::open(folder.path(), &["replay", "kubeloop-1.jsonl"]);
    replay.press("]]]] ", "wants 4, has 4, ready 4");
}

#[test]
fn two_sandboxes_at_once_are_both_kept_and_the_one_left_last_is_resumed() {
    let folder = tempdir().unwrap();
    let [mut first, mut second, mut third] = [(); 3].map(|()| Terminal::open(folder.path(), &[]));
    first.press("+", "replicas: 4");
    second.press("-", "replicas: 2");
    for terminal in [&mut second, &mut first] {
        terminal.press("q", "");
        terminal.expect_restored(0);
    }
    third.press("++", "replicas: 5");
    Terminal::of(folder.path(), env!("CARGO_BIN_EXE_kubeloop"), &["--resume"])
        .expect("replicas: 4");
    Terminal::of(folder.path(), env!("CARGO_BIN_EXE_kubeloop"), &["--resume", "2"])
        .expect("replicas: 2");
}

#[test]
fn ctrl_c_and_sigterm_restore_the_terminal() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), &[]);
    terminal.press("\x03", "");
    terminal.expect_restored(0);

    let mut terminal = Terminal::open(folder.path(), &[]);
    let kill = format!("kill {}", terminal.child.process_id().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    terminal.expect_restored(143);
}

#[test]
fn an_invalid_edit_opens_again_with_the_error_and_the_text() {
    let folder = tempdir().unwrap();
    let editor = r#"if grep -q 'must be greater' "$1"; then change='s/^  replicas: -5/  replicas: 5/'
        else change='s/^  replicas: 3/  replicas: -5/'; fi
        sed "$change" "$1" > edited && cat edited > "$1""#;
    fs::write(folder.path().join("editor.sh"), editor).unwrap();
    Terminal::open(folder.path(), &[]).press("e", "wants 5");
}

#[test]
fn generate_edit_apply_works_and_a_strangers_file_is_not_overwritten_unasked() {
    let folder = tempdir().unwrap();
    fs::write(
        folder.path().join("editor.sh"),
        r#"sed s/nginx/redis/ "$1" > edited && cat edited > "$1""#,
    )
    .unwrap();
    fs::write(folder.path().join("mine.txt"), "precious").unwrap();
    let mut terminal = Terminal::open(folder.path(), &[]);
    terminal.press(
        ":run a --image=nginx --dry-run=client -o yaml > x.yaml; edit x.yaml; apply -f x.yaml\r",
        "pod/a created",
    );
    terminal.press("get pod a -o jsonpath='{..image}' > y.yaml; cat y.yaml\r", "redis");
    // What this run made is overwritten unasked, until it has been edited.
    terminal.press("echo a b c > y.yaml; cat y.yaml | wc -c\r", "\n6");
    terminal.press("echo new > x.yaml\r", "Overwrite it?");
    terminal.press("n", "x.yaml is left as it was");
    terminal.press("echo new > mine.txt\r", "Overwrite it?");
    terminal.press("n", "mine.txt is left as it was");
    assert_eq!(fs::read_to_string(folder.path().join("mine.txt")).unwrap(), "precious");
    terminal.press("echo new > mine.txt; cat mine.txt | wc -c\r", "Overwrite it?");
    terminal.press("y", "\n4");
}

#[test]
fn history_of_format_1_is_recalled_and_added_to() {
    let folder = tempdir().unwrap();
    fs::copy("tests/samples/history-1.jsonl", folder.path().join("history.jsonl")).unwrap();
    Terminal::open(folder.path(), &[]).press(":version\r", "Client Version");
    let mut terminal = Terminal::open(folder.path(), &[]);
    terminal.press(":\x1b[A", "$ version");
    terminal.press("\x1b[A", "> from an earlier run");
    terminal.press("\x1b[A", "$ get pods -o wide");
}

#[test]
fn a_watched_file_is_applied_on_every_save() {
    let (folder, manifest) =
        (tempdir().unwrap(), fs::read_to_string("assets/demos/web.yaml").unwrap());
    let save = |replicas: &str| {
        fs::write(folder.path().join("app.yaml"), manifest.replace("replicas: 3", replicas))
            .unwrap()
    };
    save("replicas: 0");
    let mut terminal = Terminal::open(folder.path(), &["--watch", "app.yaml"]);
    save("replica: 2");
    terminal.expect("Did you mean replicas?");
    save("replicas: 12");
    terminal.expect("wants 12");
}

#[test]
fn a_lesson_is_killed_halfway_and_resumes_where_it_was() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), &["learn"]);
    terminal.expect("Start: Who comes back?");
    terminal.press("\r\r\r", "What do you find");
    terminal.press("1\r]]]]]xhx", "Not quite");
    terminal.press("\r", "4/5");
    let kill = format!("kill -9 {}", terminal.child.process_id().unwrap());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());

    let mut terminal = Terminal::open(folder.path(), &["learn"]);
    terminal.expect("Continue: Who comes back?");
    terminal.press("\r", "4/5");
    terminal.press("\r]]]]]:\t\r", "✓ Done");
    terminal.press("\r\r", "Try it on a real cluster");
    terminal.press("\r", "Continue: Spec and status");
    assert!(
        saved(folder.path(), "who-comes-back").contains(r#"{"answered":["delete-two",["both"]]}"#)
    );
}

/// The record of one lesson.
fn saved(folder: &Path, slug: &str) -> String {
    let progress = fs::read(folder.join("progress.json")).unwrap();
    serde_json::from_slice::<serde_json::Value>(&progress).unwrap()["lessons"][slug].to_string()
}

#[test]
fn progress_of_format_1_opens_whole_and_two_copies_both_add_to_it() {
    let folder = tempdir().unwrap();
    fs::copy("tests/samples/progress-1.json", folder.path().join("progress.json")).unwrap();
    Terminal::open(folder.path(), &["learn"]).expect("stage 3 of 3");

    let slugs = ["one-reconcile", "rolling-update"];
    let mut copies = slugs.map(|slug| Terminal::open(folder.path(), &["learn", slug]));
    copies.iter_mut().for_each(|copy| copy.press("\r", "lock it in"));
    for (slug, event) in [
        ("spec-and-status", r#"{"answered":["scale",["spec"]]}"#),
        ("spec-and-status", r#"{"passed":"halves"}"#),
        ("who-comes-back", r#"{"solutionShown":"delete-two"}"#),
        ("who-comes-back", r#""finished""#),
        ("one-reconcile", r#"{"passed":"family"}"#),
        ("rolling-update", r#"{"passed":"job"}"#),
    ] {
        assert!(saved(folder.path(), slug).contains(event), "no {event} for {slug}");
    }
}

#[test]
fn progress_that_cannot_be_used_is_never_lost_and_the_lesson_goes_on() {
    let folder = tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let learn = |warning: &str| {
        let mut terminal = Terminal::open(folder.path(), &["learn", "graceful-exit"]);
        terminal.expect(warning);
        terminal.press("\r", "lock it in");
    };
    fs::write(file("progress.damaged-1.json"), "earlier").unwrap();
    fs::write(file("progress.json"), r#"{"format": 1, "less"#).unwrap();
    learn("could not be read");
    assert_eq!(fs::read_to_string(file("progress.damaged-1.json")).unwrap(), "earlier");
    assert_eq!(
        fs::read_to_string(file("progress.damaged-2.json")).unwrap(),
        r#"{"format": 1, "less"#
    );

    fs::write(file("progress.json"), r#"{"format": 3}"#).unwrap();
    learn("not being saved");
    assert_eq!(fs::read_to_string(file("progress.json")).unwrap(), r#"{"format": 3}"#);

    // Permissions would not stop root, and a folder in the lock's place stops anyone.
    fs::remove_file(file("progress.json")).unwrap();
    fs::remove_file(file("progress.lock")).unwrap();
    fs::create_dir(file("progress.lock")).unwrap();
    learn("only for this run");
}

#[test]
fn a_lesson_file_is_reloaded_when_it_is_saved_and_its_files_open_in_the_editor() {
    let (folder, lesson) =
        (tempdir().unwrap(), fs::read_to_string("assets/new-lesson.yaml").unwrap());
    let save = |text: String| fs::write(folder.path().join("mine.yaml"), text).unwrap();
    fs::write(folder.path().join("editor.sh"), r#"echo from the editor > "$1""#).unwrap();
    save(lesson.clone());
    let mut terminal = Terminal::open(folder.path(), &["learn", "mine.yaml"]);
    terminal.press("\r", "a minute later");
    save(lesson.replace("hints:", "hnits:"));
    terminal.expect("unknown field `hnits`");
    save(lesson.replace("a minute later", "an hour later"));
    terminal.expect("an hour later");
    terminal.press(":edit new.yaml; cat new.yaml\r", "from the editor");
    assert!(!folder.path().join("new.yaml").exists());
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_takes_it_back() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::of(folder.path(), "sh", &["-i"]);
    terminal.press(&format!("'{}'\r", env!("CARGO_BIN_EXE_kubeloop")), "converged");
    terminal.press("\x1a", "");
    terminal.wait_for("the shell", |screen| {
        !screen.alternate_screen() && screen.contents().contains("Stopped")
    });
    terminal.press("echo $((6 * 7))\r", "42");
    terminal.press("fg\r", "converged");
    terminal.press("+", "replicas: 4");
}

#[test]
fn a_paused_screen_writes_nothing() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), &[]);
    terminal.press(" ", "space run");
    let quiet = std::time::Duration::from_millis(1200);
    // The rest of that frame may yet come.
    assert!((0..3).any(|_| terminal.output.recv_timeout(quiet).is_err()));
}

#[cfg(target_os = "linux")]
#[test]
fn a_lost_terminal_ends_the_program_and_loses_no_work() {
    for guard in ["", "trap '' HUP;"] {
        let folder = tempdir().unwrap();
        let line = format!("{guard} exec '{}'", env!("CARGO_BIN_EXE_kubeloop"));
        let mut terminal = Terminal::of(folder.path(), "sh", &["-c", &line]);
        terminal.expect("converged");
        terminal.press("+", "replicas: 4");
        assert_ne!(terminal.hang_up(), 0);
        Terminal::open(folder.path(), &["--resume"]).expect("replicas: 4");
    }
}

#[test]
fn long_work_shows_its_progress_and_stops_on_ctrl_c() {
    let folder = tempdir().unwrap();
    let script =
        "kubectl create deployment web --image=nginx --replicas=50\nfault chaos 1\nsleep 168h";
    fs::write(folder.path().join("long.sh"), script).unwrap();
    let mut terminal =
        Terminal::of(folder.path(), env!("CARGO_BIN_EXE_kubeloop"), &["run", "long.sh"]);
    terminal.expect("Ctrl-C stops it");
    terminal.press("\x03", "");
    assert!(!terminal.child.wait().unwrap().success());
}

#[test]
fn ctrl_c_cuts_the_last_save_short_and_the_run_is_whole() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::of(folder.path(), env!("CARGO_BIN_EXE_kubeloop"), &["--plain"]);
    terminal.press(
        "fault chaos 1; sleep 55m; kubectl create configmap last; fault chaos off\r",
        "failed requests",
    );
    terminal.press("\x04", "Ctrl-C stops it");
    terminal.press("\x03", "");
    assert!(terminal.child.wait().unwrap().success());
    let run = fs::read_dir(folder.path().join("runs")).unwrap().next().unwrap().unwrap();
    assert!(!fs::read_to_string(run.path()).unwrap().contains("outcomes"));
    let resume = "echo get configmaps -o name | \"$0\" --plain --resume | grep ^configmap/";
    Terminal::of(folder.path(), "sh", &["-c", resume, env!("CARGO_BIN_EXE_kubeloop")])
        .expect("configmap/last");
}

#[test]
fn ctrl_c_stops_a_long_load_on_screen_and_no_other_key_is_lost() {
    let folder = tempdir().unwrap();
    let lines = [
        r#"{"format":2,"kind":"kubeloop recording","engine":1,"seed":0,"epoch":0,"nodes":3,"cursor":0}"#,
        r#"{"step":0,"at":0,"command":"fault chaos 1"}"#,
        r#"{"step":999999,"at":999999000}"#,
    ];
    fs::write(folder.path().join("long.jsonl"), lines.join("\n")).unwrap();
    let mut terminal = Terminal::open(folder.path(), &[]);
    terminal.press(":load long.jsonl\r", "Ctrl-C stops it");
    terminal.press("kubectl get deploy -o name\r\x03", "deployment.apps/web");
    terminal.expect("stopped by Ctrl-C");
}
