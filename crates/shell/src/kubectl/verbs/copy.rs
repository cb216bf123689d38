//! `kubectl cp`. The real one goes through the container's `tar`, so an image without one refuses it here too.

use std::collections::VecDeque;
use std::task::Poll;

use sh::Printed;

use super::exec::{Stream, reachable_container};
use crate::Writing;
use crate::command::{Context, Failure, Next, Outcome, fail, wait};
use crate::kubectl::args::Args;
use api::{Key, Pod, Resource, Status};
use engine::cluster::Reader;
use engine::node::Exec;
use text::msg;

const MOST_FILES: usize = 200;
const WRITE: &str = r#"mkdir -p "$(dirname "$0")" && cat > "$0""#;

/// `[NAMESPACE/]POD:PATH`. A drive letter names no pod.
fn remote<'a>(word: &'a str, args: &Args) -> Option<(Key, &'a str)> {
    let (place, path) = word.split_once(':').filter(|(_, path)| !path.starts_with('\\'))?;
    let (namespace, name) = place.split_once('/').unwrap_or((&args.namespace, place));
    Some((Key::new(Pod::kind(), namespace, name), path))
}

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    let [from, to] = &args.operands[..] else {
        return Err(fail!("source and destination are required"));
    };
    let (key, path, is_inward) = match (remote(from, args), remote(to, args)) {
        (None, None) => {
            return Err(fail!("one of src or dest must be a remote file specification"));
        }
        (Some(_), Some(_)) => {
            return Err(fail!("one of src or dest must be a local file specification"));
        }
        (None, Some(_)) if cx.host.size(from).is_none() && cx.host.list(from).is_none() => {
            return Err(fail!("{from} doesn't exist in local filesystem"));
        }
        (None, Some((key, path))) => (key, path, true),
        (Some((key, path)), None) => (key, path, false),
    };
    let store = cx.store();
    let pod = store.get::<Pod>(&key).ok_or_else(|| Status::not_found(&key))?;
    let container = Container { pod, name: reachable_container(cx, args, pod)? };
    if container.peek(cx, &["tar"]).is_none() {
        return Stream::start(cx, pod, container.exec(&["tar"])).map(|_| Next::Done);
    }
    if is_inward { copy_in(cx, &container, from, path) } else { copy_out(cx, &container, path, to) }
}

struct Container<'a> {
    pod: &'a Pod,
    name: String,
}

impl Container<'_> {
    fn exec(&self, words: &[&str]) -> Exec {
        Exec {
            container: self.name.clone(),
            command: words.iter().map(|&word| word.into()).collect(),
            ..Exec::default()
        }
    }

    /// The output of a command and whether it succeeded, on a copy of the cluster. `None` if it cannot start.
    fn peek(&self, cx: &Context, words: &[&str]) -> Option<(Vec<u8>, bool)> {
        let (mut cluster, key) = (cx.timeline.cluster().clone(), Key::of(self.pod));
        let session = cluster.kubelet().process(&key, &self.name, false, cx.now())?.next_session();
        cluster.fault("".into(), &self.exec(words).in_pod(key.clone())).ok()?;
        let (printed, status) =
            Reader::open(&cluster, &key, &self.name, session, false)?.read(&cluster);
        let output = printed
            .into_iter()
            .flat_map(|(_, it)| if let Printed::Out(bytes) = it { bytes } else { Vec::new() });
        Some((output.collect(), status == Some(0)))
    }

    fn has_folder(&self, cx: &Context, path: &str) -> bool {
        self.peek(cx, &["test", "-d", path]).is_some_and(|(_, holds)| holds)
    }
}

fn last_name(path: &str) -> &str {
    path.trim_end_matches(['/', '\\']).rsplit(['/', '\\']).next().unwrap_or(path)
}

fn too_many() -> Failure {
    msg!("cp.too-many", limit = MOST_FILES).into()
}

fn copy_in(cx: &mut Context, container: &Container, from: &str, to: &str) -> Outcome {
    let to =
        if container.has_folder(cx, to) { format!("{to}/{}", last_name(from)) } else { to.into() };
    if let Some((folder, _)) =
        to.rsplit_once('/').filter(|(it, _)| !it.is_empty() && !container.has_folder(cx, it))
    {
        cx.warn(format_args!(
            "tar: can't change directory to '{folder}': No such file or directory"
        ));
        return Err(Failure::verbatim("command terminated with exit code 1".into()));
    }
    let (mut ahead, mut files, mut seen) = (vec![(from.to_owned(), to)], Vec::new(), 0);
    while let Some((from, to)) = ahead.pop() {
        seen += 1;
        match cx.host.list(&from) {
            _ if seen > MOST_FILES => return Err(too_many()),
            Some(paths) => ahead.extend(
                paths.iter().map(|path| (path.clone(), format!("{to}/{}", last_name(path)))),
            ),
            None => files.push((
                cx.host.read(&from).map_err(|why| msg!("script.cannot-read", path = from, why))?,
                to,
            )),
        }
    }
    for (input, to) in files {
        let mut stream = Stream::start(
            cx,
            container.pod,
            Exec { input, ..container.exec(&["sh", "-c", WRITE, &to]) },
        )?;
        let status = stream.poll(cx)?;
        stream.outcome(cx, status.unwrap_or(0))?;
    }
    Ok(Next::Done)
}

fn copy_out(cx: &mut Context, container: &Container, from: &str, to: &str) -> Outcome {
    let from = if from == "/" { from } else { from.trim_end_matches('/') };
    let listing = container.peek(cx, &["find", from, "-type", "f"]).unwrap_or_default().0;
    let (listing, mut files) = (String::from_utf8_lossy(&listing), VecDeque::new());
    for path in listing.lines() {
        // The names are the container's to choose, and must not lead out of the destination.
        let within = path
            .strip_prefix(from)
            .filter(|it| !it.contains(['\\', ':']) && !it.split('/').any(|name| name == ".."));
        let (Some(within), Some((bytes, true))) = (within, container.peek(cx, &["cat", path]))
        else {
            continue;
        };
        let text = String::from_utf8(bytes).map_err(|_| msg!("script.not-text", path))?;
        files.push_back((format!("{to}{}{within}", if from == "/" { "/" } else { "" }), text));
        if files.len() > MOST_FILES {
            return Err(too_many());
        }
    }
    if files.is_empty() {
        cx.note(&msg!("cp.nothing", path = from));
    }
    wait(None, move |cx| {
        while let Some((path, text)) = files.front() {
            let Poll::Ready(may) = cx.host.may_overwrite(path) else { return Ok(false) };
            if !may {
                return Err(msg!("script.kept", path).into());
            }
            if let Some((folder, _)) =
                path.rsplit_once('/').filter(|(folder, _)| !folder.is_empty())
            {
                cx.host
                    .make_folder(folder)
                    .map_err(|why| msg!("script.cannot-write", path, why))?;
            }
            if let Some(words) = cx.host.write(path, text, Writing::Replace)? {
                cx.note(&words);
            }
            files.pop_front();
        }
        Ok(true)
    })
}
