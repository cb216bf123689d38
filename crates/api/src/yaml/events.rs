//! Parsing with granit. Unlike serde_yaml, it gives the line of each value and says whether it was
//! quoted, which decides between `no` and `"no"`.

use granit_parser::{ErrorKind, Event, Parser, ScanError};

/// Those that start or end a value, each with its line.
pub fn events(text: &str) -> Result<Vec<(Event<'_>, usize)>, ScanError> {
    // The first three follow libyaml. Depth is limited when composing, where aliases count too.
    let options = granit_parser::options! {
        bom_inside_document_as_content: true,
        block_scalar_eof_without_line_feed: true,
        block_scalar_indent_at_least_one: true,
        flow_nesting_limit: usize::MAX,
        block_nesting_limit: usize::MAX,
    };
    let mut events = Vec::new();
    for parsed in Parser::new_from_str_with_options(text, options) {
        let (event, span) = parsed?;
        if event.is_node() || matches!(event, Event::SequenceEnd { .. } | Event::MappingEnd { .. })
        {
            events.push((event, span.start.line()));
        }
    }
    Ok(events)
}

/// kubectl allows `[cat, -]`, `"text"#comment` and lines that start with a tab inside brackets, and
/// YAML 1.2 does not. This respells the one at which the parser stopped.
pub fn as_yaml_1_2(text: &str, error: &ScanError) -> Option<String> {
    let (before, rest) = text.split_at_checked(error.marker().byte_offset()?)?;
    match error.kind() {
        ErrorKind::CommentNotSeparated => Some(format!("{before} #{}", rest.strip_prefix('#')?)),
        ErrorKind::PlainScalarStartsWithDashFlowIndicator => {
            Some(format!("{before}'-'{}", rest.strip_prefix('-')?))
        }
        ErrorKind::TabInBlockIndentation => {
            let (before, rest) = text.split_at(before.rfind('\n')? + 1);
            let mut lines = rest.split_inclusive('\n').peekable();
            let mut respelled = before.to_owned();
            while let Some(line) =
                lines.next_if(|line| line.trim_start_matches(' ').starts_with('\t'))
            {
                respelled.extend([" ", line.trim_start_matches([' ', '\t'])]);
            }
            respelled.extend(lines);
            (respelled != text).then_some(respelled)
        }
        _ => None,
    }
}
