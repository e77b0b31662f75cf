//! A palace's weapon.
//!
//! It recharges by one count a second, and an awake computer uses it at once.
//!
//! - The Death Hand lands up to ten tiles from where it is aimed. A computer aims at the first
//!   enemy structure in the game's order.
//! - Five Fremen, each a squad three times in four, appear around a random tile and hunt.
//! - A saboteur comes out beside the palace. With no free tile there, the palace tries again in a
//!   second.

use crate::basics::{Arrival, Heading, House, Order, Position, Tile, UnitKind};
use crate::state::{Ref, Speech, StructureId, UnitId, World};
use crate::tables::PalaceWeapon;

const DEATH_HAND_DAMAGE: u16 = 500;
/// Both in sixteenths of a tile.
const DEATH_HAND_SCATTER: u16 = 160;
const FREMEN_SCATTER: u16 = 32;
const FREMEN_CALLED: usize = 5;

impl World {
    pub(crate) fn charge_palace(&mut self, id: StructureId) {
        if self.structures[id].countdown > 0 {
            self.structures[id].countdown -= 1;
            self.draw_panel_for(self.structures[id].owner);
        }
        let house = &self.houses[self.structures[id].owner];
        if self.structures[id].countdown == 0 && house.ai_active && !house.human {
            self.fire_palace(id);
        }
    }

    pub(crate) fn fire_palace(&mut self, id: StructureId) {
        let owner = self.structures[id].owner;
        let used = self.houses[owner].present
            && match owner.palace_weapon() {
                PalaceWeapon::DeathHand => return self.ready_death_hand(id),
                PalaceWeapon::Fremen => self.call_fremen(),
                PalaceWeapon::Saboteur => self.send_saboteur(id),
            };
        if used {
            self.structures[id].countdown = owner.palace_recharge();
            self.draw_panel_for(owner);
        }
    }

    /// The game holds a slot for the missile while it is being aimed. A human has seven seconds for
    /// that. A computer takes the first enemy structure in the game's order, and with none spends the
    /// charge all the same.
    fn ready_death_hand(&mut self, id: StructureId) {
        let (owner, facing) = (self.structures[id].owner, Heading(self.bytes.byte()));
        let held = self.leniently(|world| {
            world.create_unit(UnitKind::DeathHand, owner, Position::NOWHERE, facing)
        });
        // There is one place for it, so a computer's palace loses the missile that the player is aiming.
        self.hold_missile(held);
        let Some(held) = held else { return self.draw_panel_for(owner) };
        self.structures[id].countdown = owner.palace_recharge();
        if self.houses[owner].human {
            return self.await_missile_target();
        }
        let enemy = self.standing_structures().find(|(_, it)| !self.allied(owner, it.owner));
        match enemy.map(|(_, it)| it.position.tile()) {
            Some(aim) => self.launch_death_hand(held, aim),
            None => {
                self.free_unit(held);
                self.hold_missile(None);
            }
        }
    }

    /// It flies from the house's palace position, to a tile up to ten from the one aimed at.
    pub(crate) fn launch_death_hand(&mut self, held: UnitId, aim: Tile) {
        let (kind, owner) = (self.units[held].kind, self.units[held].owner);
        let target = Ref::Tile(self.bytes.scatter(aim.centre(), DEATH_HAND_SCATTER).tile());
        self.free_unit(held);
        self.announce(Speech::Hush);
        self.launch(kind, owner, self.houses[owner].palace, DEATH_HAND_DAMAGE, target);
        self.end_missile_aim(owner == self.player);
        if owner != self.player {
            self.announce(Speech::MissileApproaching);
        }
    }

    /// Each is a squad three times in four. One whose tile is taken does not come.
    fn call_fremen(&mut self) -> bool {
        let centre = self.arrival_tile(Arrival::Air, None).centre();
        for _ in 0..FREMEN_CALLED {
            // The game draws a byte that it does not use.
            self.bytes.byte();
            let at = self.bytes.scatter_to_centre(centre, FREMEN_SCATTER);
            let roll = self.ranges.between(0, 3) as u8;
            let kind = if roll == 1 { UnitKind::Trooper } else { UnitKind::Troopers };
            let create =
                |world: &mut Self| world.create_unit(kind, House::Fremen, at, Heading(roll));
            if let Some(id) = self.leniently(create) {
                self.give_order(id, Order::Hunt);
            }
        }
        true
    }

    /// A palace with no free tile around it tries again in a second.
    fn send_saboteur(&mut self, id: StructureId) -> bool {
        let Some(exit) = self.choose_exit(id, false) else {
            self.structures[id].countdown = 1;
            return false;
        };
        let (owner, facing) = (self.structures[id].owner, Heading(self.bytes.byte()));
        let create =
            |world: &mut Self| world.create_unit(UnitKind::Saboteur, owner, exit.centre(), facing);
        self.leniently(create).map(|unit| self.give_order(unit, Order::Sabotage)).is_some()
    }
}
