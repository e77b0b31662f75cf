//! Each change of all that a mission's page shows, so that the page is exact at any tick. `film.js` reads it.

use std::collections::BTreeMap;

use dune_engine::observe::Part;
use dune_engine::view::{StructureView, UnitView};
use dune_engine::{Action, House, Item, Position, StructureKind, Target, Tile, World};
use serde::Serialize;

use super::History;
use crate::sides::Moment;

/// Positions are kept in these parts of a tile.
const SIXTEENTH: u16 = 16;
/// A unit that has not moved for so many ticks has stopped, and is not between two steps.
const PAUSE: u32 = 20;
const NONE: i32 = -1;

/// A value over time: in turn the ticks since the last change, and the new value.
#[derive(Default, Serialize)]
#[serde(transparent)]
struct Series {
    changes: Vec<i32>,
    #[serde(skip)]
    latest_tick: u32,
}

impl Series {
    fn set(&mut self, tick: u32, value: i32) {
        if self.changes.last() != Some(&value) {
            self.push(tick, value);
        }
    }

    fn push(&mut self, tick: u32, value: i32) {
        match self.changes.last_mut() {
            Some(last) if tick <= self.latest_tick => *last = value,
            _ => {
                self.changes.extend([(tick - self.latest_tick) as i32, value]);
                self.latest_tick = tick;
            }
        }
    }
}

/// A unit or structure, or all the shots of one slot.
#[derive(Default, Serialize)]
struct Track {
    number: u8,
    /// Its place in [`Item::all`], or none while it is off the map.
    kind: Series,
    house: Series,
    /// Across and down in one number. It is kept where the object starts, stops or enters a tile.
    position: Series,
    hitpoints: Series,
    full: Series,
    facing: Series,
    order: Series,
    target: Series,
    load: Series,
    holds: Series,
    #[serde(skip)]
    last_move: Option<(u32, Position)>,
}

#[derive(Default, Serialize)]
pub struct Film {
    /// By id.
    objects: BTreeMap<usize, Track>,
    shots: BTreeMap<u8, Track>,
    /// For each tile, twice its terrain, and 1 more under fog.
    tiles: Vec<Series>,
    credits: [Series; 6],
    forces: [Series; 6],
}

#[derive(Default)]
pub struct Camera {
    film: Film,
    /// The ids of the objects that were on the map at the last moment.
    shown: Vec<usize>,
}

fn code(item: Item) -> i32 {
    let first = if let Item::Unit(_) = item { StructureKind::ALL.len() } else { 0 };
    first as i32 + i32::from(item.number())
}

impl Track {
    fn keep_position(&mut self, tick: u32, at: Position) {
        self.position.push(tick, i32::from(at.x / SIXTEENTH) << 12 | i32::from(at.y / SIXTEENTH));
    }

    fn move_to(&mut self, tick: u32, to: Position) {
        match self.last_move {
            Some((_, from)) if from == to => return,
            Some((moved, from)) => {
                if tick > moved + PAUSE {
                    self.keep_position(moved, from);
                    self.keep_position(tick - 1, from);
                }
                if from.tile() != to.tile() {
                    self.keep_position(tick, to);
                }
            }
            None => self.keep_position(tick, to),
        }
        self.last_move = Some((tick, to));
    }

    fn see(&mut self, tick: u32, kind: Item, house: House, at: Position) {
        self.kind.set(tick, code(kind));
        self.house.set(tick, house as i32);
        self.move_to(tick, at);
    }

    fn hide(&mut self, tick: u32) {
        self.kind.set(tick, NONE);
        self.last_move.take().into_iter().for_each(|(moved, at)| self.keep_position(moved, at));
    }

    fn see_unit(&mut self, tick: u32, it: UnitView) {
        self.hitpoints.set(tick, it.hitpoints.into());
        self.facing.set(tick, (it.facing.wrapping_add(16) / 32).into());
        self.order.set(tick, it.order as i32);
        self.load.set(tick, it.load.into());
        self.target.set(
            tick,
            match it.target {
                Some(Target::Unit(number)) => number.into(),
                Some(Target::Structure(number)) => 256 + i32::from(number),
                _ => NONE,
            },
        );
    }

    fn see_structure(&mut self, tick: u32, it: StructureView) {
        self.hitpoints.set(tick, it.hitpoints.into());
        self.full.set(tick, it.full_hitpoints.into());
        self.holds.set(tick, it.holds.map_or(NONE, code));
    }
}

impl Camera {
    /// The history has seen the moment already. The engine must be one that reports its changes.
    pub fn see(&mut self, moment: &Moment, history: &mut History) {
        let Some(world) = moment.action.and(moment.world()) else { return };
        self.see_objects(world, history);
        let (tick, tiles) = (world.clock(), &mut self.film.tiles);
        tiles.resize_with(Tile::all().count(), Series::default);
        let mut see_tile = |tile: Tile| {
            let it = world.tile(tile);
            tiles[usize::from(tile.index())]
                .set(tick, 2 * it.terrain as i32 + i32::from(!it.is_unveiled));
        };
        if matches!(moment.piece, Some(Action::Begin { .. } | Action::Load { .. })) {
            Tile::all().for_each(see_tile);
        } else {
            let changed =
                moment.step.changes.iter().filter(|it| it.field.part() == Some(Part::Tile));
            changed.for_each(|it| see_tile(Tile::from_index(it.field.index())));
        }
    }

    fn see_objects(&mut self, world: &World, history: &mut History) {
        let (tick, film, mut forces) = (world.clock(), &mut self.film, [0; 6]);
        let (earlier, mut flying) = (std::mem::take(&mut self.shown), Vec::new());
        let mut id_of = |kind: Item, number| {
            self.shown.push(history.cast.id(kind, number));
            self.shown[self.shown.len() - 1]
        };
        for it in world.units() {
            let track = if it.kind.is_projectile() {
                flying.push(it.number);
                film.shots.entry(it.number).or_default()
            } else {
                forces[it.obeys as usize] += 1;
                let track = film.objects.entry(id_of(it.kind.into(), it.number)).or_default();
                track.see_unit(tick, it);
                track
            };
            track.number = it.number;
            track.see(tick, it.kind.into(), it.obeys, it.position);
        }
        for it in world.structures() {
            let track = film.objects.entry(id_of(it.kind.into(), it.number)).or_default();
            track.number = it.number;
            track.see(tick, it.kind.into(), it.owner, it.at.centre());
            track.see_structure(tick, it);
        }
        self.shown.sort_unstable();
        for id in earlier.iter().filter(|id| self.shown.binary_search(id).is_err()) {
            film.objects.entry(*id).or_default().hide(tick);
        }
        film.shots.iter_mut().filter(|it| !flying.contains(it.0)).for_each(|it| it.1.hide(tick));
        for (n, &house) in House::ALL.iter().enumerate() {
            film.credits[n].set(tick, world.credits(house).0.into());
            film.forces[n].set(tick, forces[n]);
        }
    }

    pub fn finish(mut self) -> Film {
        for track in self.film.objects.values_mut() {
            track.last_move.into_iter().for_each(|(tick, at)| track.keep_position(tick, at));
        }
        self.film
    }
}
