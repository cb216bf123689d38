//! `kubectl edit`. An edit that is refused opens again with the reason on top, and is never lost.

use std::task::Poll;

use crate::Writing;
use crate::command::{Context, Failure, Outcome, fail, wait};
use crate::kubectl::args::Args;
use crate::kubectl::manifests::is_manifest;
use crate::kubectl::printer::report;
use crate::kubectl::query::{BareKind, Query};
use crate::kubectl::{hints, not_simulated, requests};
use api::yaml;
use api::{Meta, Object, Part, Text};
use stored::Existing;
use text::msg;

pub fn run(cx: &mut Context, args: &Args) -> Outcome {
    let query =
        Query::parse(cx, args, &args.operands, BareKind::Everything).map_err(|failure| {
            let files = args.operands.iter().filter(|word| is_manifest(word));
            files.map(|path| msg!("hint.edit-file", path)).fold(failure, Failure::and)
        })?;
    let (objects, missing) = query.run(&cx.store());
    missing.outcome()?;
    let object = match &objects[..] {
        [] => return Err(fail!("edit cancelled, no objects found")),
        [object] => object.clone(),
        _ => return Err(not_simulated("kubectl edit, on several objects at once,")),
    };
    let mut offered = yaml::write(&object.to_json());
    let unwritable = |error: std::io::Error| msg!("edit.no-editor", why = error);
    let path = cx.host.scratch_file(&with_heading(cx, &offered, &[])).map_err(unwritable)?;
    let (args, mut refused) = (args.clone(), false);
    wait(None, move |cx| {
        while let Poll::Ready(closed) = cx.host.edit_file(&path) {
            let kept = || msg!("edit.kept", path);
            closed.map_err(|error| Failure::from(unwritable(error)).and(kept()))?;
            let text = cx.host.read_text(&path).map_err(|why| Failure::from(why).and(kept()))?;
            let text: String =
                text.split_inclusive('\n').skip_while(|line| line.starts_with('#')).collect();
            if text == offered && refused {
                return Err(fail!("Edit cancelled, no valid changes were saved.").and(kept()));
            }
            let Err(problems) = save(cx, &args, &object, &text) else {
                cx.host.remove(&path);
                return Ok(true);
            };
            // All that the person wrote is in the new text.
            let how = Writing::Compare(|_, _| Existing::Superseded);
            cx.host.write(&path, &with_heading(cx, &text, &problems), how)?;
            (offered, refused) = (text, true);
        }
        Ok(false)
    })
}

fn with_heading(cx: &Context, text: &str, problems: &[String]) -> String {
    let heading = [cx.text(&msg!("edit.heading"))]
        .into_iter()
        .chain(problems.iter().cloned())
        .collect::<Vec<_>>()
        .join("\n\n");
    heading
        .lines()
        .map(|line| format!("# {line}").trim_end().to_owned() + "\n")
        .chain(["#\n".into(), text.into()])
        .collect()
}

/// Fails with what to tell the person at the top of the file.
fn save(cx: &mut Context, args: &Args, object: &Object, text: &str) -> Result<(), Vec<String>> {
    if text.trim().is_empty() {
        cx.warn("Edit cancelled, saved file was empty.");
        return Ok(());
    }
    let lookalike = || {
        yaml::lookalike(text).and_then(|(line, words)| {
            Some(format!("{}\n{}", text.lines().nth(line - 1)?, cx.text(&words)))
        })
    };
    let mut json = yaml::value(text).map_err(|error| match error {
        yaml::Error::Limit(words) => vec![cx.text(&words)],
        error => [error.to_string()].into_iter().chain(lookalike()).collect(),
    })?;
    let annotations = &json["metadata"]["annotations"];
    let is_same_object =
        json["kind"] == object.kind().name && json["metadata"]["name"].text() == object.name();
    if !is_same_object || !(annotations.is_object() || annotations.is_null()) {
        return Err(vec![cx.text(&msg!("edit.other-object", object = object.key().to_string()))]);
    }
    if json == object.to_json() {
        cx.warn("Edit cancelled, no changes made.");
        return Ok(());
    }
    let language = cx.environment.language;
    requests::record(args, &mut json);
    if let Some(difference) = requests::difference(object, &json) {
        requests::patch(cx, args, object, Part::Whole, difference).map_err(
            |status| match &status.causes[..] {
                [] => vec![status.message.clone()],
                causes => causes
                    .iter()
                    .map(|cause| format!("{cause}\n{}", hints::advice(cause).text(language)))
                    .collect(),
            },
        )?;
    }
    // Without `--output` there is no format to get wrong.
    let _ = report(cx, args, json, "edited");
    Ok(())
}
