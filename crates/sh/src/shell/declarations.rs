//! The built-ins that define names: `export`, `local`, `set`, `alias` and the like.

use super::{Call, Dialect, Shell, Step, Stop, Task};
use crate::syntax::is_name;
use crate::{Context, Failure};
use text::command_line;

impl Shell {
    /// As the shell lists a value.
    pub(super) fn quoted(&self, value: &str) -> String {
        let quote = if self.dialect.is_like_bash() { r"'\''" } else { r#"'"'"'"# };
        format!("'{}'", value.replace('\'', quote))
    }

    fn function_call(&mut self) -> Option<&mut Call> {
        self.tasks.iter_mut().rev().find_map(|task| match task {
            Task::Return(call) if call.arguments.is_some() => Some(call),
            _ => None,
        })
    }

    pub(super) fn declare(&mut self, how: &str, words: &[String], cx: &mut Context) -> Step {
        let (options, operands) =
            words.split_at(words.iter().take_while(|it| it.starts_with('-')).count());
        let letters = options.concat();
        if !letters.chars().all(|letter| "-xrp".contains(letter)) {
            return Err(Stop::Failed(Failure::not_simulated(format!("{how} {letters}"))));
        } else if how == "local" && self.function_call().is_none() {
            return Err(self.misuse(how, "not in a function", "can only be used in a function"));
        } else if operands.is_empty() && how == "export" {
            for (name, value) in self.exports().iter() {
                cx.say(match self.dialect {
                    Dialect::Bash => {
                        format!("declare -x {name}=\"{}\"", value.replace('"', "\\\""))
                    }
                    _ => format!("export {name}={}", self.quoted(value)),
                });
            }
        }
        for operand in operands {
            let (name, value) =
                operand.split_once('=').map_or((&**operand, None), |(a, b)| (a, Some(b)));
            if !is_name(name) {
                let bash = format!("`{operand}': not a valid identifier");
                return Err(self.misuse(how, format!("{name}: bad variable name"), bash));
            }
            if matches!(how, "local" | "declare") {
                self.make_local(name);
            }
            if let Some(value) = value {
                self.assign(name.into(), value.into(), cx)?;
            }
            if how == "export" || letters.contains('x') {
                self.export(name);
            }
            // That of a function would have to be taken back.
            if how == "readonly" || (letters.contains('r') && self.function_call().is_none()) {
                self.scope.read_only.insert(name.into());
            }
        }
        Ok(self.weigh(cx)?)
    }

    fn make_local(&mut self, name: &str) {
        let old = self.scope.variables.get(name).cloned();
        let Some(call) = self.function_call() else { return };
        if call.variables.iter().all(|(known, _)| known != name) {
            call.variables.push((name.into(), old));
            // In Debian's `sh` it starts with the value that it had.
            if self.dialect != Dialect::Dash {
                self.put_back(name.into(), None);
            }
        }
    }

    pub(super) fn unset(&mut self, operands: &[String]) {
        let is_function = operands.first().is_some_and(|option| option == "-f");
        for name in operands {
            if is_function {
                self.scope.functions.remove(name);
            } else if !self.scope.read_only.contains(name) {
                self.put_back(name.clone(), None);
                self.scope.exported.remove(name);
            }
        }
    }

    pub(super) fn set(&mut self, words: &[String], cx: &mut Context) -> Result<(), Failure> {
        for (name, value) in self.scope.variables.iter().take_while(|_| words.is_empty()) {
            cx.say(format_args!("{name}={}", self.quoted(value)));
        }
        let rest = self.set_options(words)?;
        if !rest.is_empty() || words.last().is_some_and(|word| word == "--") {
            self.arguments = rest.into();
        }
        Ok(())
    }

    pub(super) fn define_aliases(
        &mut self,
        operands: &[String],
        cx: &mut Context,
    ) -> Result<(), Failure> {
        let aliases = &mut self.scope.aliases;
        let keyword = if self.dialect.is_like_bash() { "alias " } else { "" };
        let named = operands.iter().filter_map(|name| aliases.get_key_value(name));
        for (name, value) in aliases.iter().take_while(|_| operands.is_empty()).chain(named) {
            cx.say(format_args!("{keyword}{name}={}", command_line(&[value])));
        }
        let definitions = operands.iter().filter_map(|operand| operand.split_once('='));
        aliases.extend(definitions.map(|(name, value)| (name.into(), value.into())));
        self.weigh(cx)
    }
}
