//! A file of orders for `play`, and when each is to be given.

use std::fmt::Write;

use anyhow::{Result, ensure};
use dune_core::support::text::plain;
use dune_engine::{Action, Item, Target};
use serde::{Deserialize, Serialize};

use super::migration::is_one_pass;
use super::typed::TypedFile;

const FORMAT: i64 = 2;
const MOST_ORDERS: usize = 8_000;
/// How a file that [`to_text`] wrote starts.
pub const HEADING: &str = "# The orders of a mission, as dune-verify wrote them";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TypedOrders {
    #[serde(rename = "format")]
    _format: i64,
    when: Option<When>,
    orders: Vec<TimedOrder>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TimedOrder {
    /// Without one it follows the order before.
    #[serde(default)]
    pub tick: Option<u32>,
    #[serde(default, skip_serializing)]
    pub when: Option<When>,
    #[serde(flatten)]
    pub order: Action,
}

/// What an order waits for after its tick. All but `Now` also wait until it can be given.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    Now,
    Ready,
    Credits(u16),
    Has(Item, u8),
    Idle(Target),
    Gone(Target),
}

#[derive(Clone)]
pub struct OrdersFile {
    pub orders: Vec<TimedOrder>,
    /// For an order that does not say.
    pub when: When,
    /// Whether they are timed for one pass to a tick, and not for real time.
    pub is_one_pass: bool,
}

impl OrdersFile {
    pub fn parse(file: &TypedFile) -> Result<Self> {
        let (format, keys) = file.keys(
            1..=FORMAT,
            ("actions", "is a case, for `run`; a file of orders lists them under `orders`"),
        )?;
        let TypedOrders { orders, when, .. } = file.read_keys(&keys)?;
        let (mut latest, is_one_pass) = (0, is_one_pass(format));
        for (n, TimedOrder { tick, order, when: own }) in orders.iter().enumerate() {
            let tick = tick.unwrap_or(latest);
            let reason = if n == MOST_ORDERS {
                format!("a file has at most {MOST_ORDERS} orders")
            } else if !order.needs_main_loop() || matches!(order, Action::Begin { .. }) {
                let orders = "`look`, `select`, `click`, `input`, `order` and `order-…`";
                format!("this is no order that a player can give; those are {orders}")
            } else if is_one_pass && order.input().is_some() {
                format!("`input` and `pass` need `format = {FORMAT}`")
            } else if let Some(When::Idle(Target::Tile(_)) | When::Gone(Target::Tile(_))) =
                own.or(when)
            {
                "`idle` and `gone` are said of a unit or a structure, and not of a tile".to_owned()
            } else if tick < latest {
                format!("tick {tick} is before tick {latest} of an earlier order")
            } else {
                latest = tick;
                continue;
            };
            return Err(file.error_at(&format!("orders.{n}"), &reason));
        }
        // Orders of format 1 did not wait.
        let when = when.unwrap_or(if is_one_pass { When::Now } else { When::Ready });
        Ok(Self { orders, when, is_one_pass })
    }
}

/// A file that gives these orders at just their ticks. `setting` says what they were given in.
pub fn to_text(setting: &str, is_one_pass: bool, orders: &[TimedOrder]) -> Result<String> {
    ensure!(
        orders.len() <= MOST_ORDERS,
        "a file has at most {MOST_ORDERS} orders; give fewer --ticks"
    );
    let format = if is_one_pass { 1 } else { FORMAT };
    let mut text =
        format!("{HEADING}\n# {}\nformat = {format}\nwhen = \"now\"\norders = [\n", plain(setting));
    for order in orders {
        writeln!(text, "  {},", order.serialize(toml_edit::ser::ValueSerializer::new())?)?;
    }
    Ok(text + "]\n")
}
