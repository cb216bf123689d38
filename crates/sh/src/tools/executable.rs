//! Programs that are files: scripts from an image or from a volume.

use crate::{Context, Failure, FileError, Files, Found, Next, Outcome, User};

/// The whole path of the file that `name` would run. `directory` is the working directory.
pub fn executable(
    files: &mut dyn Files,
    user: &User,
    (directory, search_path): (&str, &str),
    name: &str,
) -> Result<String, FileError> {
    let candidates = match name {
        _ if name.starts_with('/') => vec![name.to_owned()],
        _ if name.contains('/') => vec![format!("{directory}/{name}")],
        _ => search_path.split(':').map(|directory| format!("{directory}/{name}")).collect(),
    };
    for path in candidates {
        match files.entry(&path, true) {
            Ok(entry) if entry.allows(user, 1) && !entry.is_directory() => return Ok(path),
            Ok(_) if name.contains('/') => return Err(FileError::Denied),
            _ => {}
        }
    }
    Err(FileError::NotFound)
}

impl Context<'_> {
    /// Only a container has a working directory, and only there is a file ever run.
    pub(crate) fn executable(&mut self, name: &str) -> Result<String, FileError> {
        let (directory, user) = (self.process().directory.clone(), self.system.user());
        if directory.is_empty() {
            return Err(FileError::NotFound);
        }
        let search_path = self.variable("PATH").unwrap_or_default().to_owned();
        executable(self.files(), &user, (&directory, &search_path), name)
    }
}

/// Where a program is, as `which` prints it.
pub(crate) fn locate(cx: &mut Context, name: &str) -> Option<String> {
    cx.spend(1);
    let is_there = !matches!(cx.system.find(&[name.into()]), Found::Missing);
    let usual = is_there.then(|| format!("{}/{name}", cx.either("/bin", "/usr/bin")));
    cx.executable(name).ok().or(usual)
}

/// Runs the script that a command line names. `None` if it names none.
pub(crate) fn script_at(cx: &mut Context, words: &[String]) -> Option<Outcome> {
    if !words[0].contains('/') && !matches!(cx.system.find(words), Found::Missing) {
        return None;
    }
    let path = cx.executable(&words[0]).ok()?;
    // The programs of an image are empty files, so that they can be listed.
    let is_missing = matches!(cx.system.find(words), Found::Missing);
    let content = cx.read_file(&path).ok().filter(|content| is_missing || !content.is_empty())?;
    let first =
        content[..content.len().min(256)].split(|&byte| byte == b'\n').next().unwrap_or_default();
    let first = String::from_utf8_lossy(first);
    let interpreter =
        first.strip_prefix("#!").unwrap_or("/bin/sh").split(' ').filter(|it| !it.is_empty());
    let mut command =
        Vec::from_iter(interpreter.skip_while(|word| word.ends_with("/env")).map(String::from));
    command.push(if words[0].contains('/') { words[0].clone() } else { path });
    command.extend_from_slice(&words[1..]);
    if command.len() > 4096 || matches!(cx.system.find(&command), Found::Missing) {
        let why = format!("exec {}: no such file or directory", words[0]);
        return Some(Err(Failure::Error(why, if cx.pid() == 1 { 255 } else { 127 })));
    }
    Some(Ok(Next::Exec(command)))
}

/// For a tool that is about to run a command line.
pub fn check_command(cx: &mut Context, words: &[String]) -> Result<(), Failure> {
    let name = &words[0];
    let (error, status) = match cx.executable(name) {
        Err(FileError::Denied) => (FileError::Denied, 126),
        Err(error) if matches!(cx.system.find(words), Found::Missing) => (error, 127),
        _ => return Ok(()),
    };
    let words = match &*cx.name() {
        "xargs" => name.clone(),
        "timeout" => {
            cx.either(format!("can't execute '{name}'"), format!("failed to run command '{name}'"))
        }
        _ => format!("{}'{name}'", cx.either("can't execute ", "")),
    };
    Err(cx.file_failure(error, format!("{}: {words}", cx.name()), status))
}
