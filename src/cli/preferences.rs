//! The options that suit kubeloop to a person. A flag wins over the config file, and that over the
//! environment.

use anyhow::{Result, bail};
use clap::Args;

use super::files::read_text;
use crate::host::{Computer, chosen_editor, config_file, library};
use text::{Language, join};
use ui::{Appearance, Config, Options, Theme, language};

#[derive(Args)]
#[command(next_help_heading = "Language and accessibility")]
pub struct Preferences {
    #[arg(long, global = true, value_name = "TAG", value_parser = language, help = languages())]
    lang: Option<Language>,
    /// The colours
    #[arg(long, global = true, value_name = "NAME")]
    theme: Option<Theme>,
    /// Draw with ASCII characters only
    #[arg(long, global = true)]
    ascii: bool,
    /// No flashing marks or creeping charts, and at most a frame a second
    #[arg(long, global = true)]
    reduced_motion: bool,
    /// Line by line and with no screen, for a screen reader
    #[arg(long, global = true)]
    pub plain: bool,
}

fn languages() -> String {
    let tags = Vec::from_iter(Language::all().map(Language::tag));
    format!("One of {} [default: that of the locale]", tags.join(", "))
}

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

impl Preferences {
    /// The language for as long as the config file has not been read.
    pub fn first_language(&self) -> Language {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(variable);
        let of_locale = || Language::of(&locale.or_else(sys_locale::get_locale)?);
        self.lang.or_else(of_locale).unwrap_or_default()
    }

    pub fn options(&self) -> Result<Options> {
        let config = self.read_config()?;
        let theme = self.theme.or(config.theme).or(variable("NO_COLOR").map(|_| Theme::None));
        // A theme that was asked for by name is wanted, whatever NO_COLOR says.
        crossterm::style::force_color_output(true);
        Ok(Options {
            appearance: Appearance {
                theme: theme.unwrap_or_default(),
                ascii: self.ascii || config.ascii,
                reduced_motion: self.reduced_motion || config.reduced_motion,
            },
            keymap: config.keymap,
            library: library(self.lang.or(config.language).unwrap_or(self.first_language())),
            new_host: || Box::new(Computer::default()),
            // With no screen there is no editor of ours, and vi must do.
            has_editor: self.plain || chosen_editor().is_some(),
        })
    }

    fn read_config(&self) -> Result<Config> {
        let Some(path) = config_file().filter(|path| path.exists()) else {
            return Ok(Config::default());
        };
        let path = path.display().to_string();
        match Config::read(&read_text(&path)?) {
            Ok(config) => Ok(config),
            Err(mistakes) => {
                let lines = mistakes.into_iter().map(|mistake| mistake.in_file(&path));
                bail!(join(lines, "\n", self.first_language()))
            }
        }
    }
}
