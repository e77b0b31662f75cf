//! The ground of a scene.

use dune_engine::Pictures;
use dune_engine::Terrain::*;

use crate::rules::prelude::*;

/// What a spice field is made of.
pub const SANDS: [Terrain; 6] = [Spice, Spice, ThickSpice, ThickSpice, Dune, Sand];

impl Scene {
    pub fn any_terrain(&self) -> Terrain {
        let terrain = self.dice.pick(Terrain::ALL);
        if terrain == Terrain::Structure { Slab } else { terrain }
    }

    /// Lays terrain, before anything stands on it. Walls keep off the first and last rows.
    pub fn patch(&mut self, ground: Terrain, at: Tile, width: u8, height: u8) {
        let rows = if ground == Wall { 1..63 } else { 0..64 };
        let at = Tile::new(at.x(), at.y().clamp(rows.start, rows.end - 1));
        let size = [width.min(64 - at.x()), height.min(rows.end - at.y())];
        let owner = self.dice.maybe(50, || self.house());
        let tile = self.world.add_tile(ground, at);
        (tile.size, tile.owner) = ((size != [1, 1]).then_some(size), owner);
        tile.fog = self.dice.maybe(12, || self.dice.percent(50));
        tile.sprite = self.dice.maybe(4, || self.dice.between(125, 210));
    }

    pub fn scatter(&mut self, grounds: &[Terrain], most: usize, reach: u16) {
        for _ in 0..self.dice.below(most + 1) {
            let ground =
                if grounds.is_empty() { self.any_terrain() } else { self.dice.pick(grounds) };
            let side = || if self.dice.percent(70) { 1 } else { self.dice.between(1, 3) as u8 };
            self.patch(ground, self.nearby(reach), side(), side());
        }
    }

    /// Mostly sand or rock, with patches of anything. Now and then the pictures are numbered otherwise.
    pub fn landscape(&mut self, patches: usize, reach: u16) {
        let d = &self.dice;
        self.world.ground = d.maybe(70, || d.pick(&[Sand, Sand, Dune, Spice, Slab]));
        if d.percent(8) {
            let any = || Vec::from_iter((0..d.between(1, 40)).map(|_| d.between(300, 511)));
            self.world.pictures.extend([
                (PictureGroup::RockCraters, vec![d.between(0, 140)]),
                (PictureGroup::SandCraters, vec![d.between(0, 30), d.between(0, 30)]),
                (d.pick(&PictureGroup::ALL[2..5]), vec![d.between(0, 140)]),
                (d.pick(&PictureGroup::ALL[10..]), any()),
                (PictureGroup::Landscape, vec![d.pick(&[127, 215, 400])]),
                (PictureGroup::Fog, vec![d.between(100, 111)]),
            ]);
        }
        self.scatter(&[], patches, reach);
        self.scatter(&[Spice, ThickSpice, Bloom], patches / 2, reach);
    }

    pub(super) fn terrain(&self, tile: Tile) -> Terrain {
        let covers = |patch: &&TileSetup| {
            let ([width, height], at) = (patch.size.unwrap_or([1, 1]), patch.at);
            tile.x().wrapping_sub(at.x()) < width && tile.y().wrapping_sub(at.y()) < height
        };
        let patch = self.world.tiles.iter().rfind(covers);
        let ground = patch.map_or(self.world.ground(), |patch| patch.ground);
        let pictures = Pictures::new(&self.world.pictures);
        let fog = patch.and_then(|patch| patch.fog).unwrap_or(self.world.fog);
        let own = pictures.sprites(ground, fog);
        pictures.terrain(patch.and_then(|patch| patch.sprite).unwrap_or(own.ground), own.overlay)
    }
}
