//! Second by second: how the requests to each Service fared, and whatever the controllers measure.
//!
//! Nothing here is a step. Between steps the figures follow from the cluster as it stands, so a long
//! quiet stretch is measured once and multiplied.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use imbl::{OrdMap, Vector};
use k8s_openapi::api::core::v1::Service;

use super::Cluster;
use crate::node::Answer;
use api::kinds::{ImageName, Spec, service_selector, slices_of};
use api::{Api, Items, Key, Meta, Text, Time};

const SECOND: Duration = Duration::from_secs(1);
/// How long clients wait for a new Service that has pods. For one that has none they wait less.
const START_UP: Duration = Duration::from_secs(60);
const KEPT: usize = 600;
/// Requests a second to a Service that has been given no rate.
const USUAL_RATE: u32 = 20;

/// A sample of each object that a controller measures. It must not change between steps.
pub type Meter = fn(&Api) -> Vec<(Key, Sample)>;

#[derive(Clone, Debug, Default)]
pub struct Meters {
    rates: OrdMap<Key, u32>,
    /// By the object that is measured.
    series: OrdMap<Key, Series>,
    /// What has changed for Services since the latest step.
    readings: Vec<Reading>,
    /// The same, from the step before it to the latest step.
    pub(super) last_readings: Vec<Reading>,
    /// While a recording plays: what will change before its next step.
    pub(super) recorded: Vec<Reading>,
}

/// From this second on, the requests to this Service fare so.
pub type Reading = (Time, Key, Arc<Sample>);

#[derive(Clone, Debug, Default)]
pub struct Series {
    /// Oldest first.
    pub samples: Vector<Arc<Sample>>,
    /// Since the beginning.
    pub failed: u64,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    /// Requests that were answered, by the tag of the image that answered.
    pub served: BTreeMap<String, u32>,
    /// Requests that were not. A controller's meter may count shortfalls of its own here.
    pub failed: u32,
    pub millicores: i64,
    pub replicas: i64,
}

impl Meters {
    pub fn series(&self, key: &Key) -> Option<&Series> {
        self.series.get(key)
    }

    /// Requests that have failed since the beginning, to all Services together.
    pub fn failures(&self) -> u64 {
        self.series
            .iter()
            .filter(|(key, _)| key.is::<Service>())
            .map(|(_, series)| series.failed)
            .sum()
    }

    pub fn rate(&self, service: &Key) -> u32 {
        self.rates.get(service).copied().unwrap_or(USUAL_RATE)
    }

    pub(super) fn forget_failures(&mut self) {
        let keys: Vec<Key> = self.series.keys().cloned().collect();
        for key in keys {
            self.series.entry(key).or_default().failed = 0;
        }
    }

    pub(super) fn end_step(&mut self) {
        self.last_readings = std::mem::take(&mut self.readings);
    }

    /// What a recording says of a Service at `at`, and until when that holds.
    fn recorded_for(&self, service: &Key, at: Time) -> Option<(Sample, Option<Time>)> {
        let readings = || self.recorded.iter().filter(|(_, key, _)| key == service);
        let latest = readings().rfind(|(from, ..)| *from <= at).map(|(.., sample)| sample);
        let sample = latest.or_else(|| self.series(service)?.samples.last())?;
        Some((Sample::clone(sample), readings().map(|(from, ..)| *from).find(|&from| from > at)))
    }

    pub(crate) fn set_rate(&mut self, service: &Key, rate: u32) {
        self.rates.insert(service.clone(), rate);
    }
}

impl Cluster {
    /// Measures each whole second from now until `end`.
    pub(super) fn read_meters(&mut self, end: Time) {
        let mut at = self.now().next_tick(SECOND);
        while at <= end {
            let services = self.store().all::<Service>().filter_map(|service| {
                let reading = match self.is_in_playback {
                    true => self.meters.recorded_for(&Key::of(service), at),
                    false => self.requests_after_start_up(service, at),
                };
                Some((Key::of(service), reading?))
            });
            let meters = self.components.iter().filter_map(|component| component.definition.meter);
            let others = meters.flat_map(|meter| meter(&self.api));
            let samples =
                Vec::from_iter(services.chain(others.map(|(key, sample)| (key, (sample, None)))));
            let change = samples.iter().filter_map(|(_, (_, until))| *until).min();
            let last = change.map_or(end, |change| end.min(change.just_before()));
            let count = (last - at).as_secs() + 1;

            let mut earlier = std::mem::take(&mut self.meters.series);
            for (key, (sample, _)) in samples {
                let (mut series, sample) =
                    (earlier.remove(&key).unwrap_or_default(), Arc::new(sample));
                if key.is::<Service>() && series.samples.last() != Some(&sample) {
                    self.meters.readings.push((at, key.clone(), sample.clone()));
                }
                series.failed += u64::from(sample.failed) * count;
                series.samples.extend(std::iter::repeat_n(sample, count.min(KEPT as u64) as usize));
                series.samples = series.samples.skip(series.samples.len().saturating_sub(KEPT));
                self.meters.series.insert(key, series);
            }
            at = at + Duration::from_secs(count);
        }
    }

    /// Clients give a new Service time to come up, so that its count starts at nothing.
    fn requests_after_start_up(
        &self,
        service: &Service,
        at: Time,
    ) -> Option<(Sample, Option<Time>)> {
        let sample = self.requests_to(service, at)?;
        let has_pods = slices_of(service, self.store()).any(|slice| !slice.endpoints.is_empty());
        let due = service.created() + if has_pods { START_UP } else { START_UP / 12 };
        let series = self.meters.series(&Key::of(service)).and_then(|series| series.samples.last());
        if at < due
            && sample.failed > 0
            && series.is_none_or(|last| last.served.is_empty() && last.failed == 0)
        {
            return Some((Sample::default(), Some(due)));
        }
        Some((sample, None))
    }

    /// One second's requests to a Service's first port, shared evenly.
    fn requests_to(&self, service: &Service, at: Time) -> Option<Sample> {
        let port = service.spec().ports.items().first()?;
        let routes = self.routes(service, port, at);
        if routes.is_empty() && service_selector(service).is_none() {
            return None;
        }
        let mut answering: BTreeMap<String, u64> = BTreeMap::new();
        for pod in routes
            .iter()
            .filter(|route| route.answer == Answer::Served)
            .filter_map(|route| route.pod)
        {
            let image = pod
                .spec()
                .containers
                .first()
                .and_then(|first| ImageName::parse(first.image.text()));
            *answering
                .entry(image.map(|image| image.tag().into()).unwrap_or_default())
                .or_default() += 1;
        }
        // Running totals are rounded, and not the parts, so that the parts add up. Any failure shows.
        let (rate, mut pods, mut sample) =
            (self.meters.rate(&Key::of(service)), 0, Sample::default());
        let mut served = 0;
        for (version, count) in answering {
            pods += count;
            let total = (u64::from(rate) * pods / routes.len() as u64) as u32;
            sample.served.insert(version, total - std::mem::replace(&mut served, total));
        }
        sample.failed = rate - served;
        Some(sample)
    }
}
