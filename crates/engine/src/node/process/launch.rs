//! The start of a run.

use std::sync::Arc;

use k8s_openapi::api::core::v1::Container;
use sh::{Context, FileError, Found, Next, Pid, Printed, Program, Script, Start, Table};

use super::{Exit, Process, SHORTEST_RUN, Surroundings};
use crate::node::image::{Behaviour, Moment};
use crate::node::output::Output;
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
            guess: None,
            stopping: None,
            lots_drawn: 0,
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
                Some(Server::stand_in(&self.behaviour, setup.is_task && !fails))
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
            let idle: Box<dyn Program> = Box::new(|_: &mut Context| Ok(Next::Wait(None)));
            self.start_program(setup.shares_with.clone(), Some(idle), around);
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

/// The programs in a container's command that a well-known image has and kubeloop does not simulate.
pub fn unsimulated_programs(spec: &Container) -> Vec<String> {
    let image =
        ImageName::parse(spec.image.text()).map(|name| Behaviour::of(&name, &Default::default()));
    let Some(behaviour) = image.filter(|behaviour| !behaviour.is_stand_in()) else {
        return Vec::new();
    };
    left_out(&behaviour, &[spec.command.items(), spec.args.items()].concat())
}

/// Those of a command line, and of the script that it gives to a shell.
fn left_out(behaviour: &Behaviour, words: &[String]) -> Vec<String> {
    let script = match words {
        [shell, option, text, ..] if shell.ends_with("sh") && option.ends_with('c') => {
            Script::parse(text).ok()
        }
        _ => None,
    };
    let names = words
        .first()
        .map(String::as_str)
        .into_iter()
        .chain(script.iter().flat_map(Script::programs));
    let is_left_out =
        |name: &&str| matches!(behaviour.find(&[name.to_string()]), Found::NotSimulated);
    names.filter(is_left_out).map(String::from).collect()
}
