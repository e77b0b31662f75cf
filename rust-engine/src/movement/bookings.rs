//! A booking ties two objects together, such as a carryall and the refinery that expects it.
//!
//! Each holds a reference to the other in a variable of its script. A new booking takes the place
//! of those that either had, and cancelling one frees both ends. An empty dock is busy for as long
//! as it is booked.

use crate::basics::{Activity, Refusal, StructureKind};
use crate::state::{Ref, StructureId, UnitId, World, variable};

impl World {
    fn booking_of(&self, target: Ref) -> Option<Ref> {
        self.object(target)?.script.booking()
    }

    /// Books a unit with another object, in place of the bookings that either had.
    pub(crate) fn book(&mut self, id: UnitId, other: Ref) {
        let one = Ref::Unit(id);
        if !self.exists(one) || !self.exists(other) || self.object(other).is_none() {
            return;
        }
        if self.booking_of(one) != self.booking_of(other) {
            self.cancel_booking(one);
            self.cancel_booking(other);
        }
        if self.booking_of(one).is_none() {
            self.write_booking(one, Some(other));
            self.write_booking(other, Some(one));
        }
    }

    /// A unit whose booking fails goes to whatever it had booked before.
    pub(super) fn book_and_go(&mut self, id: UnitId, structure: StructureId) {
        self.book(id, Ref::Structure(structure));
        self.units[id].move_target = self.units[id].script.booking();
    }

    pub(crate) fn cancel_booking(&mut self, one: Ref) {
        if let Some(other) = self.booking_of(one) {
            self.write_booking(one, None);
            self.write_booking(other, None);
        }
    }

    /// Gives up a unit's booking, and the place that it was going to.
    pub(crate) fn call_off(&mut self, id: UnitId) {
        self.cancel_booking(Ref::Unit(id));
        self.units[id].move_target = None;
    }

    /// Whether a unit's booking is returned, by something of its own house. If not, it is cancelled.
    pub(crate) fn check_booking(&mut self, id: UnitId) -> bool {
        let Some(other) = self.units[id].script.booking() else { return false };
        match self.object(other) {
            Some(it)
                if it.script.booking() == self.refer_to(id) && it.owner == self.units[id].owner =>
            {
                return true;
            }
            None if other.is_past_pool() => self.refuse(Refusal::ReferencePastPool),
            _ => {}
        }
        if let Ref::Unit(other) = other {
            self.units[other].move_target = None;
        }
        self.cancel_booking(Ref::Unit(id));
        false
    }

    /// The unit that a structure has booked, if that returns the booking. If not, both are cancelled.
    pub(crate) fn confirm_booking(&mut self, id: StructureId) -> Option<Ref> {
        let itself = Ref::Structure(id);
        if let Some(unit @ Ref::Unit(_)) = self.booking_of(itself) {
            if self.booking_of(unit) == Some(itself) {
                return Some(unit);
            }
            self.cancel_booking(unit);
        }
        self.cancel_booking(itself);
        None
    }

    /// An empty dock is busy for as long as it is booked.
    pub(super) fn write_booking(&mut self, holder: Ref, booking: Option<Ref>) {
        let activity = if booking.is_some() { Activity::Busy } else { Activity::Idle };
        match holder {
            Ref::Unit(id) => {
                self.units[id].script.set(variable::BOOKING, booking);
                if !self.units[id].flags.is_unit {
                    self.mistake_for_structure(id, activity);
                }
            }
            Ref::Structure(id) => {
                let structure = &mut self.structures[id];
                structure.script.set(variable::BOOKING, booking);
                if structure.kind.info().has_dock && structure.link.is_none() {
                    self.set_activity(id, activity);
                }
            }
            Ref::Tile(_) | Ref::Other(_) => {}
        }
    }

    /// A freed unit counts as the structure type with its own type's number. If that has a dock,
    /// the new activity is written where the unit keeps its target.
    fn mistake_for_structure(&mut self, id: UnitId, activity: Activity) {
        let Some(kind) = StructureKind::from_number(self.units[id].kind as u8) else {
            return self.refuse(Refusal::FreedUnitBooked);
        };
        if kind.info().has_dock && self.units[id].link.is_none() {
            self.units[id].target = Ref::from_code(activity.code() as u16);
        }
    }
}
