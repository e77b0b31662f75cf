//! Losing hit points, and dying.
//!
//! There is no armour. Below half health a squad becomes one man who may run, a vehicle smokes, and
//! a sandworm leaves. A computer's unit that is hit in ambush attacks.
//!
//! A structure at 0 collapses. What it held is lost, and so is its share of the credits. A computer
//! house is refunded its price, and half as much again in mission 9.
//!
//! A loss moves the score by a point for each 100 credits of its price, and by at least one.
//! Aircraft score nothing.

use crate::basics::{Blast, Item, Order, Refusal, StructureKind, UnitKind};
use crate::movement::Presence;
use crate::state::{Act, Event, Speech, StructureId, UnitId, World, variable};
use crate::tables::Movement;

const COLLAPSING: u16 = 1;
const COLLAPSE_SOUND: i16 = 44;

impl World {
    /// Says whether the unit has no hit points left.
    pub(crate) fn damage_unit(&mut self, id: UnitId, damage: u16) -> bool {
        let unit = &mut self.units[id];
        if !unit.flags.alive || !(unit.kind.info().crewed || unit.kind == UnitKind::Sandworm) {
            return false;
        }
        let (before, toughness) = (unit.hitpoints, unit.owner.toughness());
        unit.hitpoints = before.saturating_sub(damage);
        self.wear_off_gas(id, toughness);
        let unit = self.units[id];
        if damage > 0 {
            self.note(if unit.hitpoints > 0 { Act::Hurt } else { Act::Killed }, id);
        }
        if unit.hitpoints == 0 {
            self.kill(id, before > 0);
            return true;
        }
        let lurking = unit.order == Order::Ambush && unit.kind != UnitKind::Harvester;
        if lurking && self.allegiance(id) != self.player {
            self.give_order(id, Order::Attack);
        }
        if unit.hitpoints < self.figures(unit.kind).hitpoints / 2 {
            self.weaken(id);
        }
        false
    }

    fn kill(&mut self, id: UnitId, was_alive: bool) {
        let (unit, side) = (self.units[id], self.allegiance(id));
        self.take_from_player(id);
        if unit.kind == UnitKind::Harvester {
            self.spill_spice(unit.position.tile(), unit.load / 32);
        }
        if unit.kind == UnitKind::Saboteur {
            self.announce(Speech::SaboteurDestroyed);
        } else if was_alive && !unit.kind.info().dies_silently {
            let named = side == self.player || self.mission > 4;
            self.announce(if named {
                Speech::UnitDestroyed(side)
            } else {
                Speech::EnemyUnitDestroyed
            });
        }
        self.give_order(id, Order::Die);
    }

    /// One of the player's units stops counting as alive as soon as it starts to die.
    pub(super) fn take_from_player(&mut self, id: UnitId) {
        if self.allegiance(id) == self.player && self.units[id].flags.alive {
            self.units[id].flags.alive = false;
            self.leave_team(id);
            self.drop_order_for(id);
            self.deselect(id);
        }
    }

    fn weaken(&mut self, id: UnitId) {
        let unit = &mut self.units[id];
        match (unit.kind, unit.kind.info().movement) {
            (UnitKind::Sandworm, _) => self.give_order(id, Order::Die),
            (UnitKind::Infantry, _) => self.thin_squad(id, UnitKind::Soldier),
            (UnitKind::Troopers, _) => self.thin_squad(id, UnitKind::Trooper),
            (_, Movement::Tracked | Movement::Harvester | Movement::Wheeled) => {
                (unit.flags.smoking, unit.frame, unit.frame_timer) = (true, 0, 0);
            }
            _ => {}
        }
    }

    /// The last man of a squad starts at his own full health, and may run.
    fn thin_squad(&mut self, id: UnitId, survivor: UnitKind) {
        self.units[id].kind = survivor;
        self.units[id].hitpoints = self.figures(survivor).hitpoints;
        self.update_presence(id, Presence::Changes);
        if self.bytes.byte() < self.units[id].owner.toughness() {
            self.give_order(id, Order::Retreat);
        }
    }

    /// Removes a dead unit and scores it. Aircraft score nothing, and a saboteur blows up.
    pub(crate) fn remove_dead_unit(&mut self, id: UnitId) {
        self.remove_unit(id);
        let unit = self.units[id];
        self.tally.accounts[unit.owner as usize].units_lost +=
            u32::from(!unit.kind.is_projectile());
        if !unit.kind.flies() {
            let side = self.score_loss(unit.kind.into(), unit.owner == self.player);
            self.tally.killed[side] = self.tally.killed[side].wrapping_add(1);
        }
        if unit.kind == UnitKind::Saboteur {
            self.explode(Blast::SaboteurDeath, unit.position, 300, None);
        }
    }

    /// A loss is worth a point for each 100 credits, and at least one. Returns the tallies' index.
    fn score_loss(&mut self, item: Item, ours: bool) -> usize {
        let points = (self.figures(item).cost / 100).max(1) as i16;
        self.tally.score.0 = self.tally.score.0.wrapping_add(if ours { -points } else { points });
        usize::from(!ours)
    }

    /// Says whether this brought the structure down.
    pub(crate) fn damage_structure(&mut self, id: StructureId, damage: u16) -> bool {
        if damage == 0 || self.is_collapsing(id) {
            return false;
        }
        let structure = &mut self.structures[id];
        structure.hitpoints = structure.hitpoints.saturating_sub(damage);
        if structure.hitpoints > 0 {
            self.note(Act::Hurt, id);
            return false;
        }
        let (kind, owner) = (structure.kind, structure.owner);
        self.note(Act::Killed, id);
        let side = self.score_loss(kind.into(), self.allied(self.player, owner));
        self.tally.destroyed[side] = self.tally.destroyed[side].wrapping_add(1);
        self.tally.accounts[owner as usize].structures_lost += 1;
        self.collapse(id, 0);
        let ours = owner == self.player;
        self.announce(if ours {
            Speech::StructureDestroyed(owner)
        } else {
            Speech::EnemyStructureDestroyed
        });
        self.forget_structure(id);
        true
    }

    pub(crate) fn is_collapsing(&self, id: StructureId) -> bool {
        self.structures[id].script.variables[variable::TASK] == COLLAPSING
    }

    /// What it held is lost, and so is its share of the credits. A computer house is refunded the
    /// price of a structure that it loses.
    fn collapse(&mut self, id: StructureId, depth: usize) {
        // Only yards that hold each other nest this deep, and the game's stack then overflows.
        if depth > StructureId::COUNT {
            return self.refuse(Refusal::UnitInYard);
        }
        let structure = &mut self.structures[id];
        (structure.flags.alive, structure.flags.repairing) = (false, false);
        (structure.script.variables[variable::TASK], structure.script.delay) = (COLLAPSING, 0);
        self.restart_structure_script(id);
        let structure = self.structures[id];
        let (kind, owner) = (structure.kind, structure.owner);
        self.events.push(Event::sound(COLLAPSE_SOUND, structure.position));
        if kind != StructureKind::Yard {
            let mut next = structure.linked_unit();
            while let (Some(unit), None) = (next, self.refusal) {
                next = self.units[unit].linked_unit();
                self.remove_unit(unit);
            }
        } else if let Some(unfinished) = self.unfinished_in(id) {
            self.collapse(unfinished, depth + 1);
            self.structures[id].link = None;
        }
        self.lose_stored_credits(owner, kind);
        if owner != self.player {
            let cost = i32::from(self.figures(kind).cost);
            self.houses[owner].credits.earn(cost + if self.mission == 9 { cost / 2 } else { 0 });
        }
        if kind == StructureKind::Windtrap {
            self.houses[owner].windtraps = self.houses[owner].windtraps.wrapping_sub(1);
        }
    }
}
