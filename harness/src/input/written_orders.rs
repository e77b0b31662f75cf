//! Gives the orders of a file, each when its time has come, and notes why one fails.

use dune_core::rules::{Commander, Obstacle, Silent, met_only_a_hint};
use dune_engine::{Action, Item, Order, Target, World};
use serde::Serialize;

use super::orders_file::{OrdersFile, When};

pub struct WrittenOrders {
    pub file: OrdersFile,
    given: usize,
    /// Whether the last order is being given again, after a hint.
    is_repeating: bool,
    /// What stood in the way of the last order.
    obstacle: Option<Obstacle>,
    has_any_taken: bool,
    pub failed: Vec<Setback>,
    /// The order that is waiting, and since when.
    pub waiting: Option<Setback>,
}

#[derive(Serialize)]
pub struct Setback {
    /// Its place in the list, from 1.
    pub order: usize,
    pub tick: u32,
    pub reason: String,
}

impl WrittenOrders {
    pub fn new(file: OrdersFile) -> Self {
        let (obstacle, failed, waiting) = Default::default();
        Self {
            file,
            given: 0,
            is_repeating: false,
            obstacle,
            has_any_taken: false,
            failed,
            waiting,
        }
    }

    /// Whether it has orders, and none of them took.
    pub fn is_unheeded(&self) -> bool {
        !self.file.orders.is_empty() && !self.has_any_taken
    }

    /// How many the mission ended too soon for.
    pub fn left_over(&self) -> usize {
        self.file.orders.len() - self.given
    }

    fn when(&self, place: usize) -> When {
        self.file.orders[place].when.unwrap_or(self.file.when)
    }

    /// It looks again four times a second, and less often in a long wait, as each look is an action of the case.
    fn wait(&mut self, reason: String, now: u32) -> Action {
        let tick = self.waiting.as_ref().map_or(now, |it| it.tick);
        self.waiting = Some(Setback { order: self.given + 1, tick, reason });
        Action::play(((now - tick) / 50).clamp(15, 120))
    }
}

/// Why a condition is not met, if it is not.
fn unmet(when: When, world: &World) -> Option<String> {
    let player = world.player();
    let unit = |number| world.units().find(|it| it.number == number);
    let structure = |number| world.structures().find(|it| it.number == number);
    let is_hidden = |number| world.hidden_units().any(|it| it.0 == number);
    match when {
        When::Credits(wanted) => {
            let credits = world.credits(player).0;
            (credits < wanted).then(|| format!("the player has {credits} of {wanted} credits"))
        }
        When::Has(item, wanted) => {
            let units = world.units().map(|it| (Item::from(it.kind), it.obeys));
            let all = units.chain(world.structures().map(|it| (it.kind.into(), it.owner)));
            let count = all.filter(|&it| it == (item, player)).count();
            (count < wanted.into())
                .then(|| format!("the player has {count} of {wanted} of `{item}`"))
        }
        When::Idle(Target::Unit(number)) => {
            let is_busy = |order| !matches!(order, Order::Guard | Order::AreaGuard | Order::Stop);
            (is_hidden(number) || is_busy(unit(number)?.order))
                .then(|| format!("unit {number} is busy"))
        }
        When::Idle(Target::Structure(number)) => structure(number)
            .filter(|it| (it.holds.is_some() && it.countdown > 0) || it.repairing || it.upgrading)
            .map(|it| format!("the {} is busy", it.kind)),
        When::Gone(Target::Unit(number)) => (is_hidden(number) || unit(number).is_some())
            .then(|| format!("unit {number} is still in the game")),
        When::Gone(Target::Structure(number)) => {
            structure(number).map(|it| format!("the {} still stands", it.kind))
        }
        _ => None,
    }
}

impl Commander for WrittenOrders {
    fn decide(&mut self, world: &World) -> Action {
        if self.is_repeating {
            return self.file.orders[self.given - 1].order.clone();
        }
        let Some(next) = self.file.orders.get(self.given) else { return Silent.decide(world) };
        if let wait @ 1.. = next.tick.unwrap_or(0).saturating_sub(world.clock()) {
            return Action::play(wait);
        }
        let (order, when) = (next.order.clone(), self.when(self.given));
        self.obstacle = Obstacle::to(&order, world);
        let passing = self.obstacle.as_ref().filter(|it| it.is_passing && when != When::Now);
        if let Some(reason) = unmet(when, world).or(passing.map(|it| it.reason.clone())) {
            return self.wait(reason, world.clock());
        }
        // Whatever lasting obstacle there seems to be, the game decides.
        (self.given, self.waiting) = (self.given + 1, None);
        order
    }

    fn hear(&mut self, took: bool, world: &World) {
        let (place, is_silent) =
            (self.given - 1, self.obstacle.as_ref().is_some_and(|it| it.is_silent));
        let order = &self.file.orders[place].order;
        let met_hint = took && !is_silent && met_only_a_hint(order, world);
        self.is_repeating = met_hint && !self.is_repeating && self.when(place) != When::Now;
        if took && !is_silent {
            self.has_any_taken = true;
            return;
        }
        let obstacle = self.obstacle.take().or_else(|| Obstacle::to(order, world));
        let unknown = || "one of its clicks did not do what it is for".to_owned();
        let reason = obstacle.map_or_else(unknown, |it| it.reason);
        self.failed.push(Setback { order: self.given, tick: world.clock(), reason });
    }
}
