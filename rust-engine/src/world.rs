//! What a program can ask of a world. [`observe`](crate::observe) gives the whole state.

use crate::action::{Action, Target};
use crate::basics::{ByteGenerator, House, RangeGenerator, Terrain, Tile};
use crate::combat::fire::HeldFire;
use crate::files::save::Save;
use crate::interface::Click;
use crate::state::{Credits, Event, Input, World};

impl World {
    /// A house's money.
    pub fn credits(&self, house: House) -> Credits {
        self.houses[house].credits
    }

    /// What a tile counts as.
    pub fn terrain(&self, tile: Tile) -> Terrain {
        self.map.terrain(tile)
    }

    /// The health of the structure with this number, if it is on the map.
    pub fn structure_hitpoints(&self, number: u8) -> Option<u16> {
        self.find_structure(number).map(|id| self.structures[id].hitpoints)
    }

    /// The health of the unit with this number, if it is on the map. A projectile's is its damage.
    pub fn unit_hitpoints(&self, number: u8) -> Option<u16> {
        self.find_unit(number).map(|id| self.units[id].hitpoints)
    }

    /// The load of the unit with this number, if it is on the map.
    pub fn unit_load(&self, number: u8) -> Option<u8> {
        self.find_unit(number).map(|id| self.units[id].load)
    }

    /// What would keep a unit from firing, if it were given [`Action::Fire`](crate::Action::Fire) now.
    pub fn why_hold_fire(&self, unit: u8, target: Option<Target>) -> Option<HeldFire> {
        self.clone().face_and_fire(unit, target)?.err()
    }

    /// In real time, what a player would do to make a click. None if there is nothing of the sort to click on.
    pub fn input_to_click(&self, click: Click<Target>) -> Option<Vec<Input>> {
        self.input_for(click.locate(|at| self.resolve(at))?)
    }

    /// The two random generators, as they stand.
    #[doc(hidden)]
    pub fn generators(&self) -> (ByteGenerator, RangeGenerator) {
        (self.bytes, self.ranges)
    }

    /// The pool slot of the unit with this number, if it is on the map.
    #[doc(hidden)]
    pub fn unit_slot(&self, number: u8) -> Option<u8> {
        self.find_unit(number).map(|id| id.0)
    }

    /// The game's number for a target, unless that is gone.
    #[doc(hidden)]
    pub fn reference(&self, target: Target) -> Option<u16> {
        self.resolve(target).map(|it| it.code())
    }

    /// What the game is given for a `save`, which is its description, or for a `load`.
    #[doc(hidden)]
    pub fn file_for(&self, action: &Action) -> Option<Vec<u8>> {
        match action {
            Action::Save {} => Some(Save::description_for(&self.programs)),
            Action::Load { bytes } => {
                let file = if bytes.is_empty() { &self.saved } else { &bytes[..] };
                Some(Save::suited_bytes(file, &self.programs, self.has_games_scripts))
            }
            _ => None,
        }
    }

    /// What the player has been told since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }
}
