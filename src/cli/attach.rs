//! `kubeloop attach`.

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::files::{earlier_if, write};
use super::output::{note, say};
use crate::host::Readers;
use engine::timeline::Timeline;
use net::attach::{Attachment, Destination, is_a_snapshot, snapshot};
use text::{Language, msg};

#[derive(Args)]
pub struct Attach {
    /// The context in your kubeconfig. There is no default, so that it is never a surprise
    #[arg(long, value_name = "NAME")]
    context: String,
    /// [default: that of the context]
    #[arg(long, short)]
    namespace: Option<String>,
    /// [default: $KUBECONFIG, or ~/.kube/config]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// Let the action keys change that namespace. Each asks first
    #[arg(long)]
    allow_writes: bool,
    /// Only save the namespace's workloads, as manifests for the simulator
    #[arg(long, value_name = "FILE", conflicts_with = "allow_writes")]
    pub snapshot: Option<String>,
}

impl Attach {
    pub fn open(&self) -> Result<(Attachment, Timeline)> {
        let (kubeconfig, context, namespace) =
            (self.kubeconfig.clone(), self.context.clone(), self.namespace.clone());
        Ok(Attachment::open(Destination { kubeconfig, context, namespace }, self.allow_writes)?)
    }

    pub fn save(&self, path: &str, language: Language) -> Result<u8> {
        let (attachment, timeline) = self.open()?;
        if let Some(words) = attachment.unseen() {
            note(&words, language);
        }
        let (text, count) = snapshot(timeline.cluster().store());
        if count == 0 {
            bail!(msg!("attach.empty", namespace = attachment.namespace));
        }
        // ConfigMaps and environments hold more than they should.
        write(path, &text, Readers::Owner, language, |old| earlier_if(is_a_snapshot(old)))?;
        say(&msg!("attach.saved", path, count), language);
        Ok(0)
    }
}
