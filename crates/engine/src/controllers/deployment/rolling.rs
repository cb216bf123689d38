//! RollingUpdate: grow the new set up to a ceiling, and shrink the old ones down to a floor.
//!
//! With 10 replicas, a surge of 3 and 2 unavailable, the sets may ask for 13 pods in all and 8 must
//! stay available. So the new set starts at 3, the old one drops to 8, and the new one rises to 5.
//! From there, each new pod that turns available lets one more old pod go.

use super::sync::{Rollout, available};
use api::Status;
use api::kinds::{DeploymentExt, PodSet};
use text::msg;

impl Rollout<'_, '_> {
    pub fn roll(&mut self) -> Result<(), Status> {
        let (wants, total) = (self.deployment.replicas(), self.total());
        let ceiling = wants + self.deployment.max_surge();
        let size = self.new.map(|new| self.sets[new].replicas());
        let grown = (size.unwrap_or(0) + (ceiling - total).max(0)).min(wants);
        if size == Some(grown) {
            return self.shrink_old_sets();
        }
        self.pass.compare(match size.unwrap_or(0) {
            size if size == total => msg!("deployment.wrong-size", wants, size),
            size => msg!("deployment.room", total, ceiling, room = grown - size),
        });
        match self.new {
            // Resizing ends the pass. The set's answer will wake the next one.
            Some(new) => self.resize(new, grown),
            None => {
                self.create_new_set(grown)?;
                if self.total() > grown && self.spare() > 0 {
                    self.shrink_old_sets()
                } else {
                    Ok(())
                }
            }
        }
    }

    fn floor(&self) -> i32 {
        self.deployment.replicas() - self.deployment.max_unavailable()
    }

    /// How many old replicas may go. New pods that are not yet available are no substitute for them.
    fn spare(&self) -> i32 {
        let starting =
            self.new.map_or(0, |new| self.sets[new].replicas() - available(&self.sets[new]));
        (self.total() - self.floor()).saturating_sub(starting)
    }

    fn shrink_old_sets(&mut self) -> Result<(), Status> {
        let old: Vec<usize> = self.old().filter(|&index| self.sets[index].replicas() > 0).collect();
        let (floor, available_now, mut spare) =
            (self.floor(), self.total_available(), self.spare());
        if old.is_empty() {
            self.pass.compare(msg!("deployment.right-size", wants = self.deployment.replicas()));
            return Ok(());
        }
        if spare <= 0 {
            self.pass.compare(msg!("deployment.waiting", floor));
            return Ok(());
        }
        self.pass.compare(msg!("deployment.spare", available = available_now, floor, spare));

        // Replicas that are not available go first: losing them costs nothing.
        for &index in &old {
            let size = self.sets[index].replicas();
            let unhealthy = size - available(&self.sets[index]);
            if spare > 0 && unhealthy < 0 {
                self.pass.compare(msg!("deployment.status-lags"));
                return Ok(());
            }
            if spare > 0 && unhealthy > 0 {
                self.resize(index, size - unhealthy.min(spare))?;
                spare -= unhealthy.min(spare);
            }
        }
        let mut surplus = available_now - floor;
        for index in old {
            let size = self.sets[index].replicas();
            if surplus > 0 && size > 0 {
                self.resize(index, size - size.min(surplus))?;
                surplus -= size.min(surplus);
            }
        }
        Ok(())
    }
}
