//! Recreate: every old pod is gone before the first new one is asked for.

use super::sync::{Rollout, add_up};
use api::kinds::{DeploymentExt, PodExt, PodSet, Spec};
use api::{Meta, Pod, Status};
use text::msg;

impl Rollout<'_, '_> {
    pub fn recreate(&mut self) -> Result<(), Status> {
        let running: Vec<usize> =
            self.old().filter(|&index| self.sets[index].replicas() > 0).collect();
        if !running.is_empty() {
            self.pass.compare(msg!("deployment.recreate-stop"));
            return running.into_iter().try_for_each(|index| self.resize(index, 0));
        }

        // Terminating pods block too, and no status counts those.
        let cache = self.pass.cache;
        let left = |index: usize| {
            let pods =
                cache.controlled_by::<Pod>(self.sets[index].uid()).filter(|pod| !pod.is_finished());
            (pods.count() as i32).max(self.sets[index].status().replicas)
        };
        let (count, wants) = (add_up(self.old().map(left)), self.deployment.replicas());
        if count > 0 {
            self.pass.compare(msg!("deployment.recreate-wait", count));
            return Ok(());
        }

        self.pass.compare(match self.total() {
            size if size == wants => msg!("deployment.right-size", wants),
            size => msg!("deployment.wrong-size", wants, size),
        });
        match self.new {
            Some(new) if self.sets[new].replicas() == wants => Ok(()),
            Some(new) => self.resize(new, wants),
            None => self.create_new_set(wants),
        }
    }
}
