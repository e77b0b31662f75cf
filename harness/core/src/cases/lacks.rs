//! What of a case a family of games can't answer, and the nearest case that it can.

use dune_engine::internal::{Gesture, Verb};
use dune_engine::{Action, Mode, Setup};
use opendune_ffi::Family;
use strum::VariantNames;

use super::case::Case;

pub fn lacks_verb(family: Family, verb: Verb) -> bool {
    family.lacks.actions.contains(&Verb::VARIANTS[verb as usize])
}

pub fn has_mode(family: Family, mode: Mode) -> bool {
    !family.lacks.modes.contains(&mode.name())
}

/// In words that follow "it has no".
pub fn lack_in_world(family: Family, world: &Setup) -> Option<String> {
    if !has_mode(family, world.mode()) {
        return Some(format!("{} mode", world.mode()));
    }
    (world.real_time && lacks_verb(family, Verb::Pass))
        .then(|| "real time here; set `world.real_time = false`".to_owned())
}

/// Likewise.
pub fn lack_in_action(family: Family, action: &Action) -> Option<String> {
    let (verb, has_menu) = (Verb::from(action), matches!(action, Action::Build { menu: true, .. }));
    if lacks_verb(family, Verb::Click)
        && (has_menu || verb == Verb::Click || Gesture::of(action).is_some())
    {
        return Some("clicks, orders or menus here".to_owned());
    }
    lacks_verb(family, verb).then(|| format!("action `{}`", Verb::VARIANTS[verb as usize]))
}

/// Returns how many actions were left out.
pub fn fit_to(family: Family, case: &mut Case) -> usize {
    let (world, count) = (&mut case.world, case.actions.len());
    if !has_mode(family, world.mode()) {
        world.mode = Mode::ALL.iter().copied().find(|&mode| has_mode(family, mode));
    }
    if lacks_verb(family, Verb::Pass) {
        (world.real_time, world.screen) = (false, false);
    }
    case.actions.retain(|action| lack_in_action(family, action).is_none());
    let left_out = count - case.actions.len();
    // A case has at least one action.
    case.actions.extend((left_out == count).then(|| Action::wait(1)));
    left_out
}
