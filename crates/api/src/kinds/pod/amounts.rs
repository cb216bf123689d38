//! The CPU and memory that containers and pods ask for.

use std::ops::{Add, Sub};

use k8s_openapi::api::core::v1::{Container, PodSpec};

use crate::{Items, Quantity, Text};

/// CPU in thousandths of a core, and memory in bytes. Wide enough that no sum overflows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Amounts {
    pub cpu: i128,
    pub memory: i128,
}

type ResourceList = Option<
    std::collections::BTreeMap<String, k8s_openapi::apimachinery::pkg::api::resource::Quantity>,
>;

impl Amounts {
    pub fn of(list: &ResourceList) -> Self {
        let Some(list) = list else { return Self::default() };
        let amount = |name: &str| list.get(name).map(Quantity::of).unwrap_or_default();
        Self { cpu: amount("cpu").millis().into(), memory: amount("memory").units().into() }
    }

    pub fn quantities(self) -> [Quantity; 2] {
        let narrow = |amount: i128| amount.try_into().unwrap_or(i64::MAX);
        [Quantity::from_millis(narrow(self.cpu)), Quantity::from_bytes(narrow(self.memory))]
    }

    pub fn requested(container: &Container) -> Self {
        container
            .resources
            .as_ref()
            .map(|resources| Self::of(&resources.requests))
            .unwrap_or_default()
    }

    pub fn limited(container: &Container) -> Self {
        container
            .resources
            .as_ref()
            .map(|resources| Self::of(&resources.limits))
            .unwrap_or_default()
    }

    /// The most that a pod needs at any one time. Init containers run one by one, beside sidecars.
    pub fn of_pod(spec: &PodSpec, amount: impl Fn(&Container) -> Self) -> Self {
        let larger =
            |a: Self, b: Self| Self { cpu: a.cpu.max(b.cpu), memory: a.memory.max(b.memory) };
        let (mut running, mut peak) = (Self::default(), Self::default());
        for container in spec.init_containers.items() {
            peak = larger(peak, running + amount(container));
            if container.restart_policy.text() == "Always" {
                running = running + amount(container);
            }
        }
        larger(peak, spec.containers.iter().map(amount).fold(running, Add::add))
    }
}

impl Add for Amounts {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { cpu: self.cpu + other.cpu, memory: self.memory + other.memory }
    }
}

impl Sub for Amounts {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { cpu: self.cpu - other.cpu, memory: self.memory - other.memory }
    }
}
