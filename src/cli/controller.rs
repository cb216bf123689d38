//! `kubeloop controller`: the commands for a controller of your own.

use anyhow::Result;
use clap::Subcommand;

use super::files::{read_text, write_new};
use super::output::{print, say};
use checker::{SEEDS, check};
use engine::addons::script::Scripted;
use shell::Stream;
use text::{Language, msg};

const TEMPLATE: &str = assets::NEW_CONTROLLER;

#[derive(Subcommand)]
pub enum Command {
    /// Write a small working controller to start from
    New {
        /// Its name, or the path of its file
        #[arg(default_value = "my")]
        name: String,
    },
    /// Put a controller through the faults, and find the shortest run that it fails
    Check {
        /// The Rhai script
        script: String,
        /// Manifests that define its kind and hold one object of it [default: a Garden]
        manifests: Vec<String>,
        /// How many runs to draw by lot, after all the shortest ones
        #[arg(long, value_name = "N", default_value_t = SEEDS)]
        seeds: u64,
        /// Write the shortest failing run to this new file, and do not print it
        #[arg(long, value_name = "FILE")]
        save: Option<String>,
    },
}

impl Command {
    pub fn run(&self, language: Language) -> Result<u8> {
        match self {
            Command::New { name } => {
                let path = format!("{}.rhai", name.trim_end_matches(".rhai"));
                write_new(&path, TEMPLATE, language)?;
                say(&msg!("controller.written", path), language);
                Ok(0)
            }
            Command::Check { script, manifests, seeds, save } => {
                let script = Scripted::compile(script, &read_text(script)?)?;
                let files = manifests.iter().map(|path| Ok((path.clone(), read_text(path)?)));
                let report = check(&script, &files.collect::<Result<Vec<_>>>()?, *seeds)?;
                report.lines().iter().for_each(|line| say(line, language));
                match (report.replay(language), save) {
                    (None, _) => return Ok(0),
                    (Some(text), None) => print(
                        Stream::Out,
                        &format!("\n{}\n\n{text}", msg!("check.replay").text(language)),
                    ),
                    (Some(text), Some(path)) => {
                        write_new(path, &text, language)?;
                        say(&msg!("check.saved", path), language);
                    }
                }
                Ok(1)
            }
        }
    }
}
