//! `attach`: the screen on a real cluster. Pausing reviews the past, while the cluster goes on.

use super::app::App;
use super::keys::Action;
use super::overlay::Overlay;
use super::session::Session;
use api::{Meta, Request, Verb};
use engine::cluster::Input;
use engine::timeline::Timeline;
use lesson::Lens;
use net::attach::{Attachment, Command, Undo, Write};
use text::command_line;
use text::{Message, msg};

pub struct Remote {
    pub attachment: Attachment,
    /// The run as it goes on, while the screen is paused.
    present: Option<Timeline>,
}

impl Action {
    pub(super) fn writes(self) -> bool {
        matches!(
            self,
            Action::Kill | Action::BreakLabel | Action::Image | Action::Undo | Action::Scale(_)
        )
    }

    /// Whether it needs no more than what can be seen of a real cluster, or asked of one.
    pub(super) fn suits_a_real_cluster(self) -> bool {
        use Action::*;
        self.writes()
            || matches!(
                self,
                Across(_)
                    | Along(_)
                    | Workload(_)
                    | Pause
                    | StepForward
                    | StepBack
                    | Yaml
                    | Describe
                    | Zoom
                    | NextLens
                    | Look(Lens::Timeline)
                    | NextLanguage
                    | TypeSelector
                    | Unfold
                    | Scroll(_)
                    | Help
                    | Close
                    | Interrupt
                    | Quit
            )
    }
}

impl Remote {
    pub(super) fn offers(&self, action: Action) -> Result<(), Message> {
        match action {
            _ if !action.suits_a_real_cluster() => Err(msg!("attach.not-offered")),
            _ if action.writes() && !self.attachment.allows_writes() => {
                Err(msg!("attach.read-only"))
            }
            _ => Ok(()),
        }
    }
}

impl App {
    pub fn attached((attachment, timeline): (Attachment, Timeline)) -> Self {
        let mut app = Self::on(Session::new(timeline, None));
        app.session.environment.namespace.clone_from(&attachment.namespace);
        (app.remote, app.is_new) = (Some(Remote { attachment, present: None }), false);
        app.refresh();
        app
    }

    /// In place of the pace: what is live is never held back to be read.
    pub(super) fn follow_the_real_cluster(&mut self) {
        let (Some(Remote { attachment, present }), shown) =
            (&mut self.remote, &mut self.session.timeline)
        else {
            return;
        };
        if let Some(present) = present.take_if(|_| !self.pace.paused) {
            (*shown, self.refreshed_at) = (present, None);
        }
        let latest =
            if self.pace.paused { present.get_or_insert_with(|| shown.clone()) } else { shown };
        latest.catch_up();
        let (unseen, outcomes) = (attachment.unseen(), attachment.keep_up(latest));
        self.refreshed_at.take_if(|_| attachment.unseen() != unseen);
        outcomes.into_iter().for_each(|words| self.tell(words));
    }

    pub(super) fn is_stale(&self) -> bool {
        self.remote.as_ref().is_some_and(|own| own.attachment.staleness().is_some())
    }

    /// Refuses what would say more than is known, or would act on the past.
    pub(super) fn check_with_the_real_cluster(&self, action: Action) -> Result<(), Message> {
        let Some(remote) = &self.remote else { return Ok(()) };
        remote.offers(action)?;
        match action {
            Action::StepForward if self.session.timeline.view().ahead == 0 => {
                Err(msg!("attach.at-the-end", key = super::keymap::shown("space")))
            }
            // A node's description lists the pods of every namespace.
            Action::Describe if self.scene.selected().is_some_and(|own| !own.kind().namespaced) => {
                Err(msg!("attach.not-offered"))
            }
            _ if action.writes() && (self.pace.paused || self.is_stale()) => {
                Err(msg!("attach.not-live"))
            }
            _ => Ok(()),
        }
    }

    /// Runs a key's command on a copy, to learn its requests, and asks before they are sent.
    pub(super) fn propose(&mut self, command: &str) {
        let Some(Remote { attachment, .. }) = &self.remote else { return };
        let mirror = self.session.timeline.cluster();
        let mut copy = Session::new(Timeline::starting_with(mirror.clone()), None);
        copy.environment = self.session.environment.clone();
        copy.start(command);
        let requests =
            copy.timeline.inputs_after(0).iter().filter_map(|entry| match &entry.input {
                Input::Request(request) => Some(request.clone()),
                _ => None,
            });
        let mut requests = Vec::from_iter(requests);
        for Request { key, verb, .. } in &mut requests {
            // A StatefulSet's pod may have a namesake by the time that the answer comes.
            if let Verb::Delete(options) = verb {
                options.uid = mirror.store().object(key).map(|own| own.uid().into());
            }
        }
        let workload = self.scene.workload.as_ref();
        // The copy cannot see a newer cluster's fields, so only its refusal of an undo is used.
        let writes = match workload.filter(|_| command.starts_with("kubectl rollout undo ")) {
            Some(workload) => Vec::from_iter(Undo::of(workload, mirror.store()).map(Write::Undo)),
            None => requests.into_iter().map(Write::Request).collect(),
        };
        let flags = command_line(&[
            "kubectl",
            "--context",
            &attachment.context,
            "-n",
            &attachment.namespace,
        ]);
        if writes.is_empty() {
            let printed = copy
                .console
                .into_iter()
                .filter(|(stream, _)| stream.is_some())
                .map(|(_, line)| line);
            self.tell(msg!("attach.nothing", why = Vec::from_iter(printed).join(" ")));
        } else {
            self.overlay = Some(Overlay::Consent(Command {
                line: command.replacen("kubectl", &flags, 1),
                writes,
            }));
        }
    }

    pub(super) fn consent(&mut self) {
        if let (Some(Overlay::Consent(order)), Some(remote)) = (self.overlay.take(), &self.remote) {
            remote.attachment.send(order).unwrap_or_else(|why| self.tell(why));
        }
    }
}
