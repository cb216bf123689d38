//! Rules about the source that the compiler cannot keep within one crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

/// A module may use only those before it.
const ORDER: [&str; 17] = [
    "text",
    "yaml",
    "api",
    "trace",
    "informer",
    "controllers",
    "node",
    "cluster",
    "timeline",
    "why",
    "shell",
    "lesson",
    "host",
    "serve",
    "attach",
    "tui",
    "cli",
];
const FIRST_EDGE: &str = "host";

fn files(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

fn rank(module: &str) -> usize {
    ORDER
        .iter()
        .position(|known| *known == module)
        .unwrap_or_else(|| panic!("{module} has no place in the order"))
}

/// Each source file, with the rank of its module and its text.
fn sources() -> Vec<(PathBuf, usize, String)> {
    let read = |path: PathBuf| {
        let module = path.iter().nth(1)?.to_str()?.trim_end_matches(".rs").to_owned();
        let is_module = !["build", "fuzzing", "lib", "main", "tests"].contains(&module.as_str());
        is_module.then(|| (path.clone(), rank(&module), fs::read_to_string(path).unwrap()))
    };
    files(Path::new("src")).into_iter().filter_map(read).collect()
}

#[test]
fn a_module_uses_only_those_above_it() {
    let reference = Regex::new(r"crate::(\w+|\{)").unwrap();
    for (path, own, text) in sources() {
        for used in reference.captures_iter(&text) {
            assert!(rank(&used[1]) <= own, "{path:?} uses {}", &used[1]);
        }
    }
}

#[test]
fn only_the_edges_know_of_files_clocks_terminals_and_hash_order() {
    let banned = r"\b(tokio|ratatui|crossterm|std::(fs|env|net|process|thread)|Instant|SystemTime|Timestamp::now|HashMap|HashSet|e?println)\b";
    let banned = Regex::new(banned).unwrap();
    for (path, _, text) in sources().into_iter().filter(|(_, own, _)| *own < rank(FIRST_EDGE)) {
        assert_eq!(banned.find(&text).map(|found| found.as_str()), None, "{path:?}");
    }
}

/// The names of the arguments in the rest of a `msg!` call.
fn arguments(call: &str) -> BTreeSet<String> {
    let (mut depth, mut in_string, mut names) = (0, false, BTreeSet::new());
    for (index, letter) in call.char_indices() {
        match letter {
            '"' => in_string = !in_string,
            _ if in_string => {}
            '(' | '[' | '{' => depth += 1,
            ')' if depth == 0 => break,
            ')' | ']' | '}' => depth -= 1,
            ',' if depth == 0 => {
                let name = call[index + 1..]
                    .trim_start()
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
                    .next();
                names.extend(name.filter(|name| !name.is_empty()).map(String::from));
            }
            _ => {}
        }
    }
    names
}

#[test]
fn the_catalogue_has_exactly_the_messages_and_placeholders_that_the_code_uses() {
    let catalogue: BTreeMap<String, String> =
        serde_yaml::from_str(&fs::read_to_string("assets/messages/en.yaml").unwrap()).unwrap();
    let (call, placeholder) =
        (Regex::new(r#"msg!\(\s*"([^"]+)""#).unwrap(), Regex::new(r"\{(\w+)").unwrap());
    let mut unused: BTreeSet<&String> = catalogue.keys().collect();
    for (path, _, text) in sources().into_iter().filter(|(_, own, _)| *own > rank("text")) {
        for found in call.captures_iter(&text) {
            let (key, sentence) = catalogue
                .get_key_value(&found[1])
                .unwrap_or_else(|| panic!("{path:?}: no message {}", &found[1]));
            let wanted: BTreeSet<String> =
                placeholder.captures_iter(sentence).map(|name| name[1].to_owned()).collect();
            assert_eq!(arguments(&text[found.get(0).unwrap().end()..]), wanted, "{path:?}: {key}");
            unused.remove(key);
        }
    }
    assert!(unused.is_empty(), "never used: {unused:?}");
}
