//! References between objects: targets, and the two-way bookings that carryalls make.

use crate::basics::{Activity, Position};
use crate::state::{Object, Ref, StructureId, UnitId, World};

impl World {
    /// Nothing can refer to one of the player's units once it is dying.
    pub(crate) fn refer_to(&self, id: UnitId) -> Option<Ref> {
        self.units[id].flags.alive.then_some(Ref::Unit(id))
    }

    pub(crate) fn exists(&self, target: Ref) -> bool {
        match target {
            Ref::Unit(id) => self.units[id].flags.used && self.units[id].flags.alive,
            Ref::Structure(id) => self.structures[id].flags.used,
            Ref::Tile(_) => true,
        }
    }

    pub(crate) fn position_of(&self, target: Ref) -> Position {
        match target {
            Ref::Unit(id) => self.units[id].position,
            Ref::Structure(id) => {
                let (dx, dy) = self.structures[id].kind.info().layout.aim_point();
                self.structures[id].position.shifted(dx, dy)
            }
            Ref::Tile(tile) => tile.centre(),
        }
    }

    pub(crate) fn is_aircraft(&self, target: Ref) -> bool {
        matches!(target, Ref::Unit(id) if self.units[id].kind.flies())
    }

    /// Attacks something, or what stands on a tile. Without a turret that means going there too.
    pub(crate) fn set_target(&mut self, id: UnitId, mut target: Ref) {
        if !self.exists(target) || self.units[id].target == Some(target) {
            return;
        }
        let mut chosen = Some(target);
        if let Ref::Tile(tile) = target {
            target = self.map[tile].structure().map_or(target, Ref::Structure);
            chosen = self.map[tile].unit().map_or(Some(target), |unit| self.refer_to(unit));
        }
        if chosen == self.refer_to(id) {
            chosen = Some(Ref::Tile(self.units[id].position.tile()));
        }
        let unit = &mut self.units[id];
        unit.target = chosen;
        if !unit.kind.info().has_turret {
            unit.move_target = chosen;
        }
    }

    pub(crate) fn forget_unit(&mut self, id: UnitId) {
        self.cancel_booking(Ref::Unit(id));
        let Some(gone) = self.refer_to(id) else { return };
        self.untarget(gone);
        self.each_structure(|world, id| {
            let structure = &world.structures[id];
            if structure.kind.is_turret() && structure.script.aim == Some(gone) {
                world.structures[id].script.aim = None;
            }
        });
    }

    pub(crate) fn forget_structure(&mut self, id: StructureId) {
        self.cancel_booking(Ref::Structure(id));
        self.untarget(Ref::Structure(id));
    }

    fn untarget(&mut self, gone: Ref) {
        self.each_unit(|world, id| {
            let unit = &mut world.units[id];
            unit.target.take_if(|target| *target == gone);
            unit.move_target.take_if(|target| *target == gone);
            if unit.script.booking == Some(gone) {
                world.cancel_booking(Ref::Unit(id));
            }
        });
    }

    fn object(&self, target: Ref) -> Option<&Object> {
        match target {
            Ref::Unit(id) => Some(&self.units[id]),
            Ref::Structure(id) => Some(&self.structures[id]),
            Ref::Tile(_) => None,
        }
    }

    fn booking_of(&self, target: Ref) -> Option<Ref> {
        self.object(target)?.script.booking
    }

    /// Books a unit with another object, in place of the bookings that either had.
    pub(crate) fn book(&mut self, id: UnitId, other: Ref) {
        let one = Ref::Unit(id);
        if self.object(other).is_none() {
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

    pub(crate) fn cancel_booking(&mut self, one: Ref) {
        if let Some(other) = self.booking_of(one) {
            self.write_booking(one, None);
            self.write_booking(other, None);
        }
    }

    /// An empty dock is busy for as long as it is booked.
    fn write_booking(&mut self, holder: Ref, booking: Option<Ref>) {
        match holder {
            Ref::Unit(id) => self.units[id].script.booking = booking,
            Ref::Structure(id) => {
                let structure = &mut self.structures[id];
                structure.script.booking = booking;
                if structure.kind.info().has_dock && structure.link.is_none() {
                    self.set_activity(
                        id,
                        if booking.is_some() { Activity::Busy } else { Activity::Idle },
                    );
                }
            }
            Ref::Tile(_) => {}
        }
    }
}
