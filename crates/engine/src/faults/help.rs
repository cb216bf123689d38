//! The faults' lines of `help`, and the usage message of `fault`.

use super::{ALL, Definition};
use text::{Message, msg};

/// Entries that are no wider than this go two to a line.
const COLUMN: usize = 42;
/// The synopsis of a fault that is aimed at a controller. The usage message lists those apart.
pub(super) const CONTROLLER: &str = "CONTROLLER";

fn listed() -> Vec<&'static Definition> {
    ALL.iter().copied().filter(|fault| fault.name().is_some()).collect()
}

fn names(faults: &[&Definition]) -> Vec<&'static str> {
    faults.iter().filter_map(|fault| fault.name()).collect()
}

/// Syntax alone, which is the same in every language.
pub fn help() -> Vec<String> {
    let mut faults = listed();
    faults.sort_by_key(|fault| !fault.is_first_in_help);
    let groups = faults.chunk_by(|one, other| one.synopsis == other.synopsis);
    let entries = groups.map(|group| {
        format!("fault {} {}", names(group).join("|"), group[0].synopsis).trim_end().to_owned()
    });
    let others = ALL.iter().filter(|fault| fault.name().is_none());
    let others = others.map(|fault| {
        format!("{} {}", fault.command.join(" "), fault.synopsis).trim_end().to_owned()
    });
    let (mut entries, mut lines) =
        (entries.chain([Vec::from_iter(others).join("    ")]).peekable(), Vec::new());
    while let Some(left) = entries.next() {
        lines.push(match entries.next_if(|right| left.len().max(right.len()) < COLUMN) {
            Some(right) => format!("{left:COLUMN$}{right}"),
            None => left,
        });
    }
    lines
}

pub fn usage() -> Message {
    let (of_controllers, others): (Vec<_>, Vec<_>) =
        listed().into_iter().partition(|fault| fault.synopsis == CONTROLLER);
    let semicolon: Joint = |first, next| msg!("list.semicolon", first, next);
    let others = join(clauses(&others), semicolon, semicolon);
    let of_controllers =
        join(clauses(&of_controllers), comma, |first, next| msg!("list.and", first, next));
    msg!("fault.usage", others, of_controllers)
}

/// Such as `stop or start CONTROLLER, apiserver or node/NAME`.
fn clauses(faults: &[&Definition]) -> Vec<Message> {
    let groups = faults.chunk_by(|one, other| one.forms == other.forms);
    let clauses = groups.map(|group| match group[0].forms {
        [] => any_of(&names(group)),
        forms => msg!("fault.form", name = any_of(&names(group)), operands = any_of(forms)),
    });
    clauses.collect()
}

fn any_of(words: &[&str]) -> Message {
    let words = words.iter().map(|word| msg!("list.word", word)).collect();
    join(words, comma, |first, next| msg!("list.or", first, next))
}

fn comma(first: Message, next: Message) -> Message {
    msg!("list.comma", first, next)
}

type Joint = fn(Message, Message) -> Message;

fn join(mut items: Vec<Message>, between: Joint, before_last: Joint) -> Message {
    let last = items.pop().unwrap_or_else(|| msg!("list.word", word = ""));
    match items.into_iter().reduce(between) {
        Some(rest) => before_last(rest, last),
        None => last,
    }
}
