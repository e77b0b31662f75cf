//! What all pages that need no other file share.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::{Result, ensure};

pub const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'";

/// Fails unless a path holds nothing, or an earlier page that names the same generator.
pub fn check_target(path: &Path, generator: &str) -> Result<()> {
    let mut start = Vec::new();
    let may_replace = match File::open(path).and_then(|file| file.take(300).read_to_end(&mut start))
    {
        Ok(_) => start.is_empty() || String::from_utf8_lossy(&start).contains(generator),
        Err(error) => error.kind() != ErrorKind::IsADirectory,
    };
    ensure!(
        may_replace,
        "--html would overwrite {}, which is no page of this command's",
        path.display()
    );
    Ok(())
}
