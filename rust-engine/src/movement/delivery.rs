//! A carryall or a frigate books a place for its cargo, and unloads it.
//!
//! The cargo is a queue of units that are off the map. A carrier books the structure that the first
//! of them calls home if that is available, and otherwise the first available one of a type.
//!
//! | Sent to | What is unloaded |
//! |---|---|
//! | A starport that expects it | The whole queue |
//! | Another structure that is empty, and idle or expecting it | The first unit; the rest are lost |
//! | A unit | Nothing |
//! | Anywhere else | The first unit, onto the tile below, if that is in play and it can stand there |
//!
//! A carrier that a structure turns away keeps its cargo and loses its booking. Nothing checks that
//! the carrier has arrived. That is left to its script.

use super::destination::Entry;
use super::presence::Presence;
use crate::basics::{Activity, Position, Refusal, StructureKind, Tile};
use crate::state::{Event, Link, Ref, RefSort, Structure, StructureId, Turn, Unit, UnitId, World};

const UNLOADING_SOUND: i16 = 24;

impl Structure {
    /// A dock is busy for as long as it is booked.
    fn expects_delivery(&self) -> bool {
        self.kind.info().has_dock && self.activity == Activity::Busy
    }

    fn has_room(&self) -> bool {
        self.link.is_none() && (self.activity == Activity::Idle || self.expects_delivery())
    }
}

impl World {
    /// The first unit of a carrier's queue.
    pub(crate) fn cargo_of(&self, carrier: UnitId) -> Option<&Unit> {
        self.units[carrier].linked_unit().map(|cargo| &self.units[cargo])
    }

    pub(crate) fn book_home_of_cargo(&mut self, carrier: UnitId) -> Option<Ref> {
        let Ref::Structure(home) = self.cargo_of(carrier)?.origin? else { return None };
        if !self.structures[home].is_available() {
            return None;
        }
        // After a load, the slot of a home that was destroyed is blank, and takes itself for slot 0.
        let home = StructureId(self.structures[home].stated_slot());
        self.book_and_go(carrier, home);
        Some(Ref::Structure(home))
    }

    /// `kind` is the number of a type of structure. The carrier goes there even if the booking fails.
    pub(crate) fn book_structure(&mut self, carrier: UnitId, kind: u16) -> Option<Ref> {
        let goal = Ref::Structure(self.available_structures(carrier, kind).next()?.0);
        self.book(carrier, goal);
        self.units[carrier].move_target = Some(goal);
        Some(goal)
    }

    /// Says whether anything was unloaded.
    pub(crate) fn deliver(&mut self, carrier: UnitId) -> bool {
        let Some(cargo) = self.units[carrier].linked_unit() else { return false };
        let goal = self.units[carrier].move_target;
        match (goal, goal.map(Ref::sort)) {
            (Some(Ref::Structure(into)), _) => match self.structures[into].kind {
                StructureKind::Starport => self.unload_at_starport(carrier, cargo, into),
                _ => self.unload_into(carrier, cargo, into),
            },
            (_, Some(RefSort::Structure)) => {
                self.refuse(Refusal::ReferencePastPool);
                false
            }
            (_, Some(RefSort::Unit)) => false,
            _ => self.unload_below(carrier, cargo),
        }
    }

    fn unload_at_starport(&mut self, carrier: UnitId, cargo: UnitId, into: StructureId) -> bool {
        let is_expected = self.structures[into].expects_delivery();
        if is_expected {
            self.structures[into].link = Some(Link::Unit(cargo));
            self.empty_carrier(carrier);
            self.sound_unloading(carrier);
            self.set_activity(into, Activity::Ready);
        }
        self.call_off(carrier);
        is_expected
    }

    fn unload_into(&mut self, carrier: UnitId, cargo: UnitId, into: StructureId) -> bool {
        if !self.structures[into].has_room() {
            self.call_off(carrier);
            return false;
        }
        self.sound_unloading(carrier);
        self.enter(cargo, into);
        self.call_off(carrier);
        self.empty_carrier(carrier);
        true
    }

    /// The unit is left at rest, facing as the carrier does.
    fn unload_below(&mut self, carrier: UnitId, cargo: UnitId) -> bool {
        let tile = self.units[carrier].position.tile();
        if !self.in_play(tile) || !self.set_down(cargo, tile) {
            return false;
        }
        if self.units[cargo].owner == self.player {
            self.sound_unloading(carrier);
        }
        let facing = Turn::at_rest(self.units[carrier].hull.facing);
        (self.units[cargo].hull, self.units[cargo].turret) = (facing, facing);
        self.set_speed(cargo, 0);
        self.units[carrier].link = self.units[cargo].link;
        self.units[cargo].link = None;
        if self.units[carrier].link.is_none() {
            self.units[carrier].flags.loaded = false;
            self.call_off(carrier);
        }
        true
    }

    fn empty_carrier(&mut self, carrier: UnitId) {
        let unit = &mut self.units[carrier];
        (unit.link, unit.flags.loaded, unit.load) = (None, false, 0);
        self.update_presence(carrier, Presence::Changes);
    }

    fn sound_unloading(&mut self, carrier: UnitId) {
        self.events.push(Event::sound(UNLOADING_SOUND, self.units[carrier].position));
    }

    /// Whether a place is no good for unloading.
    pub(crate) fn is_bad_landing(&mut self, carrier: UnitId, place: Ref) -> bool {
        match (place, place.as_tile()) {
            (Ref::Structure(structure), _) => self.is_bad_structure(carrier, structure),
            (_, Some(tile)) => self.is_bad_tile(carrier, tile),
            _ => {
                if place.sort() == RefSort::Structure {
                    self.refuse(Refusal::ReferencePastPool);
                }
                true
            }
        }
    }

    /// The carrier's own side's is always good. For any other the game has its test the wrong way
    /// round: it is good only if the cargo may *not* enter.
    fn is_bad_structure(&self, carrier: UnitId, structure: StructureId) -> bool {
        let cargo = self.units[carrier].linked_unit();
        self.structures[structure].owner != self.allegiance(carrier)
            && cargo.is_none_or(|cargo| self.entry(cargo, structure) != Entry::Barred)
    }

    /// The game finds out by moving the cargo there, still off the map, and leaves it if it fits.
    fn is_bad_tile(&mut self, carrier: UnitId, tile: Tile) -> bool {
        let cargo = self.units[carrier].linked_unit();
        let Some(cargo) = cargo.filter(|_| self.in_play(tile)) else { return true };
        self.units[cargo].position = tile.centre();
        let is_blocked = self.is_blocked(cargo);
        if is_blocked {
            self.units[cargo].position = Position::NOWHERE;
        }
        is_blocked
    }
}
