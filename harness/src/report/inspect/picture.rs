//! Draws a loaded scenario's map.

use anyhow::Result;
use dune_core::cases::{Roster, State, field};
use dune_core::support::lettering::dots;
use dune_engine::{House, MapSize, Terrain, Tile};

use crate::report::colours::{Colour, of_ground, of_house};

/// Pixels across and down.
type Point = [usize; 2];

/// Pixels along a tile's side.
const TILE: usize = 12;
const SIDE: usize = 64 * TILE;
const OUTLINE: Colour = [20, 20, 24];
const GREY: Colour = [170, 170, 170];
const WHITE: Colour = [255, 255, 255];
/// The rows of tiles under the map that the legend takes.
const LEGEND_ROWS: usize = 10;
const HEIGHT: usize = SIDE + LEGEND_ROWS * TILE;
/// Pixels along a dot of the lettering.
const DOT: usize = 2;
/// The tiles from one numbered line of the grid to the next.
const GRID: usize = 4;

struct Canvas(Vec<Colour>);

impl Canvas {
    /// Paints a rectangle of pixels, given each one's place in it and its colour. What is off the picture is cut.
    fn paint(
        &mut self,
        [left, top]: Point,
        [width, height]: Point,
        colour: impl Fn(Point, Colour) -> Colour,
    ) {
        for y in 0..height.min(HEIGHT.saturating_sub(top)) {
            for x in 0..width.min(SIDE.saturating_sub(left)) {
                let pixel = &mut self.0[(top + y) * SIDE + left + x];
                *pixel = colour([x, y], *pixel);
            }
        }
    }

    fn disc(&mut self, at: Point, fill: Colour, rim: Colour) {
        self.paint(at, [TILE; 2], |place, under| {
            match place.map(|along| (2 * along + 1).abs_diff(TILE).pow(2)).iter().sum() {
                0..70usize => fill,
                70..130 => rim,
                _ => under,
            }
        });
    }

    fn frame(&mut self, at: Point, size: Point, fill: Colour, rim: Colour) {
        let is_inside =
            |place: Point| (0..2).all(|axis| (1..size[axis] - 1).contains(&place[axis]));
        self.paint(at, size, |place, _| if is_inside(place) { fill } else { rim });
    }

    /// Writes on a dark label, a tile high, and returns where that ends.
    fn write(&mut self, [left, top]: Point, text: &str) -> usize {
        let (dots, width) = dots(text);
        self.paint([left, top], [width * DOT, TILE], |_, _| OUTLINE);
        for [x, y] in dots {
            self.paint([left + 1 + x * DOT, top + 1 + y * DOT], [DOT; 2], |_, _| WHITE);
        }
        left + width * DOT
    }

    /// The numbers stand on the first row and column, which are never in play.
    fn coordinates(&mut self) {
        let dim = |_, under: Colour| under.map(|part| part - part / 6);
        for along in (0..SIDE).step_by(GRID * TILE) {
            self.paint([along, 0], [1, SIDE], dim);
            self.paint([0, along], [SIDE, 1], dim);
        }
        for tile in (0..64).step_by(GRID) {
            self.write([tile * TILE, 0], &tile.to_string());
            self.write([0, tile * TILE], &tile.to_string());
        }
    }

    fn legend(&mut self, is_whole: bool) {
        use Terrain::{Dune, Mountain, Rock, Sand, Slab, Spice, ThickSpice, Wall};
        let grounds = [Sand, Dune, Rock, Mountain, Spice, ThickSpice, Slab, Wall];
        let rows = [
            Vec::from_iter(House::ALL.iter().map(|&house| (house.name(), of_house(house), None))),
            Vec::from_iter(grounds.map(|ground| (ground.name(), of_ground(ground), None))),
            vec![
                ("structure", GREY, None),
                ("unit", GREY, Some(WHITE)),
                ("bloom", WHITE, Some(of_ground(ThickSpice))),
                ("out of play", out_of_play(of_ground(Sand)), None),
            ],
        ];
        self.paint([0, SIDE], [SIDE, HEIGHT - SIDE], |_, _| OUTLINE);
        let top = |row: usize| SIDE + 10 + row * 22;
        for (row, keys) in rows.into_iter().enumerate() {
            let mut left = 8;
            for (name, fill, disc_rim) in keys {
                match disc_rim {
                    Some(rim) => self.disc([left, top(row)], fill, rim),
                    None => self.frame([left, top(row)], [TILE; 2], fill, WHITE),
                }
                left = self.write([left + TILE + 4, top(row)], name) + TILE;
            }
        }
        self.write([8, top(3)], "x runs across and y down. In the file a tile is 64 * y + x.");
        if !is_whole {
            self.write([8, top(4)], "The file has errors: this is only what loads despite them.");
        }
    }
}

fn corner(tile: Tile) -> Point {
    [tile.x(), tile.y()].map(|along| usize::from(along) * TILE)
}

fn out_of_play(colour: Colour) -> Colour {
    colour.map(|part| part / 2)
}

/// The whole grid, with coordinates and a legend. Structures are boxes and units are discs.
pub fn png(state: &State, is_whole: bool) -> Result<Vec<u8>> {
    let mut canvas = Canvas(vec![OUTLINE; SIDE * HEIGHT]);
    let size = MapSize::from_number(state.get(field!(Game, map_size), 0));

    for tile in Tile::all() {
        let in_play = size.unwrap_or(MapSize::Large).contains(tile);
        let ground = state.ground(tile);
        let colour = if in_play { of_ground(ground) } else { out_of_play(of_ground(ground)) };
        canvas.paint(corner(tile), [TILE; 2], |_, _| colour);
        if ground == Terrain::Bloom {
            canvas.disc(corner(tile), WHITE, of_ground(Terrain::ThickSpice));
        }
    }
    canvas.coordinates();
    let roster = Roster::of(state);
    for structure in &roster.structures {
        let size = <[u8; 2]>::from(structure.kind.size()).map(|tiles| usize::from(tiles) * TILE);
        canvas.frame(corner(structure.at), size, of_house(structure.owner), OUTLINE);
    }
    for unit in &roster.units {
        canvas.disc(corner(unit.at), of_house(unit.owner), OUTLINE);
    }
    canvas.legend(is_whole);

    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, SIDE as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.0.as_flattened())?;
    writer.finish()?;
    Ok(bytes)
}
