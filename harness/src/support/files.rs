//! Writing files and standard output.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Prints a line of results. Unlike `println!`, it reports a closed pipe or a full disk as an error.
macro_rules! say {
    ($($text:tt)*) => {
        std::io::Write::write_all(&mut std::io::stdout(), (format!($($text)*) + "\n").as_bytes())
    };
}
pub(crate) use say;

pub fn make_folder(folder: &Path) -> Result<()> {
    ensure!(!folder.is_file(), "{} is a file, not a folder", folder.display());
    Ok(fs::create_dir_all(folder)?)
}

/// Writes a file so that, whatever happens, it holds either what it held or all of the new bytes.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        make_folder(folder)?;
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        anyhow::Ok(draft.persist(path).map(drop).map_err(|failed| failed.error)?)
    };
    write().with_context(|| format!("can't write {}", path.display()))
}

/// How the user started the program, for the commands that reports suggest.
pub fn program() -> String {
    std::env::var("DUNE_VERIFY_COMMAND").unwrap_or_else(|_| "dune-verify".to_owned())
}

/// A path as one word of a shell command.
pub fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    shlex::try_quote(&text).map_or_else(|_| plain(&text), |quoted| plain(&quoted))
}

/// A user's text with its control characters spelled out, so that a terminal only shows it.
pub fn plain(text: &str) -> String {
    let acts =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if acts(c) { c.escape_default().to_string() } else { c.to_string() })
        .collect()
}
