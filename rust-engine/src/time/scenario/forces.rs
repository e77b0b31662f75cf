//! The rows that make units, structures, reinforcements, teams and the starport's stock.

use super::values;
use crate::base::placement::Site;
use crate::basics::{
    Activity, Arrival, Heading, House, Item, Order, Position, Refusal, StructureKind, Tactic,
    TeamMovement, Tile, UnitKind,
};
use crate::files::ini::{Notes, Row, names};
use crate::state::{Reinforcement, SLOTS, StructureId, TeamId, Turn, World};

/// Health is given in 256ths.
const FULL_HEALTH: u16 = 256;

fn skip<T>(notes: &mut Notes, row: Row, why: impl std::fmt::Display) -> Option<T> {
    notes.warn(row.at, format!("the game skips this row: {why}"));
    None
}

fn house(notes: &mut Notes, row: Row, name: &[u8]) -> Option<House> {
    notes.name(row.at, names::HOUSES, name).map(|number| House::ALL[number])
}

impl World {
    pub(super) fn load_unit(&mut self, notes: &mut Notes, row: Row, value: &[u8]) -> Option<()> {
        let [owner, kind, health, tile, facing, order] = values(notes, row, value)?;
        let owner = house(notes, row, owner)?;
        let kind = UnitKind::ALL[notes.name(row.at, names::UNITS, kind)?];
        let order = Order::ALL[notes.name(row.at, names::ORDERS, order)?];
        let (health, number): (u16, u16) =
            (notes.number(row.at, health), notes.number(row.at, tile));
        let (tile, facing) = (Tile::from_index(number), Heading(notes.number(row.at, facing)));
        if tile.index() != number {
            notes
                .warn(row.at, format!("tile {number} is past the last, and wraps round to {tile}"));
        }
        let Some(id) = self.allocate_unit(kind, owner) else {
            return skip(notes, row, format_args!("it has no slot for another {kind}"));
        };
        // The product wraps at 32 bits.
        let hitpoints = i32::from(health).wrapping_mul(self.figures(kind).hitpoints.into());
        let unit = &mut self.units[id];
        unit.hitpoints = (hitpoints / i32::from(FULL_HEALTH)) as u16;
        (unit.position, unit.hull.facing) = (tile.centre(), facing);
        (unit.order, unit.next_order) = (order, None);
        unit.flags.from_scenario = true;
        if !self.in_play(tile) {
            if self.mission >= 4 {
                self.free_unit(id);
                return skip(notes, row, format_args!("{tile} is outside the area in play"));
            }
            notes.warn(row.at, format!("{tile} is outside the area in play"));
        }
        self.give_order(id, order);
        self.sight(id, owner);
        let unit = &mut self.units[id];
        (unit.hull, unit.turret) = (Turn::at_rest(facing), Turn::at_rest(facing));
        Some(())
    }

    pub(super) fn load_structure(
        &mut self,
        notes: &mut Notes,
        row: Row,
        value: &[u8],
    ) -> Option<()> {
        if let Some((_, tile)) =
            row.key.split_at_checked(3).filter(|(start, _)| start.eq_ignore_ascii_case(b"GEN"))
        {
            let [owner, kind] = values(notes, row, value)?;
            let owner = house(notes, row, owner)?;
            let kind = StructureKind::ALL[notes.name(row.at, names::STRUCTURES, kind)?];
            let number = notes.number(row.at, tile);
            let tile = notes.tile(row.at, number)?;
            return self.place_from_row(notes, row, (kind, owner), None, tile).map(drop);
        }
        let [owner, kind, health, tile] = values(notes, row, value)?;
        let owner = house(notes, row, owner)?;
        let kind = StructureKind::ALL[notes.name(row.at, names::STRUCTURES, kind)?];
        let slot: u8 = notes.number(row.at, row.key.get(2..).unwrap_or(row.next_key));
        let (health, number): (u16, u16) =
            (notes.number(row.at, health), notes.number(row.at, tile));
        let tile = notes.tile(row.at, number)?;
        if let Some(other) = self.map[tile].structure() {
            return skip(notes, row, format_args!("structure {} is already on {tile}", other.0));
        }
        if slot >= StructureId::RESERVED && !kind.becomes_ground() {
            let text = format!("ID {slot} is past the pool, whose IDs for structures end at 78");
            if usize::from(slot) >= StructureId::COUNT {
                return notes.refuse(row.at, Refusal::IdPastPool, text);
            }
            notes.error(row.at, text + "; the next wall or slab overwrites this one");
        }
        let id = self.place_from_row(notes, row, (kind, owner), Some(slot), tile)?;
        let share = if self.enhanced() { health.min(FULL_HEALTH) } else { FULL_HEALTH };
        if share != health {
            notes
                .warn(row.at, format!("the game takes a health of {health} as full, which is 256"));
        }
        let full = u32::from(self.figures(kind).hitpoints);
        let structure = &mut self.structures[id];
        structure.hitpoints = (u32::from(share) * full / u32::from(FULL_HEALTH)) as u16;
        (structure.flags.decays, structure.activity) = (false, Activity::Idle.into());
        Some(())
    }

    fn place_from_row(
        &mut self,
        notes: &mut Notes,
        row: Row,
        (kind, owner): (StructureKind, House),
        slot: Option<u8>,
        tile: Tile,
    ) -> Option<StructureId> {
        let Some(id) = self.create_structure(kind, owner, slot) else {
            return match slot {
                Some(slot) => skip(notes, row, format_args!("ID {slot} is taken")),
                None => skip(notes, row, "it has no slot for another structure"),
            };
        };
        let crowded = self.check_site(kind, tile) == Site::Refused;
        if !self.place(id, tile) {
            self.free_structure(id);
            let why = format!("{tile} is built on, or outside the area in play");
            return if self.refusal.is_some() { None } else { skip(notes, row, why) };
        }
        if crowded && !kind.becomes_ground() {
            notes.warn(row.at, format!("this {kind} overlaps another, or leaves the area in play"));
        }
        Some(id)
    }

    pub(super) fn load_reinforcement(
        &mut self,
        notes: &mut Notes,
        row: Row,
        value: &[u8],
    ) -> Option<()> {
        let [owner, kind, arrival, time] = values(notes, row, value)?;
        let owner = house(notes, row, owner)?;
        let kind = UnitKind::ALL[notes.name(row.at, names::UNITS, kind)?];
        let arrival = Arrival::ALL[notes.name(row.at, Arrival::NAMES, arrival)?];
        let (minutes, marked) = match time {
            [minutes @ .., b',', b'+'] | [minutes @ .., b'+'] => (minutes, true),
            minutes => (minutes, false),
        };
        let period = notes.number::<u16>(row.at, minutes).wrapping_mul(6).wrapping_add(1);
        let slot = usize::from(notes.number::<u8>(row.at, row.key));
        let Some(id) = self.create_unit(kind, owner, Position::NOWHERE, Heading::NORTH) else {
            return skip(notes, row, format_args!("it has no slot for another {kind}"));
        };
        if slot >= SLOTS {
            let text = format!("reinforcement {slot} is past the last, 15");
            return notes.refuse(row.at, Refusal::ReinforcementPastList, text);
        }
        let repeats = marked && self.enhanced();
        if marked && !repeats {
            notes.warn(row.at, "in original mode the game misses the `+`, so this comes only once");
        }
        let listed = &mut self.file_state().reinforcements[slot];
        if listed.unit != Reinforcement::NONE.unit {
            notes.warn(row.at, format!("this replaces an earlier reinforcement {slot}"));
        }
        *listed = Reinforcement { unit: id.0.into(), arrival, time_left: period, period, repeats };
        Some(())
    }

    pub(super) fn load_team(&mut self, notes: &mut Notes, row: Row, value: &[u8]) -> Option<()> {
        let [owner, tactic, movement, fewest, rest] = values(notes, row, value)?;
        let owner = house(notes, row, owner)?;
        let tactic = Tactic::ALL[notes.name(row.at, Tactic::NAMES, tactic)?];
        let movement = TeamMovement::ALL[notes.name(row.at, TeamMovement::NAMES, movement)?];
        let Some(comma) = rest.iter().position(|&byte| byte == b',') else {
            return skip(notes, row, "a team loads only if a comma follows its last value");
        };
        let (fewest, most) = (notes.number(row.at, fewest), notes.number(row.at, &rest[..comma]));
        if self.create_team(owner, tactic, movement, fewest..=most).is_none() {
            return skip(notes, row, format_args!("it has room for {} teams", TeamId::COUNT));
        }
        Some(())
    }

    pub(super) fn load_stock(&mut self, notes: &mut Notes, row: Row, value: &[u8]) -> Option<()> {
        let kind = UnitKind::ALL[notes.name(row.at, names::UNITS, row.key)?];
        self.catalogue[Item::Unit(kind)].stock = notes.number(row.at, value);
        Some(())
    }
}
