//! `kubeloop serve`, and the options that it shares with `--serve`.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::Args;
use tokio::sync::mpsc;

use super::output::{note, print};
use crate::host::{Computer, Readers, create_private_folder, home, write_file};
use api::yaml::MAX_BYTES;
use engine::cluster::World;
use engine::timeline::Timeline;
use net::serve::{Server, is_a_spent_kubeconfig};
use shell::{Environment, Job, Mode, Script};
use stored::Existing;
use text::{Language, Message, command_line, msg};

/// How stale the clock that clients see may get.
const LONGEST_SLEEP: Duration = Duration::from_millis(500);

#[derive(Args)]
#[group(id = "listening")]
pub struct Listening {
    /// Where the kubeconfig goes [default: in kubeloop's data folder]
    #[arg(long, value_name = "FILE")]
    pub write_kubeconfig: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    pub port: Option<u16>,
}

impl Listening {
    /// Returns the server, and the words that say how to reach it.
    pub fn start(&self, timeline: &mut Timeline) -> Result<(Server, Message)> {
        let usual = || Some(home()?.join("kubeconfig"));
        let path =
            self.write_kubeconfig.clone().or_else(usual).ok_or_else(|| msg!("serve.no-home"))?;
        let (shown, absolute) = (path.display().to_string(), std::path::absolute(&path)?);
        if absolute.ends_with(".kube/config") {
            bail!(msg!("serve.not-ours", path = shown));
        }
        let server = Server::start(self.port.unwrap_or(0), timeline)?;
        let folder = path.parent().map_or(Ok(()), create_private_folder);
        folder.map_err(|error| msg!("script.cannot-write", path = shown, why = error))?;
        let judge = |old: &str| {
            if is_a_spent_kubeconfig(old) { Existing::Superseded } else { Existing::Foreign }
        };
        write_file(&path, &server.kubeconfig, Readers::Owner, judge).map_err(
            |words| match words.key() {
                "files.exists" => msg!("serve.not-ours", path = shown),
                _ => words,
            },
        )?;
        Ok((
            server,
            msg!("serve.invitation", path = command_line(&[absolute.display().to_string()])),
        ))
    }

    /// Serves until it is killed. Time runs as on the wall, except while a script line waits.
    pub fn run(&self, world: World, language: Language) -> Result<u8> {
        let mut timeline = Timeline::new(world);
        let (mut server, invitation) = self.start(&mut timeline)?;
        if io::stderr().is_terminal() || self.write_kubeconfig.is_none() {
            note(&invitation, language);
        }
        let (mut scripts, mut computer, mut environment) =
            (read_scripts(language), Computer::default(), Environment::new(language));
        computer.is_input_taken = true;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let mut origin = (timeline.cluster().now(), Instant::now());
        loop {
            server.publish(&mut timeline);
            let due = timeline
                .next_deadline()
                .map_or(LONGEST_SLEEP, |due| due - timeline.cluster().now());
            let (write, script) = runtime.block_on(async {
                tokio::select! {
                    write = server.next_write() => (Some(write), None),
                    Some(script) = scripts.recv() => (None, Some(script)),
                    () = tokio::time::sleep(due.min(LONGEST_SLEEP)) => (None, None),
                }
            });
            let now = origin.0 + origin.1.elapsed();
            while timeline.advance(now) || timeline.cluster().now() < now {}
            if let Some(words) = write.and_then(|write| server.land(write, &mut timeline)) {
                note(&words, language);
            }
            if let Some(script) = script {
                Job::new(script, Mode::KeepGoing).run(
                    &mut timeline,
                    &mut computer,
                    &mut environment,
                    print,
                );
                origin = (timeline.cluster().now(), Instant::now());
            }
        }
    }
}

/// The commands on standard input, each as soon as it is whole.
fn read_scripts(language: Language) -> mpsc::Receiver<Script> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        loop {
            let room = (MAX_BYTES - bytes.len()) as u64;
            let is_last = input.by_ref().take(room).read_until(b'\n', &mut bytes).unwrap_or(0) == 0;
            match Script::parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}')) {
                _ if room == 0 => note(&msg!("script.too-long", limit = MAX_BYTES >> 20), language),
                Err(error) if error.is_unfinished() && !is_last => continue,
                Err(error) => note(&error.words(), language),
                Ok(script) => drop(sender.blocking_send(script)),
            }
            if is_last {
                break;
            }
            bytes.clear();
        }
    });
    receiver
}
