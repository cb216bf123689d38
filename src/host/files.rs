//! The one rule for writing a file: nothing that it holds is lost. See [`Existing`].

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use super::read_up_to;
use api::yaml;
use stored::Existing;
use stored::recording;
use stored::recording::Writer;
use tempfile::SpooledTempFile;
use text::{Message, msg};

/// A recording that is larger than this waits in a file with no name while it is being made.
const SPOOLED_BYTES: usize = 4 << 20;

/// Who may read a new file.
#[derive(Clone, Copy, PartialEq)]
pub enum Readers {
    Anyone,
    Owner,
}

pub fn recording_writer() -> Writer<SpooledTempFile> {
    Writer::new(SpooledTempFile::new(SPOOLED_BYTES))
}

/// Returns the words that say where the old file has been kept, if it has. `judge` is given its text.
pub fn write_file(
    path: &Path,
    text: &str,
    readers: Readers,
    judge: impl Fn(&str) -> Existing,
) -> Result<Option<Message>, Message> {
    write_long_file(path, text, io::empty(), readers, judge)
}

/// The same for a file that goes on after `text`.
pub fn write_long_file(
    path: &Path,
    text: &str,
    rest: impl Read,
    readers: Readers,
    judge: impl Fn(&str) -> Existing,
) -> Result<Option<Message>, Message> {
    let shown = path.display().to_string();
    let failure = |error: io::Error| msg!("script.cannot-write", path = shown, why = error);
    let mut content = text.as_bytes().chain(rest);
    // A link is followed, and a device such as `/dev/stdout` holds nothing to lose.
    let target = fs::canonicalize(path).unwrap_or(path.into());
    let existing = match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => {
            let copied = File::create(path).and_then(|mut file| io::copy(&mut content, &mut file));
            return copied.map(|_| None).map_err(failure);
        }
        Ok(metadata) if metadata.permissions().readonly() => {
            return Err(failure(ErrorKind::PermissionDenied.into()));
        }
        Ok(_) => {
            let bytes = File::open(path).and_then(|file| read_up_to(recording::MAX_BYTES, file));
            match bytes.map_err(failure)? {
                old if old.is_empty() || old == text.as_bytes() => Existing::Superseded,
                old => judge(&yaml::decode_up_to(recording::MAX_BYTES, &old).unwrap_or_default()),
            }
        }
        Err(_) => Existing::Superseded,
    };
    let kept = match existing {
        Existing::Superseded => None,
        Existing::Earlier => Some(keep_a_copy(path).map_err(failure)?),
        Existing::Foreign => return Err(msg!("files.exists", path = shown)),
    };
    replace_file(&target, content, readers).map_err(failure)?;
    Ok(kept.map(|copy| msg!("files.kept", path = shown, copy = copy.display().to_string())))
}

/// Makes the first of these files that does not exist.
pub fn create_first_free(name: impl Fn(u32) -> PathBuf) -> io::Result<(PathBuf, File)> {
    let attempts = (1..).map(name).map(|path| File::create_new(&path).map(|file| (path, file)));
    let mut decided = attempts
        .filter(|entry| !matches!(entry, Err(error) if error.kind() == ErrorKind::AlreadyExists));
    decided.next().unwrap_or_else(|| Err(ErrorKind::AlreadyExists.into()))
}

/// The name ends in `~`, so that no `-f FOLDER` or `*.yaml` takes it in.
fn keep_a_copy(path: &Path) -> io::Result<PathBuf> {
    let (copy, _) = create_first_free(|number| path.with_added_extension(format!("~{number}~")))?;
    fs::copy(path, &copy).map(|_| copy)
}

/// Whatever happens meanwhile, the file is the old one or the new one, and whole.
pub fn replace_file(path: &Path, mut content: impl Read, readers: Readers) -> io::Result<()> {
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(
        &mut options,
        if readers == Readers::Owner { 0o600 } else { 0o666 },
    );
    // The crate's own way of opening would name the draft in an error, and not the person's file.
    let mut draft = tempfile::Builder::new().make_in(folder, |draft| options.open(draft))?;
    if let (Readers::Anyone, Ok(old)) = (readers, fs::metadata(path)) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    io::copy(&mut content, draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}
