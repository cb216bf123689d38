//! A program's files. Paths are taken from its working directory.

use std::fmt::Display;
use std::sync::Arc;
use std::task::Poll;

use crate::table::{Descriptor, Device};
use crate::{Context, Entry, Failure, FileError, Files};

pub(crate) fn is_device(path: &str) -> bool {
    path == "/dev/null" || Device::at(path).is_some()
}

impl Context<'_> {
    /// Its methods take whole paths, as [`Self::path`] makes them.
    pub fn files(&mut self) -> &mut dyn Files {
        self.system.files()
    }

    pub fn path(&self, path: &str) -> String {
        match &*self.process().directory {
            directory if directory.is_empty() || path.is_empty() || path.starts_with('/') => {
                path.into()
            }
            directory => format!("{}/{path}", directory.trim_end_matches('/')),
        }
    }

    /// The same without `.` and `..`, whatever links there are on the way.
    pub(crate) fn plain_path(&self, path: &str) -> String {
        let (whole, mut names) = (self.path(path), Vec::new());
        for name in whole.split('/').filter(|name| !matches!(*name, "" | ".")) {
            if names.pop_if(|last| name == ".." && *last != "..").is_none() {
                names.extend((name != ".." || !whole.starts_with('/')).then_some(name));
            }
        }
        format!("{}{}", if whole.starts_with('/') { "/" } else { "" }, names.join("/"))
    }

    /// There the files are the person's own, and there is no working directory.
    pub(crate) fn is_at_the_prompt(&self) -> bool {
        self.process().directory.is_empty()
    }

    pub fn entry(&mut self, path: &str, follows: bool) -> Result<Entry, FileError> {
        if is_device(path) {
            return Ok(Entry::file([], 0o666, self.now()));
        }
        let path = self.path(path);
        self.files().entry(&path, follows)
    }

    pub fn read_file(&mut self, path: &str) -> Result<Arc<Vec<u8>>, FileError> {
        if path == "/dev/null" {
            return Ok(Arc::default());
        }
        let path = self.path(path);
        let content = self.files().read(&path)?;
        self.spend(content.len() >> 10);
        Ok(content)
    }

    /// Opens a file or a device. Pending while a person is asked.
    pub(crate) fn open(
        &mut self,
        path: &str,
        appends: bool,
    ) -> Poll<Result<Descriptor, FileError>> {
        Poll::Ready(Ok(match path {
            "/dev/null" => Descriptor::Null,
            "/dev/stdout" => self.process().streams[1].clone(),
            "/dev/stderr" => self.process().streams[2].clone(),
            "/proc/1/fd/1" | "/proc/1/fd/2" => Descriptor::Log,
            _ => {
                let path = self.path(path);
                std::task::ready!(self.files().open(&path, appends))?;
                Descriptor::File(path.into())
            }
        }))
    }

    /// Writes to a file or a device in one go. Pending while a person is asked.
    pub fn write_file(
        &mut self,
        path: &str,
        bytes: &[u8],
        appends: bool,
    ) -> Poll<Result<(), FileError>> {
        self.open(path, appends).map_ok(|file| self.write(file, bytes))
    }

    /// `words` are the real tool's for `error`. A refusal of kubeloop's own takes their place.
    pub fn file_failure(&self, error: FileError, words: impl Display, status: i32) -> Failure {
        match error {
            FileError::Refused(why) => Failure::Refused(why),
            error => Failure::Error(format!("{words}: {error}"), status),
        }
    }
}
