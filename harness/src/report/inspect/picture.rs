//! Draws a loaded scenario's map, in colours of our own.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::Result;
use dune_engine::{House, MapSize, Terrain, Tile};

use crate::model::{Roster, State, field};

pub type Colour = [u8; 3];

/// Pixels along a tile's side.
const TILE: usize = 12;
const SIDE: usize = 64 * TILE;
const OUTLINE: Colour = [20, 20, 24];

pub fn of_ground(ground: Terrain) -> Colour {
    match ground {
        Terrain::Sand => [233, 211, 160],
        Terrain::PartialDune => [226, 200, 146],
        Terrain::Dune => [216, 187, 130],
        Terrain::PartialRock => [196, 178, 144],
        Terrain::MostlyRock => [158, 146, 126],
        Terrain::Rock | Terrain::Structure | Terrain::DestroyedWall => [146, 136, 120],
        Terrain::PartialMountain => [110, 98, 86],
        Terrain::Mountain => [84, 74, 66],
        Terrain::Spice | Terrain::Bloom => [232, 160, 84],
        Terrain::ThickSpice => [204, 114, 46],
        Terrain::Slab => [186, 192, 196],
        Terrain::Wall => [58, 66, 76],
    }
}

pub fn of_house(house: House) -> Colour {
    match house {
        House::Harkonnen => [208, 36, 44],
        House::Atreides => [40, 100, 224],
        House::Ordos => [28, 156, 72],
        House::Fremen => [24, 196, 204],
        House::Sardaukar => [150, 64, 208],
        House::Mercenary => [250, 226, 36],
    }
}

struct Canvas(Vec<Colour>);

impl Canvas {
    /// Paints a rectangle of tiles, given each pixel's place in it. What is off the grid is cut.
    fn paint(&mut self, at: Tile, size: (u8, u8), colour: impl Fn(usize, usize) -> Option<Colour>) {
        let [left, top, width, height] =
            [at.x(), at.y(), size.0, size.1].map(|n| usize::from(n) * TILE);
        for y in 0..height.min(SIDE - top) {
            for x in 0..width.min(SIDE - left) {
                let pixel = &mut self.0[(top + y) * SIDE + left + x];
                *pixel = colour(x, y).unwrap_or(*pixel);
            }
        }
    }

    fn disc(&mut self, at: Tile, fill: Colour, rim: Colour) {
        self.paint(at, (1, 1), |x, y| {
            let squared = |along: usize| (2 * along + 1).abs_diff(TILE).pow(2);
            match squared(x) + squared(y) {
                0..70 => Some(fill),
                70..130 => Some(rim),
                _ => None,
            }
        });
    }
}

/// The whole grid, with what is out of play darkened. Structures are boxes and units are discs.
pub fn png(state: &State) -> Result<Vec<u8>> {
    let mut canvas = Canvas(vec![OUTLINE; SIDE * SIDE]);
    let size = MapSize::from_number(state.get(field!(Game, map_size), 0));
    let span = size.unwrap_or(MapSize::Large).span();
    for tile in Tile::all() {
        let in_play = span.contains(&tile.x()) && span.contains(&tile.y());
        let ground = state.ground(tile);
        let colour = of_ground(ground).map(|part| if in_play { part } else { part / 2 });
        canvas.paint(tile, (1, 1), |_, _| Some(colour));
        if ground == Terrain::Bloom {
            canvas.disc(tile, [255, 255, 255], of_ground(Terrain::ThickSpice));
        }
    }
    let roster = Roster::of(state);
    for structure in &roster.structures {
        let size @ (width, height) = structure.kind.size();
        let inside = |along: usize, tiles: u8| (1..usize::from(tiles) * TILE - 1).contains(&along);
        canvas.paint(structure.at, size, |x, y| {
            Some(if inside(x, width) && inside(y, height) {
                of_house(structure.owner)
            } else {
                OUTLINE
            })
        });
    }
    roster.units.iter().for_each(|unit| canvas.disc(unit.at, of_house(unit.owner), OUTLINE));

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.0.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}

/// Whether a path holds nothing, or only an earlier picture.
pub fn may_replace(path: &Path) -> bool {
    const SIGNATURE: &[u8] = b"\x89PNG";
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(4).read_to_end(&mut start));
    match read {
        Ok(_) => start.is_empty() || start == SIGNATURE,
        Err(error) => error.kind() == ErrorKind::NotFound,
    }
}
