//! As much of HTTP as clients and servers need in order to understand each other here.

use crate::{Context, FileError};

#[derive(Clone, Debug, Default)]
pub struct Request {
    pub method: String,
    /// With the query.
    pub target: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub struct Response {
    pub status: u16,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

type Parts = (Vec<String>, Vec<(String, String)>, Vec<u8>);

/// The words of the first line, the headers and the body. A line may end with or without a CR.
fn split(bytes: &[u8]) -> Parts {
    let (mut head, mut length) = (Vec::new(), 0);
    for line in bytes.split_inclusive(|&byte| byte == b'\n') {
        length += line.len();
        match String::from_utf8_lossy(line).trim_end() {
            "" => break,
            line => head.push(line.to_owned()),
        }
    }
    let first = head.iter().take(1).flat_map(|line| line.split(' ')).map(String::from);
    let headers = head.iter().skip(1).filter_map(|line| line.split_once(':'));
    let headers = headers.map(|(name, value)| (name.into(), value.trim().into()));
    (first.collect(), headers.collect(), bytes[length..].into())
}

fn head(first: String, headers: &[(String, String)]) -> Vec<u8> {
    let lines = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
    format!("{first}\r\n{}\r\n", String::from_iter(lines)).into()
}

fn header<'a>(headers: &'a [(String, String)], wanted: &str) -> Option<&'a str> {
    let found = headers.iter().find(|(name, _)| name.eq_ignore_ascii_case(wanted));
    found.map(|(_, value)| value.as_str())
}

impl Request {
    pub fn get(host: &str, target: &str, agent: &str) -> Self {
        let headers = [("Host", host), ("User-Agent", agent)];
        let headers = headers.map(|(name, value)| (name.into(), value.into())).into();
        Self { method: "GET".into(), target: target.into(), headers, body: Vec::new() }
    }

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (first, headers, body) = split(bytes);
        let [method, target, ..] = &first[..] else { return None };
        let request = Self { method: method.clone(), target: target.clone(), headers, body };
        target.starts_with('/').then_some(request)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let first = format!("{} {} HTTP/1.1", self.method, self.target);
        [head(first, &self.headers), self.body.clone()].concat()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        header(&self.headers, name)
    }

    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap_or_default()
    }
}

impl Response {
    pub fn new(status: u16, content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        let response = Self { status, headers: Vec::new(), body: body.into() };
        let length = response.body.len().to_string();
        response.with("Content-Type", content_type).with("Content-Length", &length)
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers.push((name.into(), value.into()));
        self
    }

    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let (first, headers, body) = split(bytes);
        let [version, status, ..] = &first[..] else { return None };
        let status = status.parse().ok().filter(|_| version.starts_with("HTTP/"))?;
        Some(Self { status, headers, body })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        header(&self.headers, name)
    }

    pub fn status_line(&self) -> String {
        format!("HTTP/1.1 {} {}", self.status, reason(self.status))
    }

    /// All but the body.
    pub fn head(&self) -> Vec<u8> {
        head(self.status_line(), &self.headers)
    }

    /// As it is sent in answer to `request`.
    pub fn bytes(&self, request: &Request) -> Vec<u8> {
        [&self.head()[..], if request.method == "HEAD" { &[] } else { &self.body }].concat()
    }

    /// What a web server answers from the files under `root`. An error comes with no body.
    pub fn from_folder(cx: &mut Context, root: &str, request: &Request) -> Self {
        let (path, bare) = (request.path(), |status| Self { status, ..Self::default() });
        if path.split('/').any(|part| part == "..") {
            return bare(400);
        }
        let is_directory =
            cx.entry(&format!("{root}{path}"), true).is_ok_and(|at| at.is_directory());
        if is_directory && !path.ends_with('/') {
            return bare(301).with("Location", &format!("{path}/"));
        }
        let file = format!("{root}{path}{}", if is_directory { "index.html" } else { "" });
        match cx.read_file(&file) {
            Ok(_) if !matches!(&*request.method, "GET" | "HEAD") => bare(405),
            Ok(content) if file.ends_with(".html") => Self::new(200, "text/html", &content[..]),
            Ok(content) => Self::new(200, "text/plain", &content[..]),
            Err(error) if is_directory || error == FileError::Denied => bare(403),
            Err(_) => bare(404),
        }
    }
}

pub fn reason(status: u16) -> &'static str {
    match status {
        200 => "OK",
        201 => "Created",
        204 => "No Content",
        301 => "Moved Permanently",
        302 => "Found",
        400 => "Bad Request",
        401 => "Unauthorized",
        403 => "Forbidden",
        404 => "Not Found",
        405 => "Not Allowed",
        500 => "Internal Server Error",
        501 => "Not Implemented",
        502 => "Bad Gateway",
        503 => "Service Unavailable",
        504 => "Gateway Timeout",
        _ => "",
    }
}
