//! The start of a run.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Container;
use sh::syntax::{Problem, SyntaxError};
use sh::{FileError, Found, Pid, Printed, Program, Script, Start, Table};

use super::{Exit, Process, SHORTEST_RUN, Surroundings};
use crate::node::Images;
use crate::node::image::{Behaviour, Moment};
use crate::node::output::Output;
use crate::node::probe::ProbeKind;
use crate::node::server::{self, Server};
use crate::node::setup::{SEARCH_PATH, Setup};
use api::kinds::ImageName;
use api::time::seconds;
use api::{Items, Text};
use text::msg;

/// No process starts in less.
const LEAST_MEMORY: i64 = 2 << 20;
const START_ERROR: &str = "failed to create containerd task: failed to create shim task: OCI runtime create failed: \
                           runc create failed: unable to start container process";

impl Process {
    /// `memory_need` is what a fault has said of it.
    pub(in crate::node) fn start(
        image: &str,
        behaviour: Behaviour,
        setup: Setup,
        memory_need: i64,
        around: &mut Surroundings,
    ) -> Self {
        let mut process = Self {
            image: image.into(),
            started: around.now,
            exit: None,
            message: String::new(),
            behaviour,
            setup: Arc::new(setup),
            is_hung: false,
            post_start: None,
            table: Table::default(),
            main: 0,
            files: None,
            log: Output::default(),
            sessions: Vec::new(),
            sessions_opened: 0,
            has_run_commands: false,
            guess: None,
            guess_in_action: None,
            stopping: None,
            lots_drawn: 0,
            may_have_changed_a_disk: false,
            signals_for_target: Vec::new(),
            is_over: false,
            is_news: false,
        };
        if let Err(why) = process.launch(around) {
            process.exit = Some(Exit { at: around.now, code: 128, reason: "StartError" });
            process.message = format!("{START_ERROR}: {why}: unknown");
        }
        process.plan_failure(memory_need);
        process
    }

    fn launch(&mut self, around: &mut Surroundings) -> Result<(), String> {
        let (setup, fails) =
            (self.setup.clone(), self.behaviour.get(|image| image.exit_code).is_some());
        let is_usual = setup.command.is_empty() || self.behaviour.is_usual_server(&setup.command);
        // With nothing mounted over its files, a server need not look at them.
        let is_untouched = setup.mounts.is_empty() && setup.user.uid == 0 && !setup.is_read_only;
        let program = match () {
            _ if fails || setup.command.is_empty() => {
                Some(Server::stand_in(&self.behaviour, setup.is_task && !fails, false))
            }
            _ if is_usual && is_untouched => Some(Server::usual(&self.behaviour)),
            _ => self.check_program(&setup.command[0], around).map(|()| None)?,
        };
        // A script that leads up to an unknown program may fail on the way, for want of that image's files.
        if self.behaviour.is_stand_in() && setup.command.len() > 2 {
            self.guess = left_out(&self.behaviour, &setup.command)
                .first()
                .map(|what| msg!("sh.not-simulated", what));
        }
        if !setup.shares_with.is_empty() {
            let target = Box::new(super::target::Target::default());
            self.start_program(setup.shares_with.clone(), Some(target), around);
        }
        self.main = self.start_program(setup.command.clone(), program, around);
        Ok(())
    }

    /// A `program` that is given has no use for variables, of which there may be thousands.
    pub(super) fn start_program(
        &mut self,
        words: Vec<String>,
        program: Option<Box<dyn Program>>,
        around: &Surroundings,
    ) -> Pid {
        let Setup { has_stdin, has_tty, .. } = *self.setup;
        let variables =
            if program.is_some() { Arc::default() } else { self.variables(has_tty, around) };
        let directory = self.setup.directory.as_str().into();
        self.table.start(Start {
            words,
            program,
            variables,
            directory,
            has_input: has_stdin,
            has_tty,
        })
    }

    pub(super) fn variables(&self, has_tty: bool, around: &Surroundings) -> sh::Variables {
        self.setup.variables(&self.behaviour, &around.hostname(), has_tty)
    }

    /// Fails as the runtime does when it cannot run `name`.
    pub(super) fn check_program(
        &mut self,
        name: &str,
        around: &mut Surroundings,
    ) -> Result<(), String> {
        if !matches!(self.find(&[name.into()]), Found::Missing) {
            return Ok(());
        }
        let (setup, variables) = (self.setup.clone(), self.variables(false, around));
        let search_path =
            variables.iter().find(|(name, _)| name == "PATH").map_or(SEARCH_PATH, |(_, it)| it);
        let place = (&*setup.directory, search_path);
        let problem = match self.with_system(around, |_, it| {
            sh::tools::executable(it.files(), &setup.user, place, name)
        }) {
            Ok(_) => return Ok(()),
            Err(FileError::Denied) => "permission denied".into(),
            Err(_) if name.contains('/') => format!("stat {name}: no such file or directory"),
            Err(_) => "executable file not found in $PATH".into(),
        };
        Err(format!("exec: {name:?}: {problem}"))
    }

    /// What the words in a tag, or a lack of memory, have in store for it.
    fn plan_failure(&mut self, memory_need: i64) {
        let (soon, limit) = (self.started + SHORTEST_RUN, self.memory_limit());
        if let Some(code) = self.behaviour.get(|image| image.exit_code) {
            self.end(Exit::new(soon, code));
        } else if memory_need.max(LEAST_MEMORY) > limit {
            self.end(Exit::out_of_memory(soon));
        } else if let Some(rate) = self.behaviour.get(|image| image.leak_per_second) {
            let full =
                self.started + server::STARTUP + seconds(limit / (i64::from(rate.get()) << 20));
            self.end(Exit::out_of_memory(full));
        }
    }

    /// The last words of an image that is made to crash.
    pub(super) fn print_crash(&mut self, exit: Exit) {
        if self.behaviour.get(|image| image.exit_code) == Some(exit.code) {
            let lines = server::lines(&self.behaviour, Moment::Crash, exit.at.into());
            self.print(self.main, Printed::Err(lines.into()), exit.at);
        }
    }
}

/// The programs that a container is to run and that kubeloop does not simulate.
pub fn unsimulated_programs(spec: &Container, images: &Images) -> Vec<String> {
    let Some(name) = ImageName::parse(spec.image.text()) else { return Vec::new() };
    let behaviour = Behaviour::of(&name, images);
    let [command, args] = [&spec.command, &spec.args].map(|words| words.items().to_vec());
    let own = if behaviour.is_stand_in() {
        behaviour.command_line(command, args, false)
    } else {
        [command, args].concat()
    };
    let probes = ProbeKind::ALL.into_iter().filter_map(|kind| kind.of(spec)?.exec.as_ref());
    let hooks = spec
        .lifecycle
        .iter()
        .flat_map(|it| [&it.post_start, &it.pre_stop])
        .filter_map(|it| it.as_ref()?.exec.as_ref());
    // All that a stand-in's probes could ask is made up, and the screen says so.
    let others =
        probes.chain(hooks).filter(|_| !behaviour.is_stand_in()).map(|exec| exec.command.items());
    others.chain([&own[..]]).flat_map(|words| left_out(&behaviour, words)).collect()
}

/// Those of a command line, and of the script that it gives to a shell.
fn left_out(behaviour: &Behaviour, words: &[String]) -> Vec<String> {
    let is_left_out = |words: &[String]| {
        !words.is_empty() && matches!(behaviour.find(words), Found::NotSimulated)
    };
    match words {
        _ if is_left_out(words) => vec![words[0].clone()],
        [shell, option, text, ..] if shell.ends_with("sh") && option.ends_with('c') => {
            match Script::parse(text) {
                Ok(script) => {
                    // A client is simulated or not by its arguments, which are not known yet.
                    let names = script
                        .programs()
                        .into_iter()
                        .filter(|name| !behaviour.image.clients.contains_key(*name));
                    names
                        .map(String::from)
                        .filter(|name| is_left_out(std::slice::from_ref(name)))
                        .collect()
                }
                Err(SyntaxError { problem: Problem::NotSimulated(what), .. }) => vec![what.into()],
                Err(_) => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}
