//! A case is a world and a list of actions.

use std::collections::BTreeMap;

use anyhow::Result;
use dune_engine::internal::{Gesture, Operand};
use dune_engine::{Action, FigureOverrides, Item, Role, Setup, StructureKind, Target, Tile, World};
use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::frames::{cut_to_frames, pace};
use crate::support::json::to_json;

/// Something wrong with a file: the dotted path of the value, and the reason.
pub type Flaw = (String, String);

pub const MOST_ACTIONS: usize = 2_000;
/// With those of a mission: `play`, clicks and orders.
pub const MOST_WITH_ORDERS: usize = 20_000;
const MOST_FRAMES: u64 = 100_000;
pub const MOST_PLAYED_FRAMES: u64 = 10_000_000;
const MOST_TICKS: u64 = 100_000_000;

/// A world and a list of actions. It debugs as the file that `dune-verify run` takes.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    /// What it starts from.
    #[serde(default)]
    pub world: Setup,
    /// What is done, in order.
    pub actions: Vec<Action>,
}

/// A point in a case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// From 1, or 0 for the setting up.
    pub action: usize,
    /// From 1, if the action is given a frame or a click at a time.
    pub frame: Option<u32>,
}

impl Place {
    pub fn action_of(self, case: &Case) -> Option<&Action> {
        case.actions.get(self.action.checked_sub(1)?)
    }
}

/// The figures that a mod replaces.
pub type Mod = BTreeMap<Item, FigureOverrides>;

/// Gives a world a mod's figures, except where it states its own.
pub fn apply_mod(figures: &Mod, world: &mut Setup) {
    for (&item, modded) in figures {
        let own = world.figures.entry(item).or_default();
        *own = own.or(modded);
    }
}

impl Case {
    pub fn digest(&self) -> Digest {
        Digest::of(&to_json(self))
    }

    /// Which scripts it runs, as results name them.
    pub fn scripts(&self) -> &'static str {
        self.world.scripts.name()
    }

    /// Whether a file that does not say is taken to be in real time: it plays or clicks, and only as a player can.
    pub fn is_real_time_by_default(&self) -> bool {
        let is_plain_play = |action: &Action| matches!(action, Action::Play { frame: None, paused: false, phases, .. } if phases.is_empty());
        let needs_own_pace = |action: &Action| match action {
            Action::Play { .. } => !is_plain_play(action),
            _ => action.imitates_main_loop(),
        };
        (self.world.main_loop || self.actions.iter().any(is_plain_play))
            && !self.actions.iter().any(needs_own_pace)
    }

    /// Where the world lists something.
    pub fn listed_tile(&self, subject: Target) -> Option<Tile> {
        match subject {
            Target::Tile(tile) => Some(tile),
            Target::Unit(number) => self.world.units.get(usize::from(number))?.at,
            Target::Structure(number) => Some(self.world.structures.get(usize::from(number))?.at),
        }
    }

    /// Its first actions.
    pub fn first(&self, actions: usize) -> Self {
        Self { world: self.world.clone(), actions: self.actions[..actions].to_vec() }
    }

    /// The case as far as an action, or as a frame of it. An order is kept whole.
    pub fn cut_at(&self, Place { action, frame }: Place) -> Self {
        let mut cut = self.first(action);
        if let (Some(last), Some(frames)) = (cut.actions.last_mut(), frame) {
            *last = cut_to_frames(last, frames);
        }
        cut
    }

    /// Checks that the world is consistent, and that the actions are within the limits.
    pub fn check(&self) -> Result<(), Flaw> {
        World::new(&self.world).map_err(|error| {
            let advice =
                if error.path == "scripts" { ". Name their folder with --data DIR" } else { "" };
            (format!("world.{}", error.path), error.reason + advice)
        })?;
        let is_of_mission = |action: &Action| {
            self.world.main_loop && matches!(action, Action::Play { .. } | Action::Click { .. })
                || Gesture::of(action).is_some()
                || action.input().is_some()
        };
        let others = self.actions.iter().filter(|action| !is_of_mission(action)).count();
        if others > MOST_ACTIONS || !(1..=MOST_WITH_ORDERS).contains(&self.actions.len()) {
            return Err((
                "actions".to_owned(),
                format!(
                    "a case has from 1 to {MOST_ACTIONS} actions, or {MOST_WITH_ORDERS} with a mission's orders and `play`s"
                ),
            ));
        }
        let (mut all_ticks, mut advanced, mut played) = (0, 0, 0);
        for (n, action) in self.actions.iter().enumerate() {
            let flaw = |key: &str, reason: String| Err((format!("actions.{n}{key}"), reason));
            let (ticks, frame, frames) = match *action {
                _ if action.needs_main_loop() && !self.world.main_loop => {
                    return flaw("", "it needs `main_loop`".to_owned());
                }
                Action::Input { ref input } | Action::Pass { ref input } => {
                    if !self.world.real_time {
                        return flaw("", "it needs `real_time`".to_owned());
                    }
                    let calls: u64 = input.iter().map(|it| it.calls()).sum();
                    (u32::try_from(calls / 2).unwrap_or(u32::MAX), 1, &mut played)
                }
                Action::Play { frame: Some(_), .. } if self.world.real_time => {
                    return flaw(
                        ".frame",
                        "in real time, give `input` with the `ticks` of each pass".to_owned(),
                    );
                }
                Action::Advance { frame: Some(0), .. } | Action::Play { frame: Some(0), .. } => {
                    return flaw(".frame", "a frame is at least 1 tick".to_owned());
                }
                Action::Advance { ticks, frame, .. } => {
                    (ticks, frame.unwrap_or(1).into(), &mut advanced)
                }
                _ => {
                    check_call(action).or_else(|(key, reason)| flaw(&key, reason))?;
                    let (ticks, frame) = pace(action).unwrap_or((0, 1));
                    (ticks, frame, &mut played)
                }
            };
            all_ticks += u64::from(ticks);
            *frames += u64::from(ticks.div_ceil(frame));
            if advanced > MOST_FRAMES || played > MOST_PLAYED_FRAMES || all_ticks > MOST_TICKS {
                let limit = format!(
                    "a case runs at most {MOST_FRAMES} frames of `advance`, {MOST_PLAYED_FRAMES} of `play` and `drive`, and {MOST_TICKS} ticks; try a longer `frame`"
                );
                return flaw(".ticks", limit);
            }
        }
        self.check_first_action()
    }

    /// A slip in the first action, which would otherwise be skipped and seem to agree.
    fn check_first_action(&self) -> Result<(), Flaw> {
        let flaw = |reason: String| Err(("actions.0".to_owned(), reason));
        for target in self.actions.first().map(subjects).unwrap_or_default() {
            match target {
                Target::Unit(n) if usize::from(n) >= self.world.units.len() => {
                    return flaw(format!("there is no unit {n}; `world.units` is numbered from 0"));
                }
                Target::Structure(n) if usize::from(n) >= self.world.structures.len() => {
                    return flaw(format!(
                        "there is no structure {n}; `world.structures` is numbered from 0"
                    ));
                }
                _ => {}
            }
        }
        if let Some(&Action::Build { structure, item, .. }) = self.actions.first() {
            let builder = self.world.structures[usize::from(structure)].kind;
            if matches!(item, Item::Structure(_)) != (builder == StructureKind::Yard) {
                return flaw(format!("a {builder} can't build a {item}"));
            }
        }
        Ok(())
    }
}

fn check_call(action: &Action) -> Result<(), Flaw> {
    let Action::Call { unit, structure, team, native, ref with } = *action else { return Ok(()) };
    let flaw = |key: &str, reason: String| Err((key.to_owned(), reason));
    let role = match (unit, structure, team) {
        (Some(_), None, None) => Role::Units,
        (None, Some(_), None) => Role::Structures,
        (None, None, Some(_)) => Role::Teams,
        _ => return flaw("", "give one of `unit`, `structure` and `team`".to_owned()),
    };
    if native.number(role).is_none() {
        flaw(".native", format!("{role} have no native `{native}`"))
    } else if with.len() != native.arity() {
        flaw(
            ".with",
            format!("`{native}` takes {} in `with`, and is given {}", native.arity(), with.len()),
        )
    } else if with.iter().any(|argument| argument.operand().is_none()) {
        flaw(
            ".with",
            "a name here is one that scripts have for a number, such as \"order.hunt\"".to_owned(),
        )
    } else {
        Ok(())
    }
}

/// The units, structures and tiles that an action names, the one that acts first.
pub fn subjects(action: &Action) -> Vec<Target> {
    let subject = |operand| match operand {
        Operand::Object(target) => Some(target),
        Operand::Target(target) => target,
        Operand::Number(_) | Operand::Text(_) => None,
    };
    action.operands().into_iter().filter_map(subject).collect()
}
