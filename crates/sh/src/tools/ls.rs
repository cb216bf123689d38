//! `ls`

use std::cmp::Reverse;

use super::each::{each, is_directory, join, names_in};
use super::options::Options;
use super::users::Names;
use crate::{Context, Entry, Failure, Kind, Next, Outcome, Time, format_time};

const TERMINAL_WIDTH: usize = 80;
const BLOCK: usize = 4096;
/// An older file is shown with its year.
const HALF_A_YEAR: Time = Time::from_hours(182 * 24);

#[derive(Clone)]
struct File {
    name: String,
    path: String,
    entry: Entry,
}

pub fn ls(cx: &mut Context, words: &[String]) -> Outcome {
    let known =
        "l n a/all A/almost-all 1 d/directory R/recursive h/human-readable t r/reverse L color";
    let options = Options::parse(cx, words, known)?;
    let is_long = options.has("l") || options.has("n");
    // Of the person's own files, only the names are known.
    if cx.is_at_the_prompt() && (is_long || options.has("t")) {
        return Err(Failure::not_simulated(if is_long { "ls -l" } else { "ls -t" }));
    }
    let paths =
        if options.operands.is_empty() { vec![".".into()] } else { options.operands.clone() };
    let (mut files, mut status) = (Vec::new(), 0);
    for path in &paths {
        let follows = !is_long && !options.has("d") && is_directory(cx, path, true);
        match cx.entry(path, follows || options.has("L")) {
            Ok(entry) => files.push(File { name: path.clone(), path: path.clone(), entry }),
            Err(error) => {
                let words = cx.either(format!("ls: {path}"), format!("ls: cannot access '{path}'"));
                status = cx.report(cx.file_failure(error, words, cx.either(1, 2)));
            }
        }
    }
    sort(&mut files, &options);
    let (directories, files): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| file.entry.is_directory() && !options.has("d"));
    print(cx, &files, &options);
    if directories.is_empty() {
        return Ok(Next::Exit(status));
    }
    let (has_titles, mut is_first) = (paths.len() > 1 || options.has("R"), files.is_empty());
    // An empty path stands for the operands that were not there.
    let paths = directories.into_iter().map(|it| it.path).chain((status != 0).then(String::new));
    each(cx, paths.collect(), move |cx, directory| {
        if directory.is_empty() {
            return Err(Failure::Error(String::new(), status).into());
        }
        let files = files_in(cx, directory, &options)?;
        if has_titles {
            cx.say(format_args!(
                "{}{directory}:",
                if std::mem::take(&mut is_first) { "" } else { "\n" }
            ));
        }
        if is_long {
            let stored = files.iter().filter(|file| !matches!(file.entry.kind, Kind::Link(_)));
            let total: usize = stored.map(|file| size(&file.entry).next_multiple_of(BLOCK)).sum();
            cx.say(format_args!(
                "total {}",
                if options.has("h") { rounded(cx, total) } else { (total >> 10).to_string() }
            ));
        }
        print(cx, &files, &options);
        let is_below =
            |file: &File| file.entry.is_directory() && !matches!(&*file.name, "." | "..");
        Ok(files
            .into_iter()
            .filter(|file| options.has("R") && is_below(file))
            .map(|it| it.path)
            .collect())
    })
}

fn files_in(cx: &mut Context, directory: &str, options: &Options) -> Result<Vec<File>, Failure> {
    let mut names = names_in(cx, directory)?;
    names.retain(|name| options.has("a") || options.has("A") || !name.starts_with('.'));
    names.extend([".", ".."].into_iter().filter(|_| options.has("a")).map(String::from));
    let file = |name: String| {
        let path = join(directory, &name);
        let entry = cx.entry(&path, options.has("L")).or_else(|_| cx.entry(&path, false)).ok()?;
        Some(File { name, path, entry })
    };
    let mut files = Vec::from_iter(names.into_iter().filter_map(file));
    sort(&mut files, options);
    Ok(files)
}

fn sort(files: &mut [File], options: &Options) {
    files.sort_by(|one, other| one.name.cmp(&other.name));
    if options.has("t") {
        files.sort_by_key(|file| Reverse(file.entry.modified));
    }
    if options.has("r") {
        files.reverse();
    }
}

fn print(cx: &mut Context, files: &[File], options: &Options) {
    if options.has("l") || options.has("n") {
        return print_long(cx, files, options);
    }
    let width = 2 + files.iter().map(|file| file.name.chars().count()).max().unwrap_or(0);
    let has_columns = cx.prints_to_a_terminal() && !options.has("1");
    let rows = files.len().div_ceil(if has_columns { (TERMINAL_WIDTH / width).max(1) } else { 1 });
    // GNU makes each column only as wide as it must be, which shows most in a single row.
    let width = if rows == 1 { cx.either(width, 0) } else { width };
    for row in 0..rows {
        let names = files[row..].iter().step_by(rows);
        let cells = names.map(|file| text::padded(format_args!("{}  ", file.name), width));
        cx.say(String::from_iter(cells).trim_end());
    }
}

fn print_long(cx: &mut Context, files: &[File], options: &Options) {
    let (users, groups) = (Names::users(cx), Names::groups(cx));
    let name = |names: &Names, id: u32| {
        if options.has("n") { id.to_string() } else { names.name_or_number(id) }
    };
    let cells = |File { path, entry, .. }: &File| {
        let size =
            if options.has("h") { rounded(cx, size(entry)) } else { size(entry).to_string() };
        [
            links(cx, path, entry).to_string(),
            name(&users, entry.uid),
            name(&groups, entry.gid),
            size,
        ]
    };
    let rows = Vec::from_iter(files.iter().map(cells));
    let widest =
        [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at].len()).max().unwrap_or(0).min(32));
    let [a, b, c, d] = cx.either([4, 8, 8, if options.has("h") { 7 } else { 9 }], widest);
    for (File { name, entry, .. }, [links, user, group, size]) in files.iter().zip(rows) {
        let is_recent = cx.now().saturating_sub(entry.modified) < HALF_A_YEAR;
        let time = format_time(entry.modified, if is_recent { "%b %e %H:%M" } else { "%b %e  %Y" });
        let target =
            if let Kind::Link(target) = &entry.kind { format!(" -> {target}") } else { "".into() };
        cx.say(format_args!(
            "{} {links:>a$} {user:b$} {group:c$} {size:>d$} {time} {name}{target}",
            mode(entry)
        ));
    }
}

/// A directory is named by its parent, by itself and by each directory in it.
fn links(cx: &mut Context, path: &str, entry: &Entry) -> usize {
    if !entry.is_directory() {
        return 1;
    }
    let names = names_in(cx, path).unwrap_or_default();
    2 + names.iter().filter(|name| is_directory(cx, &join(path, name), false)).count()
}

fn size(entry: &Entry) -> usize {
    match &entry.kind {
        Kind::Directory => BLOCK,
        Kind::File(content) => content.len(),
        Kind::Link(target) => target.len(),
    }
}

fn rounded(cx: &Context, bytes: usize) -> String {
    let (count, unit) = match bytes {
        ..1024 => return bytes.to_string(),
        1024..1_048_576 => (bytes as f64 / 1024.0, 'K'),
        _ => (bytes as f64 / 1_048_576.0, 'M'),
    };
    let up = if count < 10.0 {
        format!("{:.1}", (count * 10.0).ceil() / 10.0)
    } else {
        count.ceil().to_string()
    };
    format!("{}{unit}", cx.either(format!("{count:.1}"), up))
}

fn mode(entry: &Entry) -> String {
    let kind = match entry.kind {
        Kind::Directory => 'd',
        Kind::File(_) => '-',
        Kind::Link(_) => 'l',
    };
    let letter = |(index, letter): (usize, char)| {
        let is_special = letter == 'x' && entry.mode & (0o4000 >> (index / 3)) != 0;
        let special = if index == 8 { 't' } else { 's' };
        match (entry.mode & (0o400 >> index) != 0, is_special) {
            (true, true) => special,
            (false, true) => special.to_ascii_uppercase(),
            (true, false) => letter,
            (false, false) => '-',
        }
    };
    [kind].into_iter().chain("rwxrwxrwx".char_indices().map(letter)).collect()
}
