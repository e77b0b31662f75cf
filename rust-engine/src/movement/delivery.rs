//! Carryalls and frigates: calling one, picking up, and setting down.
//!
//! A carrier's cargo is off the map, and linked to it. None of these steps checks that the carrier
//! has reached the place; that is left to its script.

use super::destination::Entry;
use super::presence::Presence;
use crate::basics::{
    Activity, Heading, House, Position, Refusal, StructureKind, UnitKind, nearest,
};
use crate::state::{Event, Link, Ref, RefSort, StructureId, Turn, UnitId, World};

const UNLOADING_SOUND: i16 = 24;
/// A carryall made for a unit that is walled in starts in the corner of the grid, heading south-east.
const RESCUE_HEADING: Heading = Heading(96);
/// Both in tiles.
const SPICE_NEAR_REFINERY: u16 = 20;
const SPICE_WORTH_RETURNING_TO: u16 = 2;

impl World {
    /// The last unit of a type that is empty and going nowhere.
    fn idle_carrier(&self, house: House, kind: u16) -> Option<UnitId> {
        let idle = self
            .units_typed(house, kind)
            .filter(|(_, it)| it.link.is_none() && it.move_target.is_none());
        idle.last().map(|(id, _)| id)
    }

    fn dispatch_carrier(&mut self, carrier: UnitId, caller: Option<Ref>) {
        self.units[carrier].move_target = caller;
        self.write_booking(Ref::Unit(carrier), caller);
    }

    pub(crate) fn can_be_lifted(&self, id: UnitId) -> bool {
        self.units[id].kind.info().can_be_lifted && self.units[id].deviation == 0
    }

    pub(crate) fn call_carrier(&mut self, id: UnitId, kind: u16) -> Option<Ref> {
        let (caller, carrier) = (self.refer_to(id), self.idle_carrier(self.allegiance(id), kind)?);
        self.dispatch_carrier(carrier, caller);
        self.book(id, Ref::Unit(carrier));
        self.units[carrier].move_target = caller;
        self.refer_to(carrier)
    }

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
        self.structures[id]
            .linked_unit()
            .filter(|_| self.structures[id].activity == Activity::Ready)
    }

    /// The player's harvester drives out unless it has a field to be flown back to. A structure with
    /// no way out is sent a new carryall if there is no idle one.
    pub(crate) fn send_for_carrier(
        &mut self,
        id: StructureId,
        cargo: UnitId,
        kind: u16,
    ) -> Option<Ref> {
        let (owner, has_exit) = (self.structures[id].owner, self.choose_exit(id, false).is_some());
        let cargo = &self.units[cargo];
        if has_exit
            && owner == self.player
            && cargo.kind == UnitKind::Harvester
            && cargo.trail[0] == Position::NONE
        {
            return None;
        }
        let may_create = !has_exit && kind == UnitKind::Carryall as u16;
        let carrier = self
            .idle_carrier(owner, kind)
            .or_else(|| may_create.then(|| self.create_rescuer(owner))?)?;
        self.dispatch_carrier(carrier, Some(Ref::Structure(id)));
        self.write_booking(Ref::Structure(id), self.refer_to(carrier));
        self.refer_to(carrier)
    }

    fn create_rescuer(&mut self, owner: House) -> Option<UnitId> {
        let id = self.leniently(|world| {
            world.create_unit(UnitKind::Carryall, owner, Position::NONE, RESCUE_HEADING)
        })?;
        self.units[id].flags.from_scenario = true;
        Some(id)
    }

    /// Books the structure that the cargo calls home, if that is available.
    pub(crate) fn book_home_of_cargo(&mut self, id: UnitId) -> Option<Ref> {
        let home @ Ref::Structure(structure) = self.units[self.units[id].linked_unit()?].origin?
        else {
            return None;
        };
        self.structures[structure].is_available().then(|| {
            self.go_to_booked(id, home);
            home
        })
    }

    /// Books the first available structure of a type.
    pub(crate) fn book_structure(&mut self, id: UnitId, kind: u16) -> Option<Ref> {
        let (structure, _) =
            self.structures_typed(self.allegiance(id), kind).find(|(_, it)| it.is_available())?;
        self.book(id, Ref::Structure(structure));
        self.units[id].move_target = Some(Ref::Structure(structure));
        self.units[id].move_target
    }

    fn go_to_booked(&mut self, id: UnitId, other: Ref) {
        self.book(id, other);
        self.units[id].move_target = self.units[id].script.booking();
    }

    /// Takes aboard what the carrier was sent to. Says yes only for a unit from a structure.
    pub(crate) fn pick_up(&mut self, id: UnitId) -> bool {
        match self.units[id].move_target.filter(|_| self.units[id].link.is_none()) {
            Some(Ref::Structure(structure)) => return self.collect_from(id, structure),
            Some(Ref::Unit(cargo)) => self.lift(id, cargo),
            Some(other) if matches!(other.sort(), RefSort::Unit | RefSort::Structure) => {
                self.refuse(Refusal::ReferencePastPool)
            }
            _ => {}
        }
        false
    }

    /// The cargo is to go back where it last stood, or a computer's new harvester to spice.
    fn collect_from(&mut self, id: UnitId, structure: StructureId) -> bool {
        let is_ready = self.structures[structure].activity == Activity::Ready;
        self.call_off(id);
        if !is_ready {
            return false;
        }
        let Some(cargo) = self.structures[structure].linked_unit() else {
            self.refuse(Refusal::ReferencePastPool);
            return false;
        };
        self.units[id].flags.loaded = true;
        self.units[id].link = Some(Link::Unit(UnitId(self.units[cargo].slot.unwrap_or(0))));
        self.structures[structure].link = self.units[cargo].link.take();
        if self.structures[structure].link.is_none() {
            self.set_activity(structure, Activity::Idle);
        }
        let [last_stood, _] = self.units[cargo].trail;
        if last_stood != Position::NONE {
            self.units[id].move_target = Some(Ref::Tile(last_stood.tile()));
        } else if self.units[cargo].kind == UnitKind::Harvester
            && self.allegiance(cargo) != self.player
        {
            // With no spice near, it is flown to the corner of the grid.
            let spice = self.nearest_spice(self.units[id].position.tile(), SPICE_NEAR_REFINERY);
            self.units[id].move_target = Some(Ref::Tile(spice.unwrap_or_default()));
        }
        self.update_presence(id, Presence::Changes);
        true
    }

    /// A harvester goes to the first available refinery, and anything else to the nearest repair
    /// facility. With none available it is left where it is.
    fn lift(&mut self, id: UnitId, cargo: UnitId) {
        let (from, is_harvester) =
            (self.units[id].position, self.units[cargo].kind == UnitKind::Harvester);
        let kind =
            if is_harvester { StructureKind::Refinery } else { StructureKind::RepairFacility };
        let available = self
            .structures_typed(self.allegiance(id), kind as u16)
            .filter(|(_, it)| it.is_available());
        let candidates = available.take(if is_harvester { 1 } else { usize::MAX });
        let goal =
            nearest(candidates.map(|(structure, it)| (structure, it.position.tiles_to(from))));
        let Some(goal) = goal.filter(|_| self.units[cargo].flags.alive) else { return };

        self.deselect(cargo);
        (self.units[id].link, self.units[id].flags.loaded) = (Some(Link::Unit(cargo)), true);
        self.update_presence(cargo, Presence::Leaves);
        self.hide_unit(cargo);
        self.go_to_booked(id, Ref::Structure(goal));
        self.update_presence(id, Presence::Changes);
        if is_harvester
            && self
                .nearest_spice(self.units[cargo].position.tile(), SPICE_WORTH_RETURNING_TO)
                .is_none()
        {
            self.units[cargo].trail = [Position::NONE; 2];
        }
    }

    /// Unloads into the structure that the carrier was sent to, or else onto the tile below it.
    pub(crate) fn deliver(&mut self, id: UnitId) -> bool {
        let Some(cargo) = self.units[id].linked_unit() else { return false };
        match self.units[id].move_target.map(|goal| (goal, goal.sort())) {
            Some((_, RefSort::Unit)) => false,
            Some((Ref::Structure(structure), _)) => self.unload_into(id, cargo, structure),
            Some((_, RefSort::Structure)) => {
                self.refuse(Refusal::ReferencePastPool);
                false
            }
            _ => self.unload_below(id, cargo),
        }
    }

    /// A starport takes the whole load if it is expecting one. Any other structure takes the first
    /// unit if it is empty, and the rest are lost.
    fn unload_into(&mut self, id: UnitId, cargo: UnitId, into: StructureId) -> bool {
        let structure = self.structures[into];
        let is_expecting = structure.activity == Activity::Busy && structure.kind.info().has_dock;
        let sound = Event::sound(UNLOADING_SOUND, self.units[id].position);
        if structure.kind == StructureKind::Starport {
            if is_expecting {
                self.structures[into].link = Some(Link::Unit(cargo));
                self.empty_carrier(id);
                self.events.push(sound);
                self.set_activity(into, Activity::Ready);
            }
            self.call_off(id);
            return is_expecting;
        }
        let is_open =
            (is_expecting || structure.activity == Activity::Idle) && structure.link.is_none();
        if is_open {
            self.events.push(sound);
            self.enter(cargo, into);
        }
        self.call_off(id);
        if is_open {
            self.empty_carrier(id);
        }
        is_open
    }

    fn empty_carrier(&mut self, id: UnitId) {
        let carrier = &mut self.units[id];
        (carrier.link, carrier.flags.loaded, carrier.load) = (None, false, 0);
        self.update_presence(id, Presence::Changes);
    }

    fn unload_below(&mut self, id: UnitId, cargo: UnitId) -> bool {
        let tile = self.units[id].position.tile();
        if !self.in_play(tile) || !self.set_down(cargo, tile) {
            return false;
        }
        if self.units[cargo].owner == self.player {
            self.events.push(Event::sound(UNLOADING_SOUND, self.units[id].position));
        }
        let facing = Turn::at_rest(self.units[id].hull.facing);
        (self.units[cargo].hull, self.units[cargo].turret) = (facing, facing);
        self.set_speed(cargo, 0);
        self.units[id].link = self.units[cargo].link;
        self.units[cargo].link = None;
        if self.units[id].link.is_none() {
            self.units[id].flags.loaded = false;
            self.call_off(id);
        }
        true
    }

    /// Whether a place is no good for unloading. Asking about a tile moves the cargo there, off the map.
    ///
    /// For another house's structure the game's answer is the wrong way round: bad if the cargo could enter.
    pub(crate) fn is_bad_landing(&mut self, id: UnitId, place: Ref) -> bool {
        match (place, place.as_tile(), self.units[id].linked_unit()) {
            (_, Some(tile), Some(cargo)) if self.in_play(tile) => {
                self.units[cargo].position = tile.centre();
                let is_blocked = self.is_blocked(cargo);
                if is_blocked {
                    self.units[cargo].position = Position::NOWHERE;
                }
                is_blocked
            }
            (Ref::Structure(structure), _, cargo) => {
                self.structures[structure].owner != self.allegiance(id)
                    && cargo.is_none_or(|cargo| self.entry(cargo, structure) != Entry::Barred)
            }
            _ => {
                if place.sort() == RefSort::Structure {
                    self.refuse(Refusal::ReferencePastPool);
                }
                true
            }
        }
    }
}
