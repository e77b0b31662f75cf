//! A scenario's reinforcements wait off the map, and count down once in 600 ticks.
//!
//! One for an edge appears there, and is lost for good if it can't stand on its tile. All the
//! others that are due together share one carryall, bound for the place of the first.

use crate::basics::{Arrival, Heading, UnitKind};
use crate::state::{Ref, Reinforcement, SLOTS, UnitId, World};

const CARRYALL_HEADING: Heading = Heading(100);

impl World {
    pub(super) fn count_down_reinforcements(&mut self) {
        let mut carryall = None;
        for slot in 0..self.file_state.as_ref().map_or(0, |_| SLOTS) {
            let waiting = &mut self.file_state().reinforcements[slot];
            if waiting.unit != Reinforcement::NONE.unit && waiting.time_left > 0 {
                waiting.time_left -= 1;
                if waiting.time_left == 0 {
                    self.reinforce(slot, &mut carryall);
                }
            }
        }
    }

    fn reinforce(&mut self, slot: usize, carryall: &mut Option<UnitId>) {
        let mut entry = self.file_state().reinforcements[slot];
        let id = UnitId(entry.unit as u8);
        let (kind, owner) = (self.units[id].kind, self.units[id].owner);
        let arrived = if entry.arrival < Arrival::Air {
            let tile = self.arrival_tile(entry.arrival, Some(owner));
            self.set_down(id, tile)
        } else if self.airlift(id, entry.arrival, carryall).is_some() {
            entry.unit = Reinforcement::NONE.unit;
            true
        } else {
            entry.time_left = 1;
            false
        };
        if arrived
            && entry.repeats
            && let Some(next) = self.create_cargo(kind, owner)
        {
            (entry.unit, entry.time_left) = (next.0.into(), entry.period);
        }
        self.file_state().reinforcements[slot] = entry;
    }

    /// None if there is no carryall yet, and no slot for one.
    fn airlift(&mut self, id: UnitId, place: Arrival, carryall: &mut Option<UnitId>) -> Option<()> {
        if carryall.is_none() {
            let (owner, entry) = (self.units[id].owner, self.edge_arrival_tile().centre());
            let new = self.create_unit(UnitKind::Carryall, owner, entry, CARRYALL_HEADING)?;
            self.units[new].flags.from_scenario = true;
            let tile = self.arrival_tile(place, Some(owner));
            self.set_destination(new, Ref::Tile(tile));
            *carryall = Some(new);
        }
        self.load_aboard(id, (*carryall)?);
        Some(())
    }
}
