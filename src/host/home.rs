//! kubeloop's own folder. It is for its owner alone, since runs and commands hold Secrets' values.

use std::fs::{DirBuilder, OpenOptions};
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub fn home() -> Option<PathBuf> {
    let usual = || {
        Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("kubeloop"))
    };
    chosen_home().or_else(usual)
}

pub fn config_file() -> Option<PathBuf> {
    let usual = || {
        Some(etcetera::base_strategy::choose_base_strategy().ok()?.config_dir().join("kubeloop"))
    };
    Some(chosen_home().or_else(usual)?.join("config.yaml"))
}

fn chosen_home() -> Option<PathBuf> {
    std::env::var_os("KUBELOOP_HOME").filter(|home| !home.is_empty()).map(PathBuf::from)
}

pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}

/// For a file that is added to, and made if it is not there.
pub fn appending_privately() -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true);
    options
}

/// Closes to others what an earlier release left open. `KUBELOOP_HOME` may name a folder that has
/// other uses, so only kubeloop's own files are touched, and a folder shared as `/tmp` is stays so.
#[cfg(unix)]
pub fn make_private(home: &Path) {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::PermissionsExt;

    const OWN: [&str; 8] = [
        "progress.",
        "history.jsonl",
        "last-run.jsonl",
        "run-before.jsonl",
        "crash-",
        "kubeconfig",
        "config.yaml",
        "runs",
    ];
    let is_own = |entry: &fs::DirEntry| {
        OWN.iter().any(|start| entry.file_name().to_string_lossy().starts_with(start))
    };
    let inside = |folder| fs::read_dir(folder).into_iter().flatten().flatten();
    let files = inside(home.to_owned()).filter(is_own).chain(inside(home.join("runs")));
    let files = files.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
    for path in files.map(|entry| entry.path()).chain([home.to_owned()]) {
        let mode = fs::metadata(&path).map_or(0, |metadata| metadata.permissions().mode());
        if mode & 0o077 != 0 && mode & 0o1000 == 0 {
            // What is somebody else's cannot be changed, and is not ours to worry about.
            let _ = fs::set_permissions(&path, Permissions::from_mode(mode & !0o077));
        }
    }
}

/// A user's data folder is private there already.
#[cfg(not(unix))]
pub fn make_private(_: &Path) {}
