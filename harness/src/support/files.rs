//! Writing files and standard output.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

/// Prints a line of results. Unlike `println!`, it reports a closed pipe or a full disk as an error.
macro_rules! say {
    ($($text:tt)*) => {
        std::io::Write::write_all(&mut std::io::stdout(), (format!($($text)*) + "\n").as_bytes())
    };
}
pub(crate) use say;

/// Prints to standard error. If that is closed or full, there is nobody to tell.
macro_rules! remark {
    ($($text:tt)*) => {
        crate::support::files::write_remark(&format!($($text)*))
    };
}
pub(crate) use remark;

pub fn write_remark(text: &str) {
    let lines = String::from_iter(text.lines().map(|line| plain(&shortened(line)) + "\n"));
    _ = std::io::stderr().write_all(lines.as_bytes());
}

/// A line without its middle, if it quotes something huge.
fn shortened(line: &str) -> String {
    const HEAD: usize = 200;
    const TAIL: usize = 700;
    match line.chars().count().checked_sub(HEAD + TAIL) {
        Some(left_out @ 100..) => {
            let head = String::from_iter(line.chars().take(HEAD));
            let tail = String::from_iter(line.chars().skip(HEAD + left_out));
            format!("{head}… ({left_out} characters left out) …{tail}")
        }
        _ => line.to_owned(),
    }
}

pub fn make_folder(folder: &Path) -> Result<()> {
    ensure!(folder != Path::new("-"), "this needs a folder, and `-` is none");
    ensure!(!folder.is_file(), "{} is a file, not a folder", folder.display());
    Ok(fs::create_dir_all(folder)?)
}

/// Writes a file so that, whatever happens, it holds either what it held or all of the new bytes.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    write_whole_with(path, |file| Ok(file.write_all(bytes)?))
}

/// Likewise, for contents that come a piece at a time. A failure leaves no draft behind.
pub fn write_whole_with<T>(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let write = || {
        let folder = path.parent().unwrap_or(Path::new("."));
        make_folder(folder)?;
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        let mut buffered = BufWriter::new(&mut draft);
        let result = fill(&mut buffered)?;
        buffered.flush()?;
        drop(buffered);
        draft.as_file().sync_all()?;
        anyhow::Ok(draft.persist(path).map(|_| result).map_err(|failed| failed.error)?)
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
    spelled_out(text, &[])
}

/// Likewise for a page, in which line ends and tabs are harmless.
pub fn plain_page(text: &str) -> String {
    spelled_out(text, &['\n', '\r', '\t'])
}

fn spelled_out(text: &str, kept: &[char]) -> String {
    let steers_direction = |c| matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut spelled = String::with_capacity(text.len());
    for c in text.chars() {
        match (c.is_control() || steers_direction(c)) && !kept.contains(&c) {
            true => spelled.extend(c.escape_default()),
            false => spelled.push(c),
        }
    }
    spelled
}
