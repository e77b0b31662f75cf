//! A palace's weapon. It recharges by one count a second, and an awake computer uses it at once.

use crate::basics::{Arrival, Heading, House, Order, Position, UnitKind};
use crate::state::{Ref, Speech, StructureId, World};
use crate::tables::PalaceWeapon;

const DEATH_HAND_DAMAGE: u16 = 500;
/// Both in sixteenths of a tile.
const DEATH_HAND_SCATTER: u16 = 160;
const FREMEN_SCATTER: u16 = 32;
const FREMEN_CALLED: usize = 5;

impl World {
    pub(crate) fn charge_palace(&mut self, id: StructureId) {
        let palace = &mut self.structures[id];
        palace.countdown = palace.countdown.saturating_sub(1);
        let (owner, house) = (palace.owner, &self.houses[palace.owner]);
        if palace.countdown > 0 || !house.ai_active || house.human || !house.present {
            return;
        }
        let used = match owner.palace_weapon() {
            PalaceWeapon::DeathHand => self.launch_death_hand(owner),
            PalaceWeapon::Fremen => self.call_fremen(),
            PalaceWeapon::Saboteur => self.send_saboteur(id),
        };
        if used {
            self.structures[id].countdown = owner.palace_recharge();
        }
    }

    /// It flies from the house's palace position at the first enemy structure in the game's order.
    /// With no enemy the charge is spent all the same.
    fn launch_death_hand(&mut self, owner: House) -> bool {
        // The game holds a slot for the missile while it is being aimed.
        let facing = Heading(self.bytes.byte());
        let hold = |world: &mut Self| {
            world.create_unit(UnitKind::DeathHand, owner, Position::NOWHERE, facing)
        };
        let Some(held) = self.leniently(hold) else { return false };
        self.free_unit(held);
        let enemy = self.standing_structures().find(|(_, it)| !self.allied(owner, it.owner));
        if let Some(aim) = enemy.map(|(_, it)| it.position.centred()) {
            let target = Ref::Tile(self.bytes.scatter(aim, DEATH_HAND_SCATTER).tile());
            self.announce(Speech::Hush);
            let from = self.houses[owner].palace;
            self.launch(UnitKind::DeathHand, owner, from, DEATH_HAND_DAMAGE, target);
            if owner != self.player {
                self.announce(Speech::MissileApproaching);
            }
        }
        true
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
