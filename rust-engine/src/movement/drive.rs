//! Driving.
//!
//! A unit follows its route a tile at a time: it turns on the spot, claims the next tile, and sets
//! off at the speed of that tile's terrain. Below half health it loses a quarter of that.

use super::destination::Entry;
use super::presence::Presence;
use crate::basics::{Direction, House, Terrain, Tile, UnitKind};
use crate::state::{Ref, Turn, UnitId, World};
use crate::tables::Movement;

/// The game's cost of a tile that can't be entered. A mod's speeds can make any cost reach it.
pub(super) const BLOCKED: i16 = 256;
/// The cost of a structure that expects the unit.
const WELCOME: i16 = -2;
const GAS_LOST_PER_STEP: u8 = 10;
const SCRIPT_TICKS_OF_A_STRANDED_WORM: u16 = 720;

impl World {
    /// Does the next thing on the way to a goal. Says no if it is there, or its way has just been blocked.
    pub(crate) fn follow_route(&mut self, id: UnitId, goal: Option<Ref>) -> bool {
        let unit = &self.units[id];
        let Some(goal) = goal.filter(|&goal| !unit.is_between_tiles() && self.exists(goal)) else {
            return true;
        };
        let (from, to) = (unit.position.tile(), self.tile_of(goal));
        if from == to {
            self.units[id].route.clear();
            self.units[id].move_target = None;
            return false;
        }
        if unit.route.next_step().is_none() {
            self.plan_route(id, from, to);
        } else {
            // A goal that has come nearer cuts the route short.
            self.units[id].route.end_after(from.distance(to).into());
        }
        let Some(direction) = self.units[id].route.next_step() else { return true };
        if self.units[id].hull.facing != direction.heading() {
            self.units[id].turn_hull(direction.heading());
            return true;
        }
        let set_off = self.start_step(id, direction);
        if set_off {
            self.units[id].route.advance()
        } else {
            self.units[id].route.clear()
        }
        set_off
    }

    fn plan_route(&mut self, id: UnitId, from: Tile, to: Tile) {
        let steps = self.find_path(id, from, to);
        let unit = &mut self.units[id];
        unit.route.replace(&steps);
        if steps.is_empty() {
            unit.move_target = None;
            if unit.kind == UnitKind::Sandworm {
                unit.script.delay = SCRIPT_TICKS_OF_A_STRANDED_WORM;
            }
        }
    }

    fn start_step(&mut self, id: UnitId, direction: Direction) -> bool {
        let unit = &mut self.units[id];
        unit.hull = Turn::at_rest(direction.heading());
        unit.turn_turret(direction.heading());
        unit.distance_left = i16::MAX as u16;
        let (kind, from) = (unit.kind, unit.position);
        let to = from.stepped(direction);
        if self.entry_cost(id, to.tile(), direction.is_diagonal()) >= BLOCKED {
            return false;
        }

        let terrain = Some(self.terrain(to.tile()))
            .filter(|&it| it != Terrain::Structure)
            .unwrap_or(Terrain::Slab);
        let climbs_wall = (kind, terrain) == (UnitKind::Saboteur, Terrain::Wall);
        let speed = if climbs_wall { u8::MAX } else { terrain.speed(kind.info().movement) };
        let limps = !kind.flies() && self.units[id].hitpoints < self.figures(kind).hitpoints / 2;
        // In original mode a unit that has once wobbled never stops.
        let keeps_wobbling = !self.enhanced() && self.units[id].flags.wobbling;
        let flags = &mut self.units[id].flags;
        (flags.smoking, flags.wobbling) = (false, keeps_wobbling || terrain.is_bumpy());
        self.set_speed(id, if limps { speed - speed / 4 } else { speed });

        if kind.info().movement != Movement::Slither {
            // It claims the tile, and looks about from there, before it has moved.
            self.units[id].position = to;
            self.update_presence(id, Presence::Arrives);
            self.units[id].position = from;
        }
        self.units[id].destination = to;
        self.wear_off_gas(id, GAS_LOST_PER_STEP);
        true
    }

    /// What it costs a unit to enter a tile: 255 less its speed there.
    pub(super) fn entry_cost(&self, id: UnitId, tile: Tile, is_diagonal: bool) -> i16 {
        let (unit, square, side) = (&self.units[id], &self.map[tile], self.allegiance(id));
        let (kind, movement) = (unit.kind, unit.kind.info().movement);
        if !self.in_play(tile) && !kind.flies() {
            return BLOCKED;
        }
        if let Some(other) =
            square.unit().filter(|&other| other != id && kind != UnitKind::Sandworm)
        {
            if kind == UnitKind::Saboteur && unit.move_target == self.refer_to(other) {
                return 0;
            }
            let crushes = matches!(movement, Movement::Tracked | Movement::Harvester)
                && self.units[other].kind.info().movement == Movement::Foot;
            if !crushes || self.allied(side, self.allegiance(other)) {
                return BLOCKED;
            }
        }
        if let Some(structure) = square.structure() {
            return if self.entry(id, structure) == Entry::Intended { WELCOME } else { BLOCKED };
        }

        let terrain = self.terrain(tile);
        // A house that does not exist counts as one more computer's.
        let sides_with_computers = side != self.player && side != House::Fremen;
        let is_own_side =
            square.owner.house().map_or(sides_with_computers, |owner| self.allied(owner, side));
        let speed = match u16::from(terrain.speed(movement)) {
            _ if (kind, terrain) == (UnitKind::Saboteur, Terrain::Wall) && !is_own_side => 255,
            share if self.enhanced() => {
                (u32::from(share) * u32::from(self.figures(kind).speed) / 256) as u16
            }
            share => share,
        };
        let slowed = if is_diagonal { speed - speed / 4 - speed / 8 } else { speed };
        // Only a mod's speed gives -1, which is also the game's cost of a structure to drive round.
        Some((slowed ^ 255) as i16).filter(|&cost| speed != 0 && cost != -1).unwrap_or(BLOCKED)
    }
}
