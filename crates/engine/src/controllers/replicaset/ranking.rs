//! Which pods go first when there are too many: the least useful, and not the oldest.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::informer::Pass;
use api::kinds::PodSet;
use api::{Digest, Meta, Pod, Table, Time};
use text::{Message, msg};

/// The lowest goes first, and the first field that differs decides.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    has_node: bool,
    phase: u8,
    ready: bool,
    deletion_cost: i32,
    siblings_on_node: Reverse<usize>,
    ready_for: Option<u32>,
    /// Pods that turned Ready at different times, within one order of magnitude, go by uid.
    ready_lot: u64,
    restarts: Reverse<i32>,
    age: Option<u32>,
    uid: u64,
}

/// The `count` pods to delete, each with the reason why it ranks below the first pod that stays.
pub fn least_useful<'a>(
    pass: &mut Pass,
    set: &impl PodSet,
    pods: &[&'a Digest],
    count: usize,
) -> Vec<(&'a Pod, Message)> {
    let crowding = siblings_by_node(pass, set);
    let mut lots = Table::default();
    for &&Digest { ready_since, uid, .. } in pods {
        let lot = lots.entry(ready_since).or_insert(uid);
        *lot = uid.min(*lot);
    }
    let magnitude = |since: Time| (pass.now - since).as_nanos().checked_ilog2();
    let rank = |pod: &Digest| Rank {
        has_node: pod.node != 0,
        phase: pod.phase,
        ready: pod.ready_since.is_some(),
        deletion_cost: pod.deletion_cost,
        siblings_on_node: Reverse(crowding.get(&pod.node).copied().unwrap_or(0)),
        ready_for: pod.ready_since.and_then(magnitude),
        ready_lot: lots[&pod.ready_since],
        restarts: Reverse(pod.restarts),
        age: magnitude(pod.created),
        uid: pod.uid,
    };
    // Only those that go or are shown are kept, and the one after them.
    let (wanted, mut lowest) = (count.max(pass.room_for_details()), BinaryHeap::new());
    for (index, pod) in pods.iter().enumerate() {
        let entry = (rank(pod), index);
        if lowest.len() <= wanted {
            lowest.push(entry);
        } else if let Some(mut highest) = lowest.peek_mut().filter(|highest| entry < **highest) {
            *highest = entry;
        }
    }
    let in_order = lowest.into_sorted_vec().into_iter();
    let ranked = Vec::from_iter(in_order.map(|(rank, index)| (rank, &pods[index].object)));
    pass.details(ranked.iter().enumerate().map(|(index, (rank, pod))| {
        let (place, pod) = (index + 1, pod.short_name());
        match ranked.get(place) {
            Some((next, other)) => {
                msg!("rank.before", place, pod, next = other.short_name(), why = reason(rank, next))
            }
            None => msg!("rank.last", place, pod),
        }
    }));
    let (victims, spared) = ranked.split_at(count);
    let explain =
        |rank| spared.first().map_or(msg!("rank.all"), |(spared, _)| reason(rank, spared));
    victims.iter().filter_map(|(rank, pod)| Some((pod.typed()?, explain(rank)))).collect()
}

/// Active pods on each node, over all the sets that share this one's controller.
fn siblings_by_node<Set: PodSet>(pass: &mut Pass, set: &Set) -> Table<u64, usize> {
    let cache = pass.cache;
    let sets =
        set.controller().into_iter().flat_map(|owner| cache.controlled_by::<Set>(&owner.uid));
    let mut counts = Table::default();
    let mut read = 0;
    sets.flat_map(|set| cache.digests_under(set.uid())).for_each(|pod| {
        read += 1;
        if pod.is_active {
            *counts.entry(pod.node).or_default() += 1;
        }
    });
    pass.spend(read, 1);
    counts
}

fn reason(victim: &Rank, spared: &Rank) -> Message {
    match () {
        _ if victim.has_node != spared.has_node => msg!("rank.no-node"),
        _ if victim.phase != spared.phase => msg!("rank.not-running"),
        _ if victim.ready != spared.ready => msg!("rank.not-ready"),
        _ if victim.deletion_cost != spared.deletion_cost => msg!("rank.cheaper"),
        _ if victim.siblings_on_node != spared.siblings_on_node => msg!("rank.crowded"),
        _ if victim.ready_for != spared.ready_for => msg!("rank.recently-ready"),
        _ if victim.ready_lot != spared.ready_lot => msg!("rank.tie"),
        _ if victim.restarts != spared.restarts => msg!("rank.restarts"),
        _ if victim.age != spared.age => msg!("rank.newer"),
        _ => msg!("rank.tie"),
    }
}
