//! Recordings, hand-ins, the config file and `--plain`, through the real binary.

mod common;

use std::fs;
use std::path::Path;

use common::kubeloop;
use serde_json::Value;
use tempfile::tempdir;

const STORY: &str = "kubectl create deployment web --image=nginx:1.27 --replicas=3; settle
    kubectl annotate deploy web note='</text><script>&'; kubectl set image deploy/web nginx=nginx:1.28; settle; save it.jsonl";

fn succeed(folder: &Path, args: &[&str], input: &str) -> String {
    let (status, output) = kubeloop(folder, args, input);
    assert_eq!(status, 0, "{output}");
    output
}

#[track_caller]
fn assert_refused(folder: &Path, args: &[&str], words: &str) {
    let (status, output) = kubeloop(folder, args, "");
    assert!(status != 0 && output.contains(words), "no {words:?} in\n{output}");
}

fn rewrite(path: &Path, change: impl Fn(&str) -> String) {
    let before = fs::read_to_string(path).unwrap();
    assert_ne!(change(&before), before);
    fs::write(path, change(&before)).unwrap();
}

#[test]
fn a_recording_that_no_longer_matches_says_where_and_plays_on() {
    let folder = tempdir().unwrap();
    let (at, file) = (folder.path(), folder.path().join("it.jsonl"));
    succeed(at, &["run", "-"], STORY);
    assert!(fs::metadata(&file).unwrap().len() < 2500);
    rewrite(&file, |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert!(
        succeed(at, &["replay", "--check", "it.jsonl"], "").contains("plays as it was recorded")
    );

    rewrite(&file, |text| text.replace("nginx:1.28\"", "nginx:1.28-slow\""));
    assert_refused(
        at,
        &["replay", "--check", "it.jsonl"],
        "it.jsonl:5: the replay matches up to step ",
    );
    assert!(
        succeed(at, &["replay", "--plain", "it.jsonl"], "sleep 100\n")
            .contains("image: nginx:1.28-slow")
    );
}

#[test]
fn a_damaged_recording_is_named() {
    let folder = tempdir().unwrap();
    succeed(folder.path(), &["run", "-"], STORY);
    let whole = fs::read_to_string(folder.path().join("it.jsonl")).unwrap();
    let cases = [
        (whole[..whole.len() - 9].to_owned(), "the file ends in the middle of this line"),
        (
            whole.replacen("\"step\"", "\"stop\"", 1),
            "it.jsonl:2: this line is damaged: missing field `step`",
        ),
        (whole.replacen("\"format\":1", "\"format\":2", 1), "needs a newer kubeloop"),
        (whole.replacen("\"nodes\":3", "\"nodes\":60000", 1), "limit is 5000 nodes"),
        (whole.replacen("\"step\":0", "\"step\":99999999999", 1), "limit of 1000000 steps"),
        (
            whole.replacen("\"verb\":\"create\"", "\"verb\":\"conjure\"", 1),
            "it.jsonl:2: this cannot be done here",
        ),
        ("kind: Pod".into(), "this is not a kubeloop recording"),
    ];
    for (text, words) in cases {
        fs::write(folder.path().join("it.jsonl"), text).unwrap();
        assert_refused(folder.path(), &["replay", "--check", "it.jsonl"], words);
    }
    assert_refused(folder.path(), &["--resume"], "there is no run to resume");
}

#[test]
fn a_recording_of_format_1_opens_whole() {
    let output = succeed(
        Path::new("tests/samples"),
        &["replay", "--plain", "recording-1.jsonl"],
        "sleep 60\nget gardens,deployments,nodes -o name\ngit log\nget pods -l garden --no-headers | wc -l\n",
    );
    for words in ["garden.kubeloop.example/bed", "deployment.apps/web", "node/node-4", " Add web"] {
        assert!(output.contains(words), "no {words:?} in\n{output}");
    }
}

#[test]
fn a_cast_ends_on_the_frame_that_the_still_shows_and_text_stays_text() {
    let folder = tempdir().unwrap();
    let (at, read) =
        (folder.path(), |name: &str| fs::read_to_string(folder.path().join(name)).unwrap());
    succeed(at, &["run", "-"], STORY);
    succeed(at, &["export", "it.jsonl", "it.cast", "--size=100x30"], "");
    let (mut screen, mut clock) =
        (vt100::Parser::new(30.try_into().unwrap(), 100.try_into().unwrap(), 0), -1.0);
    for event in
        read("it.cast").lines().skip(1).map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        assert!(
            event[0].as_f64().unwrap() > std::mem::replace(&mut clock, event[0].as_f64().unwrap())
        );
        screen.process(event[2].as_str().unwrap().as_bytes());
    }
    assert!(
        ["✓ converged", "image: nginx:1.28", "wants 3, has 3, ready 3"]
            .iter()
            .all(|own| screen.screen().contents().contains(own))
    );

    for _ in 0..2 {
        succeed(at, &["export", "it.jsonl", "it.svg"], "");
    }
    assert!(
        read("it.svg").contains("@keyframes")
            && read("it.svg").contains("&lt;/text&gt;&lt;script&gt;&amp;")
            && !read("it.svg").contains("<script")
    );
    succeed(at, &["export", "it.jsonl", "it.svg", "--step=2", "--lang=zh-TW"], "");
    assert!(!read("it.svg").contains("@keyframes") && read("it.svg").contains(">驟<"));

    fs::write(at.join("logo.svg"), "<svg/>").unwrap();
    assert_refused(at, &["export", "it.jsonl", "logo.svg"], "exists already");
    assert_refused(at, &["export", "it.jsonl", "it.gif"], "must end in .svg or .cast");
    assert_refused(at, &["export", "it.jsonl", "it.svg", "--step=9999"], "go from 0 to");
}

/// Takes the first lesson line by line, and hands it in.
fn hand_in(class: &Path, name: &str, file: &str, answer: u8, ending: &str) {
    let own = tempdir().unwrap();
    let lines =
        format!("\n\n{answer}\ndelete pod solo\nsleep 0.{}\nx\n\n\n{ending}\n\n", file.len());
    succeed(own.path(), &["learn", "who-comes-back", "--plain"], &lines);
    succeed(
        own.path(),
        &["progress", "export", "--name", name, class.join(file).to_str().unwrap()],
        "",
    );
}

#[test]
fn hand_ins_are_graded_by_replaying_them() {
    let folder = tempdir().unwrap();
    let (at, class) = (folder.path(), folder.path().join("class"));
    fs::create_dir(&class).unwrap();
    hand_in(&class, "學生甲", "a", 3, "delete deployment web");
    hand_in(&class, "=1+1", "bb", 1, "a\na\na\na");
    hand_in(&class, "Student, \"C\"", "ccc", 1, "exit");
    for (file, name, engine) in
        [("forged", "Student D", "\"engine\":\""), ("older", "Student E", "\"engine\":\"0.0.")]
    {
        hand_in(&class, name, file, 2, "delete deployment web");
        rewrite(&class.join(file), |text| {
            text.replace("\"name\":\"solo\"", "\"name\":\"other\"").replace("\"engine\":\"", engine)
        });
    }
    fs::write(class.join("essay"), [0xff, 0, 0xd8]).unwrap();
    fs::write(class.join("half"), &fs::read(class.join("a")).unwrap()[..200]).unwrap();

    let (status, output) = kubeloop(at, &["grade", "class"], "");
    let table = fs::read_to_string(at.join("grades.csv")).unwrap();
    assert!(status == 1 && table.starts_with('\u{feff}') && table.ends_with("\r\n"));
    insta::assert_snapshot!(
        format!("{output}\n{}", table[3..].replace('\r', "")).replace('\\', "/")
    );

    assert!(succeed(at, &["progress", "import", "class/a"], "").contains("Merged 1 lesson"));
    succeed(at, &["progress", "import", "class/ccc"], "");
    succeed(at, &["progress", "export", "--name", "../x"], "");
    succeed(at, &["grade", "___x.kubeloop.json", "class/a"], "");
    assert_eq!(
        fs::read_to_string(at.join("grades.csv")).unwrap().matches(",1,passed\r").count(),
        2
    );
    assert_refused(at, &["grade", "class/a", "-o", "class/bb"], "exists already");
    assert_refused(at, &["progress", "export", "--name", "Student F", "class/a"], "exists already");
}

#[test]
fn a_hand_in_of_format_1_opens_whole() {
    let folder = tempdir().unwrap();
    fs::copy("tests/samples/hand-in-1.json", folder.path().join("it")).unwrap();
    succeed(folder.path(), &["progress", "import", "it"], "");
    succeed(folder.path(), &["progress", "export", "--name", "Student A", "again"], "");
    let read = |name: &str| {
        serde_json::from_slice::<Value>(&fs::read(folder.path().join(name)).unwrap()).unwrap()
    };
    assert_eq!(read("again"), read("it"));
    succeed(folder.path(), &["grade", "it"], "");
    let table = fs::read_to_string(folder.path().join("grades.csv")).unwrap();
    assert!(table.ends_with(",passed\r\n") || table.ends_with(",unverified\r\n"), "{table}");
}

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
        ("language: tlh", "config.yaml:2: there is no tlh here. Choose from en, zh-CN, zh-TW"),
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
