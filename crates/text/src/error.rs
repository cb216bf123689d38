//! A message on its way up as an error. It is put into words only where the language is known.

use std::error::Error;
use std::{fmt, io};

use super::{Argument, Message, ToArgument};

#[derive(Debug)]
struct MessageError(Message);

impl fmt::Display for MessageError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.in_english())
    }
}

impl Error for MessageError {}

impl From<Message> for Box<dyn Error + Send + Sync> {
    fn from(message: Message) -> Self {
        Box::new(MessageError(message))
    }
}

impl From<Message> for anyhow::Error {
    fn from(message: Message) -> Self {
        Self::new(MessageError(message))
    }
}

/// The message that an error was made from, or else its own words.
pub fn explain(error: &(dyn Error + 'static)) -> Message {
    if let Some(inner) = error.downcast_ref().and_then(io::Error::get_ref) {
        return explain(inner);
    }
    match error.downcast_ref() {
        Some(MessageError(message)) => message.clone(),
        None => Message::verbatim(error.to_string()),
    }
}

impl ToArgument for io::Error {
    fn to_argument(&self) -> Argument {
        Argument::Message(explain(self))
    }
}
