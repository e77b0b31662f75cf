//! What a script can do as its unit or structure dies.
//!
//! - With the type's chance, a soldier climbs out nearby.
//! - A man or a squad leaves a body.
//! - A unit explodes, with its type's full hit points as the damage.
//! - A unit destroys itself with one blast of 25 to 50, and seven of 75 to 150 around it.
//! - A structure shows a harmless blast on each of its tiles.

use crate::basics::{Blast, Heading, PictureGroup, UnitKind};
use crate::state::{Event, StructureId, UnitId, World, variable};
use crate::tables::animations::BODIES;

const SURVIVOR_SCATTER: u16 = 20;
const LATER_BLASTS: usize = 7;

impl World {
    /// With its type's chance, a soldier climbs out nearby. He is as gassed as the unit was.
    pub(crate) fn release_soldier(&mut self, id: UnitId) -> Option<UnitId> {
        let wreck = self.units[id];
        if self.bytes.byte() >= wreck.kind.info().survivor_chance {
            return None;
        }
        let position = self.bytes.scatter_to_centre(wreck.position, SURVIVOR_SCATTER);
        let facing = Heading(self.bytes.byte());
        let soldier = self.create_unit(UnitKind::Soldier, wreck.owner, position, facing)?;
        self.units[soldier].deviation = wreck.deviation;
        Some(soldier)
    }

    pub(crate) fn leave_body(&mut self, id: UnitId) {
        let (unit, side) = (self.units[id], self.allegiance(id));
        let tile = unit.position.tile();
        self.stop_animation(tile);
        let on_rock = usize::from(!self.terrain(tile).is_sand());
        let crushed = usize::from(unit.script.variables[variable::FATE] == variable::CRUSHED);
        let squad = usize::from(!unit.kind.info().is_one_man);
        self.map[tile].owner = side.into();
        self.animate_tile(
            BODIES[4 * squad + 2 * crushed + on_rock],
            unit.position,
            side,
            PictureGroup::Bodies,
        );
    }

    pub(crate) fn report_loss(&mut self, id: UnitId) {
        self.events.push(Event::unit_destroyed(self.allegiance(id), self.units[id].kind));
    }

    /// The damage is its type's full hit points.
    pub(crate) fn blow_up_unit(&mut self, id: UnitId, blast: Option<Blast>) {
        let unit = &self.units[id];
        self.explode(blast, unit.position, self.figures(unit.kind).hitpoints, self.refer_to(id));
    }

    /// One blast of 25 to 50 on the unit, and seven of 75 to 150 around it. The game asks for the
    /// reach, in sixteenths of a tile, anew for each.
    pub(crate) fn self_destruct(&mut self, id: UnitId, reach: impl Fn(&mut Self) -> u16) {
        let damage = self.ranges.between(25, 50);
        self.explode(Blast::DeathHand, self.units[id].position, damage, None);
        for _ in 0..LATER_BLASTS {
            let (damage, reach) = (self.ranges.between(75, 150), reach(self));
            let at = self.bytes.scatter(self.units[id].position, reach);
            self.explode(Blast::DeathHand, at, damage, None);
        }
    }

    /// These blasts do no harm.
    pub(crate) fn blow_up_structure(&mut self, id: StructureId) {
        self.footprint(id)
            .for_each(|tile| self.show_explosion(Blast::StructureDeath, tile.centre()));
    }
}
