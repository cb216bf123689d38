//! The files of a container: its own, with volumes mounted over them.

use std::sync::Arc;
use std::task::Poll;

use crate::files::{MOST_BYTES, MOST_ENTRIES};
use crate::{Entry, FileError, Files, Kind, Time, Tree, User};
use text::msg;

const MOST_LINKS: usize = 40;
/// How many names a path may lead through, with those in its links.
const MOST_NAMES: usize = 256;
const LONGEST_PATH: usize = 4096;

#[derive(Clone, Debug)]
pub struct Mount {
    /// Such as `/etc/config`. The container's own files are at the empty path.
    pub point: String,
    /// Its place in [`Mounts::trees`].
    pub tree: usize,
    /// The part of the tree that is mounted, or nothing for all of it.
    pub within: String,
    pub is_read_only: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Mounts {
    pub trees: Vec<Tree>,
    /// The first is at the top.
    pub mounts: Vec<Mount>,
    pub user: User,
    pub now: Time,
    /// The trees that have been looked into, and whether anything has been written.
    pub visited: Vec<usize>,
    pub is_changed: bool,
}

/// Where a path leads.
struct Place {
    /// With no link in it.
    path: String,
    tree: usize,
    within: String,
    is_read_only: bool,
}

impl Mounts {
    /// The path in the form that [`Mount::point`] has, with links followed as far as they go.
    pub fn resolve(&mut self, path: &str) -> Result<String, FileError> {
        self.follow(path, true, true).map(|place| place.path)
    }

    fn place(&self, path: String) -> Place {
        let covers = |mount: &&Mount| {
            let rest = path.strip_prefix(&mount.point);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        let deepest = self.mounts.iter().filter(covers).max_by_key(|mount| mount.point.len());
        let Mount { point, tree, within, is_read_only } = deepest.unwrap_or(&self.mounts[0]);
        let within = format!("{within}{}", &path[point.len()..]);
        Place { path, tree: *tree, within, is_read_only: *is_read_only }
    }

    /// The way to a mount point is there, whatever the trees hold.
    fn at(&self, place: &Place) -> Option<Entry> {
        let on_the_way = || {
            let leads_on = !self.mounted_in(&place.path).is_empty();
            leads_on.then(|| Entry::new(Kind::Directory, 0o755, self.now))
        };
        self.trees[place.tree].get(&place.within).cloned().or_else(on_the_way)
    }

    fn mounted_in(&self, path: &str) -> Vec<String> {
        let below = self.mounts.iter().filter_map(|mount| mount.point.strip_prefix(path));
        let names = below.filter_map(|rest| rest.strip_prefix('/')?.split('/').next());
        names.map(String::from).collect()
    }

    fn follow(&mut self, path: &str, follows: bool, is_lenient: bool) -> Result<Place, FileError> {
        if path.is_empty() || path.len() > LONGEST_PATH {
            return Err(FileError::NotFound);
        }
        let reversed = |path: &str| Vec::from_iter(path.rsplit('/').map(String::from));
        let (mut ahead, mut done, mut links) = (reversed(path), String::new(), 0);
        let mut names = 0;
        while let Some(name) = ahead.pop() {
            names += 1;
            if names > MOST_NAMES {
                return Err(FileError::TooManyLinks);
            }
            if matches!(&*name, "" | "." | "..") {
                done.truncate(if name == ".." { done.rfind('/').unwrap_or(0) } else { done.len() });
                continue;
            }
            let is_last = ahead.iter().rev().all(String::is_empty);
            let place = self.place(format!("{done}/{name}"));
            match self.at(&place) {
                Some(Entry { kind: Kind::Link(target), .. }) if follows || !ahead.is_empty() => {
                    links += 1;
                    if links > MOST_LINKS {
                        return Err(FileError::TooManyLinks);
                    }
                    done.truncate(if target.starts_with('/') { 0 } else { done.len() });
                    ahead.extend(reversed(&target));
                    continue;
                }
                _ if ahead.is_empty() || is_lenient => {}
                None if is_last => {}
                None => return Err(FileError::NotFound),
                Some(entry) if !entry.is_directory() => return Err(FileError::NotDirectory),
                Some(entry) if !is_last && !entry.allows(&self.user, 1) => {
                    return Err(FileError::Denied);
                }
                Some(_) => {}
            }
            done = place.path;
        }
        let place = self.place(done);
        if !self.visited.contains(&place.tree) {
            self.visited.push(place.tree);
        }
        Ok(place)
    }

    fn existing(&mut self, path: &str, follows: bool) -> Result<(Place, Entry), FileError> {
        let found = self.follow(path, follows, false).and_then(|place| {
            let entry = self.at(&place).ok_or(FileError::NotFound)?;
            Ok((place, entry))
        });
        // The kernel would have made a file there.
        let kernels = ["/proc", "/sys"]
            .into_iter()
            .find(|top| path.strip_prefix(top).is_some_and(|rest| rest.starts_with('/')));
        found.map_err(|error| {
            kernels.map_or(error, |what| FileError::Refused(msg!("sh.not-simulated", what)))
        })
    }

    /// The directory that holds `place`, if the user may add to it and remove from it.
    fn writable_parent(&self, place: &Place) -> Result<Entry, FileError> {
        let parent = self.place(place.path[..place.path.rfind('/').unwrap_or(0)].into());
        match self.at(&parent) {
            _ if parent.is_read_only => Err(FileError::ReadOnly),
            Some(entry) if entry.allows(&self.user, 2) => Ok(entry),
            _ => Err(FileError::Denied),
        }
    }

    fn add(&mut self, place: &Place, kind: Kind, mode: u32) -> Result<(), FileError> {
        let parent = self.writable_parent(place)?;
        // In a directory with the set-group-ID bit, as `fsGroup` leaves it, the group is inherited.
        let gid = if parent.mode & 0o2000 == 0 { self.user.gid } else { parent.gid };
        let entry = Entry { uid: self.user.uid, gid, ..Entry::new(kind, mode, self.now) };
        // A link is not counted among the bytes, so it must be short.
        let is_too_long = matches!(&entry.kind, Kind::Link(target) if target.len() > LONGEST_PATH);
        self.make_room(place, if is_too_long { MOST_BYTES + 1 } else { entry.content().len() })?;
        self.put(place, entry);
        Ok(())
    }

    fn make_room(&mut self, place: &Place, bytes: usize) -> Result<(), FileError> {
        if self.trees[place.tree].has_room_for(bytes) {
            return Ok(());
        }
        Err(FileError::Refused(msg!("sh.full", limit = MOST_BYTES >> 20, files = MOST_ENTRIES)))
    }

    fn put(&mut self, place: &Place, entry: Entry) {
        self.is_changed = true;
        self.trees[place.tree].put(&place.within, entry);
    }
}

impl Files for Mounts {
    fn entry(&mut self, path: &str, follows: bool) -> Result<Entry, FileError> {
        self.existing(path, follows).map(|(_, entry)| entry)
    }

    fn read(&mut self, path: &str) -> Result<Arc<Vec<u8>>, FileError> {
        match self.entry(path, true)? {
            entry if !entry.allows(&self.user, 4) => Err(FileError::Denied),
            Entry { kind: Kind::File(content), .. } => Ok(content),
            _ => Err(FileError::IsDirectory),
        }
    }

    fn open(&mut self, path: &str, appends: bool) -> Poll<Result<(), FileError>> {
        let (place, empty) = (self.follow(path, true, false)?, Kind::File(Arc::default()));
        Poll::Ready(match self.at(&place) {
            None => self.add(&place, empty, 0o644),
            Some(entry) if entry.is_directory() => Err(FileError::IsDirectory),
            Some(_) if place.is_read_only => Err(FileError::ReadOnly),
            Some(entry) if !entry.allows(&self.user, 2) => Err(FileError::Denied),
            Some(_) if appends => Ok(()),
            Some(entry) => {
                self.put(&place, Entry { kind: empty, modified: self.now, ..entry });
                Ok(())
            }
        })
    }

    fn append(&mut self, path: &str, bytes: &[u8]) -> Result<(), FileError> {
        // A file that has been removed can still be written to, and nobody sees it.
        let Ok(place) = self.follow(path, true, false) else { return Ok(()) };
        self.make_room(&place, bytes.len())?;
        if let Some(mut entry) = self.trees[place.tree].take(&place.within) {
            if let Kind::File(content) = &mut entry.kind {
                Arc::make_mut(content).extend_from_slice(bytes);
            }
            self.put(&place, Entry { modified: self.now, ..entry });
        }
        Ok(())
    }

    fn list(&mut self, path: &str) -> Result<Vec<String>, FileError> {
        let (place, entry) = self.existing(path, true)?;
        if !entry.is_directory() {
            return Err(FileError::NotDirectory);
        } else if !entry.allows(&self.user, 4) {
            return Err(FileError::Denied);
        }
        let mut names = self.trees[place.tree].names_in(&place.within);
        names.extend(self.mounted_in(&place.path));
        names.sort();
        names.dedup();
        Ok(names)
    }

    fn create(&mut self, path: &str, kind: Kind, mode: u32) -> Result<(), FileError> {
        let place = self.follow(path, false, false)?;
        if self.at(&place).is_some() {
            Err(FileError::Exists)
        } else {
            self.add(&place, kind, mode)
        }
    }

    fn remove(&mut self, path: &str) -> Result<(), FileError> {
        let (place, entry) = self.existing(path, false)?;
        self.writable_parent(&place)?;
        if self.mounts.iter().any(|mount| mount.point == place.path) {
            return Err(FileError::Busy);
        } else if entry.is_directory() && !self.list(path)?.is_empty() {
            return Err(FileError::NotEmpty);
        }
        self.is_changed = true;
        self.trees[place.tree].take(&place.within);
        Ok(())
    }

    fn change(&mut self, path: &str, edit: &dyn Fn(&mut Entry)) -> Result<(), FileError> {
        let (place, old) = self.existing(path, true)?;
        let mut new = old.clone();
        edit(&mut new);
        let is_only_touched = (new.mode, new.uid, new.gid) == (old.mode, old.uid, old.gid);
        let owns_it = self.user.uid == 0 || (self.user.uid == old.uid && new.uid == old.uid);
        match () {
            _ if place.is_read_only => return Err(FileError::ReadOnly),
            _ if owns_it || (is_only_touched && old.allows(&self.user, 2)) => {}
            _ if is_only_touched => return Err(FileError::Denied),
            _ => return Err(FileError::NotPermitted),
        }
        self.put(&place, new);
        Ok(())
    }
}
