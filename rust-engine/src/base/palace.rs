//! A palace's weapon recharges by one count a second.

use crate::basics::Refusal;
use crate::state::{StructureId, World};

impl World {
    /// An awake computer fires it as soon as it is charged.
    pub(crate) fn charge_palace(&mut self, id: StructureId) {
        let palace = &mut self.structures[id];
        palace.countdown = palace.countdown.saturating_sub(1);
        let house = &self.houses[palace.owner];
        if palace.countdown == 0 && house.ai_active && !house.human {
            self.refuse(Refusal::PalaceOrder);
        }
    }
}
