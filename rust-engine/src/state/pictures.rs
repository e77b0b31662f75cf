//! Picture numbers. The game stores no terrain types: it reads them back from each tile's picture.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use crate::basics::{PictureGroup, StructureKind, Terrain};

/// The landscape group is plain sand, then 16 edge shapes each of the rest.
pub(crate) mod landscape {
    pub const SAND: u16 = 0;
    pub const ROCK: u16 = 1;
    pub const SOLID_ROCK: u16 = ROCK + 15;
    pub const DUNE: u16 = 17;
    pub const MOUNTAIN: u16 = 33;
    pub const SPICE: u16 = 49;
    pub const THICK_SPICE: u16 = 65;
}

/// Set in a tile's base once it differs from the generated map.
pub(crate) const ALTERED: u16 = 0x8000;
const WALL_SHAPES: u16 = 74;

/// The numbers that the game singles out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Landmarks {
    /// The overlay of a destroyed wall. The 74 after it are standing walls.
    pub rubble: u16,
    /// Full fog. The 15 before it are its edges.
    pub fog: u16,
    pub slab: u16,
    /// The one after it is a special bloom.
    pub bloom: u16,
}

/// Where each group starts unless a world says otherwise. The real numbers are in the game's data.
const fn made_up(group: PictureGroup) -> u16 {
    const BEFORE_STRUCTURES: [u16; 10] = [1, 12, 23, 40, 50, 33, 108, 124, 127, 208];
    match (group as usize).checked_sub(BEFORE_STRUCTURES.len()) {
        Some(structure) => 210 + 16 * structure as u16,
        None => BEFORE_STRUCTURES[group as usize],
    }
}

/// The number of each picture of each group. It is cheap to clone.
#[derive(Clone, Debug, PartialEq)]
pub struct Pictures(Arc<Table>);

#[derive(Debug, PartialEq)]
struct Table {
    groups: [[u16; Pictures::GROUP_SIZE]; PictureGroup::ALL.len()],
    landmarks: Landmarks,
    terrain: [Terrain; Pictures::COUNT as usize],
}

impl Default for Pictures {
    fn default() -> Self {
        static MADE_UP: LazyLock<Pictures> = LazyLock::new(|| Pictures::build(&BTreeMap::new()));
        MADE_UP.clone()
    }
}

impl Pictures {
    /// The game reads no more of any group.
    pub const GROUP_SIZE: usize = 90;
    /// Pictures are numbered below this.
    pub const COUNT: u16 = 512;

    /// A group's list is continued by counting up. A group with none keeps our made-up numbers.
    pub fn new(lists: &BTreeMap<PictureGroup, Vec<u16>>) -> Self {
        if lists.is_empty() { Self::default() } else { Self::build(lists) }
    }

    /// Made-up numbers in which no two things that a screen shows share a picture, as they do by default.
    pub(crate) fn distinct() -> Self {
        const SITE: u16 = 210;
        static DISTINCT: LazyLock<Pictures> = LazyLock::new(|| {
            let cycle = |first: u16, count| {
                Vec::from_iter((first..first + count).cycle().take(Pictures::GROUP_SIZE))
            };
            let marks = [
                (PictureGroup::Wrecks, 23, 5),
                (PictureGroup::Bodies, 23, 5),
                (PictureGroup::Tracks, 28, 4),
            ];
            let mut lists =
                BTreeMap::from(marks.map(|(group, first, count)| (group, cycle(first, count))));
            let mut next = SITE + 2;
            for &kind in StructureKind::ALL.iter().filter(|it| !it.becomes_ground()) {
                // The site and the ruin come first. Then two frames take turns, or a turret has eight facings.
                let tiles = kind.info().layout.footprint().len();
                let own = if kind.is_turret() { 8 } else { 2 * tiles as u16 };
                let list = [vec![SITE; tiles], vec![SITE + 1; tiles], cycle(next, own)].concat();
                lists.insert(kind.picture_group(), list);
                next += own;
            }
            Pictures::build(&lists)
        });
        DISTINCT.clone()
    }

    fn build(lists: &BTreeMap<PictureGroup, Vec<u16>>) -> Self {
        let groups: [[u16; Self::GROUP_SIZE]; _] = std::array::from_fn(|group| {
            let group = PictureGroup::ALL[group];
            let mut next = made_up(group);
            std::array::from_fn(|n| {
                let number =
                    lists.get(&group).and_then(|list| list.get(n)).unwrap_or(&next) % Self::COUNT;
                next = number + 1;
                number
            })
        });
        let of = |group: PictureGroup, n: usize| groups[group as usize][n];
        let landmarks = Landmarks {
            rubble: of(PictureGroup::Walls, 0),
            fog: of(PictureGroup::Fog, 16),
            slab: of(PictureGroup::Slab, 2),
            bloom: of(PictureGroup::Bloom, 0),
        };
        let sand = of(PictureGroup::Landscape, 0);
        let terrain = std::array::from_fn(|ground| terrain_shown(ground as u16, landmarks, sand));
        Self(Arc::new(Table { groups, landmarks, terrain }))
    }

    /// A group's numbers.
    pub fn group(&self, group: PictureGroup) -> &[u16; Self::GROUP_SIZE] {
        &self.0.groups[group as usize]
    }

    pub(crate) fn landscape(&self, shape: u16) -> u16 {
        self.group(PictureGroup::Landscape)[usize::from(shape)]
    }

    pub(crate) fn landmarks(&self) -> Landmarks {
        self.0.landmarks
    }

    /// The pictures for a terrain, with or without fog.
    pub fn sprites(&self, terrain: Terrain, fog: bool) -> Sprites {
        Sprites::over(self.landscape(shape_below(terrain)), terrain, fog, self.0.landmarks)
    }

    /// The terrain that a ground picture and an overlay stand for, where no structure is.
    #[inline]
    pub fn terrain(&self, ground: u16, overlay: u8) -> Terrain {
        match self.0.terrain[usize::from(ground % Self::COUNT)] {
            built @ (Terrain::Slab | Terrain::Wall | Terrain::Bloom) => built,
            _ if u16::from(overlay) == self.0.landmarks.rubble => Terrain::DestroyedWall,
            natural => natural,
        }
    }

    #[inline]
    pub(crate) fn is_fog(&self, overlay: u8) -> bool {
        self.0.landmarks.fog.wrapping_sub(overlay.into()) < 16
    }
}

/// The game takes the landscape's numbers to run on from plain sand, whatever the group lists.
fn terrain_shown(ground: u16, landmarks: Landmarks, sand: u16) -> Terrain {
    match ground.wrapping_sub(sand) {
        _ if ground == landmarks.slab => Terrain::Slab,
        _ if ground.wrapping_sub(landmarks.bloom) < 2 => Terrain::Bloom,
        _ if ground.wrapping_sub(landmarks.rubble + 1) < WALL_SHAPES => Terrain::Wall,
        0 => Terrain::Sand,
        1..=3 | 5 => Terrain::PartialRock,
        4 | 6..=15 => Terrain::MostlyRock,
        17..=31 => Terrain::PartialDune,
        32 => Terrain::Dune,
        33..=47 => Terrain::PartialMountain,
        48 => Terrain::Mountain,
        49..=64 => Terrain::Spice,
        65..=80 => Terrain::ThickSpice,
        _ => Terrain::Rock,
    }
}

/// The landscape of a terrain, or under it.
const fn shape_below(terrain: Terrain) -> u16 {
    match terrain {
        Terrain::Sand | Terrain::Bloom => landscape::SAND,
        Terrain::PartialRock => landscape::ROCK,
        Terrain::MostlyRock => landscape::ROCK + 3,
        Terrain::Rock
        | Terrain::Structure
        | Terrain::DestroyedWall
        | Terrain::Slab
        | Terrain::Wall => landscape::SOLID_ROCK,
        Terrain::PartialDune => landscape::DUNE,
        Terrain::Dune => landscape::DUNE + 15,
        Terrain::PartialMountain => landscape::MOUNTAIN,
        Terrain::Mountain => landscape::MOUNTAIN + 15,
        Terrain::Spice => landscape::SPICE,
        Terrain::ThickSpice => landscape::THICK_SPICE,
    }
}

/// An overlay has seven bits.
pub(crate) const fn as_overlay(picture: u16) -> u8 {
    (picture % 128) as u8
}

/// The pictures that make a tile count as some terrain.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprites {
    /// What is drawn.
    pub ground: u16,
    /// What comes back when a wall or structure goes.
    pub base: u16,
    /// Fog or rubble on top.
    pub overlay: u8,
}

impl Sprites {
    const fn over(landscape: u16, terrain: Terrain, fog: bool, landmarks: Landmarks) -> Self {
        let (ground, base) = match terrain {
            Terrain::Slab => (landmarks.slab, landscape + ALTERED),
            Terrain::Wall => ((landmarks.rubble + 1) % Pictures::COUNT, landscape + ALTERED),
            Terrain::Bloom => (landmarks.bloom, landscape + ALTERED),
            _ => (landscape, landscape),
        };
        let overlay = match terrain {
            _ if fog => landmarks.fog,
            Terrain::DestroyedWall => landmarks.rubble,
            _ => 0,
        };
        Self { ground, base, overlay: as_overlay(overlay) }
    }
}
