//! PAK, the game's archives: for each file its little-endian 32-bit offset and its name, ended by a
//! zero, until an offset of 0. A file runs to the next one's offset.

use std::ffi::CStr;
use std::ops::Range;

use super::{FileError, require};

/// Each file's name and place, given the start of an archive and its whole length.
///
/// The game checks no offset, so one bad entry spoils no other. It can't read a file whose offsets
/// run backward or past the archive's end, and such a file is listed as empty.
///
/// ```
/// let archive = b"\x0A\0\0\0A\0\0\0\0\0text";
/// assert_eq!(dune_engine::pak::list(archive, 14)?, [("A".to_owned(), 10..14)]);
/// # Ok::<(), dune_engine::FileError>(())
/// ```
pub fn list(start: &[u8], length: u64) -> Result<Vec<(String, Range<u64>)>, FileError> {
    let entries = read_entries(start).ok_or_else(|| {
        FileError("it is no PAK file, or is cut short: its list of files does not end".to_owned())
    })?;
    let ends = entries.iter().skip(1).map(|&(_, offset)| offset).chain([length]);
    let places = entries.iter().zip(ends).map(|(&(_, offset), end)| offset..end);
    let is_readable = |place: &Range<u64>| place.start <= place.end && place.end <= length;
    require!(
        entries.is_empty() || places.clone().any(|place| is_readable(&place)),
        "it is no PAK file, or is cut short: none of its files lies within its {length} bytes"
    );
    let names = entries.iter().map(|(name, _)| name.to_string_lossy().into_owned());
    Ok(names.zip(places.map(|place| if is_readable(&place) { place } else { 0..0 })).collect())
}

/// Each file's name and offset, or none if the list does not end.
fn read_entries(mut rest: &[u8]) -> Option<Vec<(&CStr, u64)>> {
    let mut entries = Vec::new();
    loop {
        let (&offset, after) = rest.split_first_chunk()?;
        if offset == [0; 4] {
            return Some(entries);
        }
        let name = CStr::from_bytes_until_nul(after).ok()?;
        entries.push((name, u32::from_le_bytes(offset).into()));
        rest = &after[name.count_bytes() + 1..];
    }
}
