//! Calling a carryall, for a unit on the map or for one that a structure has ready.
//!
//! The house's last carrier that is empty and going nowhere answers, however far away it is. It
//! and the caller [book](super::bookings) each other, and it flies there to [pick up](super::pickup).
//!
//! - A unit calls only if its type can be lifted, it is not gassed, and it has no booking yet.
//! - The player's harvester leaves a structure by carryall only if it has a field to go back to,
//!   or can't drive out.
//! - A structure that is walled in, and finds no idle carryall, is given a new one for nothing.

use crate::basics::{Activity, Heading, House, Position, UnitKind};
use crate::state::{Ref, StructureId, UnitId, World};

/// A new carryall starts in the top left corner of the grid, heading south-east.
const NEW_CARRYALL_HEADING: Heading = Heading(96);

impl World {
    pub(crate) fn may_call_carrier(&self, id: UnitId) -> bool {
        let unit = &self.units[id];
        unit.kind.info().can_be_lifted && unit.deviation == 0 && unit.script.booking().is_none()
    }

    /// Returns the carrier that answers a unit. `kind` is the number of a type of unit.
    pub(crate) fn call_carrier(&mut self, id: UnitId, kind: u16) -> Option<Ref> {
        let carrier = self.idle_carrier(self.allegiance(id), kind)?;
        self.dispatch_carrier(carrier, self.refer_to(id));
        self.book(id, Ref::Unit(carrier));
        self.refer_to(carrier)
    }

    /// Only a carryall can be dismissed, though a script can call any type of unit.
    pub(crate) fn dismiss_carrier(&mut self, id: UnitId) {
        if let Some(Ref::Unit(carrier)) = self.units[id].script.booking()
            && self.units[carrier].kind == UnitKind::Carryall
        {
            self.cancel_booking(Ref::Unit(id));
            self.units[carrier].move_target = None;
        }
    }

    /// The unit that a structure has ready to leave.
    pub(crate) fn ready_unit(&self, id: StructureId) -> Option<UnitId> {
        let structure = &self.structures[id];
        structure.linked_unit().filter(|_| structure.activity == Activity::Ready)
    }

    /// Returns the carrier that answers a structure.
    pub(crate) fn send_for_carrier(
        &mut self,
        id: StructureId,
        cargo: UnitId,
        kind: u16,
    ) -> Option<Ref> {
        let (owner, is_walled_in) =
            (self.structures[id].owner, self.choose_exit(id, false).is_none());
        let cargo = &self.units[cargo];
        let has_no_field = cargo.kind == UnitKind::Harvester && cargo.last_stood().is_none();
        if has_no_field && owner == self.player && !is_walled_in {
            return None;
        }
        let carrier = match self.idle_carrier(owner, kind) {
            None if is_walled_in && kind == UnitKind::Carryall as u16 => {
                self.create_carryall(owner)?
            }
            idle => idle?,
        };
        self.dispatch_carrier(carrier, Some(Ref::Structure(id)));
        self.write_booking(Ref::Structure(id), self.refer_to(carrier));
        self.refer_to(carrier)
    }

    fn idle_carrier(&self, house: House, kind: u16) -> Option<UnitId> {
        let own = self.units_typed(house, kind);
        own.filter(|(_, it)| it.link.is_none() && it.move_target.is_none()).last().map(|(id, _)| id)
    }

    fn create_carryall(&mut self, owner: House) -> Option<UnitId> {
        let id = self.leniently(|world| {
            world.create_unit(UnitKind::Carryall, owner, Position::NONE, NEW_CARRYALL_HEADING)
        })?;
        self.units[id].flags.from_scenario = true;
        Some(id)
    }

    fn dispatch_carrier(&mut self, carrier: UnitId, caller: Option<Ref>) {
        self.units[carrier].move_target = caller;
        self.write_booking(Ref::Unit(carrier), caller);
    }
}
