//! A structure sends out the unit that it holds.
//!
//! An aircraft takes off from the structure's top left tile. Any other unit drives out onto the
//! ring of tiles around it, facing away. It takes the first open tile from a random start, or for a
//! harvester the one nearest to spice. With no open tile it stays inside. Once out, it takes its
//! type's usual order.

use crate::basics::{Heading, Position, StructureKind, Terrain, Tile, UnitKind, nearest};
use crate::movement::Presence;
use crate::state::{Marks, Message, Ref, Speech, StructureId, Turn, UnitId, World, variable};

impl World {
    pub(crate) fn deploy(&mut self, id: StructureId) -> bool {
        let structure = self.structures[id];
        let Some(unit) = structure.linked_unit() else { return false };
        let kind = self.units[unit].kind;
        let out = if kind.flies() {
            self.set_down(unit, structure.position.tile())
        } else {
            self.drive_out(id, unit)
        };
        if !out {
            return false;
        }
        self.release_from(id, unit);
        self.cancel_booking(Ref::Structure(id));
        match kind {
            _ if structure.owner != self.player => {}
            _ if kind.flies() => self.announce(Speech::UnitLaunched(self.player)),
            _ if structure.kind == StructureKind::RepairFacility => {}
            UnitKind::Harvester => self.announce(Speech::HarvesterDeployed(self.player)),
            _ => self.announce(Speech::UnitDeployed(self.player)),
        }
        true
    }

    fn drive_out(&mut self, from: StructureId, id: UnitId) -> bool {
        let harvester = self.units[id].kind == UnitKind::Harvester;
        let Some(exit) = self.choose_exit(from, harvester) else { return false };
        self.units[id].seen_by.insert_all(self.structures[from].seen_by);
        if !self.set_down(id, exit) {
            return false;
        }
        let away = self.structures[from].position.heading_to(exit.centre());
        let unit = &mut self.units[id];
        unit.hull = Turn::at_rest(Heading(away.0 / 32 * 32));
        unit.turret = unit.hull;
        if harvester && unit.owner == self.player {
            self.hint(Message::SearchForSpice.id());
        }
        true
    }

    /// The first open tile of the ring from a random start, or for a harvester the nearest to spice.
    pub(crate) fn choose_exit(&mut self, id: StructureId, toward_spice: bool) -> Option<Tile> {
        let (at, ring) =
            (self.structures[id].position.tile(), self.structures[id].kind.info().layout.ring());
        let start = usize::from(self.bytes.byte());
        let mut open = (start..start + 16)
            .filter_map(|n| ring.get(n % 16))
            .map(|&step| at.step(step))
            .filter_map(|tile| {
                let tile = tile.filter(|&tile| self.in_play(tile) && !self.map[tile].occupied())?;
                let blocked = matches!(
                    self.terrain(tile),
                    Terrain::Wall | Terrain::Mountain | Terrain::PartialMountain
                );
                (!blocked).then_some(tile)
            });
        if !toward_spice {
            return open.next();
        }
        // With no spice near, it heads for the corner of the grid.
        let spice = self.nearest_spice(at, 10).unwrap_or_default();
        nearest(open.map(|tile| (tile, tile.distance(spice))))
    }

    /// Puts a unit on a tile, unless it can't be there.
    pub(crate) fn set_down(&mut self, id: UnitId, tile: Tile) -> bool {
        let unit = &mut self.units[id];
        unit.position = tile.centre();
        unit.script.set(variable::BOOKING, None);
        if unit.origin.is_none() {
            self.find_home(id);
        }
        let blocked = self.is_blocked(id);
        let unit = &mut self.units[id];
        unit.flags.off_map = blocked;
        if blocked {
            return false;
        }
        (unit.destination, unit.target, unit.move_target, unit.frame) =
            (Position::NONE, None, None, 0);
        let obeys_player = unit.owner == self.player
            && !matches!(unit.kind, UnitKind::Harvester | UnitKind::Saboteur);
        if self.map[tile].marks.contains(Marks::UNVEILED) {
            unit.object.seen_by.remove(unit.object.owner);
            self.sight(id, self.player);
        }
        self.give_usual_order(id, obeys_player);
        self.update_presence(id, Presence::Arrives);
        true
    }
}
