//! A house's accounts.

use super::references::UnitId;
use crate::basics::{Position, StructureKind, StructureSet, Tile};

/// Money. The game counts it in 16 bits, so that 65,535 credits and 1 more make none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Credits(pub u16);

impl Credits {
    pub(crate) fn earn(&mut self, amount: i32) {
        self.0 = self.0.wrapping_add(amount as u16);
    }

    /// Pays the whole price or nothing, and says which.
    pub(crate) fn pay(&mut self, price: u16) -> bool {
        self.0.checked_sub(price).map(|left| self.0 = left).is_some()
    }
}

/// A slot of the rebuild list. The kind numbered 0, the small slab, marks an empty one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Lost {
    pub kind: StructureKind,
    pub at: Tile,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct HouseState {
    pub present: bool,
    pub human: bool,
    pub was_attacked: bool,
    pub ai_active: bool,
    pub radar: bool,
    pub harvesters_due: u16,
    pub units: u16,
    pub unit_cap: u16,
    pub enemies_seen: u16,
    pub allies_seen: u16,
    /// The kinds of structure that it has on the map.
    pub owned: StructureSet,
    pub credits: Credits,
    pub storage: Credits,
    pub power_made: u16,
    pub power_used: u16,
    pub windtraps: u16,
    pub quota: u16,
    pub palace: Position,
    /// House ticks until each warning may be given again.
    pub unit_alarm: u16,
    pub worm_alarm: u16,
    pub base_alarm: u16,
    pub lost: [Lost; 5],
    /// Steps of 180 ticks until the starport's frigate sets out.
    pub delivery_wait: u16,
    /// The last unit ordered at the starport, which links to the one before.
    pub ordered: Option<UnitId>,
}

impl HouseState {
    /// The record of a house that takes no part is all zeros, which here means the unit in slot 0.
    pub fn last_order(&self) -> Option<UnitId> {
        self.ordered.or((!self.present).then_some(UnitId(0)))
    }
}
