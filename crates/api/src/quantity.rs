//! Amounts of CPU and memory, such as `500m` and `1Gi`.

use std::fmt::{self, Display};
use std::ops::{Add, Sub};
use std::str::FromStr;

use k8s_openapi::apimachinery::pkg::api::resource;

const NANO: i128 = 1_000_000_000;
const LARGEST: i128 = i64::MAX as i128 * NANO;
const DECIMAL: &[&str] = &["n", "u", "m", "", "k", "M", "G", "T", "P", "E"];
const BINARY: &[&str] = &["", "Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/// Exact to a billionth. It prints in the notation that it was written in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Quantity {
    nanos: i128,
    notation: Notation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Notation {
    #[default]
    Decimal,
    Binary,
    Exponent,
}

impl Quantity {
    /// A stored quantity, which the API server has already checked.
    pub fn of(stored: &resource::Quantity) -> Self {
        stored.0.parse().unwrap_or_default()
    }

    pub fn stored(self) -> resource::Quantity {
        resource::Quantity(self.to_string())
    }

    pub fn from_millis(millis: i64) -> Self {
        Self { nanos: i128::from(millis) * (NANO / 1000), notation: Notation::Decimal }
    }

    pub fn from_bytes(bytes: i64) -> Self {
        Self { nanos: i128::from(bytes) * NANO, notation: Notation::Binary }
    }

    /// Thousandths, rounded up.
    pub fn millis(self) -> i64 {
        self.in_units_of(NANO / 1000)
    }

    /// Whole units, rounded up.
    pub fn units(self) -> i64 {
        self.in_units_of(NANO)
    }

    pub fn exceeds(self, other: Self) -> bool {
        self.nanos > other.nanos
    }

    fn in_units_of(self, unit: i128) -> i64 {
        (self.nanos + unit - 1).div_euclid(unit).clamp(i64::MIN.into(), i64::MAX.into()) as i64
    }
}

/// A sum is written as its first part that is not zero was.
impl Add for Quantity {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            nanos: (self.nanos + other.nanos).min(LARGEST),
            ..if self.nanos == 0 { other } else { self }
        }
    }
}

impl Sub for Quantity {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { nanos: self.nanos - other.nanos, ..self }
    }
}

impl FromStr for Quantity {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const MALFORMED: &str = "quantities must match the regular expression \
                                 '^([+-]?[0-9.]+)([eEinumkKMGTP]*[-+]?[0-9]*)$'";
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let end = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.');
        let (number, suffix) = unsigned.split_at(end.unwrap_or(unsigned.len()));
        let (whole, fraction) = number.split_once('.').unwrap_or((number, ""));
        let power = suffix.trim_start_matches(|c| "eEinumkKMGTP".contains(c));
        let power = power.strip_prefix(['+', '-']).unwrap_or(power);
        if number.is_empty() || fraction.contains('.') || !power.bytes().all(|b| b.is_ascii_digit())
        {
            return Err(MALFORMED);
        }
        let position = |suffixes: &[&str]| suffixes.iter().position(|known| *known == suffix);
        let (notation, factor, exponent) = match (position(DECIMAL), position(BINARY)) {
            (Some(index), _) => (Notation::Decimal, 1, 3 * index as i64 - 9),
            (_, Some(index)) => (Notation::Binary, 1_u128 << (10 * index), 0),
            _ => {
                let exponent = suffix.strip_prefix(['e', 'E']).and_then(|e| e.parse::<i32>().ok());
                (Notation::Exponent, 1, exponent.ok_or("unable to parse quantity's suffix")?.into())
            }
        };
        let fraction = &fraction[..fraction.len().min(18)];
        let push =
            |sum: u128, digit: u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
        let digits = whole.bytes().chain(fraction.bytes()).fold(0, push).saturating_mul(factor);
        let shift = exponent + 9 - fraction.len() as i64;
        let scale = 10_u128.pow(shift.unsigned_abs().min(38) as u32);
        let nanos = if shift < 0 { digits.div_ceil(scale) } else { digits.saturating_mul(scale) };
        let nanos = nanos.min(LARGEST as u128) as i128;
        Ok(Self { nanos: if text.starts_with('-') { -nanos } else { nanos }, notation })
    }
}

/// The canonical form: no fraction, and the largest suffix that needs none.
impl Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let reduce = |mut amount: i128, base: i128, suffixes: usize| {
            let mut index = 0;
            while amount % base == 0 && index + 1 < suffixes {
                (amount, index) = (amount / base, index + 1);
            }
            (amount, index)
        };
        if self.nanos == 0 {
            return f.write_str("0");
        }
        if self.notation == Notation::Binary
            && self.nanos % NANO == 0
            && self.nanos.abs() >= 1024 * NANO
        {
            let (amount, index) = reduce(self.nanos / NANO, 1024, BINARY.len());
            return write!(f, "{amount}{}", BINARY[index]);
        }
        match (reduce(self.nanos, 1000, DECIMAL.len()), self.notation) {
            ((amount, index), Notation::Exponent) if index != 3 => {
                write!(f, "{amount}e{}", 3 * index as i32 - 9)
            }
            ((amount, index), _) => write!(f, "{amount}{}", DECIMAL[index]),
        }
    }
}
