//! Stills of a mission at even intervals, small enough for one page however long it ran.

use std::collections::BTreeMap;

use dune_core::sides::{Moment, Observer};
use dune_engine::{House, Tile, World};
use serde::Serialize;

const MOST_STILLS: usize = 1600;
const SHORTEST_INTERVAL: u32 = 10;
/// Positions are kept in these parts of a tile.
const SIXTEENTH: u16 = 16;

/// `player.js` names the numbers of each list.
#[derive(Serialize)]
pub struct Still {
    tick: u32,
    credits: Vec<u16>,
    units: Vec<[u16; 9]>,
    /// None if they are as in the still before.
    structures: Option<Vec<[u16; 8]>>,
    /// Each tile that has changed, as its index, its terrain and whether it is under fog.
    tiles: Vec<[u16; 3]>,
}

pub struct Camera {
    /// In ticks. It doubles whenever there are too many stills.
    interval: u32,
    /// A tick that gets a still whatever the interval.
    marked: Option<u32>,
    stills: Vec<Still>,
    structures: Vec<[u16; 8]>,
    tiles: Vec<[u16; 3]>,
}

impl Camera {
    pub fn new(marked: Option<u32>) -> Self {
        let (stills, structures, tiles) = Default::default();
        Self { interval: SHORTEST_INTERVAL, marked, stills, structures, tiles }
    }

    /// The last tick gets a still too.
    pub fn finish(mut self, world: &World) -> Vec<Still> {
        if self.is_new(world.clock()) {
            self.shoot(world);
        }
        self.stills
    }

    fn is_new(&self, tick: u32) -> bool {
        self.stills.last().is_none_or(|last| last.tick < tick)
    }

    fn is_due(&self, tick: u32) -> bool {
        tick.is_multiple_of(self.interval) || self.marked == Some(tick)
    }

    /// What a dropped still had changed goes to the next. The latest is kept, as it has no next.
    fn thin_out(&mut self) {
        self.interval *= 2;
        let (all, mut structures, mut tiles) =
            (std::mem::take(&mut self.stills), None, BTreeMap::new());
        let latest = all.last().map(|still| still.tick);
        for mut still in all {
            structures = still.structures.take().or(structures);
            tiles.extend(still.tiles.iter().map(|&tile| (tile[0], tile)));
            if self.is_due(still.tick) || Some(still.tick) == latest {
                let tiles = std::mem::take(&mut tiles).into_values().collect();
                self.stills.push(Still { structures: structures.take(), tiles, ..still });
            }
        }
    }

    fn shoot(&mut self, world: &World) {
        let units = world.units().map(|it| {
            [
                it.number.into(),
                it.kind as u16,
                it.obeys as u16,
                it.position.x / SIXTEENTH,
                it.position.y / SIXTEENTH,
                it.facing.into(),
                it.hitpoints,
                it.order as u16,
                it.load.into(),
            ]
        });
        let structures = Vec::from_iter(world.structures().map(|it| {
            [
                it.number.into(),
                it.kind as u16,
                it.owner as u16,
                it.at.index(),
                it.kind.size().0.into(),
                it.kind.size().1.into(),
                it.hitpoints,
                it.full_hitpoints,
            ]
        }));
        let tiles = Vec::from_iter(
            Tile::all()
                .map(|tile| (tile, world.tile(tile)))
                .map(|(tile, it)| [tile.index(), it.terrain as u16, (!it.is_unveiled).into()]),
        );
        self.stills.push(Still {
            tick: world.clock(),
            credits: House::ALL.iter().map(|&house| world.credits(house).0).collect(),
            units: units.collect(),
            structures: (self.stills.is_empty() || structures != self.structures)
                .then(|| structures.clone()),
            tiles: tiles
                .iter()
                .enumerate()
                .filter(|&(n, tile)| self.tiles.get(n) != Some(tile))
                .map(|(_, &tile)| tile)
                .collect(),
        });
        (self.structures, self.tiles) = (structures, tiles);
    }
}

impl Observer for Camera {
    fn see_moment(&mut self, moment: &Moment) {
        // Before the first action there is no mission yet.
        let Some(world) = moment.action.and(moment.world()) else { return };
        if self.is_due(world.clock()) && self.is_new(world.clock()) {
            self.shoot(world);
            if self.stills.len() > MOST_STILLS {
                self.thin_out();
            }
        }
    }
}
