//! `ICON.MAP`: little-endian words. Word N says where group N starts, and the groups follow.

use std::collections::BTreeMap;

use super::{FileError, require, words};
use crate::basics::PictureGroup;
use crate::state::Pictures;

impl Pictures {
    /// The lists of an `ICON.MAP`, for [`Setup::pictures`](crate::Setup::pictures).
    ///
    /// The game knows no group's length, and so each list runs on into the groups after it.
    pub fn read(file: &[u8]) -> Result<BTreeMap<PictureGroup, Vec<u16>>, FileError> {
        let (words, header) = (words(file, u16::from_le_bytes), PictureGroup::ALL.len() + 1);
        require!(
            words.len() > header,
            "it ends after {} bytes, within its list of groups",
            file.len()
        );
        let list = |(&group, &start): (&PictureGroup, &u16)| {
            let start = usize::from(start);
            require!(
                (header..words.len()).contains(&start),
                "its group `{group}` starts at word {start}, outside its pictures"
            );
            let pictures = Vec::from_iter(words[start..].iter().copied().take(Self::GROUP_SIZE));
            let highest = pictures.iter().copied().max().unwrap_or(0);
            require!(
                highest < Self::COUNT,
                "its group `{group}` has picture {highest}, and a tile holds none above 511"
            );
            Ok((group, pictures))
        };
        PictureGroup::ALL.iter().zip(&words[1..]).map(list).collect()
    }

    /// An `ICON.MAP` with these numbers.
    pub fn to_icon_map(&self) -> Vec<u8> {
        let header = PictureGroup::ALL.len() + 1;
        let starts = (0..PictureGroup::ALL.len()).map(|n| (header + n * Self::GROUP_SIZE) as u16);
        let pictures = PictureGroup::ALL.iter().flat_map(|&group| *self.group(group));
        [header as u16]
            .into_iter()
            .chain(starts)
            .chain(pictures)
            .flat_map(u16::to_le_bytes)
            .collect()
    }
}
