//! Starting and stopping random faults. The cluster draws them, since they are steps of their own.

use super::menu::{Entry, Row};
use super::{Definition, Fault, operands};
use crate::cluster::Cluster;
use text::msg;

const USUAL_PERIOD: &str = "15";

pub static CHAOS: Definition = Definition {
    synopsis: "SECONDS|off",
    forms: &["SECONDS", "off"],
    menu: &[Entry::Cluster(rows)],
    ..Definition::new(&["fault", "chaos"], USUAL_PERIOD, parse)
};

fn parse(words: &[&str], _: &str) -> Option<Fault> {
    let [period] = words else { return None };
    let period = operands::seconds_or_off(period)?;
    Some(Fault::new(move |cluster| {
        cluster.set_chaos(period)?;
        Ok(period.map_or(msg!("fault.calm"), |time| msg!("fault.chaos", time)))
    }))
}

fn rows(cluster: &Cluster) -> Vec<Row> {
    vec![if cluster.has_chaos() {
        Row::new(msg!("faults.calm"), msg!("faults.calm-effect"), &["fault", "chaos", "off"])
    } else {
        let effect = msg!("faults.chaos-effect", seconds = USUAL_PERIOD);
        Row::new(msg!("faults.chaos"), effect, &["fault", "chaos", USUAL_PERIOD])
    }]
}
