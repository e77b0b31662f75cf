//! Where something that enters the map turns up.
//!
//! It takes a random free tile of the place that is asked for: an edge, anywhere, within the view,
//! or near a base. A base is a house's first structure, or else its first unit. For the enemy's
//! base any other house counts, even an ally. The game draws until it finds a free tile, and never
//! gives up.

use crate::basics::{Arrival, House, MapSize, Refusal, Tile};
use crate::state::World;

/// The game never gives up. A search that fails this often is taken to be endless.
const MOST_TRIES: usize = 10_000;
/// How far from a base, in sixteenths of a tile.
const NEAR_BASE: u16 = 120;

impl World {
    pub(crate) fn edge_arrival_tile(&mut self) -> Tile {
        let edge = Arrival::ALL[usize::from(self.bytes.byte() % 4)];
        self.arrival_tile(edge, None)
    }

    /// Away from the edges, only the player's arrivals are kept within the area in play.
    pub(crate) fn arrival_tile(&mut self, place: Arrival, mut house: Option<House>) -> Tile {
        if place == Arrival::EnemyBase {
            // Any other house counts as the enemy, and the search goes on as if for that house.
            let mut owners = self.standing_structures().map(|(_, it)| Some(it.owner));
            house = owners.find(|&owner| owner != house).unwrap_or(house);
        }
        let stays_in_play = place >= Arrival::Air && house == Some(self.player);
        for _ in 0..MOST_TRIES {
            let tile = self.try_arrival(place, house);
            let allowed = tile != Tile::default() && (!stays_in_play || self.in_play(tile));
            if allowed && !self.map[tile].occupied() {
                return tile;
            }
        }
        self.refuse(Refusal::EndlessSearch);
        Tile::default()
    }

    fn try_arrival(&mut self, place: Arrival, house: Option<House>) -> Tile {
        let span = self.map_size.span();
        // An edge is a line just inside the large map, or two tiles outside the smaller ones.
        let (near, far) = match self.map_size {
            MapSize::Large => (span.start + 1, span.end - 1),
            _ => (span.start - 2, span.end + 2),
        };
        let mut along = || self.ranges.between(span.start.into(), u16::from(span.end) - 2) as u8;
        match place {
            Arrival::North => Tile::new(along(), near),
            Arrival::East => Tile::new(far, along()),
            Arrival::South => Tile::new(along(), far),
            Arrival::West => Tile::new(near, along()),
            Arrival::Air => self.anywhere(),
            Arrival::Visible => {
                let corner = Tile::from_index(self.file_state().settings.minimap);
                self.tile_within(corner, 14, 9)
            }
            Arrival::EnemyBase | Arrival::HomeBase => {
                let base = house.and_then(|house| {
                    let structure = self.pooled_structures().find(|(_, it)| it.owner == house);
                    let unit = || self.units_obeying(house).next().map(|(_, it)| it.position);
                    structure.map(|(_, it)| it.position).or_else(unit)
                });
                match base {
                    Some(base) => self.bytes.scatter(base, NEAR_BASE).tile(),
                    None => self.anywhere(),
                }
            }
        }
    }

    /// The draw includes the row and the column just past the area in play.
    fn anywhere(&mut self) -> Tile {
        let span = self.map_size.span();
        self.tile_within(Tile::new(span.start, span.start), span.len() as u16, span.len() as u16)
    }

    /// The row is drawn first. A column past the grid spills into the row's lowest bit.
    fn tile_within(&mut self, corner: Tile, across: u16, down: u16) -> Tile {
        let y = u16::from(corner.y()) + self.ranges.between(0, down);
        let x = u16::from(corner.x()) + self.ranges.between(0, across);
        Tile::from_index((y * 64) | x)
    }
}
