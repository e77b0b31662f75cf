//! Reading the game's files, and our own language for scripts.

pub(crate) mod art;
pub(crate) mod assembly;
mod emc;
mod icon_map;
pub mod ini;
pub mod pak;
pub mod profile;
pub mod save;

/// Why a binary file can't be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileError(String);

impl std::fmt::Display for FileError {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for FileError {}

/// Returns a [`FileError`] unless the condition holds.
macro_rules! require {
    ($condition:expr, $($reason:tt)+) => {
        if !$condition {
            return Err($crate::files::FileError(format!($($reason)+)));
        }
    };
}
use require;

/// An odd byte at the end is dropped.
fn words(bytes: &[u8], from_bytes: fn([u8; 2]) -> u16) -> Vec<u16> {
    bytes.as_chunks().0.iter().copied().map(from_bytes).collect()
}
