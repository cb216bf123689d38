//! Copies of the cluster to replay from: close together in the recent past, and sparse before that.
//!
//! A snapshot shares all that has not changed with its neighbours, and may keep an old version of
//! everything else. So the larger the cluster, the fewer are kept.

use k8s_openapi::api::core::v1::Event;

use crate::cluster::Cluster;
use api::{Resource, Time};

/// The steps between two recent snapshots.
pub const SPACING: u64 = 128;
/// After a snapshot, a step copies all that it touches. So a cluster takes them further apart for
/// every so many objects, up to a limit that keeps a short rewind quick.
const OBJECTS_PER_SPACING: usize = 1000;
const WIDEST_SPACING: u64 = 16 * SPACING;

/// Programs run between steps, and a rewind runs them again. So many runs earn a snapshot too,
const PROGRAM_RUNS: u64 = 2000;
/// and so many of those are kept.
const EXTRA: usize = 16;

/// How many snapshots of one age are kept.
struct Allowance {
    least: usize,
    most: usize,
    /// Within those bounds, as many as hold this many objects between them.
    objects: usize,
}

/// Ninety are a busy hour.
const RECENT: Allowance = Allowance { least: 8, most: 90, objects: 100_000 };
const OLDER: Allowance = Allowance { least: 4, most: 16, objects: 70_000 };

impl Allowance {
    fn for_size(&self, objects: usize) -> usize {
        (self.objects / objects.max(1)).clamp(self.least, self.most)
    }
}

#[derive(Clone)]
pub struct Snapshots {
    /// By position. The first is the cluster as it began.
    clusters: Vec<Cluster>,
    /// The steps between two older snapshots. It doubles whenever there are too many.
    older_spacing: u64,
}

impl Snapshots {
    pub fn starting_with(cluster: Cluster) -> Self {
        Self { clusters: vec![cluster], older_spacing: SPACING }
    }

    pub fn first(&self) -> &Cluster {
        &self.clusters[0]
    }

    pub fn at(&self, position: u64) -> Option<&Cluster> {
        let index = self.clusters.binary_search_by_key(&position, Cluster::position).ok()?;
        Some(&self.clusters[index])
    }

    /// The latest that has taken no more than `position` steps.
    pub fn up_to(&self, position: u64) -> &Cluster {
        self.latest(|cluster| cluster.position() <= position)
    }

    /// The same, and also from before `time`, unless the run began later than that.
    pub fn before(&self, position: u64, time: Time) -> &Cluster {
        self.latest(|cluster| cluster.position() <= position && cluster.now() < time)
    }

    fn latest(&self, is_early_enough: impl Fn(&Cluster) -> bool) -> &Cluster {
        self.clusters.iter().rfind(|cluster| is_early_enough(cluster)).unwrap_or(self.first())
    }

    pub fn is_due(&self, cluster: &Cluster) -> bool {
        let runs = |cluster: &Cluster| cluster.kubelet().program_runs();
        let spacing = || SPACING * (size(cluster) / OBJECTS_PER_SPACING).next_power_of_two() as u64;
        let position = cluster.position();
        (position.is_multiple_of(SPACING) && position.is_multiple_of(spacing().min(WIDEST_SPACING)))
            || runs(cluster) > runs(self.latest(|_| true)) + PROGRAM_RUNS
    }

    pub fn truncate(&mut self, position: u64) {
        self.clusters.retain(|cluster| cluster.position() <= position);
    }

    /// Adds a copy of `cluster`, and drops those that the spacing no longer calls for. One that is
    /// added among the older ones lasts until the next is added.
    pub fn add(&mut self, cluster: &Cluster) {
        let size = size(cluster);
        let end = self.latest(|_| true).position().max(cluster.position());
        let recent_steps = RECENT.for_size(size) as u64 * SPACING;
        let older = |spacing: u64| {
            let positions = self.clusters.iter().map(Cluster::position);
            positions.filter(|at| end - at > recent_steps && at.is_multiple_of(spacing)).count()
        };
        while older(self.older_spacing) > OLDER.for_size(size) {
            self.older_spacing *= 2;
        }
        // Between the two, the spacing grows with age, so that a short rewind is a short replay.
        self.clusters.retain(|snapshot| {
            let age = end - snapshot.position();
            age <= recent_steps
                || snapshot.position().is_multiple_of(self.older_spacing.min(1 << age.ilog2()))
        });
        let extra =
            self.clusters.iter().map(Cluster::position).filter(|at| !at.is_multiple_of(SPACING));
        if let Some(oldest) = extra.rev().nth(EXTRA) {
            self.clusters.retain(|snapshot| snapshot.position() != oldest);
        }
        if let Err(index) =
            self.clusters.binary_search_by_key(&cluster.position(), Cluster::position)
        {
            self.clusters.insert(index, cluster.clone());
        }
    }
}

/// Events do not count, since they seldom change.
fn size(cluster: &Cluster) -> usize {
    let store = cluster.store();
    store.kinds().filter(|kind| *kind != Event::kind()).map(|kind| store.count(kind)).sum()
}
