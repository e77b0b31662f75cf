//! One move of a unit along its heading, and what a ground unit meets at the end of its step.
//!
//! A unit has arrived when it is within 1/16 of a tile of its destination, or has started to move away.

use super::presence::Presence;
use crate::basics::{Blast, Heading, Order, PictureGroup, Position, Terrain, Tile, UnitKind};
use crate::state::{Act, Ref, UnitId, World, variable};
use crate::tables::Movement;
use crate::tables::animations::TRACKS;

/// Both in 1/256ths of a tile from the destination.
const ARRIVED: u16 = 16;
const CRUSHING: u16 = 48;
const SABOTEUR_DAMAGE: u16 = 500;

impl World {
    pub(super) fn stride(&mut self, id: UnitId, length: u16) {
        let Some(to) = self.next_position(id, length) else { return };
        let (info, tile) = (self.units[id].kind.info(), to.tile());
        let wobbles = info.wobbles && self.units[id].flags.wobbling;
        self.units[id].wobble = if wobbles { self.bytes.byte() % 8 } else { 0 };
        if info.crushes && to.distance(self.units[id].destination) < CRUSHING {
            self.roll_over(id, tile);
        }
        self.update_presence(id, Presence::Leaves);

        let unit = &self.units[id];
        let distance = to.distance(unit.destination);
        let arrived = distance < ARRIVED || distance > unit.distance_left;
        let ends_step = arrived && info.movement != Movement::Air;
        let end = if ends_step && unit.is_between_tiles() { unit.destination } else { to };
        let stays_on_map = match info.movement {
            Movement::Air => self.fly_to(id, to, arrived),
            _ => !ends_step || self.end_step(id, tile, end),
        };
        if !stays_on_map {
            return;
        }
        let finds_bloom =
            ends_step && info.movement != Movement::Slither && self.terrain(tile) == Terrain::Bloom;
        (self.units[id].position, self.units[id].distance_left) = (end, distance);
        self.update_presence(id, Presence::Arrives);
        if finds_bloom {
            self.burst_bloom(tile, self.allegiance(id));
        }
    }

    /// At the edge of the grid an aircraft with work to do veers off, and anything else is gone.
    fn next_position(&mut self, id: UnitId, length: u16) -> Option<Position> {
        let unit = &self.units[id];
        let (from, facing) = (unit.position, unit.hull.facing);
        let to = from.advanced(facing, length);
        if to.on_grid() {
            return Some(to);
        }
        let is_done =
            unit.flags.from_scenario && unit.link.is_none() && unit.script.booking().is_none();
        if is_done || !unit.kind.info().stays_on_map {
            self.remove_unit(id);
            return None;
        }
        let veer = self.bytes.byte() % 16;
        self.units[id].turn_hull(Heading(facing.0.wrapping_add(veer)));
        Some(from)
    }

    /// Kills a man of any house on the tile. With none there, it leaves tracks in clean sand.
    fn roll_over(&mut self, id: UnitId, tile: Tile) {
        let is_man = |&other: &UnitId| {
            self.units[other].kind.info().movement == Movement::Foot
                && self.units[other].flags.alive
        };
        if let Some(victim) = self.map[tile].unit().filter(is_man) {
            self.note(Act::Killed, victim);
            self.deselect(victim);
            self.forget_unit(victim);
            self.units[victim].script.variables[variable::FATE] = variable::CRUSHED;
            self.give_order(victim, Order::Die);
        } else if matches!(self.terrain(tile), Terrain::Sand | Terrain::Dune)
            && self.map[tile].overlay == 0
        {
            let unit = &self.units[id];
            self.animate_tile(
                TRACKS[unit.hull.facing.direction() as usize],
                unit.position,
                unit.owner,
                PictureGroup::Tracks,
            );
        }
    }

    /// Says whether the unit is still on the map. One that wears out loses a hit point one step in four.
    fn end_step(&mut self, id: UnitId, tile: Tile, end: Position) -> bool {
        let unit = &mut self.units[id];
        (unit.trail, unit.destination) = ([unit.position, unit.trail[0]], Position::NONE);
        if unit.flags.decays && self.bytes.byte().is_multiple_of(4) {
            self.damage_unit(id, 1);
        }
        if self.units[id].kind == UnitKind::Saboteur && self.has_reached_sabotage(id, end) {
            self.explode(Blast::SaboteurDeath, end, SABOTEUR_DAMAGE, None);
            self.remove_unit(id);
            return false;
        }
        self.set_speed(id, 0);
        self.units[id].move_target.take_if(|goal| *goal == Ref::Tile(tile));
        let Some(structure) = self.map[tile].structure() else { return true };
        self.units[id].trail = [Position::NONE; 2];
        self.enter(id, structure);
        false
    }

    /// A saboteur blows up on any wall, and at what he is sent to. Original mode measures that
    /// from where he was before this move.
    fn has_reached_sabotage(&self, id: UnitId, end: Position) -> bool {
        let saboteur = &self.units[id];
        let (from, reach) = if self.enhanced() { (end, 16) } else { (saboteur.position, 32) };
        self.terrain(end.tile()) == Terrain::Wall
            || saboteur
                .move_target
                .is_some_and(|goal| from.distance(self.position_of(goal)) < reach)
    }
}
