//! What an expression of `awk` comes to.

use std::cmp::Ordering;
use std::sync::Arc;

use crate::tools::format::{general, leading_number};

#[derive(Clone, Debug, Default)]
pub enum Value {
    #[default]
    Unset,
    Number(f64),
    Text(Arc<str>),
    /// Text from outside the program, which counts as a number if it looks like one.
    Input(Arc<str>),
}

impl Value {
    pub fn text(&self) -> Arc<str> {
        match *self {
            Self::Unset => Arc::default(),
            Self::Number(number) if number.fract() == 0.0 && number.abs() < 1e18 => {
                (number as i64).to_string().into()
            }
            Self::Number(number) => {
                format!("{}{}", if number < 0.0 { "-" } else { "" }, general(number.abs(), 6))
                    .into()
            }
            Self::Text(ref text) | Self::Input(ref text) => text.clone(),
        }
    }

    pub fn number(&self) -> f64 {
        match self {
            Self::Unset => 0.0,
            Self::Number(number) => *number,
            Self::Text(text) | Self::Input(text) => leading_number(text).0,
        }
    }

    pub fn is_number(&self) -> bool {
        match self {
            Self::Unset | Self::Number(_) => true,
            Self::Text(_) => false,
            Self::Input(text) => {
                !text.trim().is_empty() && leading_number(text).1.trim().is_empty()
            }
        }
    }

    pub fn is_true(&self) -> bool {
        if self.is_number() { self.number() != 0.0 } else { !self.text().is_empty() }
    }

    pub fn compare(&self, other: &Self) -> Ordering {
        if self.is_number() && other.is_number() {
            self.number().partial_cmp(&other.number()).unwrap_or(Ordering::Less)
        } else {
            self.text().cmp(&other.text())
        }
    }

    /// What it takes to hold, in bytes.
    pub fn size(&self) -> usize {
        if let Self::Text(text) | Self::Input(text) = self { 8 + text.len() } else { 8 }
    }
}

impl From<bool> for Value {
    fn from(holds: bool) -> Self {
        Self::Number(holds.into())
    }
}

impl From<usize> for Value {
    fn from(count: usize) -> Self {
        Self::Number(count as f64)
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
