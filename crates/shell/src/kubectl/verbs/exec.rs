//! `kubectl exec`, for the few commands that show what a container was given.

use super::logs::{containers, pod};
use crate::command::{Context, Failure, Next, Outcome, fail};
use crate::kubectl::args::Args;
use crate::kubectl::not_simulated;
use api::kinds::PodExt;
use api::{Key, Meta, Reason, Status};
use text::msg;

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    let store = cx.store();
    let pod = match (&args.operands[..], &args.trailing[..]) {
        ([], _) => return Err(fail!("pod, type/name or --filename must be specified")),
        ([_], []) => return Err(fail!("you must specify at least one command for the container")),
        ([word], _) => pod(cx, &store, args, word)??,
        _ => return Err(args.misuse(
            "exec [POD] [COMMAND] is not supported anymore. Use exec [POD] -- [COMMAND] instead",
        )),
    };
    if pod.is_finished() {
        return Err(fail!(
            "cannot exec into a container in a completed pod; current phase is {}",
            pod.phase()
        ));
    } else if pod.node().is_none() {
        return Err(Status::new(
            Reason::BadRequest,
            format!("pod {} does not have a host assigned", pod.name()),
        )
        .into());
    }
    let (container, now) = (containers(cx, args, pod, None)?.remove(0), cx.now());
    let kubelet = cx.timeline.cluster().kubelet().clone();
    let process = kubelet
        .process(&Key::of(pod), &container, false, now)
        .filter(|process| process.is_running(now));
    let process = process.ok_or_else(|| fail!("Internal error occurred: unable to upgrade connection: container not found ({container:?})"))?;

    let start = [
        ("PATH", "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"),
        ("HOSTNAME", pod.name()),
    ];
    let end = [
        ("KUBERNETES_SERVICE_HOST", "10.96.0.1"),
        ("KUBERNETES_SERVICE_PORT", "443"),
        ("KUBERNETES_SERVICE_PORT_HTTPS", "443"),
        ("KUBERNETES_PORT", "tcp://10.96.0.1:443"),
        ("HOME", "/root"),
    ];
    let mut env = start
        .into_iter()
        .chain(process.env.iter().map(|(name, value)| (name.as_str(), value.as_str())))
        .chain(end);
    match args.trailing.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["env" | "printenv"] => {
            for (name, value) in env {
                cx.say(format_args!("{name}={value}"));
            }
        }
        ["printenv", wanted] => {
            let (_, value) = env
                .find(|(name, _)| *name == wanted)
                .ok_or_else(|| Failure::verbatim("command terminated with exit code 1".into()))?;
            cx.say(value);
        }
        ["cat", ref paths @ ..] => {
            for path in paths {
                let content = match *path {
                    "/etc/hostname" => Some(format!("{}\n", pod.name())),
                    "/var/run/secrets/kubernetes.io/serviceaccount/namespace" => {
                        Some(pod.namespace().into())
                    }
                    _ => kubelet.read_file(pod, &container, path),
                };
                cx.print(content.ok_or_else(|| {
                    let complaint = format!("cat: {path}: No such file or directory\ncommand terminated with exit code 1");
                    Failure::verbatim(complaint).and(msg!("kubectl.only-mounted-files"))
                })?);
            }
        }
        _ => {
            return Err(not_simulated(&format!("kubectl exec -- {}", args.trailing.join(" ")))
                .and(msg!("kubectl.exec-commands")));
        }
    }
    Ok(Next::Done)
}
