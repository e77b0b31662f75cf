//! What a result owes to scripts that are not the game's, or to having none.

use dune_engine::clock::Phase;
use dune_engine::internal::Gesture;
use dune_engine::{Action, House, Scripts, Target, Tile};

use crate::model::{Case, apply_unobserved, new_world};

pub const STAND_IN: &str =
    "Our stand-in scripts decided when things acted. The game's own scripts may decide otherwise.";
pub const IDLE: &str = "No script runs here, so nothing moves, aims or fires by itself. With the stand-in scripts running the result is different.";
pub const FAR_TURRET: &str = "`turret-fire` has no limit of range. In the game a script picks the target, and might never pick one so far away.";

/// A rocket turret sees this many tiles.
const TURRET_SIGHT: u16 = 8;

/// Whether time passes in a loop that runs scripts.
pub fn gives_scripts_time(case: &Case) -> bool {
    let runs_scripts =
        |phase: &Phase| matches!(phase, Phase::Units | Phase::Structures | Phase::Teams);
    case.actions
        .iter()
        .any(|action| action.phases().iter().any(runs_scripts) || Gesture::of(action).is_some())
}

/// Those that show in a case as it is written.
pub fn evident_in(case: &Case) -> impl Iterator<Item = &'static str> + use<> {
    let has_stand_in = case.world.scripts == Scripts::StandIn && gives_scripts_time(case);
    let fires_far =
        case.actions.iter().any(|action| turret_reach(case, action) > Some(TURRET_SIGHT));
    [(has_stand_in, STAND_IN), (fires_far, FAR_TURRET)]
        .into_iter()
        .filter_map(|(applies, text)| applies.then_some(text))
}

pub fn of_case(case: &Case) -> Vec<&'static str> {
    let would_change = case.world.scripts == Scripts::Idle && gives_scripts_time(case) && {
        let mut scripted = case.clone();
        scripted.world.scripts = Scripts::StandIn;
        noticed_result(case)
            .zip(noticed_result(&scripted))
            .is_some_and(|(idle, scripted)| idle != scripted)
    };
    evident_in(case).chain(would_change.then_some(IDLE)).collect()
}

/// The tiles between a turret and what it is told to fire at, as they are listed.
fn turret_reach(case: &Case, action: &Action) -> Option<u16> {
    let &Action::TurretFire { structure, target } = action else { return None };
    let [from, to] =
        [Target::Structure(structure), target].map(|it| case.listed_tile(it).map(Tile::centre));
    Some(from?.distance(to?) / 256)
}

/// What a player would see at the end. Which way a unit faces, and the fog, are left out.
fn noticed_result(case: &Case) -> Option<impl PartialEq + use<>> {
    let mut world = new_world(&case.world).ok()?;
    for action in &case.actions {
        apply_unobserved(&mut world, action);
    }
    world.apply(&Action::wait(0)).ok()?;
    let mut units = Vec::from_iter(
        world.units().map(|it| (it.number, it.obeys, it.position.tile(), it.hitpoints, it.load)),
    );
    units.sort_unstable();
    let structures =
        Vec::from_iter(world.structures().map(|it| (it.number, it.owner, it.hitpoints, it.holds)));
    Some((units, structures, Vec::from_iter(House::ALL.iter().map(|&house| world.credits(house)))))
}
