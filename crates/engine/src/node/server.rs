//! The program of an image that is a server: it starts, listens, answers, and stops when it is told to.

mod nginx;

use std::sync::Arc;
use std::time::Duration;

use sh::http::{Request, Response, reason};
use sh::{Connection, Context, Failure, Next, Outcome, Ports, Program, Signal, Time};

use super::image::{Behaviour, Moment};
use api::time::seconds;

pub const STARTUP: Duration = Duration::from_millis(300);
const SHUTDOWN: Duration = Duration::from_millis(500);
/// How long a stand-in for a task takes.
const TASK: Duration = Duration::from_millis(900);

#[derive(Clone)]
pub struct Server {
    behaviour: Behaviour,
    state: State,
    is_task: bool,
    /// What stands in for some other program must not print the server's lines.
    is_quiet: bool,
    /// What its arguments or its configuration make of it. Otherwise it does as its image says.
    settings: Option<Arc<Settings>>,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    /// It has yet to read its arguments and its files.
    Unconfigured,
    New,
    Starting(Time),
    /// A task has an end.
    Up(Option<Time>),
    Signalled,
    Stopping(Time),
}

#[derive(Default)]
struct Settings {
    ports: Vec<u16>,
    page: Option<String>,
    sites: Vec<nginx::Site>,
}

/// An image's lines for one moment.
pub fn lines(behaviour: &Behaviour, moment: Moment, now: Time) -> String {
    let text = String::from_iter(behaviour.logs(moment).flat_map(|line| [line, "\n"]));
    if !text.contains("{time}") {
        return text;
    }
    // `strftime` would take as long as all the rest of a container's start.
    let time = api::Time::from(now).stamp().0.to_string().replace('T', " ");
    text.replace("{time}", time.trim_end_matches('Z'))
}

impl Server {
    fn new(behaviour: &Behaviour, state: State) -> Self {
        Self {
            behaviour: behaviour.clone(),
            state,
            is_task: false,
            is_quiet: false,
            settings: None,
        }
    }

    /// The image's own, as it comes.
    pub fn usual(behaviour: &Behaviour) -> Box<dyn Program> {
        Box::new(Self::new(behaviour, State::New))
    }

    pub fn with_arguments(behaviour: &Behaviour) -> Box<dyn Program> {
        Box::new(Self::new(behaviour, State::Unconfigured))
    }

    /// For a program that is not simulated.
    pub fn stand_in(behaviour: &Behaviour, is_task: bool, is_quiet: bool) -> Box<dyn Program> {
        Box::new(Self { is_task, is_quiet, ..Self::new(behaviour, State::New) })
    }

    pub fn is_starting(&self) -> bool {
        matches!(self.state, State::Unconfigured | State::New | State::Starting(_))
    }

    pub fn is_usual(&self) -> bool {
        self.settings.is_none()
    }

    fn say(&self, moment: Moment, cx: &mut Context) {
        if !self.is_quiet {
            cx.print_error(lines(&self.behaviour, moment, cx.now()));
        }
    }

    fn read_options(&self, words: &[String]) -> Result<Settings, Failure> {
        let image = &self.behaviour.image;
        if let Some(file) =
            words.iter().find(|word| word.ends_with(".conf") || word.ends_with(".cnf"))
        {
            return Err(Failure::not_simulated(format!("{} {file}", words[0])));
        }
        let value = |option: &Option<String>| {
            let option = option.as_deref()?.trim_start_matches('-');
            let mut rest = words
                .iter()
                .skip_while(|word| word.trim_start_matches('-').split('=').next() != Some(option));
            rest.next()?.split_once('=').map(|(_, value)| value).or(rest.next().map(String::as_str))
        };
        let port =
            value(&image.port_option).and_then(|address| address.rsplit(':').next()?.parse().ok());
        let ports = port.map(|port| vec![port]).or(image.ports.clone()).unwrap_or_default();
        Ok(Settings { ports, page: value(&image.text_option).map(String::from), sites: Vec::new() })
    }

    fn listen(&self, cx: &mut Context) -> Result<(), Failure> {
        let ports = self.settings.as_ref().map(|settings| &settings.ports).or(self
            .behaviour
            .image
            .ports
            .as_ref());
        // Nobody knows whether a stand-in would listen where another does.
        let is_stand_in = self.behaviour.is_stand_in();
        match cx.listen(ports.map_or(Ports::All, |ports| Ports::These(ports.clone()))) {
            Err(port) if !is_stand_in => {
                let words = format!("bind() to 0.0.0.0:{port} failed (98: Address already in use)");
                Err(Failure::Error(format!("{}: [emerg] {words}", cx.name()), 1))
            }
            _ => Ok(()),
        }
    }

    /// `None` if it does not speak HTTP.
    fn respond(&self, cx: &mut Context, port: u16, request: &Request) -> Option<Response> {
        let (serves, settings) = (&self.behaviour.image.serves, self.settings.as_deref());
        if let Some(page) =
            settings.and_then(|settings| settings.page.as_ref()).or(serves.page.as_ref())
        {
            let page = page
                .replace("{hostname}", &cx.system.hostname())
                .replace("{version}", &self.behaviour.full_version());
            return Some(Response::new(200, "text/plain; charset=utf-8", page + "\n"));
        }
        let (name, response) = match (settings, &serves.folder) {
            (_, Some(folder)) => ("Apache", Response::from_folder(cx, folder, request)),
            _ if serves.nginx.is_none() => return None,
            (Some(settings), _) => ("nginx", nginx::respond(&settings.sites, cx, port, request)),
            (None, _) => ("nginx", nginx::from_folder(cx, nginx::USUAL_ROOT, request)),
        };
        let name = &format!("{name}/{}", self.behaviour.full_version());
        let Response { status, headers, body } = &response;
        if *status < 300 || !body.is_empty() {
            return Some(response.with("Server", name));
        }
        let title = format!("{status} {}", reason(*status));
        let page = format!(
            "<html>\r\n<head><title>{title}</title></head>\r\n<body>\r\n<center><h1>{title}</h1></center>\r\n\
             <hr><center>{name}</center>\r\n</body>\r\n</html>\r\n"
        );
        let mut error = Response::new(*status, "text/html", page).with("Server", name);
        error.headers.extend(headers.iter().filter(|(name, _)| name == "Location").cloned());
        Some(error)
    }
}

impl Program for Server {
    fn run(&mut self, cx: &mut Context) -> Outcome {
        let now = cx.now();
        self.state = match self.state {
            State::Unconfigured => {
                let settings = match &self.behaviour.image.serves.nginx {
                    Some(file)
                        if let Some(next) =
                            nginx::run_command(cx, file, &self.behaviour.full_version())? =>
                    {
                        return Ok(next);
                    }
                    Some(file) => nginx::start(cx, file)?,
                    None => self.read_options(&cx.words())?,
                };
                self.settings = Some(settings.into());
                State::New
            }
            State::New => {
                self.say(Moment::Start, cx);
                State::Starting(
                    now + self
                        .behaviour
                        .get(|image| image.startup_seconds)
                        .map_or(STARTUP, seconds),
                )
            }
            State::Starting(up) | State::Up(Some(up)) | State::Stopping(up) if now < up => {
                return Ok(Next::Sleep(up));
            }
            State::Starting(_) => {
                self.listen(cx)?;
                self.say(Moment::Up, cx);
                State::Up(self.is_task.then(|| now + TASK - STARTUP))
            }
            State::Up(None) => return Ok(Next::Wait(None)),
            State::Signalled => {
                self.say(Moment::Stop, cx);
                // It finishes the requests that it has, and takes no more.
                let _ = cx.listen(Ports::None);
                State::Stopping(now + SHUTDOWN)
            }
            State::Up(Some(_)) | State::Stopping(_) => return Ok(Next::Exit(0)),
        };
        Ok(Next::Again)
    }

    fn catch(&mut self, signal: Signal) -> bool {
        let stops = [Signal::TERM, Signal::INT, Signal::QUIT, self.behaviour.stop_signal()]
            .contains(&signal);
        match self.state {
            State::Stopping(_) => {}
            _ if stops => self.state = State::Signalled,
            State::Up(_)
                if signal == Signal::HUP && self.behaviour.image.serves.nginx.is_some() =>
            {
                self.state = State::Unconfigured
            }
            _ => {}
        }
        stops || signal == Signal::HUP
    }

    fn serve(&mut self, cx: &mut Context, connection: &Connection) -> Option<Vec<u8>> {
        let Some(request) = Request::parse(&connection.sent) else { return Some(Vec::new()) };
        let Some(response) = self.respond(cx, connection.port, &request) else {
            return Some(Vec::new());
        };
        let time =
            api::Time::from(cx.now()).timestamp().strftime("%d/%b/%Y:%H:%M:%S +0000").to_string();
        let (Request { method, target, .. }, agent) =
            (&request, request.header("User-Agent").unwrap_or("-"));
        let (from, status, size) = (&connection.address, response.status, response.body.len());
        let line = format!(
            "{from} - - [{time}] \"{method} {target} HTTP/1.1\" {status} {size} \"-\" \"{agent}\" \"-\"\n"
        );
        // The image's log file leads to the container's output. In a volume it is a file like any other.
        let is_diverted = self.settings.is_some()
            && self.behaviour.image.serves.nginx.is_some()
            && nginx::logs_to_a_file(cx);
        if is_diverted {
            drop(cx.write_file(nginx::ACCESS_LOG, line.as_bytes(), true))
        } else {
            cx.print(line)
        }
        Some(response.bytes(&request))
    }
}
