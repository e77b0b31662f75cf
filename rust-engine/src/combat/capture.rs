//! Entering a structure: docking in a friend's, storming an enemy's.
//!
//! An enemy structure below a quarter of its health changes hands. Any other takes [`assault_damage`],
//! or 500 from a saboteur. Either way the attacker is used up. A friend's structure takes the unit
//! in, and a repair facility starts on it.
//!
//! ```
//! use dune_engine::{Action, House, Setup, StructureKind, Tile, UnitKind, World};
//!
//! let mut setup = Setup::default();
//! setup.add_structure(StructureKind::Yard, House::Ordos, Tile::new(30, 30));
//! setup.add_unit(UnitKind::Soldier, House::Atreides, Tile::new(29, 30));
//! let mut world = World::new(&setup)?;
//! world.apply(&Action::Enter { unit: 0, structure: 0 })?;
//! assert_eq!((world.structure_hitpoints(0), world.unit_hitpoints(0)), (Some(400 - 40), None));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{Activity, Blast, House, StructureKind, UnitKind};
use crate::state::{Act, Ref, StructureId, UnitId, World};

const SABOTAGE_DAMAGE: u16 = 500;

/// Twice the attacker's hit points, but no more than half of what the structure has left.
pub fn assault_damage(attacker_hitpoints: u16, structure_hitpoints: u16) -> u16 {
    attacker_hitpoints.saturating_mul(2).min(structure_hitpoints / 2)
}

impl World {
    pub(crate) fn enter(&mut self, unit: UnitId, id: StructureId) {
        self.follow_inside(unit, id);
        let structure = self.structures[id];
        if !self.units[unit].flags.alive || structure.hitpoints == 0 {
            return self.remove_unit(unit);
        }
        self.units[unit].seen_by.insert_all(structure.seen_by);
        self.hide_unit(unit);
        let side = self.allegiance(unit);
        if self.allied(structure.owner, side) {
            return self.dock(unit, id);
        }
        if self.units[unit].kind == UnitKind::Saboteur {
            self.damage_from_within(id, SABOTAGE_DAMAGE);
        } else {
            if structure.hitpoints < self.full_hitpoints(id) / 4 {
                self.hand_over(id, side);
            } else {
                self.damage_from_within(
                    id,
                    assault_damage(self.units[unit].hitpoints, structure.hitpoints),
                );
            }
            self.cancel_booking(Ref::Structure(id));
        }
        self.remove_unit(unit);
    }

    fn dock(&mut self, unit: UnitId, id: StructureId) {
        let kind = self.structures[id].kind;
        self.set_activity(id, if kind.info().has_dock { Activity::Ready } else { Activity::Busy });
        if kind == StructureKind::RepairFacility {
            // The vehicle is whole at once. The wait is a quarter of its build time, by damage.
            let figures = *self.figures(self.units[unit].kind);
            let missing = i32::from(figures.hitpoints) - i32::from(self.units[unit].hitpoints);
            let work = self
                .per(missing * 256, figures.hitpoints)
                .wrapping_mul(i32::from(figures.build_time) * 64);
            self.structures[id].countdown = ((work / 256) as u16).max(1);
            let vehicle = &mut self.units[unit];
            (vehicle.hitpoints, vehicle.flags.smoking, vehicle.frame) =
                (figures.hitpoints, false, 0);
        }
        self.note(Act::Docked, unit);
        self.queue_inside(unit, id);
    }

    fn damage_from_within(&mut self, id: StructureId, damage: u16) {
        if damage > 0 && !self.is_collapsing(id) && !self.damage_structure(id, damage) {
            self.show_explosion(Blast::LargeImpact, self.position_of(Ref::Structure(id)));
        }
    }

    /// Original mode leaves the loser's power as it was, and attackers still aiming at the prize.
    fn hand_over(&mut self, id: StructureId, captor: House) {
        let loser = std::mem::replace(&mut self.structures[id].owner, captor);
        self.note(Act::Captured, id);
        self.count_structures(loser);
        if self.enhanced() {
            self.balance_power(loser);
        }
        self.count_structures(captor);
        // For a yard this changes the owner of whichever unit has its structure's slot number.
        if let Some(held) = self.structures[id].linked_unit() {
            self.units[held].owner = captor;
        }
        self.balance_power(captor);
        self.draw_structure(id);
        if self.enhanced() {
            self.forget_structure(id);
            self.lift_fog_around_structure(id);
        }
    }
}
