//! `kubeloop serve`, and the options that it shares with `--serve`.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use tokio::sync::mpsc;

use super::output::print;
use crate::cluster::World;
use crate::host::{Computer, home};
use crate::serve::Server;
use crate::shell::{Environment, Job, Mode, Script, Stream};
use crate::text::msg;
use crate::timeline::Timeline;
use crate::yaml::MAX_BYTES;

/// How stale the clock that clients see may get.
const LONGEST_NAP: Duration = Duration::from_millis(500);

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
    pub fn start(&self, timeline: &mut Timeline) -> Result<Server> {
        let usual = || Some(home()?.join("kubeconfig"));
        let path =
            self.write_kubeconfig.clone().or_else(usual).ok_or_else(|| msg!("serve.no-home"))?;
        Server::start(self.port.unwrap_or(0), &path, timeline)
    }

    /// Serves until it is killed. Time runs as on the wall, except while a script line waits.
    pub fn run(&self, world: World) -> Result<u8> {
        let mut timeline = Timeline::new(world);
        let mut server = self.start(&mut timeline)?;
        if io::stderr().is_terminal() || self.write_kubeconfig.is_none() {
            note(&server.invitation());
        }
        let (mut scripts, mut computer, mut environment) =
            (read_scripts(), Computer::default(), Environment::default());
        computer.is_input_taken = true;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build()?;
        let mut origin = (timeline.cluster().now(), Instant::now());
        loop {
            server.publish(&mut timeline);
            let due =
                timeline.next_deadline().map_or(LONGEST_NAP, |due| due - timeline.cluster().now());
            let (write, script) = runtime.block_on(async {
                tokio::select! {
                    write = server.next_write() => (Some(write), None),
                    Some(script) = scripts.recv() => (None, Some(script)),
                    () = tokio::time::sleep(due.min(LONGEST_NAP)) => (None, None),
                }
            });
            let now = origin.0 + origin.1.elapsed();
            while timeline.advance(now) || timeline.cluster().now() < now {}
            write.and_then(|write| server.land(write, &mut timeline)).iter().for_each(note);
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

fn note(words: &impl std::fmt::Display) {
    print(Stream::Note, &format!("note: {words}\n"));
}

/// The commands on standard input, each as soon as it is whole.
fn read_scripts() -> mpsc::Receiver<Script> {
    let (sender, receiver) = mpsc::channel(1);
    std::thread::spawn(move || {
        let (mut input, mut bytes) = (io::stdin().lock(), Vec::new());
        loop {
            let room = (MAX_BYTES - bytes.len()) as u64;
            let is_last = input.by_ref().take(room).read_until(b'\n', &mut bytes).unwrap_or(0) == 0;
            match Script::parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}')) {
                _ if room == 0 => note(&msg!("script.too-long", limit = MAX_BYTES >> 20)),
                Err(error) if error.unfinished && !is_last => continue,
                Err(error) => note(&error),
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
