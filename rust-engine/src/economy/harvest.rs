//! Harvesting.
//!
//! On spice, a harvester below 100 gains 0 or 1 a step. About one step in 32 thins the tile: thick
//! spice to spice, spice to sand.
//!
//! ```
//! use dune_engine::{Action, House, Setup, Terrain, Tile, UnitKind, World};
//!
//! let (mut setup, at) = (Setup::default(), Tile::new(30, 30));
//! setup.add_tile(Terrain::ThickSpice, at);
//! setup.add_unit(UnitKind::Harvester, House::Atreides, at);
//! setup.seed = 0x5EED;
//! let mut world = World::new(&setup)?;
//! for _ in 0..1000 {
//!     world.apply(&Action::Harvest { unit: 0 })?;
//! }
//! assert_eq!(world.terrain(at), Terrain::Sand);
//! assert!(world.unit_load(0) > Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use crate::basics::{Order, UnitKind};
use crate::movement::Presence;
use crate::state::{Event, Message, Ref, UnitId, World};

/// The load of a full harvester.
pub const FULL_LOAD: u8 = 100;

impl World {
    fn can_harvest(&self, id: UnitId) -> bool {
        let unit = &self.units[id];
        unit.kind == UnitKind::Harvester
            && unit.load < FULL_LOAD
            && self.terrain(unit.position.tile()).is_spice()
    }

    /// Says whether to go on: no once full, off spice, or when the tile has just thinned.
    pub(crate) fn harvest(&mut self, id: UnitId) -> bool {
        if !self.can_harvest(id) {
            return false;
        }
        self.units[id].load += self.bytes.byte() % 2;
        self.units[id].flags.loaded = true;
        self.update_presence(id, Presence::Changes);
        let thins = self.bytes.byte().is_multiple_of(32);
        if thins {
            self.thin_spice(self.units[id].position.tile());
        }
        !thins
    }

    pub(crate) fn show_status(&mut self, id: UnitId) {
        let unit = &self.units[id];
        let [loaded, empty] = match (unit.order, unit.move_target) {
            (Order::Move, Some(Ref::Structure(_))) => {
                [Message::LoadReturning, Message::EmptyReturning]
            }
            _ if unit.script.booking().is_some() => {
                [Message::LoadAwaitingPickup, Message::EmptyAwaitingPickup]
            }
            (Order::Harvest, _) if self.can_harvest(id) => {
                [Message::LoadHarvesting, Message::EmptyHarvesting]
            }
            _ => [Message::Load, Message::Empty],
        };
        let load = (if unit.load == 0 { empty } else { loaded }, unit.load);
        let house = (unit.kind != UnitKind::Sandworm).then(|| self.allegiance(id));
        self.events.push(Event::status(
            house,
            unit.kind,
            (unit.kind == UnitKind::Harvester).then_some(load),
        ));
    }
}
