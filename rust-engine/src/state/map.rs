//! The grid. The game stores no terrain types: it reads them back from each tile's picture.

use super::objects::{StructureId, UnitId};
use super::tracked::Tracked;
use crate::basics::{Blast, House, Position, Terrain, Tile};
use crate::tables::Layout;

/// Picture numbers. The real ones are in the game's data files; these stand in for them.
pub(crate) mod sprite {
    /// The overlay of a destroyed wall. The 74 after it are standing walls.
    pub const RUBBLE: u16 = 33;
    /// Add a bit for each side that is still dark.
    pub const FOG_EDGE: u8 = 108;
    pub const FOG: u8 = 124;
    pub const SLAB: u16 = 126;
    /// Plain sand, then 16 edge shapes each of rock, dune, mountain, spice and thick spice.
    pub const SAND: u16 = 127;
    pub const ROCK: u16 = SAND + 1;
    pub const DUNE: u16 = SAND + 17;
    pub const MOUNTAIN: u16 = SAND + 33;
    pub const SPICE: u16 = SAND + 49;
    pub const THICK_SPICE: u16 = SAND + 65;
    pub const BLOOM: u16 = 208;
    /// Set in a tile's base once it differs from the generated map.
    pub const ALTERED: u16 = 0x8000;

    pub const fn of_structure(picture: u16) -> u16 {
        210 + 16 * (picture - 11)
    }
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
    /// The pictures for a terrain, with or without fog. A structure's are those of rock.
    pub const fn of(terrain: Terrain, fog: bool) -> Self {
        let solid_rock = sprite::ROCK + 15;
        let ground = match terrain {
            Terrain::Sand => sprite::SAND,
            Terrain::PartialRock => sprite::ROCK,
            Terrain::MostlyRock => sprite::ROCK + 3,
            Terrain::Rock | Terrain::Structure | Terrain::DestroyedWall => solid_rock,
            Terrain::PartialDune => sprite::DUNE,
            Terrain::Dune => sprite::DUNE + 15,
            Terrain::PartialMountain => sprite::MOUNTAIN,
            Terrain::Mountain => sprite::MOUNTAIN + 15,
            Terrain::Spice => sprite::SPICE,
            Terrain::ThickSpice => sprite::THICK_SPICE,
            Terrain::Slab => sprite::SLAB,
            Terrain::Wall => sprite::RUBBLE + 1,
            Terrain::Bloom => sprite::BLOOM,
        };
        let base = match terrain {
            Terrain::Slab | Terrain::Wall => solid_rock + sprite::ALTERED,
            Terrain::Bloom => sprite::SAND + sprite::ALTERED,
            _ => ground,
        };
        let overlay = match terrain {
            _ if fog => sprite::FOG,
            Terrain::DestroyedWall => sprite::RUBBLE as u8,
            _ => 0,
        };
        Self { ground, base, overlay }
    }

    /// The terrain that a ground picture and an overlay stand for, where no structure is.
    pub fn terrain(ground: u16, overlay: u8) -> Terrain {
        Square { ground, overlay, ..Square::default() }.terrain()
    }
}

/// The terrain that each ground picture shows.
const TERRAIN_OF: [Terrain; 512] = {
    let mut table = [Terrain::Rock; 512];
    let mut ground = 0;
    while ground < 512 {
        table[ground as usize] = match ground {
            34..=107 => Terrain::Wall,
            sprite::SLAB => Terrain::Slab,
            sprite::SAND => Terrain::Sand,
            128..=130 | 132 => Terrain::PartialRock,
            131 | 133..=142 => Terrain::MostlyRock,
            144..=158 => Terrain::PartialDune,
            159 => Terrain::Dune,
            160..=174 => Terrain::PartialMountain,
            175 => Terrain::Mountain,
            176..=191 => Terrain::Spice,
            192..=207 => Terrain::ThickSpice,
            208..=209 => Terrain::Bloom,
            _ => Terrain::Rock,
        };
        ground += 1;
    }
    table
};

bitflags::bitflags! {
    /// What is known of a tile, in the bits that a scenario's `C` rows use.
    #[derive(Clone, Copy, Debug, Default)]
    pub(crate) struct Marks: u8 {
        const UNVEILED = 1;
        const UNIT = 2;
        const STRUCTURE = 4;
        const ANIMATION = 8;
        const EXPLOSION = 16;
    }
}

/// The house that a tile belongs to. A scenario can also give it to two that don't exist, 6 and 7.
#[derive(Clone, Copy, Debug, Default)]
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
#[derive(Clone, Copy, Debug, Default)]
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

    pub fn terrain(&self) -> Terrain {
        match TERRAIN_OF[usize::from(self.ground % 512)] {
            built @ (Terrain::Slab | Terrain::Wall | Terrain::Bloom) => built,
            _ if u16::from(self.overlay) == sprite::RUBBLE => Terrain::DestroyedWall,
            _ if self.marks.contains(Marks::STRUCTURE) => Terrain::Structure,
            natural => natural,
        }
    }

    pub fn shows_fog(&self) -> bool {
        (sprite::FOG_EDGE + 1..=sprite::FOG).contains(&self.overlay)
    }

    /// Seen, and not even partly covered by a neighbour's fog.
    pub fn in_full_view(&self) -> bool {
        self.marks.contains(Marks::UNVEILED) && !self.shows_fog()
    }

    pub fn restore_ground(&mut self) {
        self.ground = self.base % 512;
    }

    pub fn clear_overlay_if_in_view(&mut self) {
        if self.in_full_view() {
            self.overlay = 0;
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Explosion {
    pub blast: Option<Blast>,
    pub position: Position,
}

#[derive(Clone, Debug)]
pub(crate) struct Map {
    pub squares: Tracked<Tile, Square>,
    pub explosions: Tracked<usize, Explosion>,
    /// The slots used so far.
    animations: Vec<Option<(Tile, &'static Layout)>>,
}

impl Map {
    const EXPLOSIONS: usize = 32;
    const ANIMATIONS: usize = 112;

    pub fn new(fill: Square) -> Self {
        Self {
            squares: Tracked::new(fill, Tile::COUNT),
            explosions: Tracked::new(Explosion::default(), Self::EXPLOSIONS),
            animations: Vec::with_capacity(8),
        }
    }

    /// Replaces the explosion shown on a tile. When every slot is taken, none is shown.
    pub fn show_explosion(&mut self, blast: Blast, position: Position) {
        let tile = position.tile();
        if self[tile].marks.contains(Marks::EXPLOSION) {
            for slot in 0..Self::EXPLOSIONS {
                let shown = self.explosions[slot];
                if shown.blast.is_some() && shown.position.tile() == tile {
                    self.explosions[slot].blast = None;
                    self[tile].marks.remove(Marks::EXPLOSION);
                }
            }
        }
        if let Some(slot) = (0..Self::EXPLOSIONS).find(|&n| self.explosions[n].blast.is_none()) {
            self.explosions[slot] = Explosion { blast: Some(blast), position };
            self[tile].marks.insert(Marks::EXPLOSION);
        }
    }

    /// Replaces the animation that starts on a tile. One with no frames still marks the tile.
    pub fn animate(&mut self, at: Tile, layout: &'static Layout, owner: House, has_frames: bool) {
        self.stop_animation(at);
        if self.animations.len() < Self::ANIMATIONS && self.animations.iter().all(Option::is_some) {
            self.animations.push(None);
        }
        if let Some(slot) = self.animations.iter_mut().find(|slot| slot.is_none()) {
            *slot = has_frames.then_some((at, layout));
            self[at].owner = owner.into();
            self[at].marks.insert(Marks::ANIMATION);
        }
    }

    /// Stopping an animation uncovers the ground, even under a structure that still stands.
    pub fn stop_animation(&mut self, at: Tile) {
        if !self[at].marks.contains(Marks::ANIMATION) {
            return;
        }
        let mut slots = self.animations.iter_mut();
        let Some((_, layout)) = slots.find_map(|slot| slot.take_if(|(tile, _)| *tile == at)) else {
            return;
        };
        let footprint = layout.footprint();
        self[at].marks.remove(Marks::ANIMATION);
        for &step in footprint {
            let square = &mut self[at.wrapping_step(step)];
            if footprint.len() > 1 {
                square.restore_ground();
            }
            square.clear_overlay_if_in_view();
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
    fn index_mut(&mut self, tile: Tile) -> &mut Square {
        &mut self.squares[tile]
    }
}
