//! What is done to a controller. A run is a few rounds.

use text::{Message, msg};

/// One action on the cluster, under one disruption of the controller or none.
#[derive(Clone, Copy)]
pub struct Round {
    pub disruption: Option<Disruption>,
    pub action: Action,
}

#[derive(Clone, Copy)]
pub enum Action {
    /// The first object of this kind that the subject owns.
    Delete(&'static str),
    Scale(u64),
}

#[derive(Clone, Copy)]
pub struct Disruption {
    /// The commands before the action.
    pub before: &'static str,
    pub after: &'static str,
    pub description: fn() -> Message,
    pub restarts: bool,
}

const fn disruption(
    before: &'static str,
    after: &'static str,
    description: fn() -> Message,
) -> Disruption {
    Disruption { before, after, description, restarts: false }
}

const fn restart(
    before: &'static str,
    after: &'static str,
    description: fn() -> Message,
) -> Disruption {
    Disruption { before, after, description, restarts: true }
}

pub const NETWORK_FAULTS: [Disruption; 5] = [
    disruption("fault drop script 10", "sleep 12", || msg!("check.dropped")),
    disruption("fault duplicate script", "settle\nfault mend script", || msg!("check.doubled")),
    disruption("fault delay script 2", "sleep 3\nfault mend script", || msg!("check.delayed")),
    disruption("fault conflict script", "settle\nfault mend script", || msg!("check.conflict")),
    disruption(
        "fault delay script 1",
        "fault stop apiserver\nsleep 3\nfault start apiserver\nfault mend script",
        || msg!("check.outage"),
    ),
];

pub const RESTARTS: [Disruption; 3] = [
    restart("fault stop script", "settle\nfault start script", || msg!("check.stopped")),
    restart("fault interrupt script 1", "sleep 20\nfault mend script", || msg!("check.crashed")),
    restart("fault interrupt script 2", "sleep 20\nfault mend script", || msg!("check.crashed")),
];

pub const FULL_QUOTA: Disruption =
    disruption("kubectl create quota none --hard=pods=0\nsettle", "sleep 5", || {
        msg!("check.shortage")
    });

/// What was going on, in a few words.
pub fn describe(rounds: &[Round]) -> Message {
    let round = match rounds {
        [] => return msg!("check.untroubled"),
        [only] => only,
        _ => return msg!("check.several", count = rounds.len()),
    };
    let action = match round.action {
        Action::Delete(kind) => msg!("check.deleted", kind),
        Action::Scale(size) => msg!("check.scaled", size),
    };
    match round.disruption {
        Some(disruption) => {
            msg!("check.under", deed = action, trouble = (disruption.description)())
        }
        None => action,
    }
}
