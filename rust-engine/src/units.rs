//! A unit's life: creating it, giving it orders, keeping its tile, and removing it.

use crate::geometry::Heading;
use crate::state::{Object, Square, StructureId, Turn, Unit, UnitId};
use crate::tables::Movement;
use crate::{House, Order, Position, Refusal, Tile, UnitKind, World};

/// Why a unit's place on the map is being refreshed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Leaves,
    Arrives,
    Changes,
}

impl World {
    /// Takes the first free slot of those that the kind may use. Aircraft and worms ignore the cap.
    pub(crate) fn allocate_unit(&mut self, kind: UnitKind, owner: House) -> Option<UnitId> {
        let (info, house) = (kind.info(), &self.houses[owner]);
        let capped = !self.lenient && !matches!(info.movement, Movement::Air | Movement::Slither);
        if capped && house.units >= house.unit_cap {
            return None;
        }
        let id =
            (info.slots.0..=info.slots.1).map(UnitId).find(|&id| !self.units[id].flags.used)?;
        self.houses[owner].units = house.units.wrapping_add(1);
        self.units.order.push(id);
        self.units[id] = Unit {
            object: Object::new(id.0, owner),
            kind,
            next_order: Some(Order::Attack),
            load: if kind == UnitKind::Sandworm { 3 } else { 0 },
            ..Unit::default()
        };
        self.units[id].flags.is_unit = true;
        Some(id)
    }

    pub(crate) fn free_unit(&mut self, id: UnitId) {
        self.units[id].vacate();
        if !self.units.unlist(id) {
            self.refuse(Refusal::FreedTwice);
        }
        let house = &mut self.houses[self.units[id].owner];
        house.units = house.units.wrapping_sub(1);
    }

    pub(crate) fn create_unit(
        &mut self,
        kind: UnitKind,
        owner: House,
        position: Position,
        facing: Heading,
    ) -> Option<UnitId> {
        let id = self.allocate_unit(kind, owner)?;
        let hitpoints = self.figures(kind).hitpoints;
        let tracked = kind.info().movement == Movement::Tracked;
        let wears = tracked && self.bytes.byte() < owner.wear_chance();
        let unit = &mut self.units[id];
        (unit.hull, unit.turret) = (Turn::at_rest(facing), Turn::at_rest(facing));
        (unit.position, unit.hitpoints, unit.load) = (position, hitpoints, 0);
        (unit.order, unit.next_order) = (Order::Guard, None);
        unit.distance_left = i16::MAX as u16;
        unit.flags.decays = wears;
        if kind.flies() {
            self.take_off(id);
        }
        if position == Position::NOWHERE {
            self.units[id].flags.off_map = true;
            return Some(id);
        }
        self.units[id].trail = [position; 2];
        if self.is_blocked(id) {
            self.free_unit(id);
            return None;
        }
        self.refresh(id, Presence::Arrives);
        self.give_usual_order(id, owner == self.player);
        Some(id)
    }

    /// Whether a unit can't be where it is. Tracks may share a tile with enemy foot, worms with all.
    pub(crate) fn is_blocked(&self, id: UnitId) -> bool {
        let unit = &self.units[id];
        let (square, movement) = (&self.map[unit.position.tile()], unit.kind.info().movement);
        if !unit.kind.can_stand_on(square.terrain()) {
            return true;
        }
        let crushable = |other: UnitId| {
            movement == Movement::Tracked
                && self.units[other].kind.info().movement == Movement::Foot
                && !self.allied(self.allegiance(other), self.allegiance(id))
        };
        !matches!(movement, Movement::Air | Movement::Slither)
            && (square.has(Square::STRUCTURE)
                || square.unit().is_some_and(|other| other != id && !crushable(other)))
    }

    /// A dying unit takes no orders, and one between tiles takes most of them on arrival.
    pub(crate) fn give_order(&mut self, id: UnitId, order: Order) {
        let is_final = |order| matches!(order, Order::Die | Order::Destruct);
        let unit = &mut self.units[id];
        if is_final(unit.order) {
            return;
        }
        if unit.destination != Position::NONE && !is_final(order) {
            unit.next_order = Some(order);
            return;
        }
        (unit.order, unit.next_order, unit.destination) = (order, None, Position::NONE);
        (unit.script.loaded, unit.script.delay, unit.script.task) = (true, 0, order as u16);
    }

    pub(crate) fn give_usual_order(&mut self, id: UnitId, as_players: bool) {
        let info = self.units[id].kind.info();
        if let Some(order) = if as_players { Some(info.player_order) } else { info.computer_order }
        {
            self.give_order(id, order);
        }
    }

    pub(crate) fn remove_unit(&mut self, id: UnitId) {
        self.units[id].flags.alive = true;
        self.forget_unit(id);
        self.leave_map(id);
        self.lose_sight_of(id);
        self.free_unit(id);
    }

    /// Takes a unit off the map, to go inside something.
    pub(crate) fn hide_unit(&mut self, id: UnitId) {
        self.leave_map(id);
        self.units[id].script.loaded = false;
        self.forget_unit(id);
        self.units[id].flags.off_map = true;
        self.lose_sight_of(id);
    }

    /// Passing for big clears the widest area, the tile that it was heading to included.
    fn leave_map(&mut self, id: UnitId) {
        self.units[id].flags.big = true;
        self.refresh(id, Presence::Leaves);
        self.units[id].flags.big = false;
    }

    /// Puts a unit at the head of a structure's queue.
    pub(crate) fn queue_inside(&mut self, id: UnitId, structure: StructureId) {
        self.units[id].link = self.structures[structure].link.replace(id.0);
    }

    /// Updates who sees a ground unit, which tile it holds and what fog it lifts.
    pub(crate) fn refresh(&mut self, id: UnitId, presence: Presence) {
        let unit = &mut self.units[id];
        if !unit.on_map() {
            return;
        }
        unit.flags.redraw |= presence != Presence::Leaves;
        let (kind, owner, tile) = (unit.kind, unit.owner, unit.position.tile());
        if kind.flies() {
            return;
        }
        if owner == self.player || self.map[tile].has(Square::UNVEILED) {
            self.sight(id, self.player);
        } else {
            self.lose_sight_of(id);
        }
        match presence {
            Presence::Changes => {}
            Presence::Leaves => self.each_tile_touched(id, |world, tile| {
                if world.map[tile].unit() == Some(id) {
                    world.map[tile].occupant = 0;
                    world.map[tile].mark(Square::UNIT, false);
                }
            }),
            Presence::Arrives => self.arrive(id, tile),
        }
    }

    fn arrive(&mut self, id: UnitId, tile: Tile) {
        let side = self.allegiance(id);
        let scouts = self.allied(side, self.player) && self.units[id].kind != UnitKind::Sandworm;
        if scouts && !self.map[tile].in_full_view() {
            self.lift_fog(tile, 1);
        }
        if !self.map[tile].occupied() {
            self.map[tile].occupant = id.0 + 1;
            self.map[tile].mark(Square::UNIT, true);
        }
        if side == self.player {
            self.each_tile_touched(id, Self::unveil);
        }
    }

    /// Visits the tiles under a unit's picture. A harvester's includes where it last stood.
    fn each_tile_touched(&mut self, id: UnitId, mut visit: impl FnMut(&mut Self, Tile)) {
        let unit = self.units[id];
        let harvester = unit.kind == UnitKind::Harvester;
        let wide =
            unit.flags.big || unit.flags.smoking || (harvester && unit.order == Order::Harvest);
        let places = [unit.position, unit.trail[1], unit.trail[0]];
        for &centre in
            places[..if harvester { 3 } else { 1 }].iter().filter(|&&at| at != Position::NONE)
        {
            if wide {
                let square = (-2..=2).flat_map(|dx| (-2..=2).map(move |dy| (dx, dy)));
                square
                    .filter_map(|(dx, dy)| centre.tile().beside(dx, dy))
                    .for_each(|tile| visit(self, tile));
                continue;
            }
            let width = (i16::from(unit.kind.info().size) + 2).max(15);
            let (far, middle) = (width * 16, width / 2 * 16);
            let corner = centre.shifted(-8 * (width + 1), -8 * (width + 1));
            let corners = [(0, 0), (0, far), (far, 0), (far, far)];
            let middles =
                [(middle, 0), (middle, far), (0, middle), (far, middle), (middle, middle)];
            let mut previous = Tile::default();
            for &(dx, dy) in corners.iter().chain(if width > 15 { &middles[..] } else { &[] }) {
                let probe = corner.shifted(dx, dy);
                if probe.on_grid() && probe.tile() != previous {
                    previous = probe.tile();
                    visit(self, previous);
                }
            }
        }
    }

    /// Advances a unit's smoke, rotor or spice-throwing picture.
    pub(crate) fn animate_unit(&mut self, id: UnitId) {
        let unit = &mut self.units[id];
        if unit.frame_timer > 0 {
            unit.frame_timer -= 1;
            return;
        }
        if unit.flags.smoking {
            self.next_frame(id, 3);
            let unit = &mut self.units[id];
            if unit.frame > 32 {
                (unit.flags.smoking, unit.frame) = (false, 0);
            }
        }
        let unit = &self.units[id];
        match unit.kind {
            UnitKind::Ornithopter if unit.flags.alive => self.next_frame(id, 1),
            UnitKind::Harvester if unit.order == Order::Harvest || unit.flags.smoking => {
                self.next_frame(id, 4)
            }
            UnitKind::Harvester if unit.frame != 0 => {
                self.refresh(id, Presence::Changes);
                self.units[id].frame = 0;
            }
            _ => {}
        }
    }

    fn next_frame(&mut self, id: UnitId, pause: u16) {
        let unit = &mut self.units[id];
        (unit.frame, unit.frame_timer) = (unit.frame % 64 + 1, pause);
        self.refresh(id, Presence::Changes);
    }
}
