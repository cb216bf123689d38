//! `--plain`: lines from standard input go to the screen reader's side of the screen.

use std::io::{self, BufRead};
use std::time::Instant;

use anyhow::Result;

use super::Driver;
use crate::host;
use text::msg;
use ui::{Event, Reader};

pub fn read_out(mut driver: Driver, say: impl Fn(&str)) -> Result<()> {
    let mut reader = Reader::new(&driver.app);
    say(&msg!("plain.welcome").text(driver.app.language()));
    reader.report(&mut driver.app).iter().for_each(|text| say(text));

    let mut last_line = Instant::now();
    for line in io::stdin().lock().split(b'\n') {
        let elapsed = std::mem::replace(&mut last_line, Instant::now()).elapsed();
        let line =
            String::from_utf8_lossy(&line?).trim_end().trim_start_matches('\u{feff}').to_owned();
        let effects = reader.take(&mut driver.app, &line, elapsed);
        driver.carry_out(effects);
        while let Some(edit) = driver.edit.take() {
            driver.handle(Event::Edited(host::edit(edit)));
            let effects = reader.run_on(&mut driver.app);
            driver.carry_out(effects);
        }
        driver.autosave();
        if driver.has_quit {
            break;
        }
        reader.report(&mut driver.app).iter().for_each(|text| say(text));
    }
    super::finish(driver)
}
