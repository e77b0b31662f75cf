//! PAK, the game's archives: for each file its little-endian 32-bit offset and its name, ended by a
//! zero, until an offset of 0. A file runs to the next one's offset.

use std::ops::Range;

use super::{FileError, require};

/// Each file's name and place, given the start of an archive and its whole length.
///
/// ```
/// let archive = b"\x0A\0\0\0A\0\0\0\0\0text";
/// assert_eq!(dune_engine::pak::list(archive, 14)?, [("A".to_owned(), 10..14)]);
/// # Ok::<(), dune_engine::FileError>(())
/// ```
pub fn list(start: &[u8], length: u64) -> Result<Vec<(String, Range<u64>)>, FileError> {
    let cut_short = || {
        FileError("it is no PAK file, or is cut short: its list of files does not end".to_owned())
    };
    let (mut files, mut rest) = (Vec::<(String, Range<u64>)>::new(), start);
    loop {
        let (offset, after) = rest.split_first_chunk().ok_or_else(cut_short)?;
        let offset = u64::from(u32::from_le_bytes(*offset));
        if offset == 0 {
            return Ok(files);
        }
        let name = std::ffi::CStr::from_bytes_until_nul(after).map_err(|_| cut_short())?;
        rest = &after[name.count_bytes() + 1..];
        let earliest = files.last().map_or(0, |(_, place)| place.start);
        require!(
            (earliest..=length).contains(&offset),
            "it is no PAK file, or is cut short: file {} would start at byte {offset} of {length}",
            files.len() + 1
        );
        if let Some((_, place)) = files.last_mut() {
            place.end = offset;
        }
        files.push((name.to_string_lossy().into_owned(), offset..length));
    }
}
