//! What keeps an autoscaler from flapping: it remembers what it has wanted lately, and limits its pace.

use std::cmp::Ordering;
use std::time::Duration;

use imbl::Vector;
use k8s_openapi::api::autoscaling::v2::{HPAScalingPolicy, HPAScalingRules};

use super::AutoscalerSync;
use api::kinds::Spec;
use api::time::seconds;
use api::{Items, Text, Time};
use text::msg;

const DOWN_WINDOW: i32 = 300;
/// The longest window and the longest period that the API allows.
const LONGEST_WINDOW: Duration = Duration::from_secs(3600);

#[derive(Clone, Debug, Default)]
pub struct History {
    wanted: Vector<(Time, i32)>,
    /// How many replicas each rescale added.
    rescales: Vector<(Time, i32)>,
}

fn push(list: &mut Vector<(Time, i32)>, now: Time, value: i32) {
    while list.front().is_some_and(|(at, _)| now - *at > LONGEST_WINDOW) {
        list.pop_front();
    }
    list.push_back((now, value));
}

fn recent(list: &Vector<(Time, i32)>, now: Time, window: i32) -> impl Iterator<Item = (Time, i32)> {
    list.iter().rev().copied().take_while(move |(at, _)| now - *at < seconds(window))
}

impl History {
    /// The size at first sight counts as a recommendation, so that a new autoscaler does not shrink at once.
    pub fn begin_with(&mut self, current: i32, now: Time) {
        if self.wanted.is_empty() {
            push(&mut self.wanted, now, current);
        }
    }

    pub fn note_rescale(&mut self, added: i32, now: Time) {
        push(&mut self.rescales, now, added);
    }

    /// The furthest that the policies let it go now. `sign` is 1 for up and -1 for down.
    fn furthest(&self, rules: &HPAScalingRules, sign: i64, current: i32, now: Time) -> i32 {
        let by = |policy: &HPAScalingPolicy| {
            let added = recent(&self.rescales, now, policy.period_seconds).map(|(_, added)| added);
            let start = i64::from(added.fold(current, i32::saturating_sub));
            let value = i64::from(policy.value);
            let end = if policy.type_ == "Pods" {
                start + sign * value
            } else {
                (start * (100 + sign * value) + 99 * sign.max(0)) / 100
            };
            (sign * (end - i64::from(current))).max(0)
        };
        let steps = rules.policies.items().iter().map(by);
        let step = match rules.select_policy.text() {
            "Disabled" => None,
            "Min" => steps.min(),
            _ => steps.max(),
        };
        (i64::from(current) + sign * step.unwrap_or(0)).clamp(0, i32::MAX.into()) as i32
    }
}

impl AutoscalerSync<'_, '_> {
    pub(super) fn normalize(&mut self, current: i32, wanted: i32) -> i32 {
        let steady = self.stabilize(current, wanted);
        let (spec, now) = (self.autoscaler.spec(), self.pass.now);
        let (least, most) = (spec.min_replicas.unwrap_or(1), spec.max_replicas);
        let (up, down) = spec.behavior.as_ref().map_or((None, None), |behavior| {
            (behavior.scale_up.as_ref(), behavior.scale_down.as_ref())
        });
        let doubled = current.saturating_mul(2).max(4);
        let ceiling = up.map_or(doubled, |rules| self.history.furthest(rules, 1, current, now));
        let floor = down.map_or(0, |rules| self.history.furthest(rules, -1, current, now));
        let desired = steady.clamp(floor.max(least), ceiling.min(most));
        let (reason, message) = match desired {
            _ if desired == steady => {
                ("DesiredWithinRange", "the desired count is within the acceptable range")
            }
            _ if desired < steady && desired == most => (
                "TooManyReplicas",
                "the desired replica count is more than the maximum replica count",
            ),
            _ if desired < steady => (
                "ScaleUpLimit",
                "the desired replica count is increasing faster than the maximum scale rate",
            ),
            _ if desired == least => (
                "TooFewReplicas",
                "the desired replica count is less than the minimum replica count",
            ),
            _ => (
                "ScaleDownLimit",
                "the desired replica count is decreasing faster than the maximum scale rate",
            ),
        };
        self.set("ScalingLimited", desired != steady, reason, message);
        if desired != steady {
            self.pass.compare(if [least, most].contains(&desired) {
                msg!("autoscaler.bounded", least, most, desired)
            } else {
                msg!("autoscaler.paced", desired)
            });
        }
        desired
    }

    /// It goes down only to the most that it has wanted lately, and up only to the least.
    fn stabilize(&mut self, current: i32, wanted: i32) -> i32 {
        let (behavior, now) = (self.autoscaler.spec().behavior.as_ref(), self.pass.now);
        let window = |rules: Option<&HPAScalingRules>, usual| {
            rules.and_then(|rules| rules.stabilization_window_seconds).unwrap_or(usual)
        };
        let up = window(behavior.and_then(|behavior| behavior.scale_up.as_ref()), 0);
        let down = window(behavior.and_then(|behavior| behavior.scale_down.as_ref()), DOWN_WINDOW);
        let lately =
            |window| recent(&self.history.wanted, now, window).map(|(_, replicas)| replicas);
        let (low, high) = (lately(up).fold(wanted, i32::min), lately(down).fold(wanted, i32::max));
        let steady = if behavior.is_some() { current.clamp(low, high) } else { high };
        let holder =
            recent(&self.history.wanted, now, down).find(|(_, replicas)| *replicas >= steady);
        push(&mut self.history.wanted, now, wanted);

        let (reason, message) = match steady.cmp(&wanted) {
            Ordering::Equal => ("ReadyForNewScale", "recommended size matches current size"),
            Ordering::Greater => (
                "ScaleDownStabilized",
                "recent recommendations were higher than current one, applying the highest recent recommendation",
            ),
            Ordering::Less => (
                "ScaleUpStabilized",
                "recent recommendations were lower than current one, applying the lowest recent recommendation",
            ),
        };
        self.set("AbleToScale", true, reason, message);
        if steady != wanted {
            self.pass.compare(msg!(
                "autoscaler.stabilized",
                steady,
                time = seconds(if steady > wanted { down } else { up })
            ));
        }
        if let Some((at, _)) = holder.filter(|_| steady > wanted && wanted < current) {
            self.pass.count_down(at + seconds(down), msg!("countdown.stabilization"));
        }
        steady
    }
}
