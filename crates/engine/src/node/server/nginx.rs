//! As much of nginx's command line and configuration as tutorials use: `listen`, `root`, `location`
//! and `return`. A directive that would change an answer in any other way is not simulated.

use std::task::Poll;

use sh::http::{Request, Response};
use sh::{Context, Failure, FileError, Kind, Next, Signal};

use super::Settings;

pub const USUAL_ROOT: &str = "/usr/share/nginx/html";
pub const ACCESS_LOG: &str = "/var/log/nginx/access.log";
const ERROR_LOG: &str = "/var/log/nginx/error.log";
const DEEPEST: usize = 8;
/// There are too many directives to list, so only a slip in one of these is refused.
const COMMON: [&str; 6] = ["listen", "location", "return", "server", "server_name", "proxy_pass"];
const NOT_SIMULATED: [&str; 11] = [
    "proxy_pass",
    "fastcgi_pass",
    "uwsgi_pass",
    "grpc_pass",
    "rewrite",
    "alias",
    "if",
    "auth_basic",
    "ssl_certificate",
    "stub_status",
    "stream",
];

/// A `server` block, or a `location` in one.
#[derive(Default)]
pub struct Site {
    ports: Vec<u16>,
    /// The start of the paths that a location is for. `=` before it asks for the whole path.
    prefix: String,
    root: Option<String>,
    returns: Option<(u16, String)>,
    /// The last file of `try_files`.
    fallback: Option<String>,
    locations: Vec<Site>,
}

struct Directive {
    words: Vec<String>,
    block: Vec<Directive>,
}

fn emergency(words: impl std::fmt::Display) -> Failure {
    Failure::Error(format!("nginx: [emerg] {words}"), 1)
}

fn failed(call: &str, path: &str, error: FileError) -> Failure {
    let number = match error {
        FileError::NotFound => 2,
        FileError::ReadOnly => 30,
        _ => 13,
    };
    emergency(format_args!("{call}() \"{path}\" failed ({number}: {error})"))
}

/// Carries out a command line that starts no server in the foreground.
pub fn run_command(cx: &mut Context, file: &str, version: &str) -> Result<Option<Next>, Failure> {
    let (words, pid) = (cx.words(), cx.pid());
    match Vec::from_iter(words.iter().skip(1).map(String::as_str))[..] {
        ["-v"] => cx.warn(format_args!("nginx version: nginx/{version}")),
        ["-t"] => {
            read(cx, file, 0)?;
            cx.warn(format_args!("nginx: the configuration file {file} syntax is ok"));
            cx.warn(format_args!("nginx: configuration file {file} test is successful"));
        }
        ["-s", what] => {
            let is_nginx = |words: &[String]| words.first().is_some_and(|it| it.ends_with("nginx"));
            let master = cx
                .processes()
                .into_iter()
                .find(|(other, _, words)| *other != pid && is_nginx(words));
            let (master, ..) =
                master.ok_or_else(|| failed("open", "/run/nginx.pid", FileError::NotFound))?;
            if what == "reload" {
                read(cx, file, 0)?;
            }
            cx.signal(master, if what == "reload" { Signal::HUP } else { Signal::QUIT });
        }
        ref rest if rest.iter().any(|word| word.contains("daemon off")) => return Ok(None),
        _ if read(cx, file, 0)?.iter().any(|it| it.words == ["daemon", "off"]) => return Ok(None),
        // It goes to the background, which ends a container whose command it is.
        _ => drop(cx.spawn([&words[..], &["-g".into(), "daemon off;".into()]].concat())?),
    }
    Ok(Some(Next::Exit(0)))
}

pub fn start(cx: &mut Context, file: &str) -> Result<Settings, Failure> {
    let words = cx.words();
    let given = words.iter().skip_while(|word| *word != "-c").nth(1);
    let directives = read(cx, given.map_or(file, String::as_str), 0)?;
    let http = Vec::from_iter(named(&directives, "http").flat_map(|http| &http.block));
    let temporary = http
        .iter()
        .find(|it| it.words[0] == "client_body_temp_path")
        .and_then(|it| it.words.get(1));
    let temporary = temporary.map_or("/var/cache/nginx/client_temp", String::as_str);
    match cx.files().create(temporary, Kind::Directory, 0o700) {
        Ok(()) | Err(FileError::Exists) => {}
        Err(error) => return Err(failed("mkdir", temporary, error)),
    }
    if logs_to_a_file(cx) {
        for path in [ACCESS_LOG, ERROR_LOG] {
            if let Poll::Ready(Err(error)) = cx.write_file(path, &[], true) {
                return Err(failed("open", path, error));
            }
        }
    }
    let servers = http.into_iter().filter(|it| it.words[0] == "server");
    let mut sites = servers.map(site).collect::<Result<Vec<Site>, _>>()?;
    sites.iter_mut().filter(|site| site.ports.is_empty()).for_each(|site| site.ports.push(80));
    Ok(Settings {
        ports: sites.iter().flat_map(|site| site.ports.clone()).collect(),
        page: None,
        sites,
    })
}

fn named<'a>(directives: &'a [Directive], name: &'a str) -> impl Iterator<Item = &'a Directive> {
    directives.iter().filter(move |directive| directive.words[0] == name)
}

fn site(block: &Directive) -> Result<Site, Failure> {
    let mut site = Site { prefix: block.words[1..].concat().replace("^~", ""), ..Site::default() };
    for directive in &block.block {
        match Vec::from_iter(directive.words.iter().map(String::as_str))[..] {
            ["listen", address, ..] => {
                site.ports.extend(address.rsplit(':').next().and_then(|it| it.parse::<u16>().ok()))
            }
            ["root", path] => site.root = Some(path.trim_end_matches('/').into()),
            ["return", status, ref text @ ..] if let Ok(status) = status.parse() => {
                site.returns = Some((status, text.concat()))
            }
            ["try_files", .., last] => site.fallback = last.starts_with('/').then(|| last.into()),
            ["location", "~" | "~*", ..] => {
                return Err(Failure::not_simulated("nginx: location ~"));
            }
            ["location", ..] => site.locations.push(self::site(directive)?),
            [name, ..] if NOT_SIMULATED.contains(&name) => {
                return Err(Failure::not_simulated(format!("nginx: {name}")));
            }
            _ => {}
        }
    }
    Ok(site)
}

/// The directives of a file, with what it includes in their places.
fn read(cx: &mut Context, path: &str, depth: usize) -> Result<Vec<Directive>, Failure> {
    let content = cx.read_file(path).map_err(|error| failed("open", path, error))?;
    let (mut open, mut block, mut words) = (Vec::new(), Vec::new(), Vec::<String>::new());
    for (token, is_quoted, line) in tokens(&String::from_utf8_lossy(&content)) {
        match (&*token, is_quoted, &words[..]) {
            (name, _, [])
                if COMMON.iter().any(|known| strsim::damerau_levenshtein(known, name) == 1) =>
            {
                return Err(emergency(format_args!(
                    "unknown directive \"{name}\" in {path}:{line}"
                )));
            }
            (";", false, [include, pattern]) if include == "include" && depth == 0 => {
                for file in matching(cx, pattern) {
                    block.extend(read(cx, &file, 1)?);
                }
                words.clear();
            }
            (";", false, [_, ..]) => {
                block.push(Directive { words: std::mem::take(&mut words), block: Vec::new() })
            }
            ("{", false, [_, ..]) if open.len() < DEEPEST => {
                open.push((std::mem::take(&mut words), std::mem::take(&mut block)))
            }
            ("}", false, []) if let Some((words, outer)) = open.pop() => {
                let inner = std::mem::replace(&mut block, outer);
                block.push(Directive { words, block: inner });
            }
            (";" | "{" | "}", false, _) => {
                return Err(emergency(format_args!("unexpected \"{token}\" in {path}:{line}")));
            }
            _ => words.push(token),
        }
    }
    match open.is_empty() && words.is_empty() {
        true if depth == 0 && named(&block, "server").next().is_some() => {
            Err(emergency(format_args!("\"server\" directive is not allowed here in {path}")))
        }
        true => Ok(block),
        false => Err(emergency(format_args!(
            "unexpected end of file, expecting \";\" or \"}}\" in {path}"
        ))),
    }
}

fn matching(cx: &mut Context, pattern: &str) -> Vec<String> {
    let pattern =
        if pattern.starts_with('/') { pattern.into() } else { format!("/etc/nginx/{pattern}") };
    let Some((folder, end)) = pattern.split_once("/*") else { return vec![pattern] };
    let names = cx.files().list(folder).unwrap_or_default().into_iter();
    names
        .filter(|name| name.ends_with(end) && !name.starts_with('.'))
        .map(|name| format!("{folder}/{name}"))
        .collect()
}

/// Each with whether it was in quotes, and its line.
fn tokens(text: &str) -> Vec<(String, bool, usize)> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    let (mut line, mut counted) = (1, 0);
    while let Some(first) = rest.chars().next() {
        line += text[counted..text.len() - rest.len()].matches('\n').count();
        counted = text.len() - rest.len();
        let (token, after) = match first {
            '#' => rest.split_once('\n').unwrap_or((rest, "")),
            ';' | '{' | '}' => rest.split_at(1),
            '"' | '\'' => rest[1..].split_once(first).unwrap_or((&rest[1..], "")),
            _ => rest.split_at(
                rest.find(|it: char| it.is_whitespace() || ";{}".contains(it))
                    .unwrap_or(rest.len()),
            ),
        };
        tokens.extend(
            (first != '#').then(|| (token.replace("\\n", "\n"), "\"'".contains(first), line)),
        );
        rest = after.trim_start();
    }
    tokens
}

pub fn respond(sites: &[Site], cx: &mut Context, port: u16, request: &Request) -> Response {
    let (path, nothing) = (request.path(), Site::default());
    let site = sites.iter().find(|site| site.ports.contains(&port)).unwrap_or(&nothing);
    let fits = |location: &&Site| {
        location.prefix.strip_prefix('=') == Some(path) || path.starts_with(&location.prefix)
    };
    let location =
        site.locations.iter().filter(fits).max_by_key(|it| it.prefix.len()).unwrap_or(site);
    if let Some((status, text)) = site.returns.as_ref().or(location.returns.as_ref()) {
        let text = text.replace("$hostname", &cx.system.hostname());
        return match status {
            301..=308 => {
                Response { status: *status, ..Response::default() }.with("Location", &text)
            }
            _ => Response::new(*status, "text/plain", text),
        };
    }
    let root = location.root.as_deref().or(site.root.as_deref()).unwrap_or("/etc/nginx/html");
    match (from_folder(cx, root, request), &location.fallback) {
        (Response { status: 404, .. }, Some(target)) => {
            Response::from_folder(cx, root, &Request { target: target.clone(), ..request.clone() })
        }
        (response, _) => response,
    }
}

/// A file that is missing goes in the error log too.
pub fn from_folder(cx: &mut Context, root: &str, request: &Request) -> Response {
    let response = Response::from_folder(cx, root, request);
    if response.status == 404 {
        let time = api::Time::from(cx.now()).timestamp().strftime("%Y/%m/%d %H:%M:%S").to_string();
        let path = format!("{root}{}", request.path());
        cx.warn(format_args!(
            "{time} [error] 1#1: open() \"{path}\" failed (2: {})",
            FileError::NotFound
        ));
    }
    response
}

/// Whether a volume hides the image's own log file, which is empty and from the dawn of time.
pub fn logs_to_a_file(cx: &mut Context) -> bool {
    !cx.entry(ACCESS_LOG, true).is_ok_and(|file| file.modified == sh::Time::ZERO)
}
