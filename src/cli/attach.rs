//! `kubeloop attach`.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use super::files::check_replaceable;
use super::output::{print, say};
use crate::attach::{Attachment, Destination, is_a_snapshot, snapshot};
use crate::host::replace_private_file;
use crate::shell::Stream;
use crate::text::msg;
use crate::timeline::Timeline;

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
        Attachment::open(Destination { kubeconfig, context, namespace }, self.allow_writes)
    }

    pub fn save(&self, path: &str) -> Result<u8> {
        check_replaceable(path, is_a_snapshot)?;
        let (attachment, timeline) = self.open()?;
        attachment
            .unseen()
            .iter()
            .for_each(|words| print(Stream::Note, &format!("note: {words}\n")));
        let (text, count) = snapshot(timeline.cluster().store());
        if count == 0 {
            bail!(msg!("attach.empty", namespace = attachment.namespace));
        }
        // ConfigMaps and environments hold more than they should.
        replace_private_file(Path::new(path), &text)
            .map_err(|error| msg!("script.cannot-write", path, why = error.to_string()))?;
        say(&msg!("attach.saved", path, count));
        Ok(0)
    }
}
