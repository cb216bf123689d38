//! `id` and `whoami`.

use super::options::Options;
use crate::{Context, Failure, Next, Outcome};

/// The rows of `/etc/passwd` or `/etc/group`. The first field is a name, and the third its number.
#[derive(Clone)]
pub struct Names(Vec<Vec<String>>);

impl Names {
    pub fn users(cx: &mut Context) -> Self {
        Self::read(cx, "/etc/passwd")
    }

    pub fn groups(cx: &mut Context) -> Self {
        Self::read(cx, "/etc/group")
    }

    fn read(cx: &mut Context, path: &str) -> Self {
        // At the prompt these would be the files of the person's own machine.
        let content = (!cx.is_at_the_prompt()).then(|| cx.read_file(path).ok()).flatten();
        let text = String::from_utf8_lossy(content.as_deref().map_or(&[], |bytes| bytes));
        let rows =
            text.lines().take(1000).map(|line| Vec::from_iter(line.split(':').map(String::from)));
        Self(rows.filter(|row| row.len() > 2).collect())
    }

    pub fn name(&self, number: u32) -> Option<&str> {
        self.0.iter().find(|row| row[2].parse() == Ok(number)).map(|row| row[0].as_str())
    }

    pub fn name_or_number(&self, number: u32) -> String {
        self.name(number).map_or(number.to_string(), String::from)
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.0.iter().find(|row| row[0] == name).map_or(name, |row| &row[2]).parse().ok()
    }
}

pub fn id(cx: &mut Context, words: &[String]) -> Outcome {
    let options = Options::parse(cx, words, "u/user g/group G/groups n/name")?;
    if !options.operands.is_empty() {
        return Err(Failure::not_simulated("id USER"));
    }
    let (user, users, groups) = (cx.system.user(), Names::users(cx), Names::groups(cx));
    let mut all = user.groups.clone();
    all.push(user.gid);
    // GNU puts the user's own group first.
    all.sort_by_key(|gid| (cx.either(false, *gid != user.gid), *gid));
    all.dedup();
    let one = |names: &Names, number: u32| match options.has("n") {
        true => names.name_or_number(number),
        false => number.to_string(),
    };
    let both = |names: &Names, number: u32| {
        names.name(number).map_or(number.to_string(), |name| format!("{number}({name})"))
    };
    cx.say(match () {
        _ if options.has("u") => one(&users, user.uid),
        _ if options.has("g") => one(&groups, user.gid),
        _ if options.has("G") => Vec::from_iter(all.iter().map(|gid| one(&groups, *gid))).join(" "),
        _ => {
            let all = Vec::from_iter(all.iter().map(|gid| both(&groups, *gid))).join(",");
            format!("uid={} gid={} groups={all}", both(&users, user.uid), both(&groups, user.gid))
        }
    });
    Ok(Next::Exit(0))
}

pub fn whoami(cx: &mut Context, words: &[String]) -> Outcome {
    Options::parse(cx, words, "")?;
    let (uid, users) = (cx.system.user().uid, Names::users(cx));
    let problem = cx.either("unknown uid", "cannot find name for user ID");
    cx.say(users.name(uid).ok_or_else(|| Failure::Error(format!("whoami: {problem} {uid}"), 1))?);
    Ok(Next::Exit(0))
}
