//! Time. The game ticks 60 times a second, and each job has a timer of its own.
//!
//! | Phase | Job | Ticks | Follows game speed |
//! |---|---|---|---|
//! | Teams | One instruction of each script | 5 to 12 | no |
//! | Units | Move and reload | 3 | no |
//! | | Run scripts; animate | 5 | no |
//! | | Turn | 4 | yes |
//! | | Track the target; wear off gas | 20; 60 | no |
//! | Structures | Build, repair, upgrade: the *structure tick* | 30 | yes |
//! | | Run scripts | 5 | no |
//! | | Decay | 10,800 | yes |
//! | Houses | Storage, power, free harvester: the *house tick* | 900 | no |
//! | | Restock the starport; upkeep | 1,800; 10,800 | no |
//!
//! Explosions and animations go by a second clock, which runs on while the game is paused.
//!
//! A timer restarts from when it fires, so a late frame delays it for good.
//!
//! ```
//! use dune_engine::Speed;
//!
//! let structure_tick = Speed::ALL.iter().map(|speed| speed.scale_delay(30));
//! assert_eq!(structure_tick.collect::<Vec<_>>(), [60, 45, 30, 23, 15]);
//! ```

use serde::{Deserialize, Serialize};

use crate::basics::{Position, Tile, named};
use crate::script::Actor;
use crate::state::{Ref, World};
use crate::tables::Native;

named! {
    /// One of the game's loops. [`Phase::FRAME`] has their order.
    #[non_exhaustive]
    pub enum Phase { Units, Structures, Houses, Teams, Explosions, Animations, Sort }
}

impl Phase {
    /// The loops of units, structures and houses, without the teams and what plays on the screen.
    pub const OBJECTS: &[Self] = &[Self::Units, Self::Structures, Self::Houses];
    /// A whole frame, in order.
    pub const FRAME: &[Self] = &[
        Self::Teams,
        Self::Units,
        Self::Structures,
        Self::Houses,
        Self::Explosions,
        Self::Animations,
        Self::Sort,
    ];

    /// A bit for each of the phases, or of the usual ones if none is named.
    pub(crate) fn bits(named: &[Self], usual: &[Self]) -> u8 {
        (if named.is_empty() { usual } else { named })
            .iter()
            .fold(0, |bits, &phase| bits | 1 << phase as u8)
    }
}

/// How time is to pass.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub ticks: u32,
    /// The ticks from one frame to the next.
    pub frame: u16,
    /// As [`Phase::bits`] gives them.
    pub phases: u8,
    pub until: Option<Until>,
    /// Whether only the second clock runs, as it does in a menu.
    pub paused: bool,
}

impl Span {
    pub fn new(ticks: u32, phases: u8) -> Self {
        Self { ticks, frame: 1, phases, until: None, paused: false }
    }
}

/// What ends a wait early, typed as `"impact"` or `{ built = 0 }`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Until {
    /// No projectile is left.
    Impact,
    /// The structure with this number has no countdown, repair or upgrade under way.
    Built(u8),
}

impl World {
    /// Returns the ticks that passed.
    pub(crate) fn advance(&mut self, span: Span) -> u32 {
        self.advance_while(span, |world| !span.until.is_some_and(|end| world.should_stop(end)))
    }

    /// Before each frame the unit does the next thing on its way, until it stands on the tile or is gone.
    pub(crate) fn drive(&mut self, unit: u8, to: Tile, span: Span) -> u32 {
        self.advance_while(span, |world| {
            let is_there = |at: Position, heading_to: Position| {
                at.tile() == to && heading_to == Position::NONE
            };
            let id = world
                .find_unit(unit)
                .filter(|&id| !is_there(world.units[id].position, world.units[id].destination));
            id.and_then(|id| {
                world
                    .machine(Actor::Unit(id))
                    .call_with(Native::FollowRoute, &[Ref::Tile(to).code()])
            })
            .is_some()
        })
    }

    fn advance_while(&mut self, span: Span, mut goes_on: impl FnMut(&mut Self) -> bool) -> u32 {
        let mut passed = 0;
        while passed < span.ticks && self.refusal.is_none() && !self.is_over() && goes_on(self) {
            let is_whole_frame = span.phases == Phase::bits(&[], Phase::FRAME) && !span.paused;
            if is_whole_frame && self.is_real_time() {
                passed += self.play_to_next_tick();
                continue;
            }
            if is_whole_frame && self.interface.is_some() {
                self.run_frame(None)
            } else {
                self.run_phases(span.phases)
            }
            let step = u32::from(span.frame).min(span.ticks - passed);
            self.clock = self.clock.wrapping_add(if span.paused { 0 } else { step });
            self.second_clock = self.second_clock.wrapping_add(step);
            passed += step;
        }
        passed
    }

    /// Returns the ticks that passed, which after a stall are many.
    fn play_to_next_tick(&mut self) -> u32 {
        let before = self.clock;
        while self.clock == before && !self.is_over() && self.refusal.is_none() {
            self.make_pass(|_| {});
        }
        self.clock.wrapping_sub(before)
    }

    fn should_stop(&self, end: Until) -> bool {
        match end {
            Until::Impact => !self
                .units
                .order
                .iter()
                .any(|&id| self.units[id].on_map() && self.units[id].kind.is_projectile()),
            Until::Built(number) => self.find_structure(number).is_none_or(|id| {
                let structure = &self.structures[id];
                structure.countdown == 0 && !structure.flags.repairing && !structure.flags.upgrading
            }),
        }
    }

    fn run_phases(&mut self, phases: u8) {
        for phase in Phase::FRAME.iter().filter(|&&phase| phases >> phase as u8 & 1 == 1) {
            match phase {
                Phase::Teams => self.run_teams(),
                Phase::Units => self.run_units(),
                Phase::Structures => self.run_structures(),
                Phase::Houses => self.run_houses(),
                Phase::Explosions => self.play_explosions(),
                Phase::Animations => self.play_animations(),
                Phase::Sort => self.sort_units(),
            }
        }
    }
}
