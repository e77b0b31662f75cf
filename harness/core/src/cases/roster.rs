//! Who and what is on a loaded scenario's map.

use dune_engine::observe::Part;
use dune_engine::{House, StructureKind, Tile, UnitKind, World};
use serde::Serialize;

use super::state::{State, field};
use super::step::Step;

#[derive(Clone, Copy, Serialize)]
pub struct Standing<Kind> {
    /// What actions call it.
    pub number: u8,
    pub kind: Kind,
    pub owner: House,
    pub at: Tile,
    pub hitpoints: u16,
}

pub struct Roster {
    pub player: House,
    /// Those that take part.
    pub houses: Vec<House>,
    pub structures: Vec<Standing<StructureKind>>,
    pub units: Vec<Standing<UnitKind>>,
}

impl Roster {
    pub fn of_world(world: &mut World) -> Self {
        let mut step = Step::default();
        world.collect_changes(&mut step.changes);
        step.changes.retain(|change| change.field.part() != Some(Part::Tile));
        Self::of(&State::after(&[step]))
    }

    pub fn of(state: &State) -> Self {
        let structures = state.slots(Part::StructureOrder).map(|slot| (slot.into(), slot));
        let units = state.slots(Part::UnitOrder).enumerate();
        let present = |house: &House| state.get(field!(House, present), *house as u16) == 1;
        Self {
            player: House::from_number(state.get(field!(Game, player), 0)).unwrap_or_default(),
            houses: House::ALL.iter().copied().filter(present).collect(),
            structures: on_map(state, Part::Structure, structures, StructureKind::from_number),
            units: on_map(state, Part::Unit, units, UnitKind::from_number),
        }
    }
}

fn on_map<Kind>(
    state: &State,
    part: Part,
    numbered_slots: impl Iterator<Item = (usize, u16)>,
    kind: fn(i32) -> Option<Kind>,
) -> Vec<Standing<Kind>> {
    let standing = |(number, slot)| {
        let get = |name| Some(state.get((part, part.field(name)?), slot));
        (get("off_map")? == 0).then_some(Standing {
            number: number as u8,
            kind: kind(get("kind")?)?,
            owner: House::from_number(get("owner")?)?,
            at: state.position(part, slot).tile(),
            hitpoints: get("hitpoints")? as u16,
        })
    };
    numbered_slots.filter_map(standing).collect()
}
