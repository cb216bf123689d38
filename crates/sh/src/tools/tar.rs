//! `tar`, which is how the real `kubectl cp` gets files into a container and out of it.

use std::io::{self, Read as _};

use tar::{Archive, Builder, EntryType, Header};

use super::each::{Halt, each, failure, is_directory, paths_in, ready};
use super::inputs::{Event, Flow, Inputs, error};
use super::options::Options;
use crate::files::{MOST_BYTES, MOST_ENTRIES};
use crate::{Context, Entry, Failure, Kind, Next, Outcome, Time, then};

/// A file in an archive.
type Member = (String, Entry);

const CANNOT_OPEN: [&str; 2] = ["can't open '{}'", "{}: Cannot open"];

pub fn tar(cx: &mut Context, words: &[String]) -> Outcome {
    if cx.is_at_the_prompt() {
        return Err(Failure::not_simulated("tar"));
    }
    let mut words = words.to_vec();
    if let Some(first) = words.first_mut().filter(|first| !first.starts_with('-')) {
        first.insert(0, '-');
    }
    let known = "c/create x/extract t/list f/file= C/directory= m/touch v/verbose \
                 o/no-same-owner no-same-permissions";
    let options = Options::parse(cx, &words, known)?;
    if let Some(directory) = options.get("C").filter(|path| !is_directory(cx, path, true)) {
        let why = cx.entry(directory, true).err().unwrap_or(crate::FileError::NotDirectory);
        return Err(failure(
            cx,
            ["can't change directory to '{}'", "{}: Cannot open"],
            directory,
            why,
        ));
    }
    match ["c", "x", "t"].map(|mode| options.has(mode)) {
        [true, false, false] => create(cx, options),
        [false, true, false] if options.operands.is_empty() => read(options),
        [false, false, true] if options.operands.is_empty() && !options.has("v") => read(options),
        _ => Err(Failure::not_simulated(format!("tar {}", words.join(" ")))),
    }
}

fn within(options: &Options, name: &str) -> String {
    match options.get("C") {
        Some(directory) if !name.starts_with('/') => format!("{directory}/{name}"),
        _ => name.into(),
    }
}

fn create(cx: &mut Context, options: Options) -> Outcome {
    if options.operands.is_empty() {
        return Err(error(cx, "empty archive", "Cowardly refusing to create an empty archive", 1));
    } else if options.operands.iter().any(|name| name.starts_with('/')) {
        let words = "leading '/' from member names";
        cx.warn(cx.either(
            format!("tar: removing {words}"),
            format!("tar: Removing {}", words.replacen('\'', "`", 1)),
        ));
    }
    let mut names = Vec::from_iter(options.operands.iter().rev().cloned());
    let (mut members, mut bytes, mut status) = (Vec::<Member>::new(), 0, 0);
    then(move |cx| {
        let file = options.get("f").filter(|file| *file != "-");
        let Some(name) = names.pop() else {
            let archive =
                write(&members).map_err(|why| Failure::Error(format!("tar: {why}"), 1))?;
            cx.spend(archive.len() >> 10);
            let file = file.unwrap_or("/dev/stdout");
            let Ok(written) = ready(cx.write_file(file, &archive, false)) else {
                return Ok(Next::Wait(None));
            };
            written.map_err(|why| failure(cx, CANNOT_OPEN, file, why))?;
            return Ok(Next::Exit(status));
        };
        let path = within(&options, &name);
        let entry = match cx.entry(&path, false) {
            Ok(entry) if matches!(entry.kind, Kind::File(_)) => {
                cx.read_file(&path).map(|content| Entry { kind: Kind::File(content), ..entry })
            }
            other => other,
        };
        let entry = match entry {
            Ok(entry) => entry,
            Err(why) => {
                status = cx.report(failure(cx, ["{}", "{}: Cannot stat"], &name, why));
                return Ok(Next::Again);
            }
        };
        let mut name = name;
        if entry.is_directory() {
            let start = path.len() - name.len();
            names.extend(paths_in(cx, &path)?.iter().rev().map(|inner| inner[start..].to_owned()));
            name = format!("{}/", name.trim_end_matches('/'));
        }
        let name = name.trim_start_matches('/').to_owned();
        match file {
            _ if !options.has("v") => {}
            Some(_) => cx.say(&name),
            None => cx.warn(&name),
        }
        bytes += entry.content().len() + name.len();
        members.extend((!name.is_empty()).then_some((name, entry)));
        if bytes > MOST_BYTES || members.len() > MOST_ENTRIES {
            return Err(Failure::too_long(MOST_BYTES));
        }
        Ok(Next::Again)
    })
}

fn write(members: &[Member]) -> io::Result<Vec<u8>> {
    let mut archive = Builder::new(Vec::new());
    for (name, entry) in members {
        let mut header = Header::new_gnu();
        header.set_mode(entry.mode);
        header.set_uid(entry.uid.into());
        header.set_gid(entry.gid.into());
        header.set_mtime(entry.modified.as_secs());
        header.set_size(entry.content().len() as u64);
        header.set_entry_type(match entry.kind {
            Kind::Directory => EntryType::Directory,
            Kind::File(_) => EntryType::Regular,
            Kind::Link(_) => EntryType::Symlink,
        });
        match &entry.kind {
            Kind::Link(target) => archive.append_link(&mut header, name, target)?,
            _ => archive.append_data(&mut header, name, entry.content())?,
        }
    }
    archive.into_inner()
}

fn read(options: Options) -> Outcome {
    let mut archive = Vec::new();
    Inputs::new(&[options.get("f").unwrap_or("-").into()]).blocks(move |cx, event| {
        match event {
            Event::Data(bytes) if archive.len() + bytes.len() > MOST_BYTES => {
                return Err(Failure::too_long(MOST_BYTES));
            }
            Event::Data(bytes) => archive.extend(bytes),
            Event::End(false) => {
                cx.spend(archive.len() >> 10);
                let invalid =
                    |_| error(cx, "invalid tar magic", "This does not look like a tar archive", 1);
                let members = members(&archive).map_err(invalid)?;
                let members = members
                    .ok_or_else(|| Failure::not_simulated("tar with hard links or devices"))?;
                if !members.is_empty() {
                    let options = options.clone();
                    let work = move |cx: &mut Context, it: &Member| {
                        extract(cx, &options, it).map(|()| Vec::new())
                    };
                    return each(cx, members, work).map(Flow::Return);
                }
            }
            _ => {}
        }
        Ok(Flow::Continue)
    })
}

/// `None` if one is of a kind that a container here cannot have.
fn members(archive: &[u8]) -> io::Result<Option<Vec<Member>>> {
    let mut all = Vec::new();
    for member in Archive::new(archive).entries()? {
        let (mut member, mut content) = (member?, Vec::new());
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let kind = match member.header().entry_type() {
            EntryType::Directory => Kind::Directory,
            EntryType::Symlink => Kind::Link(text(&member.link_name_bytes().unwrap_or_default())),
            EntryType::Regular => {
                member.read_to_end(&mut content)?;
                Kind::File(content.into())
            }
            EntryType::XGlobalHeader => continue,
            _ => return Ok(None),
        };
        let modified = Time::from_secs(member.header().mtime()?.min(u32::MAX.into()));
        all.push((
            text(&member.path_bytes()),
            Entry::new(kind, member.header().mode()? & 0o777, modified),
        ));
    }
    Ok(Some(all))
}

/// What is extracted belongs to whoever extracts it.
fn extract(cx: &mut Context, options: &Options, (name, entry): &Member) -> Result<(), Halt> {
    if options.has("t") || options.has("v") {
        cx.say(name);
    }
    if options.has("t") {
        return Ok(());
    } else if name.split('/').any(|part| part == "..") {
        return Err(Failure::not_simulated("tar with '..' in a name").into());
    }
    let path = cx.plain_path(&within(options, name.trim_start_matches('/')));
    let is_end = |(end, _): &(usize, &str)| *end > 0;
    let parents = path.match_indices('/').filter(is_end).map(|(end, _)| &path[..end]);
    for directory in parents.chain(entry.is_directory().then_some(&*path)) {
        cx.spend(1 + (directory.len() >> 4));
        if !is_directory(cx, directory, true) {
            let made = cx.files().create(directory, Kind::Directory, 0o755);
            made.map_err(|why| failure(cx, ["can't make dir {}", "{}: Cannot mkdir"], name, why))?;
        }
    }
    let written = match &entry.kind {
        Kind::Directory => Ok(()),
        Kind::File(content) => ready(cx.write_file(&path, content, false))?,
        Kind::Link(_) => {
            let _ = cx.files().remove(&path);
            let made = cx.files().create(&path, entry.kind.clone(), entry.mode);
            return Ok(made.map_err(|why| failure(cx, CANNOT_OPEN, name, why))?);
        }
    };
    written.map_err(|why| failure(cx, CANNOT_OPEN, name, why))?;
    let modified = if options.has("m") { cx.now() } else { entry.modified };
    // A file that cannot be given these has been extracted all the same.
    let _ = cx.files().change(&path, &|made| (made.mode, made.modified) = (entry.mode, modified));
    Ok(())
}
