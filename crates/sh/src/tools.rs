//! The everyday tools. Each is a function in [`ALL`], and behaves as BusyBox's or GNU's does.

mod awk;
mod cat;
mod client;
mod copy;
mod curl;
mod cut;
mod date;
mod dns;
mod each;
mod echo;
mod encode;
mod environment;
mod envsubst;
mod executable;
mod expr;
mod files;
mod find;
mod format;
mod grep;
mod head;
mod httpd;
mod inputs;
mod ls;
mod names;
mod nc;
mod options;
mod permissions;
mod printf;
mod process;
mod ps;
mod regex;
mod runners;
mod sed;
mod seq;
mod sort;
mod steps;
mod stress;
mod tail;
mod tar;
mod test;
mod tr;
mod users;
mod wc;
mod wget;

use crate::{Context, Next, Outcome, shell};
pub(crate) use echo::{echo_with_escapes, unescape};
pub use executable::executable;
pub(crate) use executable::{locate, script_at};
pub(crate) use options::Options;
pub use process::parse_seconds;
pub(crate) use test::evaluate as evaluate_test;
pub(crate) use users::Names;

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
    tool("[", test::test),
    tool("[[", test::test),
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
    tool("md5sum", encode::checksum::<md5::Md5>),
    tool("sha256sum", encode::checksum::<sha2::Sha256>),
    tool("sed", sed::sed),
    tool("awk", awk::awk),
    tool("envsubst", envsubst::envsubst),
    tool("date", date::date),
    tool("expr", expr::expr),
    tool("basename", names::basename),
    tool("dirname", names::dirname),
    tool("printf", printf::printf),
    tool("seq", seq::seq),
    tool("yes", seq::yes),
    tool("pwd", process::pwd),
    tool("sleep", process::sleep),
    tool("kill", process::kill),
    tool("env", environment::env),
    tool("printenv", environment::printenv),
    tool("hostname", environment::hostname),
    tool("uname", environment::uname),
    tool("which", environment::which),
    tool("clear", environment::clear),
    tool("id", users::id),
    tool("whoami", users::whoami),
    tool("ls", ls::ls),
    tool("touch", files::touch),
    tool("mkdir", files::mkdir),
    tool("rm", files::rm),
    tool("rmdir", files::rmdir),
    tool("ln", files::ln),
    tool("readlink", files::readlink),
    tool("cp", copy::cp),
    tool("mv", copy::mv),
    tool("tar", tar::tar),
    tool("chmod", permissions::chmod),
    tool("chown", permissions::chown),
    tool("find", find::find),
    tool("ps", ps::ps),
    tool("pkill", ps::pkill),
    tool("killall", ps::killall),
    tool("timeout", runners::timeout),
    tool("xargs", runners::xargs),
    tool("watch", runners::watch),
    tool("stress", stress::stress),
    tool("wget", wget::wget),
    tool("curl", curl::curl),
    tool("nslookup", dns::nslookup),
    tool("dig", dns::dig),
    tool("nc", nc::nc),
    tool("httpd", httpd::httpd),
];

pub fn find(name: &str) -> Option<&'static Tool> {
    ALL.iter().find(|tool| tool.name == name)
}
