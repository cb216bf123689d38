//! One controller's place in the cluster: whether it is running, why not, and what troubles it.

use std::time::Duration;

use crate::informer::{Controller, Countdown, Informer, Trouble, Troubles};
use crate::node::Kubelet;
use api::{Api, Change, Kind, Object, Store, Time};
use text::{Message, msg};

/// A controller that cannot renew its leader lease for this long exits.
const RENEW_DEADLINE: Duration = Duration::from_secs(10);
/// One that starts again must wait for its old lease to run out.
const LEASE_DURATION: Duration = Duration::from_secs(15);

#[derive(Clone, Debug)]
pub struct Component {
    /// What it runs inside, such as `controller-manager`.
    pub program: &'static str,
    /// The controller as it starts.
    pub(super) blueprint: Box<dyn Controller>,
    pub informer: Option<Informer>,
    pub troubles: Troubles,
    /// An add-on is there only while a pod runs it, and a script once it is loaded.
    pub is_present: bool,
    pub is_stopped: bool,
    /// When it will give up on an API server that does not answer.
    gives_up_at: Option<Time>,
    /// For one that has exited by itself: when it is back, and the step that ended it.
    back_at: Option<(Time, u64)>,
}

impl Component {
    pub(super) fn new(
        program: &'static str,
        blueprint: Box<dyn Controller>,
        is_present: bool,
    ) -> Self {
        let (informer, troubles, is_stopped, gives_up_at, back_at) = Default::default();
        Self {
            program,
            blueprint,
            informer,
            troubles,
            is_present,
            is_stopped,
            gives_up_at,
            back_at,
        }
    }

    pub fn name(&self) -> &'static str {
        self.blueprint.name()
    }

    pub fn is_called(&self, name: &str) -> bool {
        self.name() == name || self.program == name
    }

    pub fn watches(&self, kind: &'static Kind) -> bool {
        self.blueprint.watches(kind)
    }

    /// Whether it would make a pass over `object`, were it running.
    pub fn looks_after(&self, object: &Object, store: &Store) -> bool {
        let change = Change { old: None, new: Some(object.clone()) };
        self.watches(object.kind())
            && self.blueprint.clone().handle(&change, store).contains(object.key())
    }

    pub fn lists(&self) -> bool {
        self.blueprint.lists()
    }

    pub fn has_expectations(&self) -> bool {
        self.blueprint.has_expectations()
    }

    pub fn is_troubled(&self) -> bool {
        self.troubles != Troubles::default()
            || self.informer.as_ref().is_some_and(|own| own.watch().outage().is_some())
    }

    /// Starts or stops the controller, if it should be running and is not, or the other way round.
    pub(super) fn supervise(&mut self, api: &Api, step: u64) {
        if self.gives_up_at.take_if(|at| *at <= api.now()).is_some() {
            self.back_at = Some((Time::NEVER, step));
        }
        let ended_by = self.back_at.take_if(|(at, _)| *at <= api.now()).map(|(_, step)| step);
        if !self.is_present || self.is_stopped || self.back_at.is_some() {
            self.informer = None;
        } else if self.informer.is_none() && api.is_reachable {
            self.informer =
                Some(Informer::start(self.blueprint.clone(), api, ended_by.unwrap_or(step)));
        }
    }

    pub(super) fn set_stopped(&mut self, is_stopped: bool) {
        (self.is_stopped, self.back_at) = (is_stopped, None);
    }

    /// Has it list everything afresh. Only the kubelet keeps anything: what is on the nodes.
    pub(super) fn restart_now(&mut self, api: &Api, step: u64) {
        if let Some(informer) = &mut self.informer {
            let controller = match informer.controller::<Kubelet>() {
                Some(kubelet) => Box::new(kubelet.clone()),
                None => self.blueprint.clone(),
            };
            *informer = Informer::start(controller, api, step);
        }
    }

    pub(super) fn crash(&mut self, now: Time, step: u64) {
        (self.informer, self.back_at) = (None, Some((now + LEASE_DURATION, step)));
    }

    pub(super) fn lose_the_server(&mut self, now: Time) {
        self.gives_up_at.get_or_insert(now + RENEW_DEADLINE);
    }

    pub(super) fn find_the_server(&mut self, now: Time, step: u64) {
        self.gives_up_at = None;
        if self.back_at.is_some_and(|(at, _)| at == Time::NEVER) {
            self.crash(now, step);
        }
    }

    pub(super) fn suffer(&mut self, trouble: Trouble, now: Time) {
        self.troubles.add(trouble);
        if let (Trouble::Mend | Trouble::Delay(None), Some(informer)) =
            (trouble, &mut self.informer)
        {
            informer.hurry_the_watch(now);
        }
    }

    /// When something next befalls it that is not a pass.
    pub(super) fn next_news(&self) -> Option<Time> {
        let arrival = self.informer.as_ref().and_then(Informer::next_arrival);
        [arrival, self.gives_up_at, self.restart()].into_iter().flatten().min()
    }

    fn restart(&self) -> Option<Time> {
        self.back_at.map(|(at, _)| at).filter(|&at| at != Time::NEVER)
    }

    /// What is wrong with it, each in a word or two.
    pub fn ailments(&self) -> Vec<Message> {
        let (troubles, outage) =
            (&self.troubles, self.informer.as_ref().and_then(|own| own.watch().outage()));
        let down = match self.back_at {
            _ if self.informer.is_some() => None,
            Some((at, _)) if at != Time::NEVER && !self.is_stopped => {
                Some(msg!("ailment.restarting"))
            }
            _ if self.is_stopped => Some(msg!("ailment.stopped")),
            _ => Some(msg!("ailment.no-server")),
        };
        let all = [
            down,
            outage.map(|outage| msg!("ailment.broken", lost = outage.lost)),
            troubles.drop.map(|_| msg!("ailment.will-break")),
            troubles.delay.map(|time| msg!("ailment.late", time)),
            troubles.duplicate.then(|| msg!("ailment.twice")),
            troubles.interrupt.map(|_| msg!("ailment.will-crash")),
            troubles.conflict.then(|| msg!("ailment.will-conflict")),
            troubles.no_expectations.then(|| msg!("ailment.no-expectations")),
        ];
        all.into_iter().flatten().collect()
    }

    /// The wait until it is itself again.
    pub fn countdown(&self) -> Option<Countdown> {
        let name = self.name();
        let Some(informer) = &self.informer else {
            let until = self.restart().filter(|_| self.is_present && !self.is_stopped)?;
            return Some(Countdown { until, what: msg!("countdown.comeback", name) });
        };
        let what = if self.lists() {
            msg!("countdown.relist", name)
        } else {
            msg!("countdown.rewatch", name)
        };
        Some(Countdown { until: informer.watch().outage()?.until, what })
    }
}
