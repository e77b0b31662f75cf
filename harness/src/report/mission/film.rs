//! Stills of a mission at even intervals, small enough for one page however long it ran.

use anyhow::Result;
use dune_core::cases::{Case, Frames};
use dune_engine::{House, Tile, World};
use serde::Serialize;

const MOST_STILLS: u32 = 1400;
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

#[derive(Default)]
struct Camera {
    stills: Vec<Still>,
    structures: Vec<[u16; 8]>,
    tiles: Vec<[u16; 3]>,
}

impl Camera {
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

/// Plays a case that runs for `ticks` in the engine. The last tick gets a still, and so does `marked`.
pub fn of(case: &Case, ticks: u32, marked: Option<u32>) -> Result<Vec<Still>> {
    let (mut world, mut camera) = (World::new(&case.world)?, Camera::default());
    let interval = ticks.div_ceil(MOST_STILLS).max(SHORTEST_INTERVAL);
    for action in &case.actions {
        let (mut frames, mut reply) = (Frames::of(action), None);
        while let Some(piece) = frames.next(reply) {
            reply = world.apply(piece)?.code();
            world.take_events();
            let tick = world.clock();
            if (tick % interval == 0 || marked == Some(tick))
                && camera.stills.last().is_none_or(|last| last.tick < tick)
            {
                camera.shoot(&world);
            }
        }
    }
    if camera.stills.last().is_none_or(|last| last.tick < world.clock()) {
        camera.shoot(&world);
    }
    Ok(camera.stills)
}
