//! Giving a unit an order, which starts its script afresh.
//!
//! A dying unit takes no orders. One that is between tiles keeps the order until it arrives, unless
//! the order is to die or to destroy itself. A script can't send the player's unit back to
//! harvesting while an order is being kept for it.

use crate::basics::{Order, Position, Refusal};
use crate::state::{UnitId, World, variable};

/// The number with which a script gives no order.
const NO_ORDER: u16 = 255;

impl World {
    pub(crate) fn give_order(&mut self, id: UnitId, order: Order) {
        let unit = &mut self.units[id];
        if unit.order.is_final() {
            return;
        }
        if unit.is_between_tiles() && !order.is_final() {
            unit.next_order = Some(order);
            return;
        }
        (unit.order, unit.next_order, unit.destination) = (order, None, Position::NONE);
        (unit.script.delay, unit.script.variables[variable::TASK]) = (0, order as u16);
        self.restart_unit_script(id);
    }

    pub(crate) fn give_usual_order(&mut self, id: UnitId, as_players: bool) {
        let info = self.units[id].kind.info();
        if let Some(order) = if as_players { Some(info.player_order) } else { info.computer_order }
        {
            self.give_order(id, order);
        }
    }

    /// An order that a unit's script gives to its own unit.
    pub(crate) fn order_from_script(&mut self, id: UnitId, number: u16) {
        let unit = &self.units[id];
        let has_players_order = unit.owner == self.player && unit.next_order.is_some();
        if !(has_players_order && number == Order::Harvest as u16) {
            self.give_numbered_order(id, number);
        }
    }

    pub(crate) fn give_numbered_order(&mut self, id: UnitId, number: u16) {
        match Order::from_number(number) {
            Some(order) => self.give_order(id, order),
            None if number == NO_ORDER || self.units[id].order.is_final() => {}
            None => self.refuse(Refusal::OrderPastTable),
        }
    }
}
