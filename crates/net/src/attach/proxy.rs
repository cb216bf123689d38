//! Which proxy, if any, leads to the server, by the rules of Go's `net/http`.

use std::net::IpAddr;

use hyper::Uri;
use hyper_util::client::proxy::matcher::{Intercept, Matcher};
use ipnet::IpNet;

use super::kubeconfig::Context;
use text::{Message, msg};

/// `proxy-url` is used whatever the server, and whatever `NO_PROXY` says.
pub fn choose(context: &Context) -> Result<Option<Intercept>, Message> {
    let server = &context.server;
    let is_secure = server.scheme_str() == Some("https");
    let (source, url) = match &context.cluster.proxy_url {
        Some(url) => ("proxy-url", url.clone()),
        None => {
            let name = if is_secure { "HTTPS_PROXY" } else { "HTTP_PROXY" };
            let port = server.port_u16().unwrap_or(if is_secure { 443 } else { 80 });
            let (host, exceptions) = (server.host().unwrap_or_default(), variable("NO_PROXY"));
            match variable(name) {
                Some(url) if !is_exempt(host, port, &exceptions.unwrap_or_default()) => (name, url),
                _ => return Ok(None),
            }
        }
    };
    // The URL is left out of the message, since it may hold a password.
    let proxy = Matcher::builder().all(url).build().intercept(&Uri::from_static("https://any"));
    let is_known = |proxy: &Intercept| {
        matches!(proxy.uri().scheme_str(), Some("http" | "https" | "socks5" | "socks5h"))
    };
    proxy.filter(is_known).map(Some).ok_or_else(|| msg!("attach.bad-proxy", source))
}

fn variable(name: &str) -> Option<String> {
    let read = |name: &str| std::env::var(name).ok().filter(|value| !value.is_empty());
    read(name).or_else(|| read(&name.to_lowercase()))
}

/// `Matcher` reads `NO_PROXY` as curl does, which knows neither ports nor `*.example.com`.
fn is_exempt(host: &str, port: u16, exceptions: &str) -> bool {
    let host = host.to_lowercase();
    let address = parse_address(&host);
    let covers = |entry: &str| {
        if let Ok(network) = entry.parse::<IpNet>() {
            return address.is_some_and(|address| network.contains(&address));
        }
        let name = match entry.rsplit_once(':').filter(|_| parse_address(entry).is_none()) {
            Some((name, only)) if only.parse() == Ok(port) => name,
            Some(_) => return false,
            None => entry,
        };
        match name.strip_prefix("*.").or(name.strip_prefix('.')) {
            _ if address.is_some() => parse_address(name) == address,
            Some(parent) => host.ends_with(&format!(".{parent}")),
            None => host == name || host.ends_with(&format!(".{name}")),
        }
    };
    let exceptions = exceptions.to_lowercase();
    let mut entries = exceptions.split(',').map(str::trim).filter(|entry| !entry.is_empty());
    host == "localhost"
        || address.is_some_and(|address| address.is_loopback())
        || entries.any(|entry| entry == "*" || covers(entry))
}

fn parse_address(host: &str) -> Option<IpAddr> {
    host.trim_matches(['[', ']']).parse().ok().map(|address: IpAddr| address.to_canonical())
}

/// A test through the binary could show that a host is exempt only by connecting to it.
#[test]
fn no_proxy_is_read_as_go_reads_it() {
    for (host, exceptions, expected) in [
        ("localhost", "", true),
        ("127.8.0.1", "", true),
        ("[::1]", "", true),
        ("api.example.com", "", false),
        ("api.example.com", "other, *", true),
        ("API.example.com", ",, Example.com ,", true),
        ("example.com", "example.com", true),
        ("badexample.com", "example.com", false),
        ("api.example.com", ".example.com", true),
        ("api.example.com", "*.example.com:6443", true),
        ("example.com", ".example.com,*.example.com", false),
        ("example.com", "example.com:443", false),
        ("192.0.2.7", "192.0.2.0/24", true),
        ("192.0.2.7", "192.0.2.7:6443", true),
        ("192.0.2.7", "192.0.2.7:443,192.0.2.8,192.0.2.128/25,2.7", false),
        ("[2001:db8::1]", "2001:db8:0::1", true),
        ("[2001:db8::1]", "[2001:db8::1]:6443", true),
        ("[2001:db8::1]", "2001:db8::/32", true),
    ] {
        assert_eq!(is_exempt(host, 6443, exceptions), expected, "{host} with {exceptions:?}");
    }
}
