//! The options that suit kubeloop to a person. A flag wins over the config file, and that over the
//! environment.

use anyhow::{Result, bail};
use clap::Args;

use super::files::read_text;
use crate::host::config_file;
use crate::tui::{Look, Settings, Theme, language};
use text::Language;

#[derive(Args)]
#[command(next_help_heading = "Language and accessibility")]
pub struct Comfort {
    /// en, zh-CN or zh-TW [default: that of the locale]
    #[arg(long, global = true, value_name = "TAG", value_parser = language)]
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

fn variable(name: &str) -> Option<String> {
    std::env::var(name).ok().filter(|value| !value.is_empty())
}

impl Comfort {
    /// Sets the language and the keys, and returns the rest.
    pub fn settle_in(&self) -> Result<Look> {
        let locale = ["LC_ALL", "LC_MESSAGES", "LANG"]
            .into_iter()
            .find_map(variable)
            .or_else(sys_locale::get_locale);
        let spoken = locale.and_then(|name| Language::of(&name)).unwrap_or_default();
        self.lang.unwrap_or(spoken).speak();
        let mut settings = Settings::default();
        if let Some(path) =
            config_file().filter(|path| path.exists()).map(|path| path.display().to_string())
        {
            match Settings::read(&read_text(&path)?) {
                Ok(read) => settings = read,
                Err(all) => bail!(
                    Vec::from_iter(all.into_iter().map(|own| own.in_file(&path).to_string()))
                        .join("\n")
                ),
            }
        }
        self.lang.or(settings.language).unwrap_or(spoken).speak();
        let Look { theme, ascii, reduced_motion } = settings.look;
        let theme = self
            .theme
            .or(settings.has_a_theme.then_some(theme))
            .or(variable("NO_COLOR").map(|_| Theme::None));
        // A theme that was asked for by name is wanted, whatever NO_COLOR says.
        crossterm::style::force_color_output(true);
        Ok(Look {
            theme: theme.unwrap_or_default(),
            ascii: ascii || self.ascii,
            reduced_motion: reduced_motion || self.reduced_motion,
        })
    }
}
