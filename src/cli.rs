//! The command line.

mod attach;
mod comfort;
mod controller;
mod export;
mod files;
mod grades;
mod lesson;
mod output;
mod progress;
mod runs;
mod serve;

use std::fs;
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::host::{Computer, Readers, home, make_private};
use crate::tui::{self, App, Demo, Look, Opening, Talk, in_ascii};
use api::Time;
use comfort::Comfort;
use engine::cluster::{Cluster, MAX_NODES, World};
use engine::timeline::Timeline;
use files::{earlier_if, open_recording, read_text};
use output::{print, say};
use shell::{Environment, Job, Mode, Script, Stream};
use stored::recording::Replay;
use text::msg;

/// Watch Kubernetes reconcile: a control plane that you can pause, step and rewind.
#[derive(Parser)]
#[command(version)]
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
    /// Go on with the sandbox that was left last, or with another from `kubeloop runs`
    #[arg(long, value_name = "N", num_args = 0..=1, default_missing_value = "1")]
    #[arg(conflicts_with_all = ["files", "watch", "demo", "controller", "seed", "nodes"])]
    resume: Option<NonZeroUsize>,
    /// Also serve the Kubernetes API on this computer, for the real kubectl, k9s and helm
    #[arg(long)]
    serve: bool,
    #[command(flatten)]
    listening: serve::Listening,
    #[command(flatten)]
    world: WorldOptions,
    #[command(flatten)]
    comfort: Comfort,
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
    /// Give a talk with a clicker
    Present {
        /// `class`, a route file, or any lesson
        #[arg(default_value = "class")]
        route: String,
        /// Decides generated names, and which form a challenge takes
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
    },
    /// Repair hidden faults against the clock
    Drill {
        /// Drills or challenges, by slug or file, one after another
        #[arg(default_value = "shop-drill")]
        drills: Vec<String>,
        /// One seed gives everybody the same drill [default: a new one]
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// List the sandbox's saved runs, for --resume
    Runs,
    /// Play a recording, and branch from it if you like
    Replay {
        file: String,
        /// Only say whether it still plays as it was recorded
        #[arg(long)]
        check: bool,
    },
    /// Turn a recording into an SVG or an asciinema cast
    Export(export::Export),
    /// Hand your progress in, or bring it from another computer
    #[command(subcommand)]
    Progress(progress::Progress),
    /// Check hand-ins by replaying them, and write a CSV of students by lesson
    Grade(grades::Grading),
    /// Write and check lessons
    #[command(subcommand)]
    Lesson(lesson::Command),
    /// Write and check a controller of your own
    #[command(subcommand)]
    Controller(controller::Command),
    /// Serve the Kubernetes API with no screen, and carry out script lines from standard input
    Serve {
        #[command(flatten)]
        listening: serve::Listening,
        #[command(flatten)]
        world: WorldOptions,
    },
    /// Show a real cluster on the screen
    Attach(attach::Attach),
    /// Print the script with which a shell completes kubeloop's arguments
    Completions { shell: clap_complete::Shell },
    /// Write the man pages into a folder
    Man { folder: PathBuf },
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
        World::new(self.seed, now(), self.nodes.into())
    }
}

/// Recordings keep an epoch in whole seconds.
fn now() -> Time {
    crate::host::now().floor(Duration::from_secs(1))
}

/// Runs kubeloop with the arguments of this process.
pub fn main() -> ExitCode {
    let cli = parse();
    if let Some(home) = home() {
        make_private(&home);
    }
    cli.comfort.settle_in().and_then(|look| cli.run(look)).map(ExitCode::from).unwrap_or_else(
        |error| {
            print(Stream::Err, &format!("kubeloop: {error:#}\n"));
            ExitCode::from(2)
        },
    )
}

/// The sandbox's own options mean nothing to a subcommand, and are refused and not ignored.
fn parse() -> Cli {
    let mut definition = Cli::command();
    let matches = definition.get_matches_mut();
    let is_given = |own: &&clap::Arg| {
        !own.is_global_set()
            && matches.try_contains_id(own.get_id().as_str()).is_ok()
            && matches.value_source(own.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let stray = definition.get_arguments().find(is_given).map(ToString::to_string);
    if let Some((name, stray)) = matches.subcommand_name().zip(stray) {
        definition
            .error(ErrorKind::ArgumentConflict, format!("'{stray}' cannot come before '{name}'"))
            .exit();
    }
    Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}

impl Cli {
    fn run(&self, look: Look) -> Result<u8> {
        let lessons = |names: &[String], is_a_drill: bool, seed| {
            let Some(mut sources) =
                names.iter().map(|name| lesson::open(name)).collect::<Option<Vec<_>>>()
            else {
                return Ok(1);
            };
            sources.iter_mut().for_each(|source| source.lesson.drill |= is_a_drill);
            self.sandbox(look, Opening::Lessons(names[0].clone(), sources), seed)
        };
        let replaying = |replay, step| {
            self.show(App::replaying(replay, step), look, Opening::Sandbox(Vec::new()), None)
        };
        match &self.command {
            Some(Command::Run { file, keep_going, world }) => {
                run(file, if *keep_going { Mode::KeepGoing } else { Mode::Script }, world.world())
            }
            Some(Command::Learn { lesson: None, seed }) => {
                self.sandbox(look, Opening::Syllabus, *seed)
            }
            Some(Command::Learn { lesson: Some(name), seed }) => {
                lessons(std::slice::from_ref(name), false, *seed)
            }
            Some(Command::Drill { drills, seed }) => lessons(drills, true, *seed),
            Some(Command::Present { .. }) if self.comfort.plain => bail!(msg!("plain.no-talk")),
            Some(Command::Present { route, seed }) => {
                self.sandbox(look, Opening::Talk(Talk::open(route, *seed, now())?), None)
            }
            Some(Command::Replay { file, check: false }) => replaying(open_recording(file)?, 0),
            Some(Command::Replay { file, check: true }) => {
                let Replay { timeline, divergence, has_outcomes, .. } = open_recording(file)?;
                let (path, count) = (file, timeline.mark().step);
                let verdict = match has_outcomes {
                    true => msg!("recording.matches", path, count),
                    false => msg!("recording.inputs-land", path, count),
                };
                say(divergence.as_ref().unwrap_or(&verdict));
                Ok(divergence.is_some().into())
            }
            Some(Command::Serve { listening, world }) => listening.run(world.world()),
            Some(Command::Attach(attach)) => match &attach.snapshot {
                Some(path) => attach.save(path),
                None if self.comfort.plain => bail!(msg!("plain.no-attach")),
                None => self.show(
                    App::attached(attach.open()?),
                    look,
                    Opening::Sandbox(Vec::new()),
                    None,
                ),
            },
            Some(Command::Completions { shell }) => {
                let mut script = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "kubeloop", &mut script);
                print(Stream::Out, &String::from_utf8_lossy(&script));
                Ok(0)
            }
            Some(Command::Man { folder }) => write_man_pages(folder),
            Some(Command::Runs) => runs::list(),
            Some(Command::Export(export)) => export.run(look),
            Some(Command::Progress(command)) => command.run(),
            Some(Command::Grade(grading)) => grading.run(),
            Some(Command::Lesson(command)) => command.run(),
            Some(Command::Controller(command)) => command.run(),
            None if let Some(number) = self.resume => {
                let replay = runs::open(number)?;
                let cursor = replay.cursor;
                replaying(replay, cursor)
            }
            None => self.sandbox(
                look,
                Opening::Sandbox(self.watch.iter().chain(&self.controller).cloned().collect()),
                None,
            ),
        }
    }

    /// Whatever the screen opens on, there is a sandbox behind it.
    fn sandbox(&self, look: Look, opening: Opening, seed: Option<u64>) -> Result<u8> {
        let demo =
            self.demo.unwrap_or(if self.controller.is_some() { Demo::Garden } else { Demo::Web });
        let opened = App::open(self.world.world(), demo, &[&self.files[..], &self.watch].concat());
        match opened.and_then(|app| app.with_controller(self.controller.as_deref())) {
            Ok(app) => self.show(app, look, opening, seed),
            Err(complaints) => {
                complaints.iter().for_each(|(_, text)| print(Stream::Err, text));
                Ok(1)
            }
        }
    }

    fn show(&self, mut app: App, look: Look, opening: Opening, seed: Option<u64>) -> Result<u8> {
        if !self.comfort.plain && !io::stdout().is_terminal() {
            bail!(msg!("cli.no-terminal"));
        } else if self.comfort.plain && !self.watch.is_empty() {
            bail!(msg!("plain.no-watch"));
        } else if self.comfort.plain && self.serve {
            bail!(msg!("plain.no-serve"));
        } else if !self.serve
            && (self.listening.port.is_some() || self.listening.write_kubeconfig.is_some())
        {
            bail!(msg!("serve.needs-the-flag"));
        }
        app.look = look;
        let watched = app.open_on(opening, seed, home())?;
        if self.serve {
            app.serve(|timeline| self.listening.start(timeline))?;
        }
        if !self.comfort.plain {
            return tui::run(app, &watched);
        }
        let plain = |text: &str| {
            String::from_iter(text.chars().map(|own| if look.ascii { in_ascii(own) } else { own }))
        };
        tui::read_out(app, io::stdin().lock(), &mut |text| {
            print(Stream::Out, &(plain(text) + "\n"))
        })?;
        Ok(0)
    }
}

fn write_man_pages(folder: &Path) -> Result<u8> {
    let (drafts, path) = (tempfile::tempdir()?, folder.display().to_string());
    fs::create_dir_all(folder)
        .map_err(|error| msg!("script.cannot-write", path, why = error.to_string()))?;
    clap_mangen::generate_to(Cli::command(), drafts.path())?;
    for page in fs::read_dir(drafts.path())? {
        let page = page?;
        let path = folder.join(page.file_name()).display().to_string();
        let judge = |old: &str| earlier_if(old.contains("\n.TH "));
        files::write(&path, &fs::read_to_string(page.path())?, Readers::Anyone, judge)?;
    }
    Ok(0)
}

fn run(file: &str, mode: Mode, world: World) -> Result<u8> {
    let text = read_text(file)?;
    let script = Script::parse(&text)
        .map_err(|error| msg!("script.cannot-read", path = file, why = error.to_string()))?;
    // Keeping the past costs time and memory, and only `why` and `save` read it.
    let looks_back =
        text.split(|c: char| !c.is_alphanumeric()).any(|word| matches!(word, "why" | "save"));
    let mut timeline = if looks_back {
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
    // The process is about to end, and taking a large run apart is slow.
    std::mem::forget(timeline);
    Ok(status.try_into().unwrap_or(1))
}
