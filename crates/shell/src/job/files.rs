//! The person's own files, as the tools at the prompt see them. Nothing here removes one.

use std::sync::Arc;
use std::task::Poll;

use sh::{Entry, FileError, Files, Kind};

use super::system::Prompt;
use crate::Writing;
use text::msg;

impl Prompt<'_> {
    fn write(&mut self, path: &str, bytes: &[u8], how: Writing) -> Result<(), FileError> {
        let text =
            str::from_utf8(bytes).map_err(|_| FileError::Refused(msg!("script.not-text", path)))?;
        if let Some(words) = self.host.write(path, text, how).map_err(FileError::Refused)? {
            self.note(&words);
        }
        Ok(())
    }
}

impl Files for Prompt<'_> {
    /// A file's content is one byte if it has any, which is all that `test -s` asks.
    fn entry(&mut self, path: &str, _: bool) -> Result<Entry, FileError> {
        if self.host.list(path).is_some() {
            return Ok(Entry::new(Kind::Directory, 0o755, sh::Time::ZERO));
        }
        let size = self.host.size(path).ok_or(FileError::NotFound)?;
        Ok(Entry::file(vec![0; size.min(1) as usize], 0o644, sh::Time::ZERO))
    }

    fn read(&mut self, path: &str) -> Result<Arc<Vec<u8>>, FileError> {
        self.host.read_text(path).map(|text| Arc::new(text.into())).map_err(FileError::Refused)
    }

    /// A file is first replaced when there is something to put in it, so a failed command spoils none.
    fn open(&mut self, path: &str, appends: bool) -> Poll<Result<(), FileError>> {
        if appends {
            self.state.to_replace.remove(path);
            let is_new = self.host.size(path).is_none();
            return Poll::Ready(if is_new {
                self.write(path, b"", Writing::Append)
            } else {
                Ok(())
            });
        }
        let answer = self.host.may_overwrite(path);
        self.state.is_asking |= answer.is_pending();
        if !std::task::ready!(answer) {
            return Poll::Ready(Err(FileError::Refused(msg!("script.kept", path))));
        }
        self.state.to_replace.insert(path.into());
        Poll::Ready(Ok(()))
    }

    fn append(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        let is_first = self.state.to_replace.contains(path);
        self.write(path, bytes, if is_first { Writing::Replace } else { Writing::Append })?;
        self.state.to_replace.remove(path);
        Ok(())
    }

    fn list(&mut self, path: &str) -> Result<Vec<String>, FileError> {
        let paths = self.host.list(path).ok_or(FileError::NotFound)?;
        Ok(paths
            .iter()
            .filter_map(|path| path.rsplit(['/', '\\']).next())
            .map(String::from)
            .collect())
    }

    fn create(&mut self, path: &str, kind: Kind, _: u32) -> Result<(), FileError> {
        match kind {
            _ if self.entry(path, true).is_ok() => Err(FileError::Exists),
            Kind::File(content) => self.write(path, &content, Writing::Append),
            Kind::Directory => {
                let made = self.host.make_folder(path);
                made.map_err(|error| {
                    FileError::Refused(msg!("script.cannot-write", path, why = error))
                })
            }
            Kind::Link(_) => self.remove(path),
        }
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        Err(FileError::Refused(msg!("script.your-files", path)))
    }

    fn change(&mut self, path: &str, _: &dyn Fn(&mut Entry)) -> Result<(), FileError> {
        self.remove(path)
    }
}
