//! The command line.

mod controller;
mod lesson;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Result, bail};
use clap::{Args, Parser, Subcommand};

use crate::api::Time;
use crate::cluster::{Cluster, MAX_NODES, World};
use crate::host::Computer;
use crate::shell::{Environment, Host, Job, Mode, Script, Stream};
use crate::text::{msg, printable};
use crate::timeline::Timeline;
use crate::tui::{self, App, Demo, Opening};
use crate::yaml;

/// What a shell reports for a program whose reader went away.
const BROKEN_PIPE: i32 = 141;

/// Watch Kubernetes reconcile: a control plane that you can pause, step and rewind.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// Manifests to start with: files, folders, or - for standard input
    files: Vec<String>,
    /// Start with this manifest too, and apply it again whenever it is saved
    #[arg(long, value_name = "FILE")]
    watch: Vec<String>,
    /// Start with a ready-made world
    #[arg(long, value_name = "NAME", conflicts_with_all = ["files", "watch"])]
    demo: Option<Demo>,
    /// Run this Rhai script as one more controller, and load it again whenever it is saved
    #[arg(long, value_name = "FILE")]
    controller: Option<String>,
    #[command(flatten)]
    world: WorldOptions,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Take the lessons
    Learn {
        /// A slug from `kubeloop lesson list`, or a lesson file [default: the menu]
        lesson: Option<String>,
        /// Decides generated names, and which form a challenge takes
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Write and check lessons
    #[command(subcommand)]
    Lesson(lesson::Command),
    /// Write and check a controller of your own
    #[command(subcommand)]
    Controller(controller::Command),
    /// Run a script with no screen, as fast as it goes
    Run {
        /// The script, or - for standard input
        file: String,
        /// Go on after a command fails
        #[arg(long)]
        keep_going: bool,
        #[command(flatten)]
        world: WorldOptions,
    },
}

#[derive(Args)]
struct WorldOptions {
    /// Decides generated names and tie-breaks
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many nodes the cluster has
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u16).range(..=i64::from(MAX_NODES)))]
    nodes: u16,
}

impl WorldOptions {
    fn world(&self) -> World {
        World {
            seed: self.seed,
            epoch: now(),
            nodes: self.nodes.into(),
            images: Default::default(),
        }
    }
}

fn now() -> Time {
    let seconds = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_secs());
    Time::from_seconds(seconds.cast_signed())
}

/// Runs kubeloop with the arguments of this process.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    let result = match &cli.command {
        Some(Command::Run { file, keep_going, world }) => {
            run(file, if *keep_going { Mode::KeepGoing } else { Mode::Script }, world.world())
        }
        Some(Command::Learn { lesson: None, seed }) => screen(&cli, Opening::Syllabus, *seed),
        Some(Command::Learn { lesson: Some(name), seed }) => match lesson::open(name) {
            Some(source) => screen(&cli, Opening::Lesson(name.clone(), source.into()), *seed),
            None => Ok(1),
        },
        Some(Command::Lesson(command)) => command.run(),
        Some(Command::Controller(command)) => command.run(),
        None => screen(
            &cli,
            Opening::Sandbox(cli.watch.iter().chain(&cli.controller).cloned().collect()),
            None,
        ),
    };
    result.map(ExitCode::from).unwrap_or_else(|error| {
        print(Stream::Err, &format!("kubeloop: {error:#}\n"));
        ExitCode::from(2)
    })
}

fn read_text(path: &str) -> Result<String> {
    let mut computer = Computer::default();
    let bytes = if path == "-" { computer.standard_input() } else { computer.read(path) };
    let bytes = bytes.map_err(|error| msg!("script.cannot-read", path, why = error.to_string()))?;
    Ok(yaml::decode(&bytes).map_err(|why| msg!("script.cannot-read", path, why))?)
}

/// Never overwrites.
fn write_new(path: &str, text: &str) -> Result<()> {
    match File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Ok(()) => Ok(()),
        Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
            bail!(msg!("lesson.exists", path))
        }
        Err(error) => bail!(msg!("script.cannot-write", path, why = error.to_string())),
    }
}

fn run(file: &str, mode: Mode, world: World) -> Result<u8> {
    let text = read_text(file)?;
    let script = Script::parse(&text)
        .map_err(|error| msg!("script.cannot-read", path = file, why = error.to_string()))?;
    // Keeping the past costs time and memory, and only `why` reads it.
    let asks_why = text.split(|c: char| !c.is_alphanumeric()).any(|word| word == "why");
    let mut timeline = if asks_why {
        Timeline::new(world)
    } else {
        Timeline::without_history(Cluster::new(world))
    };
    let status = Job::new(script, mode).run(
        &mut timeline,
        &mut Computer::default(),
        &mut Environment::default(),
        print,
    );
    Ok(status.try_into().unwrap_or(1))
}

fn screen(cli: &Cli, opening: Opening, seed: Option<u64>) -> Result<u8> {
    let files = [&cli.files[..], &cli.watch].concat();
    let demo = cli.demo.unwrap_or(if cli.controller.is_some() { Demo::Garden } else { Demo::Web });
    let opened = App::open(cli.world.world(), demo, &files);
    let app = match opened.and_then(|app| app.with_controller(cli.controller.as_deref())) {
        Ok(app) => app,
        Err(complaints) => {
            complaints.iter().for_each(|(_, text)| print(Stream::Err, text));
            return Ok(1);
        }
    };
    if !io::stdout().is_terminal() {
        bail!(msg!("cli.no-terminal"));
    }
    tui::run(app, opening, seed)
}

/// Flushes at once, so that the two streams stay in order when they share a pipe.
fn print(stream: Stream, text: &str) {
    let (text, mut out) = (printable(text), io::stdout());
    let written = match stream {
        Stream::Out => out.write_all(text.as_bytes()).and_then(|()| out.flush()),
        Stream::Err | Stream::Note => io::stderr().write_all(text.as_bytes()),
    };
    match written {
        Ok(()) => {}
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => std::process::exit(BROKEN_PIPE),
        Err(error) => {
            let _ = writeln!(io::stderr(), "kubeloop: {error}");
            std::process::exit(1);
        }
    }
}
