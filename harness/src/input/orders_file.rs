//! A file of orders for `play`, each with its tick.

use anyhow::Result;
use dune_core::rules::{Commander, Silent};
use dune_engine::{Action, World};
use serde::Deserialize;

use super::migration::is_one_pass;
use super::typed::TypedFile;

const FORMAT: i64 = 2;
const MOST_ORDERS: usize = 8_000;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct OrdersFile {
    #[serde(rename = "format")]
    _format: i64,
    orders: Vec<TimedOrder>,
}

#[derive(Deserialize)]
struct TimedOrder {
    /// Without one it follows the order before.
    #[serde(default)]
    tick: Option<u32>,
    #[serde(flatten)]
    order: Action,
}

pub struct WrittenOrders {
    orders: Vec<TimedOrder>,
    /// Whether they are timed for one pass to a tick, and not for real time.
    pub is_one_pass: bool,
    given: usize,
    has_any_taken: bool,
    /// The places in the list, from 1, of those that did not take.
    pub failed: Vec<usize>,
}

impl WrittenOrders {
    pub fn parse(file: &TypedFile) -> Result<Self> {
        let (format, keys) = file.keys(
            1..=FORMAT,
            ("actions", "is a case, for `run`; a file of orders lists them under `orders`"),
        )?;
        let OrdersFile { orders, .. } = file.read_keys(&keys)?;
        let (mut latest, is_one_pass) = (0, is_one_pass(format));
        for (n, TimedOrder { tick, order }) in orders.iter().enumerate() {
            let tick = tick.unwrap_or(latest);
            let reason = if n == MOST_ORDERS {
                format!("a file has at most {MOST_ORDERS} orders")
            } else if !order.needs_main_loop() || matches!(order, Action::Begin { .. }) {
                let orders = "`look`, `select`, `click`, `input`, `order` and `order-…`";
                format!("this is no order that a player can give; those are {orders}")
            } else if is_one_pass && order.input().is_some() {
                format!("`input` and `pass` need `format = {FORMAT}`")
            } else if tick < latest {
                format!("tick {tick} is before tick {latest} of an earlier order")
            } else {
                latest = tick;
                continue;
            };
            return Err(file.error_at(&format!("orders.{n}"), &reason));
        }
        Ok(Self { orders, is_one_pass, given: 0, has_any_taken: false, failed: Vec::new() })
    }

    /// Whether it has orders, and none of them took.
    pub fn is_unheeded(&self) -> bool {
        !self.orders.is_empty() && !self.has_any_taken
    }

    /// How many the mission ended too soon for.
    pub fn left_over(&self) -> usize {
        self.orders.len() - self.given
    }
}

impl Commander for WrittenOrders {
    fn decide(&mut self, world: &World) -> Action {
        let Some(TimedOrder { tick, order }) = self.orders.get(self.given) else {
            return Silent.decide(world);
        };
        if let wait @ 1.. = tick.unwrap_or(0).saturating_sub(world.clock()) {
            return Action::play(wait);
        }
        self.given += 1;
        order.clone()
    }

    fn hear(&mut self, took: bool) {
        self.has_any_taken |= took;
        self.failed.extend((!took).then_some(self.given));
    }
}
