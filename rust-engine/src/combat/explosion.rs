//! An explosion harms what is near it, friend or foe, and provokes the computer's units.
//!
//! - Every unit within a tile (two for the Death Hand) takes [`damage_at`] its distance. Frigates
//!   and projectiles take none, nor does a sandworm from a swallow.
//! - A structure on the very tile takes all of the damage. A wall there breaks or is unharmed.
//! - A computer's unit turns on the enemy who caused it, unless it has a target. A harvester goes
//!   to crush a foot soldier.
//! - Below half health a squad becomes one man, a vehicle smokes, and a sandworm leaves. A harvester
//!   that dies spills its load.
//!
//! ```
//! use dune_engine::{Action, Blast, House, Setup, Tile, UnitKind, World};
//!
//! let (mut setup, at) = (Setup::default(), Tile::new(30, 30));
//! setup.add_unit(UnitKind::Tank, House::Ordos, at);
//! let mut world = World::new(&setup)?;
//! // Half a tile away, 100 damage is halved twice.
//! world.apply(&Action::Explode { kind: Blast::RocketImpact, at, offset: [128, 0], damage: 100, by: None })?;
//! assert_eq!(world.unit_hitpoints(0), Some(175));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{Blast, House, Order, Position, Terrain, UnitKind};
use crate::ground::fog::ALARM_PAUSE;
use crate::state::{Ref, Speech, UnitId, World};
use crate::tables::Movement;

/// The damage at a distance in 1/256ths of a tile, halved for each quarter tile. None out of reach.
pub fn damage_at(blast: Blast, damage: u16, distance: u16) -> Option<u16> {
    let reach = if blast == Blast::DeathHand { 512 } else { 256 };
    (distance < reach).then(|| damage >> (distance / 64))
}

impl World {
    /// A script may name a blast that does not exist. That one does its damage and shows nothing.
    pub(crate) fn explode(
        &mut self,
        blast: impl Into<Option<Blast>>,
        at: Position,
        damage: u16,
        culprit: Option<Ref>,
    ) {
        let mut shown = blast.into();
        let blast = shown.unwrap_or_default();
        if damage > 0 {
            self.each_unit(|world, id| world.catch_in_blast(id, blast, at, damage, culprit));
            if let Some(id) = self.map[at.tile()].structure() {
                if blast == Blast::LargeImpact
                    && self.structures[id].hitpoints < self.full_hitpoints(id) / 2
                {
                    shown = Some(Blast::Smoke);
                }
                self.raise_base_alarm(self.structures[id].owner);
                self.damage_structure(id, damage);
            }
            if self.map.terrain(at.tile()) == Terrain::Wall {
                self.hit_wall(at.tile(), damage);
            }
        }
        if let Some(blast) = shown {
            self.show_explosion(blast, at);
        }
    }

    fn catch_in_blast(
        &mut self,
        id: UnitId,
        blast: Blast,
        at: Position,
        damage: u16,
        culprit: Option<Ref>,
    ) {
        let unit = &self.units[id];
        let Some(damage) = damage_at(blast, damage, at.distance(unit.position)) else { return };
        // A squad that this blast thins to one man still reacts with the squad's range.
        let range = self.figures(unit.kind).range;
        if (unit.kind, blast) != (UnitKind::Sandworm, Blast::Swallow) {
            self.damage_unit(id, damage);
        }
        if let Some(Ref::Unit(culprit)) = culprit
            && self.units[id].owner != self.player
            && !self.allied(self.allegiance(id), self.allegiance(culprit))
        {
            match self.units[id].team {
                Some(team) => self.provoke_team(team, id, culprit),
                None => self.retaliate(id, culprit, range),
            }
        }
    }

    fn retaliate(&mut self, id: UnitId, culprit: UnitId, range: u16) {
        let unit = self.units[id];
        let on_foot = self.units[culprit].kind.info().movement == Movement::Foot;
        if unit.kind == UnitKind::Harvester && on_foot && unit.move_target.is_none() {
            if unit.order != Order::Move {
                self.give_order(id, Order::Move);
            }
            self.units[id].move_target = Some(Ref::Unit(culprit));
        }
        if unit.kind.info().weapon.is_none() {
            return;
        }
        if unit.order == Order::Guard && unit.flags.from_scenario {
            self.give_order(id, Order::Hunt);
        }
        let changes_target = match unit.target {
            None => true,
            Some(_) if self.units[id].order != Order::Hunt => false,
            Some(Ref::Unit(quarry)) => {
                let tiles = self.units[quarry].position.tile().distance(unit.position.tile());
                tiles > range
            }
            Some(_) => true,
        };
        if changes_target {
            self.set_target(id, Ref::Unit(culprit));
        }
    }

    /// Warns the human. In enhanced mode, the first hit on a computer's base sets its guards hunting.
    pub(crate) fn raise_base_alarm(&mut self, house: House) {
        let repeated = std::mem::replace(&mut self.houses[house].was_attacked, true);
        if repeated && house != self.player {
            return;
        }
        if self.houses[house].human {
            if self.houses[house].base_alarm == 0 {
                self.houses[house].base_alarm = ALARM_PAUSE;
                self.announce(Speech::BaseUnderAttack);
            }
        } else if self.enhanced() {
            self.each_unit(|world, id| {
                let unit = &world.units[id];
                let guards = unit.order == Order::AreaGuard && unit.kind.info().weapon.is_some();
                if guards && world.allegiance(id) == house {
                    world.give_order(id, Order::Hunt);
                }
            });
        }
    }
}
