//! A part of a whole, given as a count or as a percentage: `2`, `25%`.

use k8s_openapi::apimachinery::pkg::util::intstr::IntOrString;

use crate::validation::Checks;

fn percentage(value: &IntOrString) -> Option<u32> {
    let IntOrString::String(text) = value else { return None };
    text.strip_suffix('%').filter(|digits| !digits.starts_with('+'))?.parse().ok()
}

pub fn rounded_up(value: Option<&IntOrString>, total: i32) -> i32 {
    resolve(value, total, 99)
}

pub fn rounded_down(value: Option<&IntOrString>, total: i32) -> i32 {
    resolve(value, total, 0)
}

fn resolve(value: Option<&IntOrString>, total: i32, rounding: i64) -> i32 {
    let count = match value {
        Some(IntOrString::Int(count)) => i64::from(*count),
        other => {
            (i64::from(other.and_then(percentage).unwrap_or(0)) * i64::from(total) + rounding) / 100
        }
    };
    // Far beyond any replica count that is allowed, and safe to add to one.
    count.min(1 << 30) as i32
}

pub(crate) fn is_zero(value: &IntOrString) -> bool {
    *value == IntOrString::Int(0) || percentage(value) == Some(0)
}

pub(crate) fn validate(path: &str, value: &IntOrString, checks: &mut Checks) {
    match value {
        IntOrString::Int(count) => checks.not_negative(path, Some(*count)),
        IntOrString::String(_) if percentage(value).is_some() => {}
        IntOrString::String(text) => {
            let why = "a valid percent string must be a numeric string followed by an ending '%' \
                       (e.g. '1%',  or '93%', regex used for validation is '[0-9]+%')";
            checks.invalid(path, text, why);
        }
    }
}

pub(crate) fn at_most_all(path: &str, value: &IntOrString, checks: &mut Checks) {
    if percentage(value) > Some(100) {
        checks.invalid(path, value, "must not be greater than 100%");
    }
}
