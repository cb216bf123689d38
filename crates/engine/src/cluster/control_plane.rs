//! Faults of the control plane itself, and the controllers that come and go.

use k8s_openapi::api::core::v1::Pod;

use super::{Cluster, Component};
use crate::controllers::{self, ADD_ONS, MANAGER, Scripted};
use crate::informer::Trouble;
use api::kinds::{PodExt, Spec};
use api::{Change, Text};
use text::{Message, msg};

pub const API_SERVER: &str = "apiserver";

/// The names of all that could be stopped, in a cluster that had every add-on.
pub fn component_names() -> Vec<&'static str> {
    let all = controllers::all();
    let mut names: Vec<_> = all.iter().flat_map(|(program, own)| [program, own.name()]).collect();
    names.push(API_SERVER);
    names.sort_unstable();
    names.dedup();
    names
}

/// The add-on that a pod's image is, if it is one.
fn add_on_in(pod: &Pod) -> Option<&'static str> {
    let name = pod.spec().containers.first()?.image.text().rsplit('/').next()?.split(':').next()?;
    ADD_ONS.into_iter().find(|own| *own == name)
}

impl Cluster {
    /// The controllers that there are, running or not, and the kubelet.
    pub fn components(&self) -> impl Iterator<Item = &Component> {
        self.components.iter().filter(|component| component.is_present)
    }

    /// The names of what is not running. A whole program goes by its own.
    pub fn stopped(&self) -> Vec<&'static str> {
        let is_down = |own: &&Component| own.informer.is_none();
        let name = |down: &Component| {
            let mut fellows = self.components().filter(|own| own.program == down.program);
            let is_whole = fellows.all(|own| is_down(&own));
            if is_whole && [MANAGER, "gardeners"].contains(&down.program) {
                down.program
            } else {
                down.name()
            }
        };
        let server = (!self.api.is_reachable).then_some(API_SERVER);
        let mut names =
            Vec::from_iter(server.into_iter().chain(self.components().filter(is_down).map(name)));
        names.dedup();
        names
    }

    pub fn script(&self) -> Option<&Scripted> {
        self.components()
            .find_map(|own| (own.blueprint.as_ref() as &dyn std::any::Any).downcast_ref())
    }

    /// Changes each controller that goes by `name`. `all` is every one but the kubelet.
    fn each_called(
        &mut self,
        name: &str,
        change: impl FnMut(&mut Component),
    ) -> Result<(), Message> {
        let known = [self.names(), vec![API_SERVER, "node/NAME"]].concat().join(", ");
        let is_meant = |own: &&mut Component| {
            own.is_present && own.name() != "kubelet" && (name == "all" || own.is_called(name))
        };
        let mut meant = self.components.iter_mut().filter(is_meant).peekable();
        meant.peek().ok_or_else(|| msg!("fault.no-component", component = name, known))?;
        meant.for_each(change);
        self.supervise();
        Ok(())
    }

    /// What a fault can name in this cluster.
    pub fn names(&self) -> Vec<&'static str> {
        let is_here = |name: &&str| self.components().any(|own| own.is_called(name));
        component_names().into_iter().filter(is_here).collect()
    }

    pub(super) fn supervise(&mut self) {
        let step = self.next_serial();
        self.components.iter_mut().for_each(|component| component.supervise(&self.api, step));
    }

    pub(super) fn set_stopped(&mut self, name: &str, is_stopped: bool) -> Result<Message, Message> {
        if name == API_SERVER {
            return self.set_reachable(!is_stopped);
        }
        self.each_called(name, |component| component.set_stopped(is_stopped))?;
        Ok(if is_stopped {
            msg!("fault.stopped", component = name)
        } else {
            msg!("fault.started", component = name)
        })
    }

    fn set_reachable(&mut self, is_reachable: bool) -> Result<Message, Message> {
        let (now, step, store) = (self.now(), self.next_serial(), self.store().clone());
        let was_reachable = std::mem::replace(&mut self.api.is_reachable, is_reachable);
        if !is_reachable {
            return self
                .each_called("all", |own| own.lose_the_server(now))
                .map(|()| msg!("fault.unreachable"));
        }
        self.components.iter_mut().for_each(|own| own.find_the_server(now, step));
        self.supervise();
        if !was_reachable {
            let why = msg!("kubelet.server-back");
            self.on_nodes(|kubelet| Ok(kubelet.look_at_all(&store, now, &why)))?;
        }
        Ok(msg!("fault.reachable"))
    }

    pub(super) fn trouble(&mut self, name: &str, trouble: Trouble) -> Result<Message, Message> {
        let counts =
            |own: &Component| own.has_expectations() && (name == "all" || own.is_called(name));
        if matches!(trouble, Trouble::Expectations(_)) && !self.components().any(counts) {
            let known = Vec::from_iter(
                self.components().filter(|own| own.has_expectations()).map(Component::name),
            );
            return Err(msg!("fault.no-expectations", component = name, known = known.join(", ")));
        }
        let now = self.now();
        self.each_called(name, |component| {
            if component.has_expectations() || !matches!(trouble, Trouble::Expectations(_)) {
                component.suffer(trouble, now);
            }
        })?;
        Ok(match trouble {
            Trouble::Drop(time) => msg!("fault.drop", name, time),
            Trouble::Delay(Some(time)) => msg!("fault.delay", name, time),
            Trouble::Delay(None) => msg!("fault.no-delay", name),
            Trouble::Duplicate(true) => msg!("fault.duplicate", name),
            Trouble::Duplicate(false) => msg!("fault.no-duplicate", name),
            Trouble::Interrupt(writes) => msg!("fault.interrupt", name, writes),
            Trouble::Conflict => msg!("fault.conflict", name),
            Trouble::Expectations(false) => msg!("fault.expectations-off", name),
            Trouble::Expectations(true) => msg!("fault.expectations-on", name),
            Trouble::Mend => msg!("fault.mended", name),
        })
    }

    pub(super) fn resync(&mut self, name: &str) -> Result<Message, Message> {
        let (now, step) = (self.now(), self.next_serial());
        self.each_called(name, |own| {
            own.informer.iter_mut().for_each(|own| own.resync(now, step))
        })?;
        Ok(msg!("fault.resync", name))
    }

    /// Puts a script in place of the last, which stops. The new one lists what exists.
    pub(super) fn load(&mut self, script: Option<&Scripted>) -> Message {
        if let Some(component) =
            self.components.iter_mut().find(|own| own.is_called(Scripted::NAME))
        {
            (component.informer, component.is_present) = (None, script.is_some());
            component.blueprint = Box::new(script.cloned().unwrap_or_default());
        }
        self.supervise();
        script.map_or(msg!("fault.unloaded"), |script| msg!("fault.loaded", path = script.path()))
    }

    /// An add-on runs for as long as some pod of its image is ready.
    pub(super) fn follow_add_ons(&mut self, change: &Change) {
        let (old, new) = change.sides::<Pod>();
        for add_on in old.into_iter().chain(new).filter_map(add_on_in) {
            let runs_it =
                |pod: &Pod| pod.is_active() && pod.is_ready() && add_on_in(pod) == Some(add_on);
            let is_present = self.store().all().any(runs_it);
            let own = self.components.iter_mut().filter(|own| own.program == add_on);
            own.for_each(|component| component.is_present = is_present);
            self.supervise();
        }
    }
}
