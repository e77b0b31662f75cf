//! The grid, and the explosions and animations that are playing on it.

use super::pictures::{Pictures, Sprites};
use super::references::{StructureId, UnitId};
use super::tracked::Tracked;
use crate::basics::{Blast, House, PictureGroup, Position, Terrain, Tile};
use crate::tables::Layout;
use crate::tables::animations::Steps;

bitflags::bitflags! {
    /// What is known of a tile, in the bits that a scenario's `C` rows use.
    #[derive(Clone, Copy, Debug, Default, PartialEq)]
    pub(crate) struct Marks: u8 {
        const UNVEILED = 1;
        const UNIT = 2;
        const STRUCTURE = 4;
        const ANIMATION = 8;
        const EXPLOSION = 16;
    }
}

/// The house that a tile belongs to. A scenario can also give it to two that don't exist, 6 and 7.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Owner(pub u8);

impl Owner {
    pub fn house(self) -> Option<House> {
        House::from_number(self.0)
    }
}

impl From<House> for Owner {
    fn from(house: House) -> Self {
        Self(house as u8)
    }
}

impl PartialEq<House> for Owner {
    fn eq(&self, house: &House) -> bool {
        self.0 == *house as u8
    }
}

/// One tile, packed into eight bytes because every case fills 4,096 of them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(8))]
pub(crate) struct Square {
    pub ground: u16,
    pub base: u16,
    pub overlay: u8,
    pub owner: Owner,
    /// 1 + the slot of what stands here. A structure leaves it behind when it goes.
    pub occupant: u8,
    pub marks: Marks,
}

impl Square {
    pub fn new(sprites: Sprites, fog: bool, owner: House) -> Self {
        let Sprites { ground, base, overlay } = sprites;
        let marks = if fog { Marks::empty() } else { Marks::UNVEILED };
        Self { ground, base, overlay, owner: owner.into(), occupant: 0, marks }
    }

    pub fn occupied(&self) -> bool {
        self.marks.intersects(Marks::UNIT | Marks::STRUCTURE)
    }

    pub fn unit(&self) -> Option<UnitId> {
        self.marks.contains(Marks::UNIT).then(|| UnitId(self.occupant - 1))
    }

    pub fn structure(&self) -> Option<StructureId> {
        self.marks.contains(Marks::STRUCTURE).then(|| StructureId(self.occupant - 1))
    }

    /// The ground has nine bits.
    pub fn set_ground(&mut self, picture: u16) {
        self.ground = picture % Pictures::COUNT;
    }

    pub fn restore_ground(&mut self) {
        self.set_ground(self.base);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Explosion {
    pub blast: Option<Blast>,
    pub position: Position,
    /// The next of its steps, and the tick of the second clock at which that is due.
    pub step: u8,
    pub due: u32,
    pub picture: u16,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Animation {
    pub steps: Steps,
    pub position: Position,
    pub layout: &'static Layout,
    pub owner: House,
    pub group: PictureGroup,
    /// As for an explosion.
    pub step: u8,
    pub due: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Map {
    pub squares: Tracked<Tile, Square, { Tile::COUNT }>,
    pub explosions: Tracked<usize, Explosion, { Map::EXPLOSIONS }>,
    /// The slots used so far.
    pub animations: Vec<Option<Animation>>,
    pub pictures: Pictures,
}

impl Map {
    pub const EXPLOSIONS: usize = 32;
    pub const ANIMATIONS: usize = 112;

    pub fn new(fill: Square, pictures: Pictures) -> Self {
        Self {
            squares: Tracked::new(fill),
            explosions: Tracked::new(Explosion::default()),
            animations: Vec::with_capacity(8),
            pictures,
        }
    }

    pub fn terrain(&self, tile: Tile) -> Terrain {
        let square = &self[tile];
        match self.pictures.terrain(square.ground, square.overlay) {
            built @ (Terrain::Slab | Terrain::Wall | Terrain::Bloom | Terrain::DestroyedWall) => {
                built
            }
            _ if square.marks.contains(Marks::STRUCTURE) => Terrain::Structure,
            natural => natural,
        }
    }

    pub fn shows_fog(&self, tile: Tile) -> bool {
        self.pictures.is_fog(self[tile].overlay)
    }

    /// Seen, and not even partly covered by a neighbour's fog.
    #[inline]
    pub fn in_full_view(&self, tile: Tile) -> bool {
        self[tile].marks.contains(Marks::UNVEILED) && !self.shows_fog(tile)
    }

    pub fn clear_overlay_if_in_view(&mut self, tile: Tile) {
        if self.in_full_view(tile) {
            self[tile].overlay = 0;
        }
    }
}

impl std::ops::Index<Tile> for Map {
    type Output = Square;

    fn index(&self, tile: Tile) -> &Square {
        &self.squares[tile]
    }
}

impl std::ops::IndexMut<Tile> for Map {
    #[inline(always)]
    fn index_mut(&mut self, tile: Tile) -> &mut Square {
        &mut self.squares[tile]
    }
}
