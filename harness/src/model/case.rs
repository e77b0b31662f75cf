//! A case is a world and a list of actions.

use std::collections::BTreeMap;

use anyhow::Result;
use dune_engine::internal::Operand;
use dune_engine::{
    Action, FieldValue, FigureOverrides, Item, Setup, StructureKind, Target, UnitKind, UnitSetup,
    World,
};
use serde::{Deserialize, Serialize};

use super::digest::Digest;

const MOST_ACTIONS: usize = 2_000;
const MOST_FRAMES: u64 = 100_000;
const MOST_TICKS: u64 = 100_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Case {
    pub world: Setup,
    pub actions: Vec<Action>,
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

/// Gives its three meals to each sandworm that is typed as `from_scenario` with no `load`.
/// `typed` is the world as it was written.
pub fn feed_scenario_worms(world: &mut Setup, typed: &serde_json::Value) {
    for (n, unit) in world.units.iter_mut().enumerate() {
        if is_scenario_worm(unit) && typed["units"][n].get("load").is_none() {
            unit.fields.entry("load".to_owned()).or_insert(FieldValue::Number(3));
        }
    }
}

pub(super) fn is_scenario_worm(unit: &UnitSetup) -> bool {
    unit.kind == UnitKind::Sandworm && unit.from_scenario
}

/// Something wrong with a case: the dotted path of the field, and the reason.
pub type Flaw = (String, String);

impl Case {
    pub fn digest(&self) -> Digest {
        Digest::of(&serde_json::to_vec(self).expect("a case is plain data"))
    }

    /// Checks that the world is consistent, and that the actions are within the limits.
    pub fn check(&self) -> Result<(), Flaw> {
        World::new(&self.world).map_err(|error| (format!("world.{}", error.path), error.reason))?;
        if !(1..=MOST_ACTIONS).contains(&self.actions.len()) {
            return Err((
                "actions".to_owned(),
                format!("a case has from 1 to {MOST_ACTIONS} actions"),
            ));
        }
        let (mut all_ticks, mut all_frames) = (0, 0);
        for (n, action) in self.actions.iter().enumerate() {
            let Action::Advance { ticks, frame, .. } = *action else { continue };
            if frame == Some(0) {
                return Err((
                    format!("actions.{n}.frame"),
                    "a frame is at least 1 tick".to_owned(),
                ));
            }
            all_ticks += u64::from(ticks);
            all_frames += u64::from(ticks.div_ceil(frame.unwrap_or(1).into()));
            if all_frames > MOST_FRAMES || all_ticks > MOST_TICKS {
                let limit = format!(
                    "a case runs at most {MOST_FRAMES} frames and {MOST_TICKS} ticks; try a longer `frame`"
                );
                return Err((format!("actions.{n}.ticks"), limit));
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

/// The units, structures and tiles that an action names, the one that acts first.
pub fn subjects(action: &Action) -> Vec<Target> {
    let subject = |operand| match operand {
        Operand::Object(target) => Some(target),
        Operand::Target(target) => target,
        Operand::Number(_) | Operand::Text(_) => None,
    };
    action.operands().into_iter().filter_map(subject).collect()
}
