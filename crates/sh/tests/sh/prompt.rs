//! The shell of kubeloop's own prompt, where the files are a person's.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use crate::machine::Machine;
use kubeloop_sh::*;
use text::msg;

/// The machine's files, which can be added to, and replaced only once the person has agreed.
#[derive(Clone)]
pub struct Guarded {
    pub files: Mounts,
    pub has_agreed: bool,
}

impl Files for Guarded {
    fn entry(&mut self, path: &str, follows: bool) -> Result<Entry, FileError> {
        let entry = self.files.entry(path, follows)?;
        Ok(if entry.is_directory() { entry } else { Entry::file([], 0o644, entry.modified) })
    }

    fn read(&mut self, path: &str) -> Result<Arc<Vec<u8>>, FileError> {
        self.files.read(path)
    }

    fn open(&mut self, path: &str, appends: bool) -> Poll<Result<(), FileError>> {
        let must_ask = !appends && !self.has_agreed && self.entry(path, true).is_ok();
        if must_ask { Poll::Pending } else { self.files.open(path, appends) }
    }

    fn append(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        self.files.append(path, bytes)
    }

    fn list(&mut self, path: &str) -> Result<Vec<String>, FileError> {
        self.files.list(path)
    }

    fn create(&mut self, path: &str, kind: Kind, mode: u32) -> Result<(), FileError> {
        self.files.create(path, kind, mode)
    }

    fn remove(&mut self, _: &str) -> Result<(), FileError> {
        Err(FileError::Refused(msg!("sh.not-simulated", what = "rm")))
    }

    fn change(&mut self, path: &str, _: &dyn Fn(&mut Entry)) -> Result<(), FileError> {
        self.remove(path)
    }
}

fn prompt() -> Machine {
    let mut machine = Machine::new(Flavor::Gnu);
    machine.host.guarded = Some(Guarded { files: machine.host.files.clone(), has_agreed: false });
    machine
}

fn shell(machine: &mut Machine) -> &mut Shell {
    machine.table.program_mut(1).unwrap()
}

/// Runs a line with the scope of the one before. Returns its output and its failure.
fn enter(machine: &mut Machine, line: &str, stops: bool) -> (String, Option<i32>) {
    let mut next = Shell::for_prompt(Script::parse(line).unwrap(), stops);
    if !machine.table.is_empty() {
        next.scope = shell(machine).scope.clone();
    }
    machine.table = Table::default();
    machine.table.start(Start {
        words: Vec::new(),
        program: Some(Box::new(next)),
        variables: Variables::default(),
        directory: "".into(),
        has_input: false,
        has_tty: false,
    });
    assert_eq!(machine.wait(1, Duration::from_mins(1)), None);
    (machine.take_output(), shell(machine).failure)
}

#[test]
fn the_failure_is_the_last_that_nothing_tested() {
    for (line, output, failure) in [
        ("(exit 2); (exit 3); echo a", "a\n", Some(3)),
        ("false || true; if false; then :; fi; ! false; false && true", "", None),
        ("f() { false; }; f || echo no; until f; do break; done", "no\n", None),
        ("false | true; for ((i = 0; i < 2; i++)); do echo $i; done", "0\n1\n", None),
        ("x=$(false)", "", Some(1)),
        ("nope", "nope: not found\n", Some(127)),
        ("exit 4; echo no", "", Some(4)),
        ("cd /", "[note] sh.not-simulated\n", Some(1)),
    ] {
        let mut machine = prompt();
        assert_eq!(enter(&mut machine, line, false), (output.into(), failure), "{line}");
        assert!(shell(&mut machine).is_done());
    }
    assert_eq!(enter(&mut prompt(), "echo a; false; echo b", true), ("a\n".into(), Some(1)));
}

#[test]
fn a_line_leaves_its_names_for_the_next() {
    let mut machine = prompt();
    enter(
        &mut machine,
        "alias e='echo -n' echo='echo +'; export A=1; f() { printenv A; }; false",
        false,
    );
    let line = r#"echo $? {1..2} {"a":1,"b":2} {.a,.b}; f | cat; echo $(echo b)"#;
    assert_eq!(enter(&mut machine, line, false).0, "+ 1 1 2 {a:1,b:2} {.a,.b}\n1\n+ + b\n");
}

#[test]
fn files_are_made_and_copied_and_never_removed() {
    let mut machine = prompt();
    let line = "mkdir -p d/e; touch d/t; echo a > d/f; cp -r d c; [ -s c/f ] && ls c; cat c/*f";
    assert_eq!(enter(&mut machine, line, false), ("e\nf\nt\na\n".into(), None));
    for line in ["mv d/f g", "rm -r d", "chmod 600 d/f", "touch d/f", "ls -l"] {
        assert_eq!(enter(&mut machine, line, false), ("[note] sh.not-simulated\n".into(), Some(1)));
    }
    assert_eq!(enter(&mut machine, "ls . d", false).0, ".:\nc\nd\netc\nroot\ntmp\n\nd:\ne\nf\nt\n");
}

#[test]
fn a_file_is_replaced_only_once_the_person_has_agreed() {
    for (replace, output) in [("echo $(echo once >&2; cat b) > a", "once\nb\n"), ("cp b a", "b\n")]
    {
        let mut machine = prompt();
        let (before, _) =
            enter(&mut machine, &format!("echo a > a; echo b > b; {replace}; cat a"), false);
        assert!(!shell(&mut machine).is_done());
        machine.host.guarded.as_mut().unwrap().has_agreed = true;
        machine.table.feed(1, b"", false);
        machine.wait(1, Duration::ZERO);
        assert_eq!(before + &machine.take_output(), output);
    }
}
