//! `ICON.MAP`: little-endian words. Word N says where group N starts, and the groups follow.

use std::collections::BTreeMap;

use super::{FileError, require, words};
use crate::basics::{PictureGroup, StructureKind};
use crate::state::{Pictures, landscape};
use crate::tables::animations::{AnimationStep, STRUCTURES};

impl PictureGroup {
    /// The rules use no picture of the group beyond this many.
    fn pictures_used(self) -> usize {
        /// The edges of fog, and full fog. Craters, wrecks and the other small groups have fewer.
        const FOG_PICTURES: usize = 17;
        if self == Self::Landscape {
            return usize::from(landscape::THICK_SPICE) + 16;
        }
        let kinds = StructureKind::ALL.iter().filter(|kind| kind.picture_group() == self);
        let used = kinds.map(|&kind| frame_count(kind) * kind.info().layout.footprint().len());
        used.fold(FOG_PICTURES, usize::max)
    }
}

/// Every structure has a building site, a ruin and a finished frame. Its animations may show more.
fn frame_count(kind: StructureKind) -> usize {
    let animations = kind.info().animations.into_iter().flatten();
    let steps = animations.flat_map(|number| STRUCTURES[usize::from(number)]);
    steps.fold(3, |count, step| match *step {
        AnimationStep::Ground(frame) => count.max(usize::from(frame) + 1),
        _ => count,
    })
}

impl Pictures {
    /// The lists of an `ICON.MAP`, for [`Setup::pictures`](crate::Setup::pictures).
    ///
    /// The game knows no group's length, and so each list runs on into the groups after it.
    /// It stops at a number that is no picture, which is an error only where the game would use it.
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
                start < words.len(),
                "its group `{group}` starts at word {start}, outside its pictures"
            );
            let mut pictures =
                Vec::from_iter(words[start..].iter().copied().take(Self::GROUP_SIZE));
            if let Some(place) = pictures.iter().position(|&picture| picture >= Self::COUNT) {
                require!(
                    place >= group.pictures_used(),
                    "its group `{group}` has picture {}, and a tile holds none above 511",
                    pictures[place]
                );
                pictures.truncate(place);
            }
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
