//! BusyBox's web server.

use super::each::{failure, is_directory};
use super::options::Options;
use crate::http::{Request, Response, reason};
use crate::{Connection, Context, Failure, FileError, Next, Outcome, Ports, Program, format_time};

#[derive(Clone)]
struct Httpd {
    root: String,
    /// How often `-v` was given.
    verbosity: usize,
}

pub fn httpd(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "f p= h= v")?;
    let root = options.get("h").unwrap_or(".");
    if !is_directory(cx, root, true) {
        let error = cx.entry(root, true).err().unwrap_or(FileError::NotDirectory);
        return Err(failure(cx, ["can't change directory to '{}'"; 2], root, error));
    }
    let port = options.get("p").unwrap_or("80");
    let number = port.rsplit(':').next().and_then(|number| number.parse().ok());
    let ports = Ports::These(vec![
        number.ok_or_else(|| Failure::Error(format!("httpd: bad address '{port}'"), 1))?,
    ]);
    cx.listen(ports.clone())
        .map_err(|_| Failure::Error("httpd: bind: Address already in use".into(), 1))?;
    let server = Box::new(Httpd { root: root.into(), verbosity: options.all("v").count() });
    if options.has("f") {
        return Ok(Next::Become(server));
    }
    cx.detach(server, ports).map(|()| Next::Exit(0))
}

impl Program for Httpd {
    fn run(&mut self, _: &mut Context) -> Outcome {
        Ok(Next::Wait(None))
    }

    fn serve(&mut self, cx: &mut Context, connection: &Connection) -> Option<Vec<u8>> {
        if connection.sent.is_empty() {
            return Some(Vec::new());
        }
        let request = Request::parse(&connection.sent).unwrap_or_default();
        let found = match &*request.method {
            "GET" | "HEAD" => Response::from_folder(cx, &self.root, &request),
            method => Response {
                status: if method.is_empty() { 400 } else { 501 },
                ..Response::default()
            },
        };
        let (status, explanation) = match found.status {
            200 => (200, ""),
            301 => (302, ""),
            400 => (400, "Unsupported method"),
            501 => (501, "The requested method is not recognized"),
            _ => (404, "The requested URL was not found"),
        };
        let client =
            format!("[::ffff:{}]:{}", connection.address, 32768 + cx.system.random() % 28232);
        let lines = [format!("response:{status}"), format!("url:{}", request.path())];
        lines
            .iter()
            .take(self.verbosity)
            .rev()
            .for_each(|line| cx.warn(format_args!("{client}: {line}")));
        let date = format_time(cx.now(), "%a, %d %b %Y %T GMT");
        let mut response = Response { status, ..Response::default() }
            .with("Date", &date)
            .with("Connection", "close");
        response =
            response.with("Content-type", found.header("Content-Type").unwrap_or("text/html"));
        response
            .headers
            .extend(found.headers.into_iter().filter(|(name, _)| name != "Content-Type"));
        let title = format!("{status} {}", reason(status));
        response.body = match explanation {
            "" => found.body,
            _ => format!("<HTML><HEAD><TITLE>{title}</TITLE></HEAD>\n<BODY><H1>{title}</H1>\n{explanation}\n</BODY></HTML>\n").into(),
        };
        Some(response.bytes(&request))
    }
}
