//! kubeloop's own folder, and the way in which a file is saved whole.

use std::io::{self, Write};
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

/// Whatever happens meanwhile, the file is the old one or the new one, and whole.
pub fn replace_file(path: &Path, text: &str) -> io::Result<()> {
    replace(path, text, 0o666)
}

/// The same, for a file that only its owner may read.
pub fn replace_private_file(path: &Path, text: &str) -> io::Result<()> {
    replace(path, text, 0o600)
}

fn replace(
    path: &Path,
    text: &str,
    #[cfg_attr(not(unix), expect(unused))] mode: u32,
) -> io::Result<()> {
    let folder = path.parent().filter(|own| !own.as_os_str().is_empty()).unwrap_or(Path::new("."));
    #[cfg_attr(not(unix), expect(unused_mut))]
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    let mut draft = builder.tempfile_in(folder)?;
    draft.write_all(text.as_bytes())?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}
