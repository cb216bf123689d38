//! The faults of the control plane, for the controller that is chosen. Each key also undoes its own.

use super::Commands;
use crate::overlay::Choice;
use engine::cluster::API_SERVER;
use text::{Message, msg};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ControlPlaneFault {
    Stop,
    Interrupt,
    Drop,
    Delay,
    Duplicate,
    Conflict,
    Expectations,
    Server,
    Resync,
    Mend,
}
use ControlPlaneFault::*;

pub const CONTROL_PLANE_FAULTS: [ControlPlaneFault; 10] =
    [Stop, Interrupt, Drop, Delay, Duplicate, Conflict, Expectations, Server, Resync, Mend];

impl Commands<'_> {
    pub fn control_plane_fault(&self, fault: ControlPlaneFault) -> Result<Choice, Message> {
        let component =
            self.scene.controller(self.view).ok_or_else(|| msg!("notice.no-workload"))?;
        let (name, troubles) = (component.name(), &component.troubles);
        let (words, label, effect) = match fault {
            Server if self.view.stopped().contains(&API_SERVER) => {
                ("fault start apiserver", msg!("levers.server-on"), msg!("levers.server-on-effect"))
            }
            Server => (
                "fault stop apiserver",
                msg!("levers.server-off"),
                msg!("levers.server-off-effect"),
            ),
            Stop if component.is_stopped => {
                ("fault start NAME", msg!("levers.start", name), msg!("faults.start-effect"))
            }
            Stop => ("fault stop NAME", msg!("levers.stop", name), msg!("levers.stop-effect")),
            Interrupt => (
                "fault interrupt NAME",
                msg!("levers.interrupt", name),
                msg!("levers.interrupt-effect"),
            ),
            Drop => ("fault drop NAME", msg!("levers.drop"), msg!("levers.drop-effect")),
            Delay if troubles.delay.is_some() => {
                ("fault delay NAME off", msg!("levers.no-delay"), msg!("levers.as-usual"))
            }
            Delay => ("fault delay NAME 5", msg!("levers.delay"), msg!("levers.delay-effect")),
            Duplicate if troubles.duplicate => {
                ("fault duplicate NAME off", msg!("levers.no-duplicate"), msg!("levers.as-usual"))
            }
            Duplicate => {
                ("fault duplicate NAME", msg!("levers.duplicate"), msg!("levers.duplicate-effect"))
            }
            Conflict => {
                ("fault conflict NAME", msg!("levers.conflict"), msg!("levers.conflict-effect"))
            }
            Expectations if !component.has_expectations() => {
                return Err(msg!("notice.no-expectations", name));
            }
            Expectations if troubles.no_expectations => (
                "fault expectations NAME on",
                msg!("levers.expectations-on"),
                msg!("levers.as-usual"),
            ),
            Expectations => (
                "fault expectations NAME off",
                msg!("levers.expectations-off"),
                msg!("levers.expectations-effect"),
            ),
            Resync => ("resync NAME", msg!("levers.resync"), msg!("levers.resync-effect")),
            Mend if !component.is_troubled() => return Err(msg!("notice.untroubled", name)),
            Mend => ("fault mend NAME", msg!("levers.mend", name), msg!("levers.as-usual")),
        };
        Ok(Choice { label, effect, command: words.replace("NAME", name) })
    }
}
