//! One run of a scripted controller, written as the script that replays it.

use std::collections::BTreeMap;

use k8s_openapi::api::core::v1::Pod;
use serde_json::Value;

use crate::{Environment, Folder, Job, Mode, Output, Progress, Script, Stream};
use api::kinds::PodExt;
use api::{Key, Meta, Object, Seed, Time};
use engine::addons::script::Scripted;
use engine::cluster::{Cluster, World};
use engine::timeline::Timeline;
use engine::trace::{Actor, Note, Step};
use text::command_line;
use text::{Message, msg};

/// Long enough for a crashed controller to come back, and for a pod to use its grace period.
const RECOVERY: &str = "sleep 45\n";
/// A run that takes more steps than this will never come to rest.
const MOST_STEPS: u64 = 3_000;

fn garden() -> String {
    format!(
        "addon garden-crd | kubectl apply -f -\nkubectl apply -f - <<'EOF'\n{}EOF\n",
        assets::demos::GARDEN
    )
}

/// The cluster before the script is loaded, and the object that it is to look after.
pub struct Bench<'a> {
    pub script: &'a Scripted,
    setup: String,
    cluster: Cluster,
    pub subject: Key,
    /// The kinds that the subject has been seen to own.
    pub children: Vec<&'static str>,
}

/// Something done to the cluster, under one trouble of the controller or none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    pub trouble: Option<Hardship>,
    pub deed: Deed,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Deed {
    /// The first object of this kind that the subject owns.
    Delete(&'static str),
    Scale(u64),
}

#[derive(Clone, Copy, Debug)]
pub struct Hardship {
    /// The commands before a deed, and those after it.
    commands: [&'static str; 2],
    pub words: fn() -> Message,
}

impl PartialEq for Hardship {
    fn eq(&self, other: &Self) -> bool {
        self.commands == other.commands
    }
}

const fn hardship(before: &'static str, after: &'static str, words: fn() -> Message) -> Hardship {
    Hardship { commands: [before, after], words }
}

pub const BAD_NEWS: [Hardship; 5] = [
    hardship("fault drop script 10", "sleep 12", || msg!("check.dropped")),
    hardship("fault duplicate script", "settle\nfault mend script", || msg!("check.doubled")),
    hardship("fault delay script 2", "sleep 3\nfault mend script", || msg!("check.delayed")),
    hardship("fault conflict script", "settle\nfault mend script", || msg!("check.conflict")),
    hardship(
        "fault delay script 1",
        "fault stop apiserver\nsleep 3\nfault start apiserver\nfault mend script",
        || msg!("check.outage"),
    ),
];
pub const SHORTAGE: Hardship =
    hardship("kubectl create quota none --hard=pods=0\nsettle", "sleep 5", || {
        msg!("check.shortage")
    });
pub const RESTARTS: [Hardship; 3] = [
    hardship("fault stop script", "settle\nfault start script", || msg!("check.stopped")),
    hardship("fault interrupt script 1", "sleep 20\nfault mend script", || msg!("check.crashed")),
    hardship("fault interrupt script 2", "sleep 20\nfault mend script", || msg!("check.crashed")),
];

/// How a run ended.
pub struct Ending {
    pub timeline: Timeline,
    /// The first mistake that the script made, or the first invalid object that it sent.
    pub error: Option<Message>,
    /// The first write that it made to the spec of the subject.
    pub trespass: Option<Message>,
    pub first_write: Option<Message>,
    pub is_at_rest: bool,
}

impl<'a> Bench<'a> {
    /// `files` are manifests, each with its path. With none, the script gets a garden.
    pub fn new(script: &'a Scripted, files: &[(String, String)]) -> Result<Self, Message> {
        let apply =
            |(path, _): &(String, String)| command_line(&["kubectl", "apply", "-f", path]) + "\n";
        let setup =
            if files.is_empty() { garden() } else { files.iter().map(apply).collect::<String>() };
        // A folder holds only plain names.
        let plain = |index: usize| format!("{index}.yaml");
        let folder = files
            .iter()
            .enumerate()
            .map(|(index, (_, text))| (plain(index), text.clone()))
            .collect();
        let inside =
            files.iter().enumerate().map(|(index, _)| apply(&(plain(index), String::new())));
        let played = if files.is_empty() { setup.clone() } else { inside.collect() };
        let world = World::new(0, Time::from_seconds(1_800_000_000), 3);
        let mut timeline = Timeline::without_history(Cluster::new(world));
        let mut complaints = String::new();
        let keep = |stream, text: &str| complaints.extend((stream != Stream::Out).then_some(text));
        let job = Job::new(Script::parse(&played).unwrap_or_default(), Mode::Script);
        if job.run(&mut timeline, &mut Folder::new(folder, None), &mut Environment::default(), keep)
            != 0
        {
            let named = files
                .iter()
                .enumerate()
                .rev()
                .fold(complaints, |text, (index, (path, _))| text.replace(&plain(index), path));
            return Err(msg!("scripted.says", text = named.trim_end()));
        }
        let cluster = timeline.cluster().clone();
        let subject = cluster
            .store()
            .iter()
            .find(|own| script.reconciles(own.kind()))
            .map(|own| own.key().clone());
        let subject = subject
            .ok_or_else(|| msg!("check.no-subject", path = script.path(), kind = script.kind()))?;
        Ok(Self { script, setup, cluster, subject, children: Vec::new() })
    }

    pub fn deeds(&self) -> Vec<Deed> {
        let sizes =
            [5, 1, 0, 4, 2].into_iter().filter(|_| self.subject.kind.scalable).map(Deed::Scale);
        self.children.iter().map(|kind| Deed::Delete(kind)).chain(sizes).collect()
    }

    pub fn draw(&self, lot: Seed, hardships: &[Hardship]) -> Option<Move> {
        let deeds = self.deeds();
        // Half of all deeds are deletions, however many sizes there are.
        let among = if lot.of("delete").below(2) == 0 && !self.children.is_empty() {
            self.children.len()
        } else {
            deeds.len()
        };
        let trouble =
            hardships.get(lot.of("trouble").below(hardships.len() as u64 + 1) as usize).copied();
        Some(Move { trouble, deed: *deeds.get(lot.below(among.max(1) as u64) as usize)? })
    }

    fn kubectl(&self, words: &str) -> String {
        let elsewhere =
            Some(&*self.subject.namespace).filter(|own| !matches!(*own, "" | "default"));
        format!("kubectl {words}{}", elsewhere.map(|own| format!(" -n {own}")).unwrap_or_default())
    }

    fn line(&self, deed: Deed) -> String {
        match deed {
            Deed::Scale(size) => self.kubectl(&format!("scale {} --replicas={size}", self.subject)),
            Deed::Delete(kind) => {
                // A manifest of the user's may hold others of that kind. A garden's world holds no other pods.
                let owned = format!(
                    r#"'{{range .items[?(@.metadata.ownerReferences[0].name=="{}")]}}{{.metadata.name}}{{"\n"}}{{end}}'"#,
                    self.subject.name
                );
                let words = if self.setup == garden() && kind == "pods" {
                    format!("delete $(kubectl get {kind} -o name | head -1)")
                } else {
                    let names = self.kubectl(&format!("get {kind} -o jsonpath={owned}"));
                    format!("delete {kind} $({names} | head -1)")
                };
                self.kubectl(&format!("{words} --wait=false"))
            }
        }
    }

    /// What follows the loading of the script.
    pub fn text(&self, moves: &[Move]) -> String {
        let lines = moves.iter().map(|own| match own.trouble {
            Some(Hardship { commands: [before, after], .. }) => {
                format!("{before}\n{}\n{after}\nsettle\n", self.line(own.deed))
            }
            None => format!("{}\nsettle\n", self.line(own.deed)),
        });
        format!("settle\n{}{RECOVERY}", lines.collect::<String>())
    }

    /// The whole run, for `kubeloop run`.
    pub fn replay(&self, text: &str) -> String {
        let kinds = [self.subject.kind.plural].into_iter().chain(self.children.iter().copied());
        let look = self.kubectl(&format!("get {}", Vec::from_iter(kinds).join(",")));
        let load = command_line(&["controller", "load", self.script.path()]);
        format!("{}{load}\n{text}{look}\n", self.setup)
    }

    /// Runs `before`, loads the script, and runs `text`.
    pub fn run(&self, before: Option<Deed>, text: &str) -> Ending {
        let timeline = Timeline::starting_with(self.cluster.clone());
        let start = self.play(timeline, &before.map(|deed| self.line(deed)).unwrap_or_default());
        let mut timeline = start.timeline;
        timeline.fault(&"".into(), self.script.clone().into()).ok();
        self.play(timeline, text)
    }

    pub fn play(&self, timeline: Timeline, text: &str) -> Ending {
        let mut job = Job::new(Script::parse(text).unwrap_or_default(), Mode::KeepGoing);
        let (mut folder, mut environment) = (Folder::default(), Environment::default());
        let last = timeline.cluster().position() + MOST_STEPS;
        let mut ending =
            Ending { timeline, error: None, trespass: None, first_write: None, is_at_rest: true };
        while let Progress::Waiting(until) =
            job.poll(&mut ending.timeline, &mut folder, &mut environment, &mut Output::new())
        {
            if ending.timeline.advance(until)
                && let Some(step) = ending.timeline.view().steps.back().cloned()
            {
                ending.note(&step, &self.subject);
            }
            ending.is_at_rest = ending.timeline.cluster().position() < last;
            if ending.error.is_some() || !ending.is_at_rest {
                break;
            }
        }
        ending
    }
}

impl Ending {
    fn note(&mut self, step: &Step, subject: &Key) {
        use api::Reason::{BadRequest, Invalid};
        for note in step.notes.iter().filter(|_| step.actor == Actor::Controller(Scripted::NAME)) {
            let words = || Some(note.words());
            match note {
                Note::Error(_) => self.error = self.error.take().or_else(words),
                Note::Refused(status) if matches!(status.reason, Invalid | BadRequest) => {
                    self.error = self.error.take().or_else(words)
                }
                Note::Write(change, _) => {
                    self.first_write = self.first_write.take().or_else(words);
                    let spec =
                        |side: &Option<Object>| side.as_ref().map(|own| own.json()["spec"].clone());
                    if change.object().key() == subject && spec(&change.old) != spec(&change.new) {
                        self.trespass = self.trespass.take().or_else(words);
                    }
                }
                _ => {}
            }
        }
    }

    /// How many living objects of each kind the subject controls.
    pub fn census(&self, subject: &Key) -> BTreeMap<&'static str, u64> {
        let (store, mut counts) = (self.timeline.cluster().store(), BTreeMap::new());
        let owned = store.object(subject).into_iter().flat_map(|own| store.dependents(own.uid()));
        for child in owned.filter(|own| own.typed().map_or(!own.is_being_deleted(), Pod::is_active))
        {
            *counts.entry(child.kind().plural).or_default() += 1;
        }
        counts
    }

    pub fn subject(&self, subject: &Key) -> Option<&Object> {
        self.timeline.cluster().store().object(subject)
    }

    /// Without the generation that it is of, which depends on the way there.
    pub fn status(&self, subject: &Key) -> Value {
        let mut status =
            self.subject(subject).map(|own| own.json()["status"].clone()).unwrap_or_default();
        if let Some(fields) = status.as_object_mut() {
            fields.remove("observedGeneration");
        }
        status
    }
}
