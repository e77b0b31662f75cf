//! References between objects: whether they still hold, where they point, and forgetting them.
//!
//! A target is a unit, a structure or a tile. An attack on a tile goes to whatever stands there,
//! and a unit with no turret also drives to its target. When something is removed or goes inside,
//! whatever aims at it or heads for it forgets it, and its booking ends. Nothing can refer to one
//! of the player's units once it is dying.

use crate::basics::{Position, Tile};
use crate::state::{Object, Ref, Structure, StructureId, UnitId, World, variable};

impl Structure {
    pub(super) fn aim_point(&self) -> Position {
        let (dx, dy) = self.kind.info().layout.aim_point();
        self.position.shifted(dx, dy)
    }
}

impl World {
    /// Nothing can refer to one of the player's units once it is dying.
    pub(crate) fn refer_to(&self, id: UnitId) -> Option<Ref> {
        self.units[id].flags.alive.then_some(Ref::Unit(id))
    }

    pub(crate) fn exists(&self, target: Ref) -> bool {
        match target {
            Ref::Unit(id) => self.units[id].flags.used && self.units[id].flags.alive,
            Ref::Structure(id) => self.structures[id].flags.used,
            Ref::Tile(_) | Ref::Other(_) => target.as_tile().is_some(),
        }
    }

    pub(crate) fn position_of(&self, target: Ref) -> Position {
        match target {
            Ref::Unit(id) => self.units[id].position,
            Ref::Structure(id) => self.structures[id].aim_point(),
            Ref::Tile(_) | Ref::Other(_) => target.as_tile().map_or(Position::NONE, Tile::centre),
        }
    }

    /// For a structure it is the top left tile.
    pub(crate) fn tile_of(&self, target: Ref) -> Tile {
        self.object(target).map(|it| it.position.tile()).or(target.as_tile()).unwrap_or_default()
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
        if let Some(tile) = target.as_tile() {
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
            unit.route.clear();
        }
    }

    pub(crate) fn forget_unit(&mut self, id: UnitId) {
        self.cancel_booking(Ref::Unit(id));
        self.leave_team(id);
        let Some(gone) = self.refer_to(id) else { return };
        self.untarget(gone);
        self.each_structure(|world, id| {
            let structure = &world.structures[id];
            if structure.kind.is_turret() && structure.script.aim() == Some(gone) {
                world.structures[id].script.set(variable::AIM, None);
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
            if unit.script.booking() == Some(gone) {
                world.cancel_booking(Ref::Unit(id));
            }
        });
        self.untarget_in_teams(gone);
    }

    pub(crate) fn object(&self, target: Ref) -> Option<&Object> {
        match target {
            Ref::Unit(id) => Some(&self.units[id]),
            Ref::Structure(id) => Some(&self.structures[id]),
            Ref::Tile(_) | Ref::Other(_) => None,
        }
    }
}
