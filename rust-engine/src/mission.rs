//! A mission that a program plays a frame at a time.
//!
//! ```
//! use dune_engine::mission::BUNDLED;
//! use dune_engine::{Action, StructureKind};
//!
//! let mut mission = BUNDLED[0].begin()?;
//! let order = Action::OrderBuild { structure: 0, item: StructureKind::Windtrap.into() };
//! mission.step([order])?;
//! for _ in 0..60 {
//!     mission.step([])?;
//! }
//! let yard = mission.world().structures().next().expect("the player starts with a yard");
//! assert_eq!(yard.holds, Some(StructureKind::Windtrap.into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::VecDeque;

use crate::action::{Action, Gesture};
use crate::basics::Refusal;
use crate::files::ini::IniText;
use crate::setup::{GameData, Scripts, Setup, SetupError};
use crate::state::{Event, World};
pub use crate::time::mission::{EndRules, FIRST_ENDING, Goal};
pub use crate::time::score::FinalScore;

/// A mission that comes with the engine.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bundled {
    /// What `dune-verify play` calls it.
    pub name: &'static str,
    /// The mission of the campaign that it is played as, which decides what can be built.
    pub mission: u8,
    /// Its scenario file.
    pub text: &'static str,
}

macro_rules! bundled {
    ($name:literal, $mission:literal) => {
        Bundled {
            name: $name,
            mission: $mission,
            text: include_str!(concat!("../missions/", $name, ".ini")),
        }
    };
}

/// Between them these use every unit, structure and way of ending.
pub const BUNDLED: &[Bundled] = &[
    bundled!("crossing", 6),
    bundled!("quota", 2),
    bundled!("three-houses", 9),
    bundled!("last-stand", 8),
];

impl Bundled {
    /// Its scenario, as the loader takes it.
    pub fn scenario(&self) -> IniText {
        self.text.as_bytes().to_vec().into()
    }

    /// Begins it with the stand-in scripts, and with no hints to click away.
    pub fn begin(&self) -> Result<Mission, SetupError> {
        let setup = Setup {
            mission: Some(self.mission),
            scripts: Scripts::StandIn,
            hints_off: true,
            ..Setup::default()
        };
        Mission::begin(&setup, self.scenario(), None)
    }
}

/// A world with the main loop, and the orders that wait their turn.
#[derive(Clone, Debug)]
pub struct Mission {
    world: World,
    waiting: VecDeque<Action>,
    /// The order under way, and the reply to its last piece.
    giving: Option<(Gesture, Option<i32>)>,
}

impl Mission {
    /// The setup gives the mode, mission, seeds and scripts. `data` is needed only if those are a user's files.
    pub fn begin(
        setup: &Setup,
        scenario: IniText,
        data: Option<&GameData>,
    ) -> Result<Self, SetupError> {
        let data = data.or(setup.data.as_ref()).cloned();
        let mut world =
            World::new(&Setup { main_loop: true, elapsed: None, data, ..setup.clone() })?;
        let begun = world.apply(&Action::Begin { text: scenario });
        begun.map_err(|refusal| SetupError {
            path: "scenario".to_owned(),
            reason: refusal.reason().to_owned(),
        })?;
        Ok(Self { world, waiting: VecDeque::new(), giving: None })
    }

    /// The game as it stands.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Whether an order is still being given. One takes up to nine frames, as the player's clicks do.
    pub fn is_giving_orders(&self) -> bool {
        self.giving.is_some() || !self.waiting.is_empty()
    }

    /// Queues orders, makes the clicks that are due, and plays one frame. Returns what the player is told.
    ///
    /// Any other action is carried out whole when its turn comes. Once the mission has ended, nothing happens.
    pub fn step(
        &mut self,
        orders: impl IntoIterator<Item = Action>,
    ) -> Result<Vec<Event>, Refusal> {
        self.waiting.extend(orders);
        let frame = Action::play(1);
        loop {
            let piece = self.next_piece().unwrap_or_else(|| frame.clone());
            let reply = self.world.apply(&piece)?.code();
            self.giving.iter_mut().for_each(|(_, last)| *last = reply);
            if piece == frame {
                return Ok(self.world.take_events());
            }
        }
    }

    fn next_piece(&mut self) -> Option<Action> {
        loop {
            if let Some(piece) = self
                .giving
                .as_mut()
                .and_then(|(gesture, reply)| gesture.next(*reply, Some(&self.world)))
            {
                return Some(piece);
            }
            self.giving = None;
            let action = self.waiting.pop_front()?;
            let Some(gesture) = Gesture::of(&action) else { return Some(action) };
            self.giving = Some((gesture, None));
        }
    }
}
