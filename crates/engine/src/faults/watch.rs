//! Faults in how a controller hears of changes.

use std::time::Duration;

use super::control_plane::{definition, on_controllers};
use super::menu::{Row, on_digit};
use super::{Definition, Fault, operands};
use crate::cluster::{Cluster, Component};
use text::{Message, msg};

/// How long a broken watch stays broken, unless the command says.
const USUAL_OUTAGE: Duration = Duration::from_secs(10);

pub static DROP: Definition = Definition {
    forms: &["[SECONDS]"],
    menu: &[on_digit('3', || msg!("key.drop"), || msg!("hint-bar.drop"), drop_row)],
    ..definition(&["fault", "drop"], "replicaset 20", drop_events)
};

fn drop_events(words: &[&str], _: &str) -> Option<Fault> {
    let (name, time) = match *words {
        [name] => (name, USUAL_OUTAGE),
        [name, seconds] => (name, operands::seconds(seconds)?),
        _ => return None,
    };
    let outcome = msg!("fault.drop", name, time);
    Some(on_controllers(name, outcome, move |controller, _| controller.troubles.drop = Some(time)))
}

fn drop_row(_: &Cluster, controller: &Component) -> Result<Row, Message> {
    let command = ["fault", "drop", controller.name()];
    Ok(Row::new(msg!("controller-menu.drop"), msg!("controller-menu.drop-effect"), &command))
}

pub static DELAY: Definition = Definition {
    forms: &["SECONDS", "off"],
    menu: &[on_digit('4', || msg!("key.delay"), || msg!("hint-bar.delay"), delay_row)],
    ..definition(&["fault", "delay"], "replicaset 5", delay)
};

fn delay(words: &[&str], _: &str) -> Option<Fault> {
    let [name, delay] = *words else { return None };
    let delay = operands::seconds_or_off(delay)?;
    let outcome = match delay {
        Some(time) => msg!("fault.delay", name, time),
        None => msg!("fault.no-delay", name),
    };
    Some(on_controllers(name, outcome, move |controller, now| {
        controller.troubles.delay = delay;
        if delay.is_none() {
            controller.deliver_delayed_events(now);
        }
    }))
}

fn delay_row(_: &Cluster, controller: &Component) -> Result<Row, Message> {
    let (label, effect, operand) = match controller.troubles.delay {
        Some(_) => (msg!("controller-menu.no-delay"), msg!("controller-menu.as-usual"), "off"),
        None => (msg!("controller-menu.delay"), msg!("controller-menu.delay-effect"), "5"),
    };
    Ok(Row::new(label, effect, &["fault", "delay", controller.name(), operand]))
}

pub static DUPLICATE: Definition = Definition {
    forms: &["[off]"],
    menu: &[on_digit('5', || msg!("key.duplicate"), || msg!("hint-bar.duplicate"), duplicate_row)],
    ..definition(&["fault", "duplicate"], "replicaset", duplicate)
};

fn duplicate(words: &[&str], _: &str) -> Option<Fault> {
    let (name, is_on, outcome) = match *words {
        [name] | [name, "on"] => (name, true, msg!("fault.duplicate", name)),
        [name, "off"] => (name, false, msg!("fault.no-duplicate", name)),
        _ => return None,
    };
    Some(on_controllers(name, outcome, move |controller, _| controller.troubles.duplicate = is_on))
}

fn duplicate_row(_: &Cluster, controller: &Component) -> Result<Row, Message> {
    let name = controller.name();
    Ok(if controller.troubles.duplicate {
        let command = ["fault", "duplicate", name, "off"];
        Row::new(msg!("controller-menu.no-duplicate"), msg!("controller-menu.as-usual"), &command)
    } else {
        let command = ["fault", "duplicate", name];
        Row::new(
            msg!("controller-menu.duplicate"),
            msg!("controller-menu.duplicate-effect"),
            &command,
        )
    })
}

pub static RESYNC: Definition = Definition {
    explain: |_| msg!("resync.usage"),
    menu: &[on_digit('9', || msg!("key.resync"), || msg!("hint-bar.resync"), resync_row)],
    ..definition(&["resync"], "replicaset", resync)
};

fn resync(words: &[&str], _: &str) -> Option<Fault> {
    let [name] = *words else { return None };
    let name = name.to_owned();
    let fault = Fault::new(move |cluster| {
        let (now, step) = (cluster.now(), cluster.next_serial());
        cluster.change_controllers(&name, |controller| {
            if let Some(informer) = &mut controller.informer {
                informer.resync(now, step);
            }
        })?;
        Ok(msg!("fault.resync", name))
    });
    Some(fault.into_repair())
}

fn resync_row(_: &Cluster, controller: &Component) -> Result<Row, Message> {
    let command = ["resync", controller.name()];
    Ok(Row::new(msg!("controller-menu.resync"), msg!("controller-menu.resync-effect"), &command))
}
