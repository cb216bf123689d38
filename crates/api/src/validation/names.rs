//! Rules for names. Each returns the reasons why a name is not allowed.

use core::net::IpAddr;

const LABEL: &str = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
const WORD: &str = "[a-z0-9]([-_a-z0-9]*[a-z0-9])?";
const QUALIFIED: &str = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
const ENDS: &str = "and must start and end with an alphanumeric character";

fn is_lower(c: char) -> bool {
    c.is_ascii_lowercase() || c.is_ascii_digit()
}

fn is_label(name: &str) -> bool {
    name.starts_with(is_lower)
        && name.ends_with(is_lower)
        && name.chars().all(|c| is_lower(c) || c == '-')
}

/// A label that may also have underscores inside it.
fn is_word(name: &str) -> bool {
    is_label(&name.replace('_', "-"))
}

fn is_qualified(name: &str) -> bool {
    let edge = |c: char| c.is_ascii_alphanumeric();
    name.starts_with(edge)
        && name.ends_with(edge)
        && name.chars().all(|c| edge(c) || "-_.".contains(c))
}

fn reasons(
    name: &str,
    longest: usize,
    well_formed: bool,
    rule: impl FnOnce() -> String,
) -> Vec<String> {
    let too_long =
        (name.len() > longest).then(|| format!("must be no more than {longest} characters"));
    too_long.into_iter().chain((!well_formed).then(rule)).collect()
}

pub fn dns_subdomain(name: &str) -> Vec<String> {
    reasons(name, 253, name.split('.').all(is_label), || {
        format!(
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', \
             {ENDS} (e.g. 'example.com', regex used for validation is '{LABEL}(\\.{LABEL})*')"
        )
    })
}

pub fn wildcard_subdomain(name: &str) -> Vec<String> {
    reasons(
        name,
        253,
        name.strip_prefix("*.").is_some_and(|rest| rest.split('.').all(is_label)),
        || {
            format!(
                "a wildcard DNS-1123 subdomain must start with '*.', followed by a valid DNS subdomain, which must consist of \
             lower case alphanumeric characters, '-' or '.' and end with an alphanumeric character (e.g. '*.example.com', \
             regex used for validation is '\\*\\.{LABEL}(\\.{LABEL})*')"
            )
        },
    )
}

pub fn search_domain(name: &str) -> Vec<String> {
    let well_formed = name.split('.').all(|part| is_word(part.strip_prefix('_').unwrap_or(part)));
    reasons(name, 253, well_formed, || {
        format!(
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '_', '-' or '.', \
             {ENDS} (e.g. 'example.com', regex used for validation is '_?{WORD}(\\._?{WORD})*')"
        )
    })
}

pub fn sysctl(name: &str) -> Vec<String> {
    reasons(name, usize::MAX, name.len() <= 253 && name.split(['.', '/']).all(is_word), || {
        format!("must have at most 253 characters and match regex ^({WORD}[\\./])*{WORD}$")
    })
}

pub fn ip_address(text: &str) -> Vec<String> {
    let is_valid = text.parse::<IpAddr>().is_ok();
    reasons(text, usize::MAX, is_valid, || {
        "must be a valid IP address, (e.g. 10.9.8.7 or 2001:db8::ffff)".into()
    })
}

/// An address at which something outside the node could be reached.
pub fn routable_address(text: &str) -> Vec<String> {
    let why = match text.parse::<IpAddr>() {
        Err(_) => return ip_address(text),
        Ok(address) if address.is_unspecified() => format!("may not be unspecified ({text})"),
        Ok(address) if address.is_loopback() => {
            "may not be in the loopback range (127.0.0.0/8, ::1/128)".into()
        }
        Ok(IpAddr::V4(address)) if address.is_link_local() => {
            "may not be in the link-local range (169.254.0.0/16, fe80::/10)".into()
        }
        Ok(_) => return Vec::new(),
    };
    vec![why]
}

pub const NOT_A_CIDR: &str = "must be a valid CIDR value, (e.g. 10.9.8.0/24 or 2001:db8::/64)";

pub fn dns_label(name: &str) -> Vec<String> {
    reasons(name, 63, is_label(name), || {
        if name.split('.').all(is_label) {
            return "must not contain dots".into();
        }
        format!(
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', \
             {ENDS} (e.g. 'my-name',  or '123-abc', regex used for validation is '{LABEL}')"
        )
    })
}

pub fn dns_1035_label(name: &str) -> Vec<String> {
    reasons(name, 63, is_label(name) && name.starts_with(char::is_alphabetic), || {
        "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic \
         character, and end with an alphanumeric character (e.g. 'my-name',  or 'abc-123', regex used for \
         validation is '[a-z]([-a-z0-9]*[a-z0-9])?')"
            .into()
    })
}

/// RBAC objects may be called anything that fits in a URL's path.
pub fn path_segment(name: &str) -> Vec<String> {
    ['/', '%']
        .iter()
        .filter(|&&c| name.contains(c))
        .map(|c| format!("may not contain '{c}'"))
        .collect()
}

/// The key of a label: a name, after an optional `example.com/`.
pub fn qualified_name(key: &str) -> Vec<String> {
    let rule = || {
        format!(
            "must consist of alphanumeric characters, '-', '_' or '.', {ENDS} (e.g. 'MyName',  or 'my.name',  \
             or '123-abc', regex used for validation is '{QUALIFIED}')"
        )
    };
    let (prefix, name) = match key.split_once('/') {
        None => (Vec::new(), key),
        Some((_, name)) if name.contains('/') => {
            let prefix =
                "with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')";
            return vec![format!("a qualified name {} {prefix}", rule())];
        }
        Some(("", name)) => (vec!["must be non-empty".into()], name),
        Some((prefix, name)) => (dns_subdomain(prefix), name),
    };
    let empty = name.is_empty().then(|| "must be non-empty".to_owned());
    let name = empty.into_iter().chain(reasons(name, 63, is_qualified(name), rule));
    prefix
        .iter()
        .map(|why| format!("prefix part {why}"))
        .chain(name.map(|why| format!("name part {why}")))
        .collect()
}

pub fn label_value(value: &str) -> Vec<String> {
    reasons(value, 63, value.is_empty() || is_qualified(value), || {
        format!(
            "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', \
             {ENDS} (e.g. 'MyValue',  or 'my_value',  or '12345', regex used for validation is '({QUALIFIED})?')"
        )
    })
}

pub fn config_key(key: &str) -> Vec<String> {
    let well_formed =
        !key.is_empty() && key.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c));
    let mut all = reasons(key, 253, well_formed, || {
        "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. 'key.name',  \
         or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')"
            .into()
    });
    match key {
        "." | ".." => all.push(format!("must not be '{key}'")),
        _ if key.starts_with("..") => all.push("must not start with '..'".into()),
        _ => {}
    }
    all
}

/// A path that stays within the folder that it starts from.
pub fn descending_path(path: &str) -> Vec<String> {
    let absolute = path.starts_with('/').then(|| "must be a relative path".to_owned());
    absolute.into_iter().chain(path_without_parent(path)).collect()
}

pub fn path_without_parent(path: &str) -> Vec<String> {
    reasons(path, usize::MAX, path.split('/').all(|name| name != ".."), || {
        "must not contain '..'".into()
    })
}

pub fn header_name(name: &str) -> Vec<String> {
    let well_formed =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    reasons(name, usize::MAX, well_formed, || {
        "a valid HTTP header must consist of alphanumeric characters or '-' (e.g. 'X-Header-Name', regex used for validation is '[-A-Za-z0-9]+')".into()
    })
}

pub fn env_name(name: &str) -> Vec<String> {
    reasons(name, usize::MAX, name.chars().all(|c| (' '..='~').contains(&c) && c != '='), || {
        "a valid environment variable name must consist only of printable ASCII characters other than '='".into()
    })
}

pub fn port_name(name: &str) -> Vec<String> {
    let rules = [
        (name.len() > 15, "must be no more than 15 characters"),
        (
            name.is_empty() || name.contains(|c| !is_lower(c) && c != '-'),
            "must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)",
        ),
        (
            !name.contains(|c: char| c.is_ascii_lowercase()),
            "must contain at least one letter (a-z)",
        ),
        (name.contains("--"), "must not contain consecutive hyphens"),
        (name.starts_with('-') || name.ends_with('-'), "must not begin or end with a hyphen"),
    ];
    rules.into_iter().filter(|(broken, _)| *broken).map(|(_, rule)| rule.into()).collect()
}
