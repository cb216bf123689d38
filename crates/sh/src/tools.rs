//! The everyday tools. Each is a function in [`ALL`], and behaves as BusyBox's or GNU's does.

mod cat;
mod cut;
mod encode;
mod format;
mod grep;
mod head;
mod printf;
mod regex;
mod seq;
mod sort;
mod tail;
mod tr;
mod wc;
mod echo;
mod executable;
mod inputs;
mod options;
mod process;
mod test;

use crate::{Context, Next, Outcome, shell};
pub(crate) use echo::{echo_with_escapes, unescape};
pub use executable::executable;
pub(crate) use executable::{locate, script_at};
pub use process::parse_seconds;

pub struct Tool {
    pub name: &'static str,
    /// Takes the words after the name.
    pub(crate) start: fn(&mut Context, &[String]) -> Outcome,
}

const fn tool(name: &'static str, start: fn(&mut Context, &[String]) -> Outcome) -> Tool {
    Tool { name, start }
}

pub static ALL: &[Tool] = &[
    tool("sh", shell::start),
    tool("ash", shell::start),
    tool("bash", shell::start),
    tool("dash", shell::start),
    tool("true", |_, _| Ok(Next::Exit(0))),
    tool("false", |_, _| Ok(Next::Exit(1))),
    tool("test", test::test),
    tool("[", test::bracket),
    tool("[[", test::double_bracket),
    tool("echo", echo::echo),
    tool("cat", cat::cat),
    tool("tee", cat::tee),
    tool("grep", grep::grep),
    tool("egrep", grep::grep),
    tool("fgrep", grep::grep),
    tool("head", head::head),
    tool("tail", tail::tail),
    tool("sort", sort::sort),
    tool("uniq", sort::uniq),
    tool("wc", wc::wc),
    tool("cut", cut::cut),
    tool("rev", cut::rev),
    tool("tr", tr::tr),
    tool("base64", encode::base64),
    tool("sha256sum", encode::sha256sum),
    tool("printf", printf::printf),
    tool("seq", seq::seq),
    tool("yes", seq::yes),
    tool("pwd", process::pwd),
    tool("sleep", process::sleep),
    tool("kill", process::kill),
];

pub fn find(name: &str) -> Option<&'static Tool> {
    ALL.iter().find(|tool| tool.name == name)
}
