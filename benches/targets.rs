//! The figures of `docs/performance.md`, taken of the real binary from outside. It needs Linux.
//!
//! `cargo bench -- job keys` takes only those, and `huge` is taken only if it is named.
//! `PROGRAM` may name another build to play the scripts.

#[path = "../tests/common/terminal.rs"]
mod terminal;

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use portable_pty::PtySize;
use tempfile::{TempDir, tempdir};
use terminal::Terminal;
use wait4::Wait4;

const KUBELOOP: &str = env!("CARGO_BIN_EXE_kubeloop");
const SECOND: Duration = Duration::from_secs(1);
/// The keys that set it up, the speed that they lead to, and the view.
const WAYS_OF_WATCHING: [(&str, &str, &str); 7] = [
    ("", "1x", "owners"),
    ("]]", "4x", "owners"),
    ("v", "1x", "nodes"),
    ("vv", "1x", "labels"),
    ("vvv", "1x", "map"),
    ("p", "1x", "control plane"),
    ("T", "1x", "timeline"),
];

fn main() {
    let all: [(&str, fn()); 10] = [
        ("job", jobs),
        ("services", services),
        ("start", start),
        ("keys", || WAYS_OF_WATCHING.into_iter().for_each(keys)),
        ("rewind", rewind),
        ("idle", idle),
        ("motion", motion),
        ("chaos", chaos),
        ("week", week),
        ("huge", || job(150_000, 5_000, "")),
    ];
    let asked = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    for (name, measure) in all {
        if asked.iter().any(|word| word == name) || (asked.is_empty() && name != "huge") {
            measure();
        }
    }
}

/// Runs a script. Returns what it printed, its CPU time and its peak memory in MB.
fn run(folder: &Path, nodes: usize, script: &str) -> (String, Duration, u64) {
    let mut command = Command::new(std::env::var("PROGRAM").unwrap_or(KUBELOOP.into()));
    command
        .args(["run", "--nodes", &nodes.to_string(), "-"])
        .current_dir(folder)
        .env("KUBELOOP_HOME", folder);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    let mut output = String::new();
    child.stdout.take().unwrap().read_to_string(&mut output).unwrap();
    let usage = child.wait4().unwrap().rusage;
    (output, usage.utime + usage.stime, usage.maxrss / 1_000_000)
}

fn web(pods: usize) -> String {
    format!("kubectl create deployment web --image=nginx:1.27 --replicas={pods}\nsettle\n")
}

fn jobs() {
    for pods in [300, 1_000, 10_000] {
        let nodes = usize::div_ceil(pods, 100).max(3);
        job(pods, nodes, "");
        // A script that has this word keeps its history, as the screen does.
        job(pods, nodes, "# why");
        job(pods, nodes, "save run.jsonl");
    }
}

/// Create the pods, roll them all, delete a tenth, and heal.
fn job(pods: usize, nodes: usize, ending: &str) {
    let script = format!(
        "{}kubectl set image deploy/web nginx=nginx:1.28\nsettle\n\
         kubectl delete $(kubectl get pods -o name | head -n {}) --wait=false | wc -l\nsettle\n\
         kubectl get deploy web -o jsonpath='{{.status.updatedReplicas}} {{.status.availableReplicas}} {{.status.replicas}}'\n{ending}",
        web(pods),
        pods / 10
    );
    let once = |_| run(tempdir().unwrap().path(), nodes, &script);
    let mut runs = Vec::from_iter((0..(30_000 / pods).clamp(1, 9)).map(once));
    runs.sort_by_key(|(_, time, _)| *time);
    let (output, time, memory) = &runs[runs.len() / 2];
    assert!(output.contains(&format!("{pods} {pods} {pods}")), "{output}");
    println!(
        "job, {pods} pods {ending}: {time:.3?} of CPU, {memory} MB (median of {})",
        runs.len()
    );
}

/// One-pod Deployments with a Service each: alone, with a NetworkPolicy each, and calling in chains of five.
fn services() {
    for (has_policies, has_calls) in [(false, false), (true, false), (true, true)] {
        for count in [250, 1_000, 2_500] {
            let all =
                Vec::from_iter((0..count).map(|index| service(index, has_policies, has_calls)));
            // One file may hold only so many objects.
            let apply = |some: &[String]| {
                format!("kubectl apply -f - <<EOF | wc -l\n{}EOF\n", some.concat())
            };
            let script = String::from_iter(all.chunks(1_250).map(apply))
                + "settle\nkubectl get pods | grep -c 1/1";
            let (output, time, memory) = run(tempdir().unwrap().path(), count / 50, &script);
            assert!(output.ends_with(&format!("\n{count}\n")), "{output}");
            println!(
                "{count} Services, policies {has_policies}, calls {has_calls}: {time:.2?} of CPU, {memory} MB"
            );
        }
    }
}

fn service(index: usize, has_policy: bool, has_calls: bool) -> String {
    let (name, labels) = (format!("name: s{index}"), format!("{{app: s{index}}}"));
    let calls = if has_calls && !index.is_multiple_of(5) {
        format!("kubeloop.example/calls: s{}", index - 1)
    } else {
        String::new()
    };
    let policy = format!(
        "---\n{{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {{{name}}},
          spec: {{podSelector: {{matchLabels: {labels}}}, ingress: [{{from: [{{podSelector: {{}}}}]}}]}}}}\n"
    );
    format!(
        "---\n{{apiVersion: apps/v1, kind: Deployment, metadata: {{{name}, annotations: {{{calls}}}}}, spec: {{selector: {{matchLabels: {labels}}},
          template: {{metadata: {{labels: {labels}}}, spec: {{containers: [{{name: web, image: 'nginx:1.27'}}]}}}}}}}}
---\n{{apiVersion: v1, kind: Service, metadata: {{{name}}}, spec: {{selector: {labels}, ports: [{{port: 80}}]}}}}\n{}",
        if has_policy { &policy } else { "" }
    )
}

fn report(what: &str, mut times: Vec<Duration>) {
    times.sort();
    let at = |percent: usize| times[(times.len() * percent / 100).min(times.len() - 1)];
    println!(
        "{what}: median {:.1?}, p99 {:.1?}, worst {:.1?} (of {})",
        at(50),
        at(99),
        at(100),
        times.len()
    );
}

fn start() {
    let once = |_| {
        let (folder, began) = (tempdir().unwrap(), Instant::now());
        let _terminal = Terminal::open(folder.path(), &[]);
        began.elapsed()
    };
    report("start to first frame", (0..30).map(once).collect());
}

/// The screen, paused at the end of what a script did.
fn after(nodes: usize, script: &str) -> (Terminal, TempDir) {
    let folder = tempdir().unwrap();
    run(folder.path(), nodes, &format!("{script}\nsave last-run.jsonl"));
    let mut terminal = Terminal::of(folder.path(), KUBELOOP, &["--resume"]);
    terminal.expect("paused");
    (terminal, folder)
}

fn header(screen: &vt100::Screen) -> String {
    screen.contents().lines().next().unwrap_or_default().into()
}

/// From a key to the frame in which what `read` gives has changed.
fn time_a_key(
    terminal: &mut Terminal,
    key: &str,
    read: impl Fn(&vt100::Screen) -> String,
) -> Duration {
    terminal.output.try_iter().for_each(|bytes| terminal.parser.process(&bytes));
    let (before, began) = (read(terminal.parser.screen()), Instant::now());
    terminal.keys.write_all(key.as_bytes()).unwrap();
    terminal.wait_for("a change", |screen| read(screen) != before);
    began.elapsed()
}

/// Goes up from a speed and down again, since that is a thing on screen that only a key changes.
fn keys((set_up, slowest, view): (&str, &str, &str)) {
    let (mut terminal, _folder) =
        after(50, &(web(5_000) + "kubectl set image deploy/web nginx=nginx:1.28"));
    terminal.press(&format!("{set_up} "), &format!("▶ {slowest}"));
    let speed = |screen: &vt100::Screen| {
        header(screen)
            .split('▶')
            .nth(1)
            .and_then(|rest| rest.split('x').next())
            .unwrap_or_default()
            .into()
    };
    let mut times = Vec::new();
    while times.len() < 5000
        && (times.len() < 20 || header(terminal.parser.screen()).contains("not converged"))
    {
        sleep(Duration::from_millis(7 + times.len() as u64 % 23));
        times.push(time_a_key(&mut terminal, ["]", "["][times.len() % 2], speed));
    }
    report(&format!("key to frame, in a rollout of 5,000 pods, by {view}, from {slowest}"), times);
}

fn hours_of_chaos(hours: u64) -> String {
    format!(
        "{}kubectl expose deployment web --port=80\nfault chaos 10\nsleep {}",
        web(100),
        hours * 3600
    )
}

/// Clicks on the timeline: far back, and forward again.
fn rewind() {
    let (mut terminal, _folder) = after(3, &hours_of_chaos(1));
    terminal.press("T", "scrub");
    let click = |column: usize| format!("\x1b[<0;{column};5M");
    let mut times = Vec::new();
    // The hour takes these columns of the axis.
    for column in 22..44 {
        times.push(time_a_key(&mut terminal, &click(column), header));
        times.push(time_a_key(&mut terminal, &click(44), header));
    }
    report("jump to a step of an hour of chaos at 100 pods", times);
}

fn proc_file(terminal: &Terminal, name: &str) -> String {
    fs::read_to_string(format!("/proc/{}/{name}", terminal.child.process_id().unwrap())).unwrap()
}

fn nanoseconds(terminal: &Terminal) -> f64 {
    proc_file(terminal, "schedstat").split(' ').next().unwrap().parse().unwrap()
}

/// Ten seconds of a rollout. A frame counts as one of a motion if it came within a tenth of a second of the last.
fn motion() {
    for (demo, view) in
        [("web", ""), ("shop", ""), ("shop", "v"), ("shop", "vvv"), ("shop", "p"), ("database", "")]
    {
        for (columns, rows) in [(80, 24), (160, 45)] {
            let folder = tempdir().unwrap();
            let mut terminal = Terminal::open(folder.path(), &["--demo", demo]);
            terminal.master.resize(PtySize { cols: columns, rows, ..PtySize::default() }).unwrap();
            terminal.parser =
                vt100::Parser::new(rows.try_into().unwrap(), columns.try_into().unwrap(), 0);
            terminal.press(&format!("{view}i\r"), "not converged");
            terminal.output.try_iter().count();
            let (before, began) = (nanoseconds(&terminal), Instant::now());
            let (mut last, mut gaps) = (began, Vec::new());
            while began.elapsed() < 10 * SECOND {
                if terminal.output.recv_timeout(SECOND).is_ok() {
                    gaps.push(std::mem::replace(&mut last, Instant::now()).elapsed());
                }
            }
            let share =
                (nanoseconds(&terminal) - before) / began.elapsed().as_nanos() as f64 * 100.0;
            // A large frame arrives in pieces.
            gaps.retain(|gap| (SECOND / 200..SECOND / 10).contains(gap));
            report(
                &format!(
                    "{demo} {view:?} at {columns}x{rows}, {share:.1}% of a core, frame to frame"
                ),
                gaps,
            );
        }
    }
}

fn idle() {
    let folder = tempdir().unwrap();
    let mut terminal = Terminal::open(folder.path(), &[]);

    for (state, key) in [("converged", ""), ("paused", " ")] {
        terminal.press(key, state);
        sleep(SECOND);
        let (before, _) = (nanoseconds(&terminal), terminal.output.try_iter().count());
        sleep(10 * SECOND);
        let (share, writes) =
            ((nanoseconds(&terminal) - before) / 1e8, terminal.output.try_iter().count());
        println!("{state}: {share:.2}% of a core, {writes} writes in 10 s");
    }
}

/// With the history kept, as on screen.
fn chaos() {
    for hours in [6, 24, 96] {
        let (_, time, memory) =
            run(tempdir().unwrap().path(), 3, &(hours_of_chaos(hours) + "\n# why"));
        println!("{hours} hours of chaos at 100 pods: {time:.1?} of CPU, {memory} MB");
    }
}

/// Memory is level if the second half of the week adds little to the first.
fn week() {
    for hours in [84, 168] {
        let script = format!("{}fault chaos 10\nsleep {}\nsave run.jsonl", web(3), hours * 3600);
        let folder = tempdir().unwrap();
        let (output, time, memory) = run(folder.path(), 3, &script);
        assert!(folder.path().join("run.jsonl").exists(), "{output}");
        println!("{hours} hours of chaos at 3 pods, saved: {time:.1?} of CPU, {memory} MB");
    }
}
