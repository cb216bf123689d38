//! Recordings of the present format.

use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::Value;
use tempfile::tempdir;

use super::{STORY, assert_refused, folder_with, kubeloop, read, rewrite, script, succeed};

/// All that a recording must show the same for ever.
const STATE: &str = include_str!("../golden/state");

/// Has the inputs come to another run, as a later engine would.
fn as_if_by_another_engine(text: &str) -> String {
    text.replacen("\"seed\":", "\"seed\":1", 1)
}

fn without_notes(output: &str) -> String {
    output.split_inclusive('\n').filter(|line| !line.starts_with("note: ")).collect()
}

fn golden_traces() -> Vec<String> {
    let engines = fs::read_dir("tests/golden").unwrap().flatten().filter(|own| own.path().is_dir());
    let files = engines.flat_map(|own| fs::read_dir(own.path()).unwrap().flatten());
    let paths = files.map(|own| own.path().strip_prefix("tests").unwrap().display().to_string());
    paths.filter(|path| path.ends_with(".jsonl")).collect()
}

#[test]
fn the_engine_has_the_number_of_the_golden_traces_that_it_makes_again() {
    let folder = tempdir().unwrap();
    script(folder.path(), "save it.jsonl");
    let header: Value =
        serde_json::from_str(read(folder.path(), "it.jsonl").lines().next().unwrap()).unwrap();
    let own = Vec::from_iter(
        golden_traces()
            .into_iter()
            .filter(|path| path.contains(&format!("engine-{}", header["engine"]))),
    );
    assert!(own.len() >= 4, "this engine has no golden traces: run tests/golden/make");
    for path in own {
        let (folder, name) = (folder_with(&[&path]), path.rsplit(['/', '\\']).next().unwrap());
        let (status, output) = kubeloop(folder.path(), &["replay", "--check", name], "");
        assert!(
            status == 0 && output.contains("plays as it was recorded"),
            "{output}\nThe engine has changed. Raise ENGINE, and run tests/golden/make"
        );
    }
}

#[test]
fn every_golden_trace_shows_what_it_did_whatever_the_engine_makes_of_its_inputs() {
    for path in golden_traces() {
        let (folder, name) = (folder_with(&[&path]), path.rsplit(['/', '\\']).next().unwrap());
        let expected =
            fs::read_to_string(format!("tests/{}", path.replace(".jsonl", ".txt"))).unwrap();
        let shown = || script(folder.path(), &format!("load {name}\n{STATE}"));
        assert_eq!(without_notes(&shown()), expected, "{path}");
        rewrite(&folder.path().join(name), as_if_by_another_engine);
        let output = shown();
        assert!(output.contains("The steps that it saved are shown"), "{output}");
        assert_eq!(without_notes(&output), expected, "{path}");
    }
}

#[test]
fn acting_on_a_run_of_another_engine_goes_on_from_its_state_and_can_be_saved() {
    let folder = tempdir().unwrap();
    let at = folder.path();
    let setup = "kubectl create configmap c --from-literal=COLOUR=red
        kubectl create deployment web --image=nginx:1.27 --replicas=3; kubectl set env deploy/web --from=configmap/c
        kubectl expose deployment web --port=80; kubectl run bad --image=nginx:crash; sleep 60
        kubectl patch configmap c -p '{\"data\":{\"COLOUR\":\"blue\"}}'; fault stop scheduler; save it.jsonl";
    script(at, setup);
    let pods = "kubectl get pods -l app=web -o custom-columns=:.metadata.uid,:.status.podIP,:..restartCount";
    let before = script(at, &format!("load it.jsonl; {pods}"));
    rewrite(&at.join("it.jsonl"), as_if_by_another_engine);

    let output = script(
        at,
        &format!("load it.jsonl; kubectl scale deploy web --replicas=3; sleep 600; {pods}"),
    );
    assert!(output.ends_with(&before), "the pods were disturbed:\n{before}\n{output}");
    let output = script(
        at,
        "load it.jsonl; kubectl exec deploy/web -- printenv COLOUR; curl web
        kubectl scale deploy web --replicas=4; settle; kubectl get pods
        fault start scheduler; sleep 100; kubectl get deploy,pods; save on.jsonl",
    );
    for words in ["\nred\n", "Pending", "4/4", "CrashLoopBackOff"] {
        assert!(output.contains(words), "no {words:?} in\n{output}");
    }
    assert!(script(at, "load on.jsonl; kubectl get deploy").contains("4/4"));
}

#[test]
fn a_sentence_or_a_controller_that_this_release_lacks_is_shown_as_it_was() {
    let folder = tempdir().unwrap();
    script(folder.path(), STORY);
    let why = "load it.jsonl; why deploy/web";
    let before = script(folder.path(), why);
    let retire = |line: &str| {
        let mut json: Value = serde_json::from_str(line).unwrap();
        if let Some(text) = super::unpack(&json) {
            let text = text
                .replace("\"news.", "\"retired.")
                .replace("\"by\":\"kubelet\"", "\"by\":\"kubelit\"");
            json["outcomes"] =
                BASE64_STANDARD.encode(compress_to_vec_zlib(text.as_bytes(), 1)).into();
        }
        format!("{json}\n")
    };
    rewrite(&folder.path().join("it.jsonl"), |text| text.lines().map(retire).collect());
    assert!(before.contains("kubelet") && before.contains("was created"), "{before}");
    assert_eq!(without_notes(&script(folder.path(), why)), before.replace("kubelet", "kubelit"));
}

#[test]
fn the_check_covers_what_was_written_and_a_file_saved_by_windows_reads_the_same() {
    let folder = tempdir().unwrap();
    let (at, file) = (folder.path(), folder.path().join("it.jsonl"));
    script(at, STORY);
    assert!(fs::metadata(&file).unwrap().len() < 30_000);
    rewrite(&file, |text| format!("\u{feff}{}", text.replace('\n', "\r\n")));
    assert!(
        succeed(at, &["replay", "--check", "it.jsonl"], "").contains("plays as it was recorded")
    );

    // The same steps are taken at the same times, and only an annotation differs.
    rewrite(&file, |text| text.replace("<script>", "<edited>"));
    let annotation: Value =
        serde_json::from_str(read(at, "it.jsonl").lines().nth(2).unwrap()).unwrap();
    let words =
        format!("another run here, from step {}.", annotation["step"].as_u64().unwrap() + 1);
    assert_refused(at, &["replay", "--check", "it.jsonl"], &words);
    let note = "load it.jsonl; kubectl get deploy web -o jsonpath='{.metadata.annotations.note}'";
    assert!(script(at, note).ends_with("</text><script>&"));
}

#[test]
fn what_is_drawn_by_lot_does_not_depend_on_what_else_has_happened() {
    let folder = tempdir().unwrap();
    let fate = |others: &str| {
        let output = script(
            folder.path(),
            &format!(
                "{others}; kubectl create deployment web --image=nginx:1.27 --replicas=9; sleep 100
                kubectl scale deploy web --replicas=3; {others}; settle; fault chaos 10; sleep 65
                echo @; kubectl get pods -o custom-columns=:.metadata.name,:.metadata.uid,:..restartCount"
            ),
        );
        output.split_once('@').unwrap().1.to_owned()
    };
    let noise =
        "kubectl delete configmap c --ignore-not-found; kubectl create configmap c; resync all";
    assert_eq!(fate("true"), fate(noise));
}

#[test]
fn a_namesake_never_has_the_same_uid() {
    let again = "kubectl get pods -o yaml > pod.yaml; kubectl replace --force -f pod.yaml > /dev/null; kubectl get pods -o jsonpath='{..uid}{\"\\n\"}'";
    let first = r#"echo '{"apiVersion":"v1","kind":"Pod","metadata":{"generateName":"a-"},"spec":{"containers":[{"name":"a","image":"nginx"}]}}' | kubectl create -f - -o jsonpath='{..uid}{"\n"}'"#;
    let output = script(tempdir().unwrap().path(), &[first, again, again, again].join("\n"));
    assert_eq!(std::collections::BTreeSet::from_iter(output.lines()).len(), 4, "{output}");
}

#[test]
fn load_is_the_inverse_of_save() {
    let folder = tempdir().unwrap();
    let rest = "kubectl scale deploy web --replicas=1; sleep 30; kubectl get pods,rs -o name; why deploy/web";
    let lived = script(folder.path(), &format!("{STORY}; echo @; {rest}"));
    let loaded = script(
        folder.path(),
        &format!("kubectl run gone --image=nginx; load it.jsonl; echo @; {rest}"),
    );
    assert_eq!(lived.split_once('@').unwrap().1, loaded.split_once('@').unwrap().1);
    let lesson =
        succeed(folder.path(), &["learn", "all-green-no-answers", "--plain"], "load it.jsonl\n");
    assert!(lesson.contains("cannot be loaded during a lesson"), "{lesson}");
}

#[test]
fn a_damaged_recording_is_named() {
    let folder = tempdir().unwrap();
    script(folder.path(), STORY);
    let whole = read(folder.path(), "it.jsonl");
    let inputs = &whole[..whole.find("{\"outcomes").unwrap()];
    let cases = [
        (whole[..whole.len() - 9].to_owned(), "the file ends in the middle of this line"),
        (
            whole.replacen("\"step\"", "\"stop\"", 1),
            "it.jsonl:2: this line is damaged: missing field `step`",
        ),
        (whole.replacen("\"format\":2", "\"format\":3", 1), "needs a newer kubeloop"),
        (whole.replacen("\"nodes\":3", "\"nodes\":60000", 1), "limit is 5000 nodes"),
        (whole.replacen("\"step\":0", "\"step\":99999999999", 1), "limit of 1000000 steps"),
        (
            whole.replacen("\"verb\":\"create\"", "\"verb\":\"conjure\"", 1),
            "it.jsonl:2: this cannot be done here",
        ),
        (
            inputs.replacen("\"verb\":\"create\"", "\"verb\":\"conjure\"", 1),
            "it.jsonl:2: this cannot be done here",
        ),
        (
            whole.replacen("\"outcomes\":\"", "\"outcomes\":\"AAAA", 1),
            "it.jsonl:6: this line is damaged",
        ),
        ("kind: Pod".into(), "this is not a kubeloop recording"),
    ];
    for (text, words) in cases {
        fs::write(folder.path().join("it.jsonl"), text).unwrap();
        assert_refused(folder.path(), &["replay", "--check", "it.jsonl"], words);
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
